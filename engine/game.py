"""The interface that every game provides to dealers, bots, screens and audits."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct

from engine.deck import Guess, PlainDeck
from engine.heroes import Heroes
from engine.moves import Card, IllegalMove, Move
from engine.needs import Choose, Handle, Steps
from engine.options import Option, Setup, SetupError, Value, settle
from engine.table import Event, Knowledge, Table
from engine.words import counted

T = TypeVar("T", bound=Table)
Names = Mapping[int, str]
Faces = Mapping[Handle, Card]


class Action(Struct, Generic[T], frozen=True, gc=False):
    """The action in progress: the table as it began, and the answers since. All are public."""

    table: T
    answers: tuple[Any, ...]


class Prompt(Struct, Generic[T], frozen=True, gc=False):
    """A decision, with all that its seat may know and nothing more."""

    number: int
    """Counts the match's decisions, so that a late answer can be told from a current one."""
    need: Choose
    table: T
    hand: tuple[Card, ...]
    moves: Sequence[Move]
    action: Action[T]
    """With this, a bot can take up the rules where they stand, and look ahead."""


class Scale(NamedTuple):
    """How a review reads a difference in `Heuristics.worth`."""

    mistake: float
    """The least loss that is called a mistake."""
    wording: str
    """A format for the loss."""


class Heuristics(Generic[T]):
    """What the search bot needs to know of a game, beyond its rules.

    The defaults suit a short game with no hidden cards: play to the end, and count wins.
    """

    playouts = 100
    """For one decision. Each game sets as many as take about a fifth of a second."""
    caution = 2.0
    """The standard errors by which a move must beat the greedy one to be made instead."""

    def guess(self, prompt: Prompt[T], chance: Random) -> Guess:
        """Deal at random the cards that the prompted seat cannot see."""
        return Guess({}, {})

    def far_enough(self, start: T, now: T) -> bool:
        """Whether a playout can stop at this decision, and be judged."""
        return False

    def worth(self, table: T, seat: int, faces: Faces) -> float:
        """How good the end of a playout is for a seat. Only comparisons matter."""
        return seat in table.winners

    def scale(self, table: T) -> Scale:
        return Scale(0.04, "{:.1%} of a win")


