"""What both versions of CardHack share in a browser."""

from typing import Any

from dealerless.web.present.cues import Cue
from dealerless.web.present.offers import Offers, say
from engine.cardhack import events
from engine.cardhack.party import FULL_BACKPACK, KNOCK_OUT, Party
from engine.game import Names
from engine.table import Event

LIMITS = {"vital": "Hits to spare", "knock_out": KNOCK_OUT, "full_backpack": FULL_BACKPACK}


def vitals(table: Party[Any]) -> dict[int, int]:
    return {seat: 0 if hero.out else KNOCK_OUT - hero.hits for seat, hero in table.heroes.items()}


def is_knock_out(event: Event) -> bool:
    return isinstance(event, events.Hit) and event.hits >= KNOCK_OUT


def common_cue(event: Event, names: Names) -> Cue | None:
    match event:
        case events.Hit(seat, hits):
            hit: Cue = {
                "title": f"{names[seat]} takes a hit",
                "at": f"seat:{seat}",
                "change": -1,
                "sum": [("", hits - 1, "before"), ("+", 1, "hit"), ("=", hits, f"of {KNOCK_OUT}")],
            }
            return (
                {**hit, "banner": f"{names[seat]} is knocked out"} if is_knock_out(event) else hit
            )
        case events.Took(seat, kept):
            return {"loot": (seat, kept)}
        case events.PhaseBegan():
            return {"scene": True}
    return None


def offer_draft(offers: Offers[Any]) -> None:
    offers.ask("Take one card for your backpack.")
    for move in offers.prompt.moves:
        offers.add(move, f"loot:{move.words[0]}", say("Take it"))
    offers.hint("draft", "Your hero keeps what you take, for every later adventure.")


def who(names: Names, seat: str) -> str:
    """Two players may have one name, and two buttons may not."""
    name = names[int(seat)]
    return name if list(names.values()).count(name) == 1 else f"{name} (seat {seat})"
