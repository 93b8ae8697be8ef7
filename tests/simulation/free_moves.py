"""What a player types at a free table, where no bot plays."""

from contextlib import suppress

from engine.free.cards import Deck, Face, pack_deck
from engine.moves import MoveError

DECK = pack_deck(Deck(tuple(Face(f"Card {letter}") for letter in "ABCDEFGHIJ")))
_LINES = (
    *("draw", "draw 2", "deal 1", "turn", "peek 2", "search", "roll 2d6", "end", "undo"),
    *("shuffle", "shuffle hand", "shuffle discards", "steal {seat}", "show hand to {seat}"),
    *("play #{card}", "play #{card} down", "discard #{card}", "give #{card} to {seat}"),
    *("put #{card} on top", "flip #{card}", "take #{card}", "peek #{card}"),
    *("seal {card} {seat}", "unseal", "create New {card} | Thing | Text", "repeal #{card}"),
)


def free_move(game, prompt, chance, wants_to_end):
    """Nothing if it is for the others to act."""
    table, seat = prompt.table, prompt.need.seat
    cards = [piece.id for _, piece in table.layout.pieces() if piece.id] or [1]
    if asked := [each.number for each in table.proposals if seat in each.waiting]:
        lines = [f"{'no' if chance.random() < 0.1 else 'yes'} {asked[0]}"]
    elif table.layout.searcher == seat:
        lines = [f"take #{chance.choice(cards)}", "take none"]
    elif wants_to_end:
        lines = [] if table.proposals else [f"win {seat}"]
    else:
        lines = chance.sample(_LINES, len(_LINES))
    for line in lines:
        with suppress(MoveError):
            typed = line.format(card=chance.choice(cards), seat=chance.choice(table.seats))
            return game.read(typed, prompt)
    return None
