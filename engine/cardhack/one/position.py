"""A scenario's position, laid out on a table."""

from typing import Any

from msgspec import Struct

from engine.cardhack.one.table import CHALLENGES, HAND_SIZE, Foe, HackOneTable
from engine.cardhack.party import backpack_pile
from engine.cardhack.position import Count, Hits, equip, give_turn, named, stack
from engine.deck import PlainDeck
from engine.options import SetupError
from engine.piles import without
from engine.toml import shaped


class _Table(Struct):
    turn: int = 1
    challenge: str = ""
    wounds: Count = 0
    next: tuple[str, ...] = ()
    beaten: tuple[str, ...] = ()
    rewards: tuple[str, ...] = ()
    dice: tuple[int, ...] = ()


class _Adventurer(Struct):
    hand: tuple[str, ...] = ()
    backpack: tuple[str, ...] = ()
    hits: Hits = 0


class _Dealer(Struct):
    hand: tuple[str, ...] = ()


def lay_out(
    table: HackOneTable, section: dict[str, Any], seats: list[dict[str, Any]], deck: PlainDeck
) -> HackOneTable:
    given = shaped(section, _Table, "[table]")
    table.phase = "adventuring"
    for seat in table.heroes:
        _adventurer(table, seat, shaped(seats[seat - 1], _Adventurer, f"Seat {seat}"), deck)
    give_turn(table, given.turn)
    table.beaten = tuple(stack(given.beaten, table.unmet, "beaten"))
    table.unmet = without(table.unmet, *table.beaten)
    table.loot = named(given.rewards, table.cards.items, "rewards")
    if len(table.beaten) >= table.length:
        raise SetupError(f"beaten: the adventure has only {table.length} challenges.")
    if given.challenge:
        _challenge(table, given)
    elif given.wounds:
        raise SetupError("[table] has wounds, but no challenge.")
    if table.dealer:
        if given.next:
            raise SetupError("next: the player who deals chooses. Give the last seat a hand.")
        _dealer(table, shaped(seats[-1], _Dealer, f"Seat {table.dealer}"), deck)
    else:
        deck.stacked[CHALLENGES] = stack(given.next, table.unmet, "next")
    if not all(1 <= roll <= 6 for roll in given.dice):
        raise SetupError("dice: each is a number from 1 to 6.")
    deck.dice = list(given.dice)
    return table


def _adventurer(table: HackOneTable, seat: int, given: _Adventurer, deck: PlainDeck) -> None:
    hand = named(given.hand, table.cards.items, f"Seat {seat}'s hand")
    backpack = named(given.backpack, table.cards.items, f"Seat {seat}'s backpack")
    if len(hand) > HAND_SIZE:
        raise SetupError(f"Seat {seat} holds more than {HAND_SIZE} items.")
    equip(table, seat, hand + backpack, 0, given.hits)
    hero = table.heroes[seat]
    hero.shuffled, hero.unshown, hero.undrawn = True, hero.owns, len(backpack)
    hero.carried = len(hero.owns)
    hero.hand = tuple(deck.deal(seat, card) for card in hand)
    deck.shuffle(backpack_pile(seat), backpack)
    deck.stacked[backpack_pile(seat)] = list(backpack)


def _challenge(table: HackOneTable, given: _Table) -> None:
    (card,) = named([given.challenge], table.unmet, "challenge")
    face = table.cards.challenges[card]
    toughness = face.toughness * len(table.heroes)
    if given.wounds >= toughness:
        raise SetupError(f"wounds: {toughness} would have beaten {card} already.")
    table.foe = Foe(card, face.weaknesses, face.attacks, toughness, given.wounds)
    table.unmet = without(table.unmet, card)


def _dealer(table: HackOneTable, given: _Dealer, deck: PlainDeck) -> None:
    hand = stack(given.hand, table.unmet, f"Seat {table.dealer}'s hand")
    table.dealer_hand = tuple(deck.deal(table.dealer, card) for card in hand)
    dealt = len(hand) + len(table.beaten) + bool(table.foe)
    table.dealer_shuffled, table.dealer_to_draw = True, max(table.dealer_to_draw - dealt, 0)
    deck.shuffle(CHALLENGES, without(table.unmet, *hand))
