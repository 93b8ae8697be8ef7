"""What follows when a player resigns or is removed."""

from engine.fps import events
from engine.fps.cards import GAME_THINGS
from engine.fps.table import PILE, FpsTable
from engine.moves import IllegalMove
from engine.needs import Handle, Rebuild, Steps


def leave(table: FpsTable, seat: int, removed: bool) -> None:
    if seat in table.gone:
        raise IllegalMove(f"Seat {seat} has already left.")
    winner, *more = table.opponents(seat)
    if not more:
        table.record(events.Won(winner, by_resignation=True, loser=seat))
        return
    table.record(events.Left(seat, removed))
    if table.attack:
        table.record(events.Lapsed(table.attack.attacker))
        table.record(events.AttackOver())
    for thing in table.players[seat].things:
        dropped = thing in GAME_THINGS
        table.record(events.Dropped(seat, thing) if dropped else events.Lost(seat, thing, "left"))


def rebuild_pile(table: FpsTable, returned: tuple[Handle, ...]) -> Steps:
    yield Rebuild(PILE, returned)
    table.record(events.Rebuilt(len(returned)))
