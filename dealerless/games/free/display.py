"""The free table's display: its parts, and the data that the page draws it from."""

from typing import Any

from dealerless.games.cues import Cue
from dealerless.games.display import PlainDisplay
from dealerless.games.free import terminal
from engine.free.decks import PLAYING_CARD
from engine.free.events import Looked, Told
from engine.free.game import deck_of
from engine.free.table import FreeTable
from engine.game import Names, Prompt
from engine.options import Setup
from engine.table import Event

_ANNOUNCED = ("roll", "unseal", "show", "steal", "no", "lapsed", "undo", "left", "log")


class Display(PlainDisplay[FreeTable]):
    clicking = (
        "Drag a card to where it should go, or click or tap it for a menu. The pile and each "
        "player have menus too, which between them hold every action above. By keyboard, Tab "
        "reaches each card, and Enter opens its menu."
    )
    help = terminal.HELP
    board = staticmethod(terminal.board)
    details = staticmethod(terminal.details)

    def awaits(self, prompt: Prompt[FreeTable]) -> bool:
        table, seat = prompt.table, prompt.need.seat
        return table.turn == seat or any(seat in each.waiting for each in table.proposals)

    def catalogue(self, setup: Setup) -> dict[str, Any]:
        deck = deck_of(setup)
        is_playing = {face.type for face in deck.cards} == {PLAYING_CARD}
        about = {"title": deck.title, "designer": deck.designer, "rules": deck.rules}
        return about | {"playing": is_playing}

    def is_highlight(self, event: Event) -> bool:
        is_written = isinstance(event, Told) and event.verb in ("create", "change", "repeal")
        return is_written or isinstance(event, Looked)

    def cue(self, event: Event, names: Names) -> Cue | None:
        if isinstance(event, Looked):
            return {"banner": event.text, "keyword": event.verb, "at": f"seat:{event.seat}"}
        if isinstance(event, Told) and event.verb in _ANNOUNCED:
            return {"banner": event.text}
        return None
