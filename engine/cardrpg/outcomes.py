"""The rules for how a battle ends: a kill, a death, a quest, a duel or a resignation."""

from msgspec.structs import replace

from engine.cardrpg import events
from engine.cardrpg.cards import ATTACK_DECK
from engine.cardrpg.chance import draw, return_hand
from engine.cardrpg.character import MOST, Character
from engine.cardrpg.events import BattleEnded
from engine.cardrpg.growth import hand_size, level_up, roll_level
from engine.cardrpg.table import PVP, QUEST, RpgTable, monster_pile, other
from engine.needs import Shuffle, Steps

CARDS_AFTER_DEATH = 5
QUEST_OWNER = 1


def win_battle(table: RpgTable) -> Steps:
    (monster,), survivors = table.monsters, table.standing
    _count_kills(table)
    for seat in survivors:
        _add(table, events.Rewarded, seat, exp=monster.rank, gold=(monster.rank + 1) // 2)
    yield from _shuffle_back(table)
    if table.fresh_hand:
        for seat in survivors:
            yield from return_hand(table, seat)
        for seat in survivors:
            yield from draw(table, seat, hand_size(table, seat, in_full=True))
    for seat in survivors:
        yield from level_up(table, seat)


def die(table: RpgTable, seat: int) -> Steps:
    _take_death(table, seat)
    if not table.standing:
        yield from _shuffle_back(table, waits=table.monsters[0].rank)
    yield from return_hand(table, seat)
    yield from draw(table, seat, CARDS_AFTER_DEATH)


def win_quest(table: RpgTable) -> Steps:
    # The dice come first, so that a match cut short cannot leave a win without its level.
    rolled = yield from roll_level(table.character(QUEST_OWNER))
    _award_quest(table, rolled)
    yield from _shuffle_back(table)
    yield from draw(table, QUEST_OWNER, rolled.str_gains[-1])
    table.record(events.Ended())


def lose_quest(table: RpgTable) -> None:
    table.record(events.QuestEnded(won=False))
    _add(table, events.QuestSpent, QUEST_OWNER, quests_spent=1)
    _refund(table)
    table.record(BattleEnded(waits=None))
    table.record(events.Ended())


def win_duel(table: RpgTable, winner: int) -> Steps:
    _settle_duel(table, winner, other(winner))
    yield from _shuffle_back(table)
    if not table.friendly:
        yield from level_up(table, winner)
    table.record(events.Ended())


def resign(table: RpgTable, seat: int) -> None:
    """It needs no dice, since whoever resigns may be gone."""
    table.record(events.Resigned(seat))
    if table.mode == QUEST and table.phase != "decided":
        lose_quest(table)
        return
    if table.mode == PVP and table.phase != "decided":
        _settle_duel(table, other(seat), seat)
        table.record(BattleEnded(waits=None))
    elif table.phase == "fighting":
        if seat in table.standing:
            _take_death(table, seat)
        table.record(BattleEnded(waits=None))
    table.record(events.Ended())


def conclude(table: RpgTable) -> None:
    """A duel's winner is owed their levels, as after a resignation. A quest's dice count as 1."""
    if table.mode == QUEST and table.monsters and not table.living:
        _award_quest(table, table.character(QUEST_OWNER).level_higher(1, 1))
        table.record(BattleEnded(waits=None))
    if table.winners:
        table.record(events.Ended())


def _award_quest(table: RpgTable, raised: Character) -> None:
    table.record(events.QuestEnded(won=True))
    table.record(events.LevelGained(QUEST_OWNER, table.character(QUEST_OWNER), raised))
    _add(table, events.QuestSpent, QUEST_OWNER, quests_spent=1)
    _count_kills(table)


def _settle_duel(table: RpgTable, winner: int, loser: int) -> None:
    table.record(events.DuelWon(winner))
    if table.friendly:
        _refund(table)
        return
    purse = table.character(loser)
    _take_death(table, loser)
    if (beaten := table.character(loser)).level > 1:
        table.record(events.LevelLost(loser, beaten, beaten.level_lower()))
    _add(table, events.SpoilsTaken, winner, pks=1, gold=purse.gold, exp=purse.exp)


def _shuffle_back(table: RpgTable, waits: int | None = None) -> Steps:
    numbers = range(1, len(table.monsters) + 1)
    table.record(BattleEnded(waits))
    for pile in (ATTACK_DECK, *map(monster_pile, numbers)):
        yield Shuffle(pile, ())


def _take_death(table: RpgTable, seat: int) -> None:
    before = table.character(seat)
    after = replace(before, deaths=min(before.deaths + 1, MOST), gold=0, exp=0)
    table.record(events.Died(seat, before, after))


def _count_kills(table: RpgTable) -> None:
    for seat in table.players:
        if kills := sum(monster.slayer == seat for monster in table.monsters):
            _add(table, events.KillsCounted, seat, kills=kills)


def _refund(table: RpgTable) -> None:
    for seat, player in table.players.items():
        if player.gold_spent:
            _add(table, events.Refunded, seat, gold=player.gold_spent)


def _add(table: RpgTable, why: type[events.SheetChanged], seat: int, **amounts: int) -> None:
    before = table.character(seat)
    totals = {field: min(getattr(before, field) + more, MOST) for field, more in amounts.items()}
    table.record(why(seat, before, replace(before, **totals)))
