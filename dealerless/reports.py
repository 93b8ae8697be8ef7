"""Facts about a match, in the same shape whether it is played, replayed or audited."""

from datetime import datetime
from inspect import cleandoc, getfile
from pathlib import Path
from typing import Any, NamedTuple

from dealerless.output import seat_names
from engine.game import Game
from engine.table import Event
from p2p.identity import fingerprint
from p2p.match.header import Agreement, Header
from p2p.match.referee import Referee


class Remark(NamedTuple):
    """Something to know about the other players. It holds their names, so it is only text."""

    text: str
    is_warning: bool = False


def names_of(agreement: Agreement) -> dict[int, str]:
    """What the story calls each seat: by its hero, if it has one."""
    return seat_names([(seat.hero or seat).name for seat in agreement.header.seats])


def players_of(agreement: Agreement) -> dict[int, str]:
    return seat_names([seat.name for seat in agreement.header.seats])


def local_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds).strftime("%Y-%m-%d %H:%M")


def seat_fields(header: Header) -> list[dict[str, Any]]:
    return [
        {
            "name": seat.name,
            "fingerprint": fingerprint(seat.key),
            "bot": seat.bot,
            "held_by": seat.held_by and fingerprint(seat.held_by),
        }
        for seat in header.seats
    ]


def event_fields(event: Event, text: str) -> dict[str, Any]:
    """An event's other fields stay inside: once printed, they could never change."""
    seat = getattr(event, "seat", None)
    return {"type": "event", "text": text, "tone": event.tone, "seat": seat}


def result_fields(referee: Referee, log: Path) -> dict[str, Any]:
    return {
        "type": "result",
        "match": referee.agreement.match.hex(),
        "log": str(log),
        "winners": list(referee.table.winners),
        "state_hash": referee.state_hash.hex(),
        "turns": referee.table.turns,
    }


def rules_text(game: Game[Any]) -> str:
    """The `rules.md` beside a game's class, or else the little that the class itself says."""
    manual = Path(getfile(type(game))).with_name("rules.md")
    if manual.exists():
        return manual.read_text(encoding="utf-8")
    return f"# {game.title}\n\n{cleandoc(game.__doc__ or 'This game has no manual yet.')}\n"
