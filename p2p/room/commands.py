"""What a player can ask of their own room."""

from dataclasses import dataclass

from engine.moves import Move
from p2p.room.state import MatchTerms


@dataclass(frozen=True)
class PlayMove:
    """The answer to the prompt with this number."""

    number: int
    move: Move


@dataclass(frozen=True)
class ResignMatch:
    pass


@dataclass(frozen=True)
class AbandonMatch:
    """Close this copy of the match with no result, while someone is absent."""


@dataclass(frozen=True)
class VoteRemoval:
    """Agree to play on without the seats that are absent now."""


@dataclass(frozen=True)
class Say:
    text: str


@dataclass(frozen=True)
class SetReady:
    """A yes to the revision of the terms that the player was shown, or None to take it back."""

    revision: int | None


@dataclass(frozen=True)
class SetSeated:
    """Ask for a seat in the next match, or give one up."""

    wants_seat: bool


@dataclass(frozen=True)
class Leave:
    """Go. An unfinished match stays saved."""


@dataclass(frozen=True)
class ChooseGame:
    terms: MatchTerms
    keeps_bots: bool = False
    """For a rematch, or a sequel such as a harder adventure."""


@dataclass(frozen=True)
class AddBot:
    bot: str


@dataclass(frozen=True)
class MovePerson:
    """Put someone in a seat, changing places with whoever has it, or else take their seat away."""

    key: bytes
    seat: int | None


@dataclass(frozen=True)
class Mute:
    key: bytes
    is_muted: bool = True


@dataclass(frozen=True)
class TurnOut:
    """Send a person, bot or spectator away, for as long as the room lasts."""

    key: bytes


@dataclass(frozen=True)
class StartMatch:
    """Start with those who are seated, once they are ready."""


@dataclass(frozen=True)
class CloseRoom:
    pass


MatchCommand = PlayMove | ResignMatch | AbandonMatch | VoteRemoval
HostCommand = ChooseGame | AddBot | MovePerson | Mute | TurnOut | StartMatch | CloseRoom
Command = MatchCommand | HostCommand | Say | SetReady | SetSeated | Leave
