"""What counts as luck in CardHack 2."""

from collections.abc import Iterator

from dealerless.games.cardhack.display import DUNGEON
from dealerless.games.luck import Chance, HiddenPiles
from engine.cardhack.two import events
from engine.cardhack.two.table import TOP, HackTwoTable
from engine.piles import without
from engine.table import Event


def chances(event: Event, table: HackTwoTable, piles: HiddenPiles) -> Iterator[Chance]:
    def keywords(card: str) -> int:
        return len(table.cards.items[card].keywords)

    match event:
        case events.Drew(seat, pieces, end):
            hero = table.heroes[seat]
            unseen, backpack = hero.unseen, hero.backpack[:: 1 if end == TOP else -1]
            for piece, place in zip(pieces, backpack, strict=False):
                if place is None:  # an item that was stowed is no surprise
                    pool = [*map(keywords, unseen)]
                    yield Chance(seat, "Keywords on items drawn", keywords(piece.card), pool)
                    unseen = without(unseen, piece.card)
        case events.Arrived(location):
            sizes = {
                name: face.challenges + table.extra_challenges
                for name, face in table.cards.locations.items()
                if name not in table.visited
            }
            yield Chance(DUNGEON, "Challenges at locations", sizes[location], [*sizes.values()])
