"""The part of a display that is the same in both versions of CardHack."""

from dealerless.games.cues import Cue
from dealerless.games.display import PlainDisplay
from engine.cardhack import events
from engine.cardhack.heroes import P
from engine.cardhack.party import FULL_BACKPACK, KNOCK_OUT
from engine.game import Names
from engine.table import Event

LIMITS = {"vital": "Hits to spare", "knock_out": KNOCK_OUT, "full_backpack": FULL_BACKPACK}
DUNGEON = "The dungeon"
"""What the luck report calls the side that the party plays against."""


class CardHackDisplay(PlainDisplay[P]):
    def vitals(self, table: P) -> dict[int, int]:
        return {seat: 0 if it.out else KNOCK_OUT - it.hits for seat, it in table.heroes.items()}

    def is_highlight(self, event: Event) -> bool:
        return isinstance(event, events.Hit) and event.hits >= KNOCK_OUT

    def cue(self, event: Event, names: Names) -> Cue | None:
        match event:
            case events.Hit(seat, hits):
                total = ("=", hits, f"of {KNOCK_OUT}")
                hit: Cue = {
                    "title": f"{names[seat]} takes a hit",
                    "at": f"seat:{seat}",
                    "change": -1,
                    "sum": [("", hits - 1, "before"), ("+", 1, "hit"), total],
                }
                if hits >= KNOCK_OUT:
                    hit["banner"] = f"{names[seat]} is knocked out"
                return hit
            case events.Took(seat, kept):
                return {"loot": (seat, kept)}
            case events.PhaseBegan():
                return {"scene": True}
        return None
