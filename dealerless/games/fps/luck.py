"""What counts as luck in First-Person Shooter."""

from collections.abc import Iterator

from dealerless.games.luck import Chance, HiddenPiles
from engine.fps import events
from engine.fps.cards import FACES, split_things
from engine.fps.table import FpsTable
from engine.table import Event


def chances(event: Event, table: FpsTable, piles: HiddenPiles) -> Iterator[Chance]:
    match event:
        case events.Shuffled():
            _, piles.unseen[0] = split_things(table.discard)
        case events.Rebuilt():
            faces, hands = piles.known.faces, (player.hand for player in table.players.values())
            held = [faces[handle] for hand in hands for handle in hand if handle in faces]
            piles.unseen[0] = tuple(table.unseen_cards(held))
        case events.Drew(seat, handles):
            for card, pile in [piles.draw(0, handle) for handle in handles]:
                value, pool = FACES[card].av if card else None, [FACES[c].av for c in pile]
                yield Chance(seat, "Action Values drawn", value, pool)
