"""What a room needs of whoever is in it: a person, a script or a bot."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from dealerless.output import printable
from dealerless.reports import Remark
from engine.game import Game, Names, Prompt
from engine.match import Match
from engine.moves import Move
from engine.options import SetupError
from engine.table import Event
from engine.words import fold
from p2p.advice import Notice, Problem
from p2p.identity import fingerprint
from p2p.match.header import Agreement
from p2p.match.referee import Referee
from p2p.match.replica import Update
from p2p.room.commands import Command
from p2p.room.outputs import Knock, MatchStatus
from p2p.room.state import MatchTerms, Person, RoomState
from p2p.routes.invite import Invite


@dataclass(frozen=True)
class ShareLink:
    """Lend seats to friends in browsers, and show the link."""


@dataclass(frozen=True)
class RevokeLink:
    pass


@dataclass(frozen=True)
class SetAuto:
    """Switch a standing answer on or off."""

    name: str
    is_on: bool


LinkCommand = ShareLink | RevokeLink
ScreenCommand = Command | LinkCommand | SetAuto
Post = Callable[[ScreenCommand], Awaitable[None]]
"""Gives a room a command. What it returns is done once the room has taken or refused it."""


class RoomView(NamedTuple):
    """The room, as this player has it."""

    state: RoomState
    key: bytes
    """This player's."""
    is_connected: bool = True
    is_local: bool = False
    is_practice: bool = False

    @property
    def is_host(self) -> bool:
        return self.state.host == self.key

    @property
    def me(self) -> Person | None:
        """Nothing for a spectator."""
        return self.state.person(self.key)

    @property
    def sequels(self) -> dict[str, MatchTerms]:
        """What the same players might play next, by name."""
        terms = self.state.terms
        if self.is_practice:
            return {"try again": terms}
        game, setup = terms.set_up()
        found = {}
        for name, changes in game.sequels(setup).items():
            with suppress(SetupError):
                sequel = game.set_up(setup.seats, setup.options | changes, cards=setup.cards)
                found[name] = MatchTerms.of(game, sequel, terms.clock)
        return found

    def name_of(self, key: bytes) -> str:
        """What to call someone. Those who share a name are told apart by their keys."""
        state = self.state
        names = {each.key: each.name for each in state.scores} | state.names
        name = names.get(key, "Someone")
        is_shared = sum(fold(each.name) == fold(name) for each in state.people if each.key != key)
        return printable(name) + (f" ({fingerprint(key)[:5]})" if is_shared else "")


class Seating(NamedTuple):
    """This player's place in one match."""

    agreement: Agreement
    seat: int | None
    """None for someone who watches."""
    names: Names
    log: Path | None
    """None in practice."""
    remarks: Sequence[Remark] = ()
    is_host: bool = False
    is_underway: bool = False
    """The first update tells the whole story so far."""
    hint: Callable[[Prompt[Any]], Awaitable[Move]] | None = None
    """Only in a match on this machine."""

    @property
    def hands(self) -> list[int]:
        """The seats whose hands this player sees."""
        return [self.seat] if self.seat else []

    def cost_of_resigning(self, update: Update) -> str:
        """What the rules would do to a hero who resigned now, in the story's own words."""
        game, table = self.agreement.game, update.table.copy()
        if not (game.heroes and self.seat and self.log) or table.over or self.seat in table.gone:
            return ""
        game.resign(table, self.seat)
        story = " ".join(text for _, text in self.told(update._replace(events=table.news)))
        return f"This is what would happen: {story}"

    def told(self, update: Update) -> list[tuple[Event, str]]:
        narrate = self.agreement.game.narrate
        texts = ((event, narrate(event, self.names, update.known)) for event in update.events)
        return [(event, text) for event, text in texts if text]


class AutoSwitch(NamedTuple):
    """A kind of answer that can be given for this player."""

    name: str
    text: str
    is_on: bool


class ChatLine(NamedTuple):
    key: bytes
    name: str
    text: str
    seat: int | None = None
    """The speaker's, in the match that is being played."""


class SeatLink(NamedTuple):
    """Where a friend with only a browser can take a seat that this program holds."""

    urls: Sequence[str]
    """One for each of this machine's addresses, the likeliest first."""
    port: int


class HeroOffer(NamedTuple):
    """The heroes that a player can choose among."""

    game: Game[Any]
    saved: Mapping[str, str]
    """The heroes who can play, each with a line about them."""
    new_name: str
    """A name that no hero has."""
    complaint: Notice = ""
    """Why the last answer would not do."""
    unfit: Mapping[str, str] = {}
    """Why each of this game's other heroes cannot take this seat."""
    no_new: str | None = None
    """Why a new hero cannot."""
    unfinished: Mapping[str, str] = {}
    """The match that holds each of the saved heroes who is in one."""


class Screen:
    """By itself it shows nothing and asks nothing. Any question may be cancelled while open."""

    is_watched = False
    """Whether a person is following along, for whom bots should slow down."""

    def listening(self, invite: Invite, watch_invite: Invite, port: int) -> None:
        pass

    def entered(self, post: Post) -> None:
        """The room takes this player's commands through `post` from now on."""

    def link(self, link: SeatLink) -> None:
        pass

    def link_revoked(self) -> None:
        self.notice("The link is revoked, and all who came by it are cut off.")

    def room(self, view: RoomView) -> None:
        """The room has changed."""

    def notice(self, text: Notice) -> None:
        pass

    def refused(self, reason: Notice) -> None:
        """Why the last command was not carried out."""
        self.notice(reason)

    def chat(self, line: ChatLine) -> None:
        pass

    def safety_phrase(self, phrase: str) -> None:
        self.notice(f"Safety phrase: {phrase}. Check that your friend sees the same words.")

    async def approve(self, knock: Knock, warning: str) -> bool:
        """The warning, if not empty, says that this name has come with another key before."""
        self.notice(f"{knock.name} was refused: with nobody to ask, joining needs the invite.")
        return False

    async def choose_hero(self, offer: HeroOffer) -> str:
        """The name of a saved hero, or of a new one."""
        return offer.new_name

    async def consent(self, agreement: Agreement, remarks: Sequence[Remark]) -> bool:
        """Whether to play a duel, or beside a hero whose career could not be checked."""
        for remark in remarks:
            self.notice(remark.text)
        return True

    def started(self, seating: Seating) -> None:
        pass

    def show(self, update: Update) -> None:
        pass

    def switches(self, switches: Sequence[AutoSwitch]) -> None:
        """At the start of a match, and whenever one is switched."""

    def clock(self, deadline: float | None) -> None:
        """When the seat that is due runs out of time, in seconds since 1970."""

    def status(self, status: MatchStatus, text: Notice) -> None:
        """What holds the match up, and that in words. The text is empty once nothing does."""

    def finished(self, referee: Referee) -> None:
        """The match is over, or else this seat is out of it and has stopped following it."""

    def practice_ended(self, match: Match[Any]) -> None:
        """In place of `finished`, for a match that has no log."""

    def stopped(self, problem: Problem) -> None:
        """The match has no outcome for this player, and the room goes on."""
        self.notice(problem.advice)

    def close(self) -> None:
        pass
