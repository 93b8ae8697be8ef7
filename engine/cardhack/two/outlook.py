"""For the search bot: how far to look, and how well the party is doing. Nothing is hidden."""

from engine.cardhack.party import KNOCK_OUT
from engine.cardhack.two.table import Journey
from engine.outlook import Faces, Outlook


class JourneyOutlook(Outlook[Journey]):
    playouts = 150

    def far_enough(self, start: Journey, now: Journey) -> bool:
        """To the end of the location, or of the first one."""
        return now.phase in ("dividing", "drafting") or len(now.visited) > (len(start.visited) or 1)

    def worth(self, table: Journey, seat: int, faces: Faces) -> float:
        if table.over or table.phase in ("dividing", "drafting"):
            return table.won
        heroes = [table.heroes[each] for each in table.conscious]
        health = sum(KNOCK_OUT - hero.hits for hero in heroes) / (KNOCK_OUT * len(table.heroes))
        to_clear = max(table.must_clear - table.cleared - 1, 0)
        return health * (1 - to_clear / (table.length - len(table.visited) + 1))
