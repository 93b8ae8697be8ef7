"""An attack, from the first card laid to the damage dealt."""

from engine.fps.cards import (
    CABLE_MODEM,
    CAREFUL_AIM,
    FACES,
    J_FORCE,
    LAG,
    RAIL_GUN,
    RIGHT_OUT,
    ROGUE_SNIPER,
    WEAPONS,
)
from engine.fps.events import Attacked, AttackOver, Defended, Judged, Lagged, Revealed, Spent
from engine.fps.harm import hit
from engine.fps.table import Attack, FpsTable, Modifier, Side
from engine.moves import PASS, Card
from engine.needs import Choose, Played, Reveal, Steps

AIM_BONUS = 2
SNIPER = Side(av=10, modifiers=((WEAPONS[RAIL_GUN].aim, RAIL_GUN),))


def ordinary_attack(table: FpsTable, seat: int, played: Played) -> Attack:
    target, strike = table.target(seat, played.move.words), Side(played.seal)
    return Attack(seat, target, table.weapon(seat), None, strike, not table.has_attacked)


def careful_aim(table: FpsTable, seat: int, played: Played) -> Attack:
    strike = Side(played.seal, modifiers=((AIM_BONUS, CAREFUL_AIM),))
    target = table.target(seat, played.move.words)
    return Attack(seat, target, table.weapon(seat), CAREFUL_AIM, strike)


def rogue_sniper(table: FpsTable, seat: int, played: Played) -> Attack:
    return Attack(seat, table.target(seat, played.move.words), RAIL_GUN, ROGUE_SNIPER, SNIPER)


def resolve(table: FpsTable, attack: Attack) -> Steps:
    attacker, defender = attack.attacker, attack.defender
    table.record(Attacked(attack))
    if WEAPONS[attack.weapon].shows_card:
        yield from _reveal(table, attacker)
    defence: Played = yield Choose(defender, "defend")
    table.record(Defended(defender, defence.seal))
    yield from _reveal(table, attacker, defender)
    yield from _lag_window(table)
    attack = table.fight
    hits = attack.hits()
    table.record(Judged(attack, hits))
    if not hits and attack.guard.card:
        yield from _dodge_window(table)
    table.record(AttackOver())
    if hits:
        yield from hit(table, attacker, defender, attack.weapon, attack.source)


def card_modifiers(table: FpsTable, seat: int, weapon: str | None) -> tuple[Modifier, ...]:
    """What changes a card that this seat lays: with a weapon to attack, or none to defend."""
    modifiers: tuple[Modifier, ...] = ()
    if weapon and WEAPONS[weapon].aim:
        modifiers += ((WEAPONS[weapon].aim, weapon),)
    if J_FORCE in table.players[seat].things:
        modifiers += ((1, "J-Force"),)
    return modifiers


def _reveal(table: FpsTable, *seats: int) -> Steps:
    attack = table.fight
    laid: tuple[tuple[int, int], ...] = ()
    for seat in seats:
        if (seal := attack.side(seat).seal) is not None:
            laid += ((seat, seal),)
    if not laid:
        return
    for place, shown in enumerate((yield Reveal(laid))):
        seat = laid[place][0]
        weapon = attack.weapon if seat == attack.attacker else None
        modifiers = attack.side(seat).modifiers + card_modifiers(table, seat, weapon)
        table.record(Revealed(seat, shown.card, shown.handle, FACES[shown.card].av, modifiers))


def _lag_window(table: FpsTable) -> Steps:
    attack = table.fight
    seat, target, passes = attack.attacker, attack.defender, 0
    while passes < 2:
        passes += 1
        has_card = attack.side(target).av is not None
        exposed = has_card and CABLE_MODEM not in table.players[target].things
        if exposed and (lags := _might_hold(table, seat, LAG)):
            idle = not lag_turns_it(table.fight, seat, lags)
            played: Played = yield Choose(seat, "lag", response=True, idle=idle)
            if played.move != PASS:
                table.record(Spent(seat, (LAG,), played.handles, "played"))
                table.record(Lagged(target))
                passes = 0
        seat, target = target, seat


def lag_turns_it(attack: Attack, seat: int, lags: int) -> bool:
    """Whether this many Lags would turn an attack that is going against this seat."""
    if seat == attack.attacker:
        return not attack.hits() and attack.hits(edge=lags)
    return attack.hits() and not attack.hits(edge=-lags)


def _dodge_window(table: FpsTable) -> Steps:
    for seat in (table.fight.attacker, table.fight.defender):
        if _might_hold(table, seat, RIGHT_OUT):
            played: Played = yield Choose(seat, "dodge", response=True)
            if played.move != PASS:
                table.record(Spent(seat, (RIGHT_OUT,), played.handles, "played"))
                target = table.target(seat, played.move.words)
                yield from hit(table, seat, target, table.weapon(seat), RIGHT_OUT)
                return


def _might_hold(table: FpsTable, seat: int, card: Card) -> int:
    """The most copies that a seat could hold, by public facts alone."""
    attack, held = table.fight, len(table.hand(seat))
    laid = attack.strike.card, attack.guard.card
    copies = FACES[card].copies * table.decks
    return held and min(held, copies - table.discard.count(card) - laid.count(card))
