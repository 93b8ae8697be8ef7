"""Needs: the requests that rules make of a dealer, and the answers that they get.

A rule is a generator. It yields a need, and is sent the answer named in that need's docstring.
"""

from collections.abc import Generator
from typing import Any, final

from msgspec import Struct

from engine.moves import Card, Move

Handle = int
"""Stands for one hidden card, and says nothing about which. Once shown, its face is known to
all, and the rules may put it back into any hand."""


@final
class Choose(Struct, frozen=True, gc=False):
    """A seat must decide something. Answered by `Played`."""

    seat: int
    about: str
    response: bool = False
    """Passing is allowed, and is what usually happens."""
    idle: bool = False
    """Public facts show that no response could change the outcome."""


class Played(Struct, frozen=True, gc=False):
    """A legal move as every seat sees it, with the handles of the cards that it shows."""

    move: Move
    handles: tuple[Handle, ...]
    seal: int | None
    """Names the card laid face down, if there is one, until it is revealed."""


class Reveal(Struct, frozen=True, gc=False):
    """Turn over face-down cards, each given as (seat, seal). Answered by a `Shown` for each."""

    laid: tuple[tuple[int, int], ...]


class Shown(Struct, frozen=True, gc=False):
    handle: Handle
    card: Card


class Show(Struct, frozen=True, gc=False):
    """A seat shows these cards to all. Answered by their names, in order."""

    seat: int
    handles: tuple[Handle, ...]


class Roll(Struct, frozen=True, gc=False):
    """Answered by a number from 1 to `sides`."""

    sides: int


class Shuffle(Struct, frozen=True, gc=False):
    """Make these the hidden cards of a pile. Answered by nothing."""

    pile: str
    cards: tuple[Card, ...]
    owner: int | None = None
    """The only seat that draws from this pile, which then needs no help from the others."""


class Rebuild(Struct, frozen=True, gc=False):
    """A seat has gone: shuffle these cards into the one shared pile. Answered by nothing.

    Ask for it first thing after every departure, even with no cards to return, since nothing can
    be drawn until then. Another departure drops the action, so it must then be asked for again.
    """

    pile: str
    returned: tuple[Handle, ...]
    """Every hidden card outside the pile that no remaining seat has seen or is to keep."""


class Draw(Struct, frozen=True, gc=False):
    """Take a pile's top card. Answered by its name if it is an open one, or else by a handle.

    Open cards are those that turn face up when drawn. They are never encrypted, so nobody can
    hide one in a hand. A roll below `size` picks one of them, or else the next hidden card,
    which gives the same odds as one shuffled pile.
    """

    pile: str
    seat: int
    open: tuple[Card, ...]
    hidden: int = 0
    bottom: bool = False
    """Matters only to a scenario's stacked pile: either end of a shuffled one is the same."""
    onto: str = ""
    """The pile that an open card goes to, where a scenario's stacked cards keep their order."""

    @property
    def size(self) -> int:
        """How many outcomes the dealer must roll among. One needs no roll."""
        return len(self.open) + self.hidden if self.open else 1

    def open_card(self, roll: int) -> Card | None:
        return self.open[roll] if roll < len(self.open) else None


# At a free table, any hidden card can move anywhere, and be shown to anyone.

EVERYONE = 0
"""In place of a seat. A `Choose` for everyone is answered by `Acted`."""
MAX_SEAL = 200
"""Characters in a sealed choice."""


LOG_FULL = 90
"""Percent. The next action ends the match. The rest is room for every seat to leave."""


class Acted(Struct, frozen=True, gc=False):
    """A seat's move, made out of turn. It may no longer make sense, so the rules check it."""

    seat: int
    move: Move
    log_percent: int
    """How near the log is to its size limit."""


class Mix(Struct, frozen=True, gc=False):
    """Shuffle these cards, hidden or known. Answered by a new handle for each."""

    cards: tuple[Handle | Card, ...]
    seat: int | None
    """The only seat that shuffles, as for its own hand. Otherwise all do."""
    in_use: frozenset[Handle]
    """The dealer may forget every other handle so far."""


class Expose(Struct, frozen=True, gc=False):
    """Show hidden cards to each of these viewers. Answered by the faces shown to `EVERYONE`."""

    views: dict[int, tuple[Handle, ...]]


class Rekey(Struct, frozen=True, gc=False):
    """Like `Rebuild`: these cards, less the hidden ones that are kept, make a new pile.

    Answered by a new handle for each card of it. A remaining seat must have seen each that is kept.
    """

    cards: tuple[Card, ...]
    kept: tuple[Handle, ...]


class TakeSeal(Struct, frozen=True, gc=False):
    """Answered by a handle for the text that the last move laid face down."""


class OpenSeals(Struct, frozen=True, gc=False):
    """Answered by the text under each, by seat."""

    seals: dict[int, Handle]


FreeNeed = Mix | Expose | Rekey | TakeSeal | OpenSeals
Need = Choose | Reveal | Show | Roll | Shuffle | Rebuild | Draw | FreeNeed
Steps = Generator[Need, Any, None]
