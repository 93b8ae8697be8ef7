"""A seat for a person at a browser. The page is sent this seat's view, and nothing more."""

import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from dealerless.orders import Orders
from dealerless.screen import HeroOffer, Remark, Screen, Seating, Sequels
from dealerless.web.feed import Feed
from dealerless.web.live.questions import Questions
from dealerless.web.present import match_info, present, present_event
from engine.game import Prompt
from p2p.advice import Notice, for_page
from p2p.identity import fingerprint
from p2p.match.header import Agreement
from p2p.match.referee import Referee
from p2p.match.replica import Update
from p2p.net.lobby import Knock
from p2p.net.vigil import Status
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
        self.orders = Orders()
        self.prompt: Prompt[Any] | None = None
        self.sequels: Sequels = {}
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
        return (await self.questions.ask(knock=_person(knock.key, knock.name) | asks)).yes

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
        self._seating = self.orders.seating = seating
        self.orders.status, self.prompt, self.sequels, self.is_playing = Status(), None, {}, True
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
        self.prompt, clock = update.prompt, seating.agreement.header.clock
        told = (present_event(game, event, names, known) for event in update.events)
        self._feed.publish(
            {"events": list(filter(None, told))},
            view=present(game, update.table, known, seating.hands, names, update.prompt),
            deadline=clock and time.time() + clock,
            verified=update.verified._asdict(),
        )
        self._echo.show(update)

    def status(self, status: Status, text: Notice) -> None:
        self.orders.status = status
        before = self._feed.state["holdUp"]
        hold_up = {
            "text": for_page(text),
            "noHost": status.no_host,
            "canRemove": status.can_remove,
            "canAbandon": status.can_abandon,
            "hasVoted": bool(before and before["hasVoted"] and status.can_remove),
        }
        self._feed.publish(holdUp=hold_up if hold_up["text"] else None)
        self._echo.status(status, text)

    def voted(self) -> None:
        """The vote waits until an absent seat is due, so nothing else would show it."""
        self._feed.publish(holdUp=self._feed.state["holdUp"] | {"hasVoted": True})

    def chat(self, seat: int, name: str, text: str) -> None:
        lines = [*self._feed.state["chat"], {"name": name, "text": text}]
        self._feed.publish(chat=lines[-KEPT_CHAT:])
        self._echo.chat(seat, name, text)

    def audience(self, names: Mapping[bytes, str], refuse: Callable[[bytes], None]) -> None:
        self.orders.spectators, self.orders.refuse = names, refuse
        self._feed.publish(spectators=[_person(key, name) for key, name in names.items()])
        self._echo.audience(names, refuse)

    def finished(self, referee: Referee) -> None:
        self.prompt, self.is_playing = None, False
        result = {
            "winners": referee.table.winners,
            "isOver": referee.table.over,
            "wasRemoved": self._seating.seat in referee.dealer.removed,
        }
        self._feed.publish(result=result, holdUp=None, notices=[])
        self._echo.finished(referee)

    def offer_sequel(self, sequels: Sequels) -> bool:
        if self._has_bot:
            return False
        self.sequels = sequels
        self._feed.publish(sequels={"names": list(sequels), "chosen": None})
        return True


def _person(key: bytes, name: str) -> dict[str, str]:
    return {"name": name, "fingerprint": fingerprint(key)}
