"""The events of either version, in sentences."""

from engine.cardhack import events
from engine.cardhack.heroes import tally
from engine.cardhack.party import KNOCK_OUT
from engine.game import Names
from engine.table import Event
from engine.words import listed


def narrate_common(event: Event, names: Names) -> str | None:
    match event:
        case events.Picked(seat, cards, cost, kit):
            gear = f"the {kit} kit" if kit else listed(cards)
            return f"{names[seat]} picks {gear}{f' for {cost} gold' if cost else ''}."
        case events.PartedWith(seat, card, 0):
            return f"{names[seat]} gets rid of {card}."
        case events.PartedWith(seat, card, gold):
            return f"{names[seat]} sells {card} for {gold} gold."
        case events.Turn(seat, number):
            return f"Turn {number}: {names[seat]}."
        case events.Hit(seat, hits) if hits >= KNOCK_OUT:
            return f"{names[seat]} takes a third hit, and is knocked out!"
        case events.Hit(seat, hits):
            return f"{names[seat]} takes a hit ({hits} of {KNOCK_OUT})."
        case events.Took(seat, kept, spilled, gold):
            told = [f"takes {listed(tally(kept))}"] if kept else []
            if spilled:
                fate = f", sold for {gold} gold" if gold else ""
                told.append(f"has no room for {listed(tally(spilled))}{fate}")
            return f"{names[seat]} {', but '.join(told)}."
        case events.Resigned(seat, removed):
            return f"{names[seat]} {'is removed' if removed else 'resigns'}."
        case events.Ended(_, verdict):
            return verdict
    return None
