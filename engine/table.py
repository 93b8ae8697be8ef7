"""The public state of a match, the events that change it, and what one seat knows besides."""

from collections.abc import Iterable
from typing import Any, ClassVar, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from engine.moves import Card
from engine.needs import Handle

Tone = Literal["plain", "turn", "blow", "outcome"]


class Event(Struct, frozen=True, gc=False):
    """Something that happened in public, with all that a screen needs to tell it."""

    tone: ClassVar[Tone] = "plain"

    def apply(self, table: Any) -> None:
        """Change the table. Nothing else may."""


class Table(Struct, kw_only=True):
    """The public state of a match, which every peer holds alike and which cannot leak a card.

    Fields hold immutable values wherever they can, which makes a copy cheap.
    """

    first: int = 0
    turn: int = 0
    turns: int = 0
    over: bool = False
    winners: tuple[int, ...] = ()
    gone: tuple[int, ...] = ()
    """Seats that left while the others play on. Nothing more may be asked of them."""
    news: list[Event] = []

    def record(self, event: Event) -> None:
        event.apply(self)
        self.news.append(event)

    def take_news(self) -> list[Event]:
        """The events recorded since the last call."""
        news, self.news = self.news, []
        return news

    def copy(self) -> Self:
        return replace(self, news=[])

    def awaited(self) -> set[int]:
        """The seats whose answer is wanted, though none of them is due and play goes on."""
        return set()

    def hand(self, seat: int) -> tuple[Handle, ...]:
        """A seat's hidden cards. One laid face down stays among them until it is revealed."""
        return ()


class Knowledge(Struct):
    """The faces of hidden cards, as far as someone knows them. It lives beside the table."""

    faces: dict[Handle, Card] = {}
    laid: dict[int, Handle] = {}
    seat: int = 0
    """In a seat's own replay of a free table: that seat, which the story then tells what it saw."""

    def copy(self) -> "Knowledge":
        return Knowledge(dict(self.faces), dict(self.laid))

    @classmethod
    def pooled(cls, parts: Iterable["Knowledge"]) -> "Knowledge":
        whole = cls()
        for part in parts:
            whole.faces |= part.faces
            whole.laid |= part.laid
        return whole

    def under(self, seal: int) -> Card | None:
        """The card laid face down under this seal."""
        return self.faces.get(self.laid.get(seal, -1))

    def handles_for(self, cards: tuple[Card, ...], hand: tuple[Handle, ...]) -> tuple[Handle, ...]:
        """A different handle of the hand for each card: of two copies, the earlier."""
        found: tuple[Handle, ...] = ()
        for card in cards:
            for handle in hand:
                if self.faces[handle] == card and handle not in found:
                    found += (handle,)
                    break
            else:
                raise ValueError(f"{card} is not in the hand")
        return found
