"""The sentence for each event."""

from engine.cardhack.heroes import tally
from engine.cardhack.narration import narrate_common
from engine.cardhack.two import events
from engine.cardhack.two.table import Piece
from engine.game import Names
from engine.table import Event, Knowledge
from engine.words import counted, listed


def narrate(event: Event, names: Names, known: Knowledge) -> str | None:
    match event:
        case events.Stocked(cards):
            return f"The store opens, with {counted(len(cards), 'item')} for sale."
        case events.Bought(seat, card, price, flavour):
            return f"{names[seat]} buys {card} for {price} gold. {flavour}".strip()
        case events.LeftStore(seat):
            return f"{names[seat]} leaves the store."
        case events.Shuffled():
            return "Backpacks are shuffled, and the party sets out."
        case events.Drew(seat, pieces, end):
            where = " from the bottom" if end == "bottom" else ""
            return f"{names[seat]} draws {_briefly(pieces)}{where}."
        case events.Arrived(location, number, length, flavour, challenges):
            intro = f"Location {number} of {length}: {location}. {flavour}".strip()
            return f"{intro} In the way: {listed(tally(challenges))}."
        case events.Tapped(seat, card, challenge, keyword, left) if left:
            return f"{names[seat]} weakens {challenge} with {card} ({keyword}): {left} to go."
        case events.Tapped(seat, card, challenge, keyword, _, flavour):
            return f"{names[seat]} beats {challenge} with {card} ({keyword}). {flavour}".strip()
        case events.Stowed(seat, (), _):
            return f"{names[seat]} swaps nothing."
        case events.Stowed(seat, pieces, end):
            return f"{names[seat]} puts {_briefly(pieces)} on the {end} of the backpack."
        case events.Ran(seat):
            return f"{names[seat]} runs away."
        case events.Departed(location, cleared):
            return f"The party {'clears' if cleared else 'bypasses'} {location}. Hits are cleared."
        case events.Scrambled(seat, cards):
            return f"The long way round taps {names[seat]}'s {listed(tally(cards))}."
        case events.Won(bounty) if bounty:
            return f"Everyone earns a bounty of {bounty} gold."
        case events.Shortened(length):
            return f"The adventure is now {counted(length, 'location')} long."
        case events.CacheOpened(cards):
            return f"The cache holds {listed(tally(cards))}."
        case events.Moved(card, giver, taker):
            return f"{card} moves from {names[giver]}'s share to {names[taker]}'s."
        case events.Agreed(seat, proposes):
            return f"{names[seat]} {'proposes a division' if proposes else 'agrees'}."
        case events.Refused(seat):
            return f"{names[seat]} would rather draft."
    return narrate_common(event, names)


def _briefly(pieces: tuple[Piece, ...]) -> str:
    """Tapped items are of no more use, so they are only counted."""
    named = tally(piece.card for piece in pieces if not piece.tapped)
    tapped = sum(piece.tapped for piece in pieces)
    return listed([*named, counted(tapped, "tapped item")] if tapped else named)
