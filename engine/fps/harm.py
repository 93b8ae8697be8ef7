"""Damage and death."""

from engine.fps.cards import DEFAULT, FULL_HEALTH, GAME_THINGS, HAND_SIZE, MEGA_HEALTH, WEAPONS
from engine.fps.drawing import draw
from engine.fps.events import Damaged, Died, Dropped, Lost, Respawned, Spent, Won
from engine.fps.table import FpsTable, Player, other
from engine.needs import Show, Steps


def absorbed(player: Player, damage: int) -> int:
    return min(damage // 2, player.armour)


def hit(table: FpsTable, seat: int, weapon: str, scores: bool = True) -> Steps:
    victim = table.players[seat]
    damage = WEAPONS[weapon].damage
    soaked = absorbed(victim, damage)
    health, armour = victim.health - (damage - soaked), victim.armour - soaked
    table.record(Damaged(seat, weapon, damage, soaked, health, armour))
    if victim.armour == 0 and victim.armour_card:
        table.record(Lost(seat, victim.armour_card, "worn out"))
    drop_spent_mega_health(table, seat)
    if victim.health <= 0:
        yield from _die(table, seat, scores)


def drop_spent_mega_health(table: FpsTable, seat: int) -> None:
    player = table.players[seat]
    if MEGA_HEALTH in player.things and player.health <= FULL_HEALTH:
        table.record(Lost(seat, MEGA_HEALTH, "worn out"))


def _die(table: FpsTable, seat: int, scores: bool) -> Steps:
    frags = table.players[other(seat)].frags + scores
    table.record(Died(seat, scores, frags))
    if frags >= table.frag_limit:
        table.record(Won(other(seat), by_resignation=False))
        return
    victim = table.players[seat]
    if victim.wielding != DEFAULT:
        table.record(Dropped(seat, victim.wielding))
    for thing in victim.things:
        if thing in GAME_THINGS:
            table.record(Lost(seat, thing, "death"))
    if victim.hand:
        cards = yield Show(seat, victim.hand)
        table.record(Spent(seat, cards, victim.hand, "discarded"))
    table.record(Respawned(seat))
    yield from draw(table, seat, HAND_SIZE)
