"""The search bot's heuristics: where the unseen cards may be, and how good a position is."""

from random import Random

from engine.deck import Guess
from engine.fps.edge import winning_chance
from engine.fps.table import PILE, FpsTable
from engine.game import Faces, Heuristics, Prompt


class FpsHeuristics(Heuristics[FpsTable]):
    playouts = 500
    caution = 0.5

    def guess(self, prompt: Prompt[FpsTable], chance: Random) -> Guess:
        table, seat = prompt.table, prompt.need.seat
        unseen = table.unseen_cards(prompt.hand)
        chance.shuffle(unseen)
        faces = dict(zip(table.hand(seat), prompt.hand, strict=True))
        for opponent in table.opponents(seat):
            faces |= {handle: unseen.pop() for handle in table.hand(opponent)}
        return Guess(faces, {PILE: unseen})

    def far_enough(self, start: FpsTable, now: FpsTable) -> bool:
        return now.turns >= start.turns + len(now.players) - len(now.gone)

    def worth(self, table: FpsTable, seat: int, faces: Faces) -> float:
        if table.over:
            return seat in table.winners
        return winning_chance(table, seat, faces)
