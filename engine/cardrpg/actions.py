"""The rules for the stages of a match: the set-up, then battles and the rests between them."""

from engine.cardrpg import events
from engine.cardrpg.battle import begin_battle, choose_after_buying, fight_round
from engine.cardrpg.cards import MONSTER_DECK, NUMBERS, ROYALS, Cards, plus
from engine.cardrpg.chance import draw, pick
from engine.cardrpg.growth import hand_size, level_up, roll_character
from engine.cardrpg.notation import STOP
from engine.cardrpg.table import RpgTable
from engine.needs import Steps
from engine.piles import without

ATTACK_DECK_SIZE = len(NUMBERS) // 2


def next_action(table: RpgTable) -> Steps:
    if table.phase == "setting up":
        return _set_up(table)
    if table.phase == "resting":
        return _rest(table)
    if table.phase == "starting":
        return begin_battle(table)
    return fight_round(table)


def _set_up(table: RpgTable) -> Steps:
    new = [seat for seat in table.players if not table.character(seat).is_rolled]
    for seat in new:
        yield from roll_character(table, seat)
    yield from _lay_out_cards(table)
    table.record(events.SetUp())
    if not table.is_hunt:
        yield from begin_battle(table)  # monsters are dealt first
    for seat in table.players:
        yield from draw(table, seat, hand_size(table, seat, table.is_hunt and seat in new))
    if table.is_hunt:
        for seat in table.players:
            yield from level_up(table, seat)  # owed, if a resignation ended the last match


def _lay_out_cards(table: RpgTable) -> Steps:
    royals = ROYALS
    for seat in table.players:
        portrait = yield from pick(MONSTER_DECK, royals)
        royals = without(royals, portrait)
        table.record(events.PortraitTaken(seat, portrait))
    half: Cards = ()
    while len(half) < ATTACK_DECK_SIZE:
        half = plus(half, [(yield from pick(MONSTER_DECK, without(NUMBERS, *half)))])
    table.record(events.DeckSplit(half))


def _rest(table: RpgTable) -> Steps:
    for seat in table.players:
        table.record(events.Asked(seat))
        if (yield from choose_after_buying(table, seat, "rest")) == STOP:
            table.record(events.Stopped(seat, table.battles))
            table.record(events.Ended())
            return
        if seat < len(table.players):
            table.record(events.Ready(seat))
    yield from begin_battle(table)
