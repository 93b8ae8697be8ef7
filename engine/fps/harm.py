"""Damage and death."""

from engine.fps.cards import (
    DEFAULT,
    FULL_HEALTH,
    GAME_THINGS,
    HAND_SIZE,
    MEGA_HEALTH,
    ROGUE_SNIPER,
    WEAPONS,
)
from engine.fps.drawing import draw
from engine.fps.events import Damaged, Died, Dropped, Lost, Respawned, Spent, Won
from engine.fps.table import FpsTable, Player
from engine.moves import Card
from engine.needs import Show, Steps


def absorbed(player: Player, damage: int) -> int:
    return min(damage // 2, player.armour)


def hit(table: FpsTable, shooter: int, seat: int, weapon: str, source: Card | None) -> Steps:
    victim = table.players[seat]
    damage = WEAPONS[weapon].damage
    soaked = absorbed(victim, damage)
    health, armour = victim.health - (damage - soaked), victim.armour - soaked
    table.record(Damaged(seat, weapon, damage, soaked, health, armour, shooter, source))
    if victim.armour == 0 and victim.armour_card:
        table.record(Lost(seat, victim.armour_card, "worn out"))
    drop_spent_mega_health(table, seat)
    if victim.health <= 0:
        yield from _die(table, shooter, seat, scores=source != ROGUE_SNIPER)


def drop_spent_mega_health(table: FpsTable, seat: int) -> None:
    player = table.players[seat]
    while MEGA_HEALTH in player.things and player.health <= FULL_HEALTH:
        table.record(Lost(seat, MEGA_HEALTH, "worn out"))


def _die(table: FpsTable, killer: int, seat: int, scores: bool) -> Steps:
    frags = table.players[killer].frags + scores
    table.record(Died(seat, scores, frags, killer))
    if frags >= table.frag_limit:
        table.record(Won(killer, by_resignation=False, loser=seat))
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
