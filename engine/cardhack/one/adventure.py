"""The rules for the stages of an adventure: packing, the challenges and the rewards."""

from engine.cardhack.events import Ended, Packed, PartedWith, PhaseBegan, Picked, Resigned
from engine.cardhack.loot import draft
from engine.cardhack.one import events
from engine.cardhack.one.cards import NEEDS_A_FRIEND
from engine.cardhack.one.fight import fight
from engine.cardhack.one.table import (
    CHALLENGES,
    HAND_SIZE,
    LIGHTEST_BACKPACK,
    REWARDS,
    STARTING_ITEMS,
    Foe,
    HackOneTable,
)
from engine.cardhack.party import backpack_pile
from engine.needs import Choose, Draw, Handle, Played, Shuffle, Steps


def next_action(table: HackOneTable) -> Steps:
    if end := ending(table):
        table.record(end)
    elif table.phase == "packing":
        yield from _pack(table)
    elif table.phase == "drafting":
        yield from draft(table)
    elif table.foe and table.foe.wounds >= table.foe.toughness:
        table.record(events.Beaten(table.foe.card))
    elif len(table.loot) < _rewards_due(table):
        yield from _add_reward(table)
    elif len(table.beaten) == table.length:
        _win(table)
    elif seat := _short_of_items(table):
        yield from _draw_item(table, seat)
    elif table.foe is None:
        yield from _meet_challenge(table)
    else:
        yield from fight(table)


def ending(table: HackOneTable) -> Ended | None:
    if table.won:
        if table.loot and table.staying:
            return None
        return Ended(tuple(table.staying), "The party wins!" if table.staying else "All have left.")
    if table.conscious or (table.staying and len(table.beaten) == table.length):
        return None
    if table.dealer:
        return Ended((table.dealer,), "Nobody is left standing. The dealer wins!")
    return Ended((), "Nobody is left standing. The adventure is lost.")


def after_resignation(table: HackOneTable, resigned: Resigned) -> None:
    if resigned.seat != table.dealer or table.won:
        return
    if resigned.removed:
        table.record(Ended((), "Without its dealer, the adventure ends with no winner."))
    else:
        _win(table)


def _pack(table: HackOneTable) -> Steps:
    seat = table.packer
    if seat is None:
        table.record(PhaseBegan("adventuring"))
        return
    owns = table.heroes[seat].owns
    if len(owns) < STARTING_ITEMS:
        played: Played = yield Choose(seat, "defensive" if owns else "offensive")
        table.record(Picked(seat, played.move.words))
    elif len(owns) <= LIGHTEST_BACKPACK:
        table.record(Packed(seat))
    else:
        played = yield Choose(seat, "lighten")
        if played.move.verb == "drop":
            table.record(PartedWith(seat, played.move.words[0], gold=0))
        else:
            table.record(Packed(seat))


def _short_of_items(table: HackOneTable) -> int | None:
    for seat, hero in table.heroes.items():
        can_draw = hero.undrawn or hero.under or not hero.shuffled
        if len(hero.hand) < HAND_SIZE and can_draw and not hero.out:
            return seat
    return None


def _draw_item(table: HackOneTable, seat: int) -> Steps:
    hero = table.heroes[seat]
    if not hero.shuffled:
        yield Shuffle(backpack_pile(seat), hero.owns, owner=seat)
        table.record(events.Shuffled(seat))
    elif hero.undrawn:
        handle = yield Draw(backpack_pile(seat), seat, (), hidden=hero.undrawn)
        table.record(events.DrewUnseen(seat, handle))
    else:
        table.record(events.DrewAgain(seat))


def _meet_challenge(table: HackOneTable) -> Steps:
    handles: tuple[Handle, ...] = ()
    if table.dealer:
        yield from _deal_to_dealer(table)
        played: Played = yield Choose(table.dealer, "send")
        card, handles = played.move.shows[0], played.handles
    else:
        card = yield Draw(CHALLENGES, table.staying[0], table.unmet)
    face = table.cards.challenges[card]
    foe = Foe(card, face.weaknesses, face.attacks, face.toughness * len(table.staying))
    table.record(events.Met(foe, len(table.beaten) + 1, table.length, face.flavour, handles))


def _deal_to_dealer(table: HackOneTable) -> Steps:
    if not table.dealer_shuffled:
        yield Shuffle(CHALLENGES, table.unmet, owner=table.dealer)
        table.record(events.Shuffled(table.dealer))
    while table.dealer_to_draw:
        undrawn = len(table.unmet) - len(table.dealer_hand)
        handle = yield Draw(CHALLENGES, table.dealer, (), hidden=undrawn)
        table.record(events.DrewUnseen(table.dealer, handle))


def _rewards_due(table: HackOneTable) -> int:
    """One for each beaten challenge, and in the end enough to go round."""
    beaten = len(table.beaten)
    return max(beaten, len(table.staying)) if beaten == table.length else beaten


def _add_reward(table: HackOneTable) -> Steps:
    items, alone = table.cards.items, len(table.heroes) == 1
    useful = [card for card in items if not (alone and items[card].effect in NEEDS_A_FRIEND)]
    novel = [card for card in useful if not items[card].starter and card not in table.loot]
    card = yield Draw(REWARDS, table.staying[0], tuple(novel or useful))
    table.record(events.Rewarded(card, items[card].flavour))


def _win(table: HackOneTable) -> None:
    table.record(events.Won())
    if table.loot:
        table.record(PhaseBegan("drafting"))