class Game(ABC, Generic[T]):
    """One version of one game's rules. Its manual is the `rules.md` beside its module."""

    name: str
    title: str
    designer: str
    version: int
    """Of the rules. Any change to what a log replays to needs a new one, beside the old."""
    seats: range
    options: tuple[Option, ...]
    heroes: Heroes[T] | None = None
    heuristics: Heuristics[T] = Heuristics()
    is_free = False
    """Any seat may act at any time, and the players keep the rules."""
    rebuilds_pile = False
    """The rules ask for a `Rebuild` when a seat goes, so that others can go on drawing."""
    has_bots = True

    @abstractmethod
    def new_table(self, setup: Setup) -> T: ...

    @abstractmethod
    def next_action(self, table: T) -> Steps:
        """Play one action. Between actions the table alone says how the match stands."""

    @abstractmethod
    def resign(self, table: T, seat: int) -> None:
        """Record what follows when a seat gives up. The action in progress is dropped."""

    @abstractmethod
    def objection(self, table: T, need: Choose, move: Move) -> str | None:
        """Why a move is illegal for one who holds its cards. It may come from a cheat."""

    @abstractmethod
    def moves(self, table: T, need: Choose, hand: Sequence[Card]) -> list[Move]:
        """Every legal move, once each."""

    @abstractmethod
    def parse(self, text: str, prompt: Prompt[T]) -> Move: ...

    @abstractmethod
    def spell(self, move: Move) -> str:
        """The text that parses back to this move."""

    @abstractmethod
    def narrate(self, event: Event, names: Names, known: Knowledge) -> str | None:
        """An event as a sentence, or nothing if it is not worth one."""

    @abstractmethod
    def view(self, table: T, known: Knowledge, seats: Sequence[int]) -> dict[str, Any]:
        """The table as plain data, with the hands of the given seats."""

    @abstractmethod
    def summary(self, table: T) -> object:
        """The plain data that a state hash covers. It is fixed for each version of the rules."""

    @abstractmethod
    def greedy(self, prompt: Prompt[T]) -> Move:
        """A sensible move, with no lookahead."""

    def lay_out(
        self, table: T, section: dict[str, Any], seats: list[dict[str, Any]], deck: PlainDeck
    ) -> T:
        """Put a scenario's `[table]` and seats on a new table, stacking the deck to match."""
        raise SetupError(f"{self.title} has no scenarios.")

    def remove(self, table: T, seat: int) -> None:
        """Like `resign`, for a seat that the others have put out for being absent."""
        self.resign(table, seat)

    def conclude(self, table: T) -> None:
        """If the winners are certain and the rules await only chance, record the end without it.

        Otherwise record nothing. It keeps a loser from escaping by holding up a later roll.
        """

    def losers(self, table: T, setup: Setup) -> tuple[int, ...]:
        """Who has lost a match that is over. By default, nobody loses unless somebody wins."""
        seats = range(1, setup.seats + 1)
        return tuple(seat for seat in seats if table.winners and seat not in table.winners)

    def score(self, table: T) -> str:
        """How the match stands, in a few words. Any numbers for each seat are in seat order."""
        return counted(table.turns, "turn")

    def bot_moves(self, prompt: Prompt[T]) -> Sequence[Move]:
        """The legal moves that our own bots choose among."""
        return prompt.moves

    def last_move(self, prompt: Prompt[T]) -> Move | None:
        """In a game with no end of its own: what any bot says once it has played enough."""
        return None

    def balanced(self, setup: Setup) -> dict[str, Value]:
        """The options that make a match like this one fairer than as designed, if any do."""
        return {}

    def advice(self, setup: Setup) -> str | None:
        """Why this set-up does not suit the heroes who have come to it, if it does not."""
        return None

    def sequels(self, setup: Setup) -> dict[str, dict[str, Value]]:
        """What the same table can play next, by name, each with the options that change."""
        return {"rematch": {}}

    def usual_seats(self, given: Mapping[str, object]) -> int:
        """How many play when nobody says, given the options as typed."""
        return self.seats[0]

    def check_cards(self, cards: str) -> None:
        """Raise `SetupError` unless this text is a card set for this game."""
        raise SetupError(f"{self.title} is played with its own cards only.")

    def standard_cards(self) -> str:
        """The game's own card set, as a file from which to start another."""
        raise SetupError(f"{self.title} has no card file.")

    def check_table(self, setup: Setup) -> None:
        """Raise `SetupError` unless these cards and options will do for this many players."""

    def settle_options(self, seats: int, given: Mapping[str, object]) -> dict[str, Value]:
        """Every option's value at a table of this size. Raises `SetupError`."""
        return settle(self.options, given)

    def set_up(
        self,
        seats: int,
        options: Mapping[str, object],
        first: int | None = None,
        cards: str | None = None,
    ) -> Setup:
        """Raises `SetupError`. Giving back the options that it returns gives the same again."""
        if cards is not None:
            self.check_cards(cards)
        if seats not in self.seats:
            raise SetupError(f"{self.title} is for {self.players}, not {seats}.")
        if first is not None and not 1 <= first <= seats:
            raise SetupError(f"There is no seat {first} to go first.")
        setup = Setup(seats, self.settle_options(seats, options), first, cards=cards)
        self.check_table(setup)
        return setup

    @property
    def players(self) -> str:
        fewest, most = self.seats[0], self.seats[-1]
        return counted(most, "player") if fewest == most else f"{fewest} to {most} players"

    def require_bots(self) -> None:
        """Raise `SetupError` unless a bot can play this game."""
        if not self.has_bots:
            raise SetupError(f"{self.title} has no bots, since its players keep the rules.")

    def check(self, prompt: Prompt[T], move: Move) -> None:
        """Raise `IllegalMove` unless the prompted seat may make this move."""
        for card in move.cards:
            held = prompt.hand.count(card)
            if held < move.cards.count(card):
                raise IllegalMove(
                    f"You hold only one {card}." if held == 1 else f"{card} is not in your hand."
                )
        if reason := self.objection(prompt.table, prompt.need, move.in_public()):
            raise IllegalMove(reason)

    def read(self, text: str, prompt: Prompt[T]) -> Move:
        """The legal move that this text means, or a `MoveError` saying why there is none."""
        move = self.parse(text, prompt)
        self.check(prompt, move)
        return move
