"""A move in any game, and the ways in which one can be wrong."""

from msgspec import Struct

Card = str
"""A card's name. Copies of a card are alike in every way."""

FACE_DOWN: Card = "a face-down card"


class Move(Struct, frozen=True, gc=False):
    """What a seat does. Cards from a hidden hand stand apart, since a dealer must prove them."""

    verb: str
    words: tuple[str, ...] = ()
    shows: tuple[Card, ...] = ()
    lays: Card | None = None

    def in_public(self) -> "Move":
        """This move as the other seats see it."""
        if self.lays is None:
            return self
        return Move(self.verb, self.words, self.shows, FACE_DOWN)

    @property
    def cards(self) -> tuple[Card, ...]:
        """Every card that this move takes from the hand, the face-down one last."""
        return self.shows if self.lays is None else (*self.shows, self.lays)


PASS = Move("pass")
RESIGN = "resign"
"""Not a `Move`: any seat may resign at any time, in any game."""


class MoveError(ValueError):
    """A move was refused, and nothing changed. The message says why."""


class MalformedMove(MoveError):
    """The text is not a move of this game."""


class AmbiguousMove(MoveError):
    """The text could mean more than one move."""


class IllegalMove(MoveError):
    """The rules do not allow this move now."""


class UnfinishedMove(MalformedMove):
    """The text starts a move, but leaves out the cards that it needs."""

    def __init__(self, message: str, start: Move) -> None:
        super().__init__(message)
        self.start = start
