"""The screen of a person at a browser. The page is sent this seat's view, and nothing more."""

from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import Any

from dealerless.failures import Failure, explain
from dealerless.reports import Remark
from dealerless.rooms.player import Player
from dealerless.screens.base import (
    AutoSwitch,
    ChatLine,
    HeroOffer,
    Post,
    RoomView,
    Screen,
    ScreenCommand,
    Seating,
    SeatLink,
)
from dealerless.screens.qr import qr_rows
from dealerless.screens.wording import news_of_people
from dealerless.web.feed import Feed
from dealerless.web.live.questions import Questions
from dealerless.web.live.room_data import room_data
from dealerless.web.live.sent_moves import SentMoves
from dealerless.web.present import match_info, present, present_event
from engine.game import Prompt
from engine.match import Match
from engine.words import fold
from p2p.advice import Notice, Problem, Resume, for_page
from p2p.errors import Cheated
from p2p.identity import fingerprint
from p2p.match.header import Agreement, Header
from p2p.match.referee import Referee
from p2p.match.replica import Update
from p2p.room.outputs import Knock, MatchStatus
from p2p.room.state import MatchTerms, Phase
from p2p.routes.invite import Invite

KEPT_NOTICES = 12
KEPT_CHAT = 200

_NO_MATCH: dict[str, Any] = {
    "match": None,
    "view": None,
    "events": [],
    "switches": [],
    "showsHints": False,
    "isOut": False,
    "deadline": None,
    "holdUp": None,
    "result": None,
    "ending": None,
    "news": None,
}
NO_SESSION: dict[str, Any] = _NO_MATCH | {
    "session": None,
    "room": None,
    "invites": None,
    "link": None,
    "phrase": None,
    "questions": [],
    "notices": [],
    "chat": [],
}


class NoHero(Failure):
    """The player closed the question without choosing."""

    def __init__(self) -> None:
        super().__init__("No hero was chosen.")


