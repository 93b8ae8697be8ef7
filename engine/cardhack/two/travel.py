"""One location after another, and the turns taken at each."""

from itertools import cycle, islice

from engine.cardhack.events import Hit, PhaseBegan
from engine.cardhack.two import events
from engine.cardhack.two.dealing import draw_items, turn_up
from engine.cardhack.two.table import BOTTOM, CHALLENGES, LOCATIONS, HackTwoTable, Piece
from engine.moves import Move
from engine.needs import Choose, Draw, Played, Steps
from engine.piles import without

BUNDLES = ("useless", "tapped", "all", "nothing")
"""What a swap can put away in a single move."""
BYPASS_COST = 2
"""In items, for each tap that the party still owed."""


def travel(table: HackTwoTable) -> Steps:
    if undealt := [seat for seat in table.conscious if not table.heroes[seat].dealt]:
        yield from draw_items(table, undealt[0], table.heroes[undealt[0]].can_draw)
    elif not table.arrived:
        yield from _arrive(table)
    elif not table.open or not table.present:
        _depart(table)
    elif table.step == "between" or table.turn not in table.present:
        table.record(events.TurnBegan(table.next_of(table.present), table.turns + 1))
    elif table.step == "act":
        yield from _act(table, table.turn)
    else:
        yield from _finish_swap(table, table.turn)


def bundle(table: HackTwoTable, seat: int, which: str) -> tuple[Piece, ...]:
    """The held items that a one-move swap puts away. Tapped ones go last, and so lie deepest."""
    held = sorted(table.heroes[seat].held, key=lambda piece: piece.tapped)
    if which == "useless":
        return tuple(piece for piece in held if not table.answered_by(piece))
    if which == "tapped":
        return tuple(piece for piece in held if piece.tapped)
    return tuple(held) if which == "all" else ()


def _arrive(table: HackTwoTable) -> Steps:
    cards = table.cards
    name = yield Draw(LOCATIONS, table.staying[0], without(tuple(cards.locations), *table.visited))
    place = cards.locations[name]
    size, number = place.challenges + table.extra_challenges, len(table.visited) + 1
    met, unmet = yield from turn_up(table, CHALLENGES, size, table.unmet, tuple(cards.challenges))
    taps = tuple(sorted(islice(cycle(met), size + table.extra_taps(number))))
    table.record(events.Arrived(name, number, table.length, place.flavour, taps, unmet))


def _depart(table: HackTwoTable) -> None:
    unbeaten = len(table.open)
    table.record(events.Departed(table.visited[-1], cleared=not unbeaten))
    _scramble(table, BYPASS_COST * unbeaten)
    if table.at_final:  # cleared, since the adventure is lost when nobody is left there
        if table.cleared >= table.must_clear:
            table.record(events.Won(table.bounty))
        table.record(PhaseBegan("dividing"))


def _scramble(table: HackTwoTable, cost: int) -> None:
    """A bypass taps more items than fighting would, or else running would be the best plan.

    Each comes from whoever holds the most untapped items, and is the dearest of them.
    """
    fresh = {
        seat: [piece.card for piece in table.heroes[seat].held if not piece.tapped]
        for seat in table.conscious
    }
    lost = dict.fromkeys(fresh, 0)
    for _ in range(cost):
        lost[max(fresh, key=lambda seat: len(fresh[seat]) - lost[seat])] += 1
    for seat, cards in fresh.items():
        if dearest := sorted(cards, key=table.resale, reverse=True)[: lost[seat]]:
            table.record(events.Scrambled(seat, tuple(dearest)))


def _act(table: HackTwoTable, seat: int) -> Steps:
    played: Played = yield Choose(seat, "act")
    match played.move.verb, played.move.words:
        case "tap", (card, challenge):
            keyword = table.answer(card, challenge) or ""
            flavour = table.cards.challenges[challenge].flavour
            taps_left = table.open.count(challenge) - 1
            table.record(events.Tapped(seat, card, challenge, keyword, taps_left, flavour))
        case "swap", (which,):
            table.record(events.Stowed(seat, bundle(table, seat, which), BOTTOM))
            table.record(events.Stepped("refill"))
        case "stow", _:
            _stow(table, seat, played.move)
        case _:
            table.record(events.Ran(seat))


def _stow(table: HackTwoTable, seat: int, move: Move) -> None:
    card, end, *tapped = move.words
    table.record(events.Stowed(seat, (Piece(card, bool(tapped)),), end))
    table.record(events.Stepped("stow"))


def _finish_swap(table: HackTwoTable, seat: int) -> Steps:
    hero = table.heroes[seat]
    if not hero.can_draw:
        table.record(Hit(seat, hero.hits + 1))
        table.record(events.Stepped("between"))
    elif table.step == "refill":
        yield from draw_items(table, seat, hero.can_draw)
    else:
        played: Played = yield Choose(seat, table.step)
        if played.move.verb == "stow":
            _stow(table, seat, played.move)
        elif played.move.verb == "draw":
            yield from draw_items(table, seat, 1, played.move.words[0])
            table.record(events.Stepped("draw"))
        else:
            yield from draw_items(table, seat, hero.can_draw, played.move.words[0])
