"""A seat for a person at a browser. The page is sent this seat's view, and nothing more."""

from collections.abc import Callable, Sequence
from typing import Any

from dealerless.screens.base import ChatLine, HeroOffer, Post, Remark, RoomView, Screen, Seating
from dealerless.web.feed import Feed
from dealerless.web.live.questions import Questions
from dealerless.web.present import match_info, present, present_event
from engine.game import Prompt
from p2p.advice import Notice, Problem, for_page
from p2p.errors import Cheated
from p2p.identity import fingerprint
from p2p.match.header import Agreement
from p2p.match.referee import Referee
from p2p.match.replica import Update
from p2p.room.outputs import Knock, MatchStatus
from p2p.routes.invite import Invite

KEPT_NOTICES = 12
KEPT_CHAT = 200

_NO_MATCH: dict[str, Any] = {
    "match": None,
    "view": None,
    "events": [],
    "deadline": None,
    "holdUp": None,
    "result": None,
    "sequels": None,
    "notices": [],
}
NO_TABLE: dict[str, Any] = _NO_MATCH | {
    "sitting": None,
    "door": None,
    "phrase": None,
    "questions": [],
    "spectators": [],
    "chat": [],
    "ending": None,
}


class WebScreen(Screen):
    """`echo` is what the command prints meanwhile. If nobody watches it, it also answers knocks."""

    def __init__(
        self, feed: Feed, echo: Screen, has_bot: bool, is_first: Callable[[Agreement], bool]
    ) -> None:
        self._feed = feed
        self._echo = echo
        self._has_bot = has_bot
        self._is_first = is_first
        self.is_watched = echo.is_watched
        self.questions = Questions(feed)
        self.post: Post | None = None
        self.view: RoomView | None = None
        self.seating: Seating | None = None
        self.prompt: Prompt[Any] | None = None
        self.is_playing = False

    def listening(self, invite: Invite, watch_invite: Invite, port: int) -> None:
        self._feed.publish(door={"invite": str(invite), "watchInvite": str(watch_invite)})
        self._echo.listening(invite, watch_invite, port)

    def notice(self, text: Notice) -> None:
        notices = [*self._feed.state["notices"], for_page(text)]
        self._feed.publish(notices=notices[-KEPT_NOTICES:])
        self._echo.notice(text)

    def safety_phrase(self, phrase: str) -> None:
        self._feed.publish(phrase=phrase)
        self._echo.safety_phrase(phrase)

    async def approve(self, knock: Knock, warning: str) -> bool:
        if not self.is_watched:
            return await self._echo.approve(knock, warning)
        asks = {"phrase": knock.phrase, "onlyToWatch": knock.only_to_watch, "warning": warning}
        return (await self.questions.ask(knock=_person(knock.peer.key, knock.name) | asks)).yes

    async def choose_hero(self, offer: HeroOffer) -> str:
        if not self.is_watched:
            return await self._echo.choose_hero(offer)
        hero = {
            "title": offer.game.title,
            "saved": list(offer.saved.items()),
            "newName": offer.new_name,
            "complaint": for_page(offer.complaint),
        }
        return (await self.questions.ask(hero=hero)).name

    async def consent(self, agreement: Agreement, remarks: Sequence[Remark]) -> bool:
        if self._has_bot:
            return await self._echo.consent(agreement, remarks)
        return (await self.questions.ask(consent=[remark.text for remark in remarks])).yes

    def started(self, seating: Seating) -> None:
        self._seating = self.seating = seating
        self.prompt, self.is_playing = None, True
        is_local = seating.agreement.header.local  # other tables' notices were about connecting
        remarks = [each.text for each in seating.remarks if not each.is_warning]
        match = match_info(seating.agreement) | {
            "seat": seating.seat,
            "clock": seating.agreement.header.clock,
            "isFirst": self._is_first(seating.agreement),
            "remarks": remarks + (self._feed.state["notices"] if is_local else []),
            "warnings": [each.text for each in seating.remarks if each.is_warning],
        }
        self._feed.publish(**_NO_MATCH | {"match": match})
        self._echo.started(seating)

    def show(self, update: Update) -> None:
        seating, known = self._seating, update.known
        game, names = seating.agreement.game, seating.names
        self.prompt = update.prompt
        told = (present_event(game, event, names, known) for event in update.events)
        self._feed.publish(
            {"events": list(filter(None, told))},
            view=present(game, update.table, known, seating.hands, names, update.prompt),
            verified=update.verified._asdict(),
        )
        self._echo.show(update)

    def status(self, status: MatchStatus, text: Notice) -> None:
        hold_up = {
            "text": for_page(text),
            "noHost": status.no_host,
            "canRemove": status.can_remove,
            "canAbandon": status.can_abandon,
            "hasVoted": bool(status.unwanted),
        }
        self._feed.publish(holdUp=hold_up if hold_up["text"] else None)
        self._echo.status(status, text)

    def clock(self, deadline: float | None) -> None:
        self._feed.publish(deadline=deadline)

    def chat(self, line: ChatLine) -> None:
        lines = [*self._feed.state["chat"], {"name": line.name, "text": line.text}]
        self._feed.publish(chat=lines[-KEPT_CHAT:])
        self._echo.chat(line)

    def entered(self, post: Post) -> None:
        self.post = post
        self._echo.entered(post)

    def room(self, view: RoomView) -> None:
        self.view = view
        self._feed.publish(spectators=[_person(it.key, it.name) for it in view.state.spectators])
        self._echo.room(view)

    def stopped(self, problem: Problem) -> None:
        self.prompt, self.is_playing = None, False
        ending = {"text": for_page(problem.advice), "isCheat": isinstance(problem, Cheated)}
        self._feed.publish(ending=ending, holdUp=None)
        self._echo.stopped(problem)

    def finished(self, referee: Referee) -> None:
        self.prompt, self.is_playing = None, False
        result = {
            "winners": referee.table.winners,
            "isOver": referee.table.over,
            "wasRemoved": self._seating.seat in referee.dealer.removed,
        }
        self._feed.publish(result=result, holdUp=None, notices=[])
        self._echo.finished(referee)
        if self.view and self.view.me and not self._has_bot:
            names = list(self.view.sequels) if self.view.is_host else ["ready"]
            self._feed.publish(sequels={"names": names, "chosen": None})


def _person(key: bytes, name: str) -> dict[str, str]:
    return {"name": name, "fingerprint": fingerprint(key)}