class WebScreen(Screen):
    """The player's own screen echoes it. If nobody watches that one, it also answers knocks."""

    def __init__(self, feed: Feed, player: Player) -> None:
        self._feed = feed
        self._player = player
        self._echo = player.screen
        self.is_watched = self._echo.is_watched
        self.questions = Questions(feed)
        self.post: Post | None = None
        self.view: RoomView | None = None
        self.seating: Seating | None = None
        self.prompt: Prompt[Any] | None = None
        self.sent = SentMoves()
        self._played: RoomView | None = None
        """The room as it was before the latest match."""
        self._playing: set[bytes] = set()
        self._refusals: list[list[Notice]] = []
        """For each of the page's commands that the room has yet to take, oldest first."""
        self._line_numbers = count()

    @property
    def sequels(self) -> dict[str, MatchTerms]:
        """What might follow the latest match, until the host chooses something else."""
        if not (self._played and self.view):
            return {}
        if self._played.state.terms.game == self.view.state.terms.game == "free":
            return self.view.sequels  # its deck may have grown
        sequels = self._played.sequels
        is_on_offer = self.view.state.terms in (self._played.state.terms, *sequels.values())
        return sequels if is_on_offer else {}

    async def submit(self, command: ScreenCommand) -> None:
        """Give the room a command from the page. Raises `Failure` if it is refused."""
        if self.post is None:
            raise Failure("You are not in the room yet.")
        self._refusals.append(reasons := list[Notice]())
        await self.post(command)
        self._refusals = [each for each in self._refusals if each is not reasons]
        if reasons:
            raise Failure(*reasons)

    # The room.

    def listening(self, invite: Invite, watch_invite: Invite, port: int) -> None:
        invites = {
            "seat": str(invite),
            "watch": str(watch_invite),
            "addresses": [str(each) for each in invite.addresses if not each.channel],
            "isOnInternet": invite.iroh is not None,
        }
        self._feed.publish(invites=invites)
        self._echo.listening(invite, watch_invite, port)

    def link(self, link: SeatLink) -> None:
        self._feed.publish(link=[{"url": url, "qr": qr_rows(url)} for url in link.urls])
        self._echo.link(link)

    def link_revoked(self) -> None:
        self._feed.publish(link=None)
        self._echo.link_revoked()

    def entered(self, post: Post) -> None:
        self.post = post
        self._echo.entered(post)

    def room(self, view: RoomView) -> None:
        old, self.view = self.view, view
        changes: dict[str, Any] = {"room": self._room_data()}
        if old is None:  # word of progress, such as "Reaching the table…", is now stale
            changes["notices"] = [it for it in self._feed.state["notices"] if it[-1:] != "…"]
        elif old.state.revision != view.state.revision:
            changes["news"] = None
        if view.state.phase is Phase.AGREEING:
            changes["news"] = None
        self._feed.publish(**changes)
        for text in news_of_people(old, view) if old and not view.is_local else ():
            self._add_to_chat(text)
        self._echo.room(view)

    def _room_data(self) -> dict[str, Any] | None:
        return self.view and room_data(self.view, self.sequels, self._playing)

    def room_closed(self, error: Exception | None) -> None:
        state = self._feed.state
        ending = _ending(error) if error else None
        if not (error or (self.view and self.view.is_local)):
            how_to_go_on = (
                None if self._player.lending_room else state["news"]
            )  # that needs a lobby
            ending = _ending(Problem(how_to_go_on or "The room has closed."))
        session = state["session"] | {"isOver": True}
        self._feed.publish(
            session=session, ending=ending, news=None, holdUp=None, invites=None, link=None
        )

    def notice(self, text: Notice) -> None:
        """Those from before the room opens are about reaching it, and stay beside the invite."""
        if self.view or self.seating:
            self._feed.publish(news=for_page(text))
            self._add_to_chat(for_page(text))
        else:
            notices = [*self._feed.state["notices"], for_page(text)]
            self._feed.publish(notices=notices[-KEPT_NOTICES:])
        self._echo.notice(text)

    def refused(self, reason: Notice) -> None:
        if self._refusals:
            self._refusals[0].append(reason)
        else:
            self._feed.flash(for_page(reason))
            self._echo.refused(reason)

    def chat(self, line: ChatLine) -> None:
        self._add_to_chat(line.text, line.name)
        self._echo.chat(line)

    def _add_to_chat(self, text: str, name: str | None = None) -> None:
        line = {"number": next(self._line_numbers), "name": name, "text": text}
        self._feed.publish(chat=[*self._feed.state["chat"], line][-KEPT_CHAT:])

    # Questions.

    def safety_phrase(self, phrase: str) -> None:
        self._feed.publish(phrase=phrase)
        self._echo.safety_phrase(phrase)

    async def approve(self, knock: Knock, warning: str) -> bool:
        if not self.is_watched:
            return await self._echo.approve(knock, warning)
        asks = {
            "name": knock.name,
            "fingerprint": fingerprint(knock.peer.key),
            "phrase": knock.phrase,
            "onlyToWatch": knock.only_to_watch,
            "warning": warning,
        }
        return (await self.questions.ask(knock=asks)).yes

    async def choose_hero(self, offer: HeroOffer) -> str:
        if not self.is_watched:
            return await self._echo.choose_hero(offer)
        hero = {
            "title": offer.game.title,
            "saved": list(offer.saved.items()),
            "unfit": list(offer.unfit.items()),
            "unfinished": offer.unfinished,
            "newName": offer.new_name,
            "noNew": offer.no_new,
            "complaint": for_page(offer.complaint),
        }
        if not (answer := await self.questions.ask(hero=hero)).yes:
            raise NoHero
        if answer.is_new and fold(answer.name) in map(fold, [*offer.saved, *offer.unfit]):
            complaint = (
                f"You already have a hero called {answer.name.strip()}. Choose another name."
            )
            return await self.choose_hero(offer._replace(complaint=complaint))
        return answer.name

    async def consent(self, agreement: Agreement, remarks: Sequence[Remark]) -> bool:
        if self._player.bot:
            return await self._echo.consent(agreement, remarks)
        return (await self.questions.ask(consent=[remark.text for remark in remarks])).yes

    # A match.

    def started(self, seating: Seating) -> None:
        self.seating, self.prompt, self._played = seating, None, self.view
        self.sent.give_up()
        header = seating.agreement.header
        remarks = [each.text for each in seating.remarks if not each.is_warning]
        match = match_info(seating.agreement) | {
            "seat": seating.seat,
            "clock": header.clock,
            "isPractice": seating.log is None,
            "remarks": remarks + (self._feed.state["notices"] if header.local else []),
            "warnings": [each.text for each in seating.remarks if each.is_warning],
        }
        self._feed.publish(**_NO_MATCH | {"match": match})
        self._player.runtime.spawn(self._offer_hints(seating))
        self._echo.started(seating)

    async def _offer_hints(self, seating: Seating) -> None:
        """A player's first match of each game comes with them."""
        is_first = partial(_is_first, self._player, seating.agreement.header)
        if await self._player.runtime.offload(is_first) and self.seating is seating:
            self._feed.publish(showsHints=True)

    def show(self, update: Update) -> None:
        assert self.seating is not None
        seating, known, table = self.seating, update.known, update.table
        game, names = seating.agreement.game, seating.names
        self.prompt, self._played = update.prompt, self._played or self.view
        told = (present_event(game, event, names, known) for event in update.events)
        view = present(game, table, known, seating.hands, names, update.prompt)
        for refusal in filter(None, (each.refusal for each in update.settled)):
            self._feed.flash(refusal)
        self._feed.publish(
            {"events": list(filter(None, told))},
            view=view | self.sent.view_fields(update) if game.is_free else view,
            resignCost=seating.cost_of_resigning(update),
            verified=update.verified._asdict(),
            isOut=seating.seat in table.gone and not table.over,
        )
        seats = enumerate(seating.agreement.header.seats, 1)
        playing = {seat.key for number, seat in seats if number not in table.gone}
        if playing != self._playing:
            self._playing = playing
            self._feed.publish(room=self._room_data())
        self._echo.show(update)

    def status(self, status: MatchStatus, text: Notice) -> None:
        hold_up = {
            "text": for_page(text),
            "noHost": status.no_host,
            "canRemove": status.can_remove,
            "canAbandon": status.can_abandon and not status.can_claim,
            "canClaim": status.can_claim,
            "hasVoted": bool(status.unwanted),
            "isResigning": status.is_resigning,
        }
        self._feed.publish(holdUp=hold_up if hold_up["text"] else None)
        self._echo.status(status, text)

    def switches(self, switches: Sequence[AutoSwitch]) -> None:
        shown = [{"name": it.name, "text": it.text, "isOn": it.is_on} for it in switches]
        self._feed.publish(switches=shown)

    def clock(self, deadline: float | None) -> None:
        self._feed.publish(deadline=deadline)

    def stopped(self, problem: Problem) -> None:
        self._end_match(ending=_ending(problem))
        self._echo.stopped(problem)

    def finished(self, referee: Referee) -> None:
        assert self.seating is not None
        agreement = referee.agreement
        result = {
            "winners": referee.table.winners,
            "isOver": referee.table.over,
            "hasLost": self.seating.seat in agreement.game.losers(referee.table, agreement.setup),
            "wasRemoved": self.seating.seat in referee.dealer.removed,
        }
        self._end_match(result=result)
        self._echo.finished(referee)

    def practice_ended(self, match: Match[Any]) -> None:
        self._end_match(
            result={"winners": match.table.winners, "isOver": True, "wasRemoved": False}
        )
        self._echo.practice_ended(match)

    def _end_match(self, **outcome: Any) -> None:
        self.prompt, self._played = None, self._played or self.view
        self._feed.publish(**outcome, holdUp=None, room=self._room_data())


def _ending(error: Exception) -> dict[str, Any]:
    advice = explain(error)
    resumes = next((part.match for part in advice.parts if isinstance(part, Resume)), None)
    return {"text": for_page(advice), "isCheat": isinstance(error, Cheated), "resumes": resumes}


def _is_first(player: Player, header: Header) -> bool:
    played = player.store.headers_of(player.me.key)
    return all(each.game != header.game or each == header for each in played)
