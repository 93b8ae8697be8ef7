"""The draw pile."""

from collections.abc import Generator
from typing import Any

from engine.fps.cards import split_things
from engine.fps.events import Drew, NothingToDraw, Shuffled, TurnedUp
from engine.fps.table import PILE, FpsTable
from engine.needs import Draw, Handle, Need, Shuffle, Steps


def draw(table: FpsTable, seat: int, count: int) -> Steps:
    """Draw until `count` cards are in hand. Game Things go to the centre on the way."""
    while count:
        if not table.pile_things and not table.pile_hidden:
            if not table.discard:
                table.record(NothingToDraw(seat))
                return
            yield from shuffle_discards(table)
        count -= yield from _draw_from_pile(table, seat, count)


def shuffle_discards(table: FpsTable) -> Steps:
    _, hidden = split_things(table.discard)
    yield Shuffle(PILE, hidden)
    table.record(Shuffled(len(table.discard), opening=table.phase == "dealing"))


def _draw_from_pile(table: FpsTable, seat: int, count: int) -> Generator[Need, Any, int]:
    """Draw up to `count` cards, or until the pile is empty, and say how many were drawn."""
    # Setting Things aside and shuffling them back in is the same as dealing around them.
    things_wait = table.cold_start and table.phase == "dealing"
    drawn: list[Handle] = []
    while len(drawn) < count and (table.pile_things or len(drawn) < table.pile_hidden):
        things = () if things_wait else table.pile_things
        card = yield Draw(PILE, seat, things, table.pile_hidden - len(drawn))
        if isinstance(card, Handle):
            drawn.append(card)
        else:
            table.record(TurnedUp(card))
    if drawn:
        table.record(Drew(seat, tuple(drawn)))
    return len(drawn)
