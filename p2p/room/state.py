"""The room's whole public state: one value that the host sends and every screen draws."""

from enum import StrEnum
from typing import Annotated, Any

from msgspec import Meta, Struct

from engine.game import Game
from engine.options import Setup, SetupError
from engine.registry import find_rules
from p2p.identity import Name
from p2p.wire import MAX_SEATS, Bytes32, Clock, Count, Options, SeatNumber, Word

MAX_PEOPLE = 16
MAX_SPECTATORS = 64
MAX_SCORES = 64

Seats = Annotated[tuple[SeatNumber, ...], Meta(max_length=MAX_SEATS)]
ProgramId = Annotated[bytes, Meta(min_length=16, max_length=16)]
"""Random for each run of a program, so that two machines with one key can be told apart."""


class Phase(StrEnum):
    """How a room stands. A closed room has no state."""

    GATHERING = "gathering"
    AGREEING = "agreeing"
    PLAYING = "playing"
    BETWEEN = "between"


class Presence(StrEnum):
    HERE = "here"
    AWAY = "away"
    """Their link was lost, and they may be back at any moment."""
    LEFT = "left"
    """They quit. They are listed only while their seat's match goes on."""


class MatchTerms(Struct, frozen=True):
    """What the next match is to be. To be ready is to consent to exactly this."""

    game: Word
    rules: Count
    options: Options
    seats: SeatNumber
    cards: str | None = None
    clock: Clock | None = None

    @classmethod
    def of(cls, game: Game[Any], setup: Setup, clock: int | None = None) -> "MatchTerms":
        return cls(game.name, game.version, setup.options, setup.seats, setup.cards, clock)

    @property
    def takes_bots(self) -> bool:
        return find_rules(self.game, self.rules).has_bots

    def set_up(self, seats: int | None = None) -> tuple[Game[Any], Setup]:
        """The match on these terms, perhaps short-handed. Raises `SetupError`."""
        game = find_rules(self.game, self.rules)
        setup = game.set_up(self.seats if seats is None else seats, self.options, cards=self.cards)
        if setup.options != self.options:
            raise SetupError("The options do not suit that many players.")
        return game, setup


class Person(Struct, frozen=True):
    """Someone in the room, who may play and chat."""

    name: Name
    key: Bytes32
    program: ProgramId | None = None
    seat: SeatNumber | None = None
    """In the next match."""
    wants_seat: bool = True
    is_ready: bool = False
    presence: Presence = Presence.HERE
    is_muted: bool = False
    bot: Word | None = None
    held_by: Bytes32 | None = None


class Spectator(Struct, frozen=True):
    """Someone who only watches, with no seat and no chat."""

    name: Name
    key: Bytes32


class Score(Struct, frozen=True):
    """One player's finished matches in this room."""

    name: Name
    key: Bytes32
    played: Count = 0
    won: Count = 0


class Attendance(Struct, frozen=True):
    """Which seats of the match in progress are missing, and which would play on without them."""

    match: Bytes32
    away: Seats = ()
    left: Seats = ()
    voted: Seats = ()


class RoomState(Struct, frozen=True):
    host: Bytes32
    phase: Phase
    terms: MatchTerms
    revision: Count
    """Grows when the terms or the order of seats change, which ends every earlier yes."""
    attempt: Count
    """Counts the tries at agreeing a match, so that a late answer can be told from a new one."""
    is_starting: bool
    """The match starts as soon as all who are seated are ready."""
    people: Annotated[tuple[Person, ...], Meta(max_length=MAX_PEOPLE)]
    spectators: Annotated[tuple[Spectator, ...], Meta(max_length=MAX_SPECTATORS)] = ()
    scores: Annotated[tuple[Score, ...], Meta(max_length=MAX_SCORES)] = ()
    attendance: Attendance | None = None

    def person(self, key: bytes) -> Person | None:
        return next((each for each in self.people if each.key == key), None)

    @property
    def names(self) -> dict[bytes, str]:
        """Of the people and the spectators, by key."""
        return {it.key: it.name for it in self.spectators} | {it.key: it.name for it in self.people}

    @property
    def seated(self) -> list[Person]:
        """The next match's players, in seat order."""
        return sorted((each for each in self.people if each.seat), key=lambda each: each.seat or 0)
