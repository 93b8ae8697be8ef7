"""The search bot's heuristics: how far to look, and how well the party is doing."""

from engine.cardhack.party import KNOCK_OUT
from engine.cardhack.two.table import HackTwoTable
from engine.game import Faces, Heuristics


class HackTwoHeuristics(Heuristics[HackTwoTable]):
    playouts = 150

    def far_enough(self, start: HackTwoTable, now: HackTwoTable) -> bool:
        """To the end of the location, or of the first one."""
        return now.phase in ("dividing", "drafting") or len(now.visited) > (len(start.visited) or 1)

    def worth(self, table: HackTwoTable, seat: int, faces: Faces) -> float:
        if table.over or table.phase in ("dividing", "drafting"):
            return table.won
        heroes = [table.heroes[each] for each in table.conscious]
        health = sum(KNOCK_OUT - hero.hits for hero in heroes) / (KNOCK_OUT * len(table.heroes))
        to_clear = max(table.must_clear - table.cleared - 1, 0)
        return health * (1 - to_clear / (table.length - len(table.visited) + 1))
