"""The deal, the course of a turn, and what each action does."""

from engine.fps import events
from engine.fps.attack import careful_aim, ordinary_attack, resolve, rogue_sniper
from engine.fps.cards import (
    ARMOUR,
    ARMOUR_SHARD,
    CAREFUL_AIM,
    FACES,
    FULL_HEALTH,
    HAND_SIZE,
    HARD_TO_REACH,
    HEALING,
    INSTA_GIB,
    MEDI_KIT,
    MEGA_HEALTH,
    ROGUE_SNIPER,
    WEAPONS,
)
from engine.fps.drawing import draw, shuffle_discards
from engine.fps.harm import drop_spent_mega_health
from engine.fps.leaving import rebuild_pile
from engine.fps.table import FpsTable
from engine.moves import Card
from engine.needs import Choose, Played, Roll, Steps


def next_action(table: FpsTable) -> Steps:
    if table.returning is not None:
        return rebuild_pile(table, table.returning)
    if table.phase == "dealing":
        return _deal(table)
    if table.phase == "acting":
        return _act(table, table.turn)
    if len(table.hand(table.turn)) > HAND_SIZE:
        return _discard(table, table.turn)
    return _begin_turn(table, table.opponents(table.turn)[0])


def _deal(table: FpsTable) -> Steps:
    yield from shuffle_discards(table)
    first = table.first or (yield Roll(len(table.players)))
    table.record(events.GoesFirst(first))
    for seat in (first, *table.opponents(first)):
        yield from draw(table, seat, HAND_SIZE)
    yield from _begin_turn(table, first)


def _begin_turn(table: FpsTable, seat: int) -> Steps:
    table.record(events.TurnBegan(seat, table.turns + 1))
    player = table.players[seat]
    if fading := player.things.count(MEGA_HEALTH):
        table.record(events.HealthChanged(seat, MEGA_HEALTH, player.health, player.health - fading))
        drop_spent_mega_health(table, seat)
    yield from draw(table, seat, 1)


def _discard(table: FpsTable, seat: int) -> Steps:
    played: Played = yield Choose(seat, "discard")
    table.record(events.Spent(seat, played.move.shows, played.handles, "discarded"))


def _act(table: FpsTable, seat: int) -> Steps:
    played: Played = yield Choose(seat, "act")
    move = played.move
    match move.verb:
        case "end":
            table.record(events.TurnEnded(seat))
            yield from next_action(table)  # at once, which spares a copy of the table
        case "attack":
            yield from resolve(table, ordinary_attack(table, seat, played))
        case "play":
            yield from _play(table, seat, played)
        case "take" | "stash":
            table.record(events.Spent(seat, move.shows, played.handles, "paid"))
            _pick_up(table, seat, move.words[0], move.shows, wield=move.verb == "take")
        case "wield":
            table.record(events.Wielded(seat, move.words[0], free=False))


def _play(table: FpsTable, seat: int, played: Played) -> Steps:
    (card,), (handle,) = played.move.shows, played.handles
    if FACES[card].kind == "Mod":
        table.record(events.ModPlayed(seat, card, handle, displaced=table.mod))
        if card == INSTA_GIB:
            _discard_all_armour(table)
    elif FACES[card].kind == "Real World Thing":
        table.record(events.Installed(seat, card, handle))
    elif card == HARD_TO_REACH:
        table.record(events.MadeHardToReach(seat, played.move.words[0], handle))
    else:
        table.record(events.Spent(seat, (card,), (handle,), "played"))
        if card == CAREFUL_AIM:
            yield from resolve(table, careful_aim(table, seat, played))
        elif card == ROGUE_SNIPER:
            yield from resolve(table, rogue_sniper(table, seat, played))


def _discard_all_armour(table: FpsTable) -> None:
    for seat, player in table.players.items():
        if player.armour_card:
            table.record(events.Lost(seat, player.armour_card, "Insta-Gib"))
    for thing in table.centre:
        if thing in ARMOUR:
            table.record(events.Swept(thing))


def _pick_up(table: FpsTable, seat: int, thing: Card, paid: tuple[Card, ...], wield: bool) -> None:
    player = table.players[seat]
    health, worn = player.health, player.armour_card
    table.record(events.PickedUp(seat, thing, paid))
    if thing in WEAPONS:
        if wield:
            table.record(events.Wielded(seat, thing, free=True))
    elif thing == MEDI_KIT:
        healed = max(health, min(health + HEALING[thing], FULL_HEALTH))
        table.record(events.HealthChanged(seat, thing, health, healed))
        table.record(events.Lost(seat, thing, "used"))
    elif thing == MEGA_HEALTH:
        table.record(events.HealthChanged(seat, thing, health, health + HEALING[thing]))
    elif thing == ARMOUR_SHARD and worn:
        table.record(events.Armoured(seat, player.armour + ARMOUR[thing]))
        table.record(events.Lost(seat, thing, "used"))
    else:
        if worn:
            table.record(events.Lost(seat, worn, "replaced"))
        table.record(events.Armoured(seat, ARMOUR[thing]))
