"""The rules for the stages of an adventure: the store, the journey and the treasure."""

from engine.cardhack.events import Ended, Resigned
from engine.cardhack.loot import draft
from engine.cardhack.two.events import Shortened
from engine.cardhack.two.store import outfit, shop
from engine.cardhack.two.table import HackTwoTable
from engine.cardhack.two.travel import travel
from engine.cardhack.two.treasure import divide, suggest_shares
from engine.needs import Steps

_PHASES = {
    "packing": outfit,
    "shopping": shop,
    "adventuring": travel,
    "dividing": divide,
    "drafting": draft,
}


def next_action(table: HackTwoTable) -> Steps:
    if end := ending(table):
        table.record(end)
    else:
        yield from _PHASES[table.phase](table)


def ending(table: HackTwoTable) -> Ended | None:
    if not table.staying:
        return Ended((), "All have left. The adventure is over.")
    if table.phase in ("dividing", "drafting"):
        if (table.cache or table.loot) and table.sharers:
            return None
        if table.won:
            return Ended(tuple(table.staying), "The party wins!")
        score = f"only {table.cleared} of {table.length} locations cleared"
        return Ended((), f"The party gets home with the treasure, but with {score}, it is no win.")
    if not table.conscious:
        return Ended((), "Nobody is left standing. The adventure is lost.")
    if table.at_final and not table.present:
        return Ended((), "Nobody is left at the final location. The treasure is lost.")
    return None


def after_resignation(table: HackTwoTable, resigned: Resigned) -> None:
    # The location that the party is at never becomes the final one: some may have run from it.
    length = max(len(table.staying), len(table.visited) + 1)
    if length < table.length and table.staying:
        table.record(Shortened(length))
    if table.phase == "dividing" and table.loot and not table.heroes[resigned.seat].ran:
        suggest_shares(table)
