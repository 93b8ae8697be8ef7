"""The search bot's heuristics: where the unseen cards may be, and how good a position is."""

from random import Random

from engine.deck import Guess
from engine.fps.cards import DECK, GAME_THINGS, HARD_TO_REACH
from engine.fps.edge import winning_chance
from engine.fps.table import PILE, FpsTable, other
from engine.game import Faces, Heuristics, Prompt

_HIDEABLE = [card for card in DECK if card not in GAME_THINGS]


class FpsHeuristics(Heuristics[FpsTable]):
    playouts = 500
    caution = 0.5

    def guess(self, prompt: Prompt[FpsTable], chance: Random) -> Guess:
        table, seat = prompt.table, prompt.need.seat
        seen = [*prompt.hand, *table.discard, table.mod, table.hard_to_reach and HARD_TO_REACH]
        seen += table.players[1].things + table.players[2].things
        if table.attack:
            seen += table.attack.strike.card, table.attack.guard.card
        unseen = _HIDEABLE.copy()
        for card in seen:
            if card in unseen:
                unseen.remove(card)
        chance.shuffle(unseen)
        faces = dict(zip(table.hand(seat), prompt.hand, strict=True))
        faces |= {handle: unseen.pop() for handle in table.hand(other(seat))}
        return Guess(faces, {PILE: unseen})

    def far_enough(self, start: FpsTable, now: FpsTable) -> bool:
        return now.turns >= start.turns + 2

    def worth(self, table: FpsTable, seat: int, faces: Faces) -> float:
        if table.over:
            return seat in table.winners
        chance = winning_chance(table, faces)
        return chance if seat == table.turn else 1 - chance
