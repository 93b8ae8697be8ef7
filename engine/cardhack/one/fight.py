"""A turn against a challenge: an item is used, the challenge attacks, and someone may block."""

from engine.cardhack.events import Hit
from engine.cardhack.one import events
from engine.cardhack.one.cards import HEAL, ONCE
from engine.cardhack.one.table import HackOneTable
from engine.moves import PASS
from engine.needs import Choose, Played, Roll, Steps

DIE = 6
REFLECTED_WOUNDS = 2


def fight(table: HackOneTable) -> Steps:
    if table.step == "between" or table.heroes[table.turn].out:
        _begin_turn(table)
    elif table.step == "act":
        yield from _act(table, table.turn)
    elif table.step == "blast":
        yield from _blast(table, table.turn)
    elif table.step == "attack":
        yield from _attack(table, table.turn)
    else:
        yield from _defend(table, table.turn)


def _begin_turn(table: HackOneTable) -> None:
    was_enraged = table.enraged
    table.record(events.TurnBegan(table.next_of(table.conscious), table.turns + 1))
    if table.enraged and not was_enraged:
        table.record(events.Enraged(table.facing.card))


def _act(table: HackOneTable, seat: int) -> Steps:
    if not table.hand(seat):  # everything has been spent or lent
        table.record(events.Stepped("attack"))
        return
    played: Played = yield Choose(seat, "act")
    table.record(events.Stepped("attack"))
    if played.move.verb == "discard":
        table.record(events.Spent(seat, played.move.shows[0], played.handles[0], "discards"))
    elif table.cards.items[played.move.shows[0]].keywords:
        _use_keyword(table, seat, played)
    else:
        _use_utility(table, seat, played)


def _use_keyword(table: HackOneTable, seat: int, played: Played) -> None:
    keyword, *patients = played.move.words
    table.record(events.Spent(seat, played.move.shows[0], played.handles[0], "uses", keyword))
    if keyword == HEAL and patients:
        patient = int(patients[0])
        table.record(events.Healed(patient, table.heroes[patient].hits - 1))
    if keyword in table.facing.weaknesses:
        _wound(table, 1)
    elif not patients:
        table.record(events.Unharmed(table.facing.card))


def _use_utility(table: HackOneTable, seat: int, played: Played) -> None:
    card, words = played.move.shows[0], played.move.words
    effect = table.cards.items[card].effect
    table.record(events.Spent(seat, card, played.handles[0], "uses", aside=effect in ONCE))
    match effect:
        case "lend":
            table.record(events.Lent(seat, played.move.shows[1], played.handles[1], int(words[0])))
            table.record(events.Stepped("act"))
        case "expose":
            table.record(events.Exposed(table.facing.card, words[0]))
            table.record(events.Stepped("act"))
        case "blast":
            table.record(events.Stepped("blast"))
        case "stun":
            table.record(events.Stunned(table.facing.card, len(table.conscious)))
        case "revive":
            table.record(events.Healed(int(words[0]), 0, table.heroes[int(words[0])].out))


def _blast(table: HackOneTable, seat: int) -> Steps:
    roll = yield Roll(DIE)
    table.record(events.Blasted(roll))
    if roll == 1:
        _hit(table, seat)
    else:
        _wound(table, roll)
    table.record(events.Stepped("attack"))


def _attack(table: HackOneTable, seat: int) -> Steps:
    foe = table.facing
    if foe.stunned:
        table.record(events.MissedAttack(foe.card))
        table.record(events.Stepped("between"))
        return
    if len(foe.attacks) == 1:
        keyword = foe.attacks[0]
    elif table.dealer:
        played: Played = yield Choose(table.dealer, "attack")
        keyword = played.move.words[0]
    else:
        keyword = foe.attacks[0 if (yield Roll(DIE)) % 2 else 1]
    table.record(events.Attacked(seat, foe.card, keyword))


def _defend(table: HackOneTable, target: int) -> Steps:
    seat = _next_defender(table, target)
    if seat is None:
        _hit(table, target)
        table.record(events.Stepped("between"))
        return
    for_friend = seat != target
    played: Played = yield Choose(seat, "guard" if for_friend else "block", response=for_friend)
    if played.move == PASS:
        table.record(events.Declined(seat))
        return
    (card,), (handle,) = played.move.shows, played.handles
    if for_friend:
        table.record(events.Spent(seat, card, handle, "steps in with"))
    elif table.cards.items[card].effect == "reflect":
        table.record(events.Spent(seat, card, handle, "blocks with", aside=True))
        _wound(table, REFLECTED_WOUNDS)
    else:
        table.record(events.Spent(seat, card, handle, "blocks with"))
    table.record(events.Stepped("between"))


def _next_defender(table: HackOneTable, target: int) -> int | None:
    """Who is asked depends on public facts alone, so being asked gives no hand away."""
    if table.enraged:
        return None
    for seat in sorted(table.conscious, key=lambda seat: (seat < target, seat)):
        items = (table.cards.items[card] for card in table.may_hold(seat))
        if seat not in table.declined and any(
            item.stops(table.attack, on_friend=seat != target) for item in items
        ):
            return seat
    return None


def _wound(table: HackOneTable, wounds: int) -> None:
    foe = table.facing
    table.record(events.Wounded(foe.card, wounds, max(foe.toughness - foe.wounds - wounds, 0)))


def _hit(table: HackOneTable, seat: int) -> None:
    table.record(Hit(seat, table.heroes[seat].hits + 1))
