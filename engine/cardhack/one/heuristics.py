"""The search bot's heuristics: where the unseen cards may be, and how well the party is doing."""

from random import Random

from engine.cardhack.one.table import CHALLENGES, HackOneTable
from engine.cardhack.party import KNOCK_OUT, backpack_pile
from engine.deck import Guess
from engine.game import Faces, Heuristics, Prompt
from engine.piles import without

_TURNS_AHEAD = 6


class HackOneHeuristics(Heuristics[HackOneTable]):
    playouts = 180

    def guess(self, prompt: Prompt[HackOneTable], chance: Random) -> Guess:
        table = prompt.table
        faces = table.seen | dict(zip(table.hand(prompt.need.seat), prompt.hand, strict=True))
        sources = {seat: (backpack_pile(seat), hero.unshown) for seat, hero in table.heroes.items()}
        if table.dealer:
            sources[table.dealer] = CHALLENGES, table.unmet
        piles = {}
        for seat, (pile, cards) in sources.items():
            unshown = [handle for handle in table.hand(seat) if handle not in table.seen]
            rest = list(without(cards, *(faces[each] for each in unshown if each in faces)))
            chance.shuffle(rest)
            faces |= {handle: rest.pop() for handle in unshown if handle not in faces}
            piles[pile] = rest
        return Guess(faces, piles)

    def far_enough(self, start: HackOneTable, now: HackOneTable) -> bool:
        return now.won or now.turns >= start.turns + _TURNS_AHEAD

    def worth(self, table: HackOneTable, seat: int, faces: Faces) -> float:
        party = _prospects(table)
        return -party if seat == table.dealer else party


def _prospects(table: HackOneTable) -> float:
    """The party's health, as a share of that and of what the rest of the way may cost."""
    if table.won or table.over:
        return table.won
    heroes = [table.heroes[seat] for seat in table.conscious]
    health = sum(KNOCK_OUT - hero.hits - len(hero.spent) / 4 for hero in heroes) / len(table.heroes)
    wounded = table.foe.wounds / table.foe.toughness if table.foe else 0
    cost = max(table.length - len(table.beaten) - wounded, 0.1) / 3
    return health**2 / (health**2 + cost**2)
