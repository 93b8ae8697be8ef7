"""A battle: flipping its monsters, and fighting it a round at a time."""

from engine.cardrpg import events, outcomes
from engine.cardrpg.cards import ATTACK_DECK, DEAD_PILE, MONSTER_DECK, Rank
from engine.cardrpg.chance import D6, Asking, draw, pick, take, throw
from engine.cardrpg.character import monster_dice
from engine.cardrpg.notation import read_attack
from engine.cardrpg.table import PVP, QUEST, RpgTable, monster_pile, other
from engine.moves import Move
from engine.needs import Choose, Played, Steps

MONSTER_CARDS = 4
QUEST_MONSTERS = 3
QUEST_MONSTER_CARDS = 3


def begin_battle(table: RpgTable) -> Steps:
    table.record(events.BattleBegan(table.battles + 1, table.mode))
    if table.waiting:
        table.record(events.MonsterReturned(table.waiting))
        yield from _arm(table, 1, MONSTER_CARDS)
    elif table.mode == QUEST:
        yield from _flip(table, QUEST_MONSTERS, QUEST_MONSTER_CARDS)
    elif table.mode != PVP:
        yield from _flip(table, 1, MONSTER_CARDS)


def fight_round(table: RpgTable) -> Steps:
    die, first = yield from _pick_player(table)
    table.record(events.RoundBegan(table.round + 1, die, first))
    for seat in sorted(table.standing, key=lambda seat: seat != first):
        yield from _attack(table, seat)
        if table.mode == PVP and table.standing == [seat]:
            return (yield from outcomes.win_duel(table, seat))
        if table.mode == QUEST and not table.living:
            return (yield from outcomes.win_quest(table))
        if table.is_hunt and not table.living:
            return (yield from outcomes.win_battle(table))
    for number in table.living:
        fallen = yield from _answer(table, number)
        if table.mode == QUEST and not table.standing:
            return outcomes.lose_quest(table)
        if table.is_hunt and fallen:
            yield from outcomes.die(table, fallen)
    return None


def choose_after_buying(table: RpgTable, seat: int, about: str) -> Asking[Move]:
    """Let a player buy as much as they like, and give the move that they then make."""
    while True:
        played: Played = yield Choose(seat, about)
        if played.move.verb != "buy":
            return played.move
        rank = yield from pick(ATTACK_DECK, (int(played.move.words[0]),))
        table.record(events.Bought(seat, rank, table.character(seat).gold - rank))


def _flip(table: RpgTable, monsters: int, cards_each: int) -> Steps:
    for _ in range(monsters):
        if not table.piles[MONSTER_DECK]:
            table.record(events.DeadPileShuffled(len(table.piles[DEAD_PILE])))
        table.record(events.Flipped((yield from pick(MONSTER_DECK, table.piles[MONSTER_DECK]))))
    level = max(table.character(seat).level for seat in table.players)
    for number in table.living:
        yield from _arm(table, number, cards_each)
        dice = []
        for _ in range(monster_dice(level)):
            dice.append((yield from throw(again_on=(6,))))
        table.record(events.HpRolled(*_which(table, number), tuple(dice)))


def _arm(table: RpgTable, number: int, count: int) -> Steps:
    taken = yield from take(table, count, for_monster=monster_pile(number))
    table.record(events.Armed(*_which(table, number), taken))


def _pick_player(table: RpgTable) -> Asking[tuple[int | None, int]]:
    """The die, and the seat that it picks. None is rolled while one player stands alone."""
    if len(standing := table.standing) == 1:
        return None, standing[0]
    die = yield D6
    return die, 1 if die <= 3 else 2


def _attack(table: RpgTable, seat: int) -> Steps:
    table.record(events.TurnBegan(seat))
    if not table.players[seat].hand:
        yield from draw(table, seat, 1)
    if not table.players[seat].hand:
        table.record(events.Skipped(seat))
        return
    cards, number = read_attack((yield from choose_after_buying(table, seat, "attack")))
    if table.mode == PVP:
        rival = other(seat)
        table.record(events.StruckPlayer(seat, cards, rival, table.players[rival].hp_left))
        if not table.players[rival].hp_left:
            table.record(events.Fell(rival))
        return
    which, hp_left = _which(table, number), table.living[number].hp_left
    table.record(events.StruckMonster(*which, seat, cards, hp_left))
    if sum(cards) >= hp_left:
        table.record(events.Slain(*which, seat))


def _answer(table: RpgTable, number: int) -> Asking[int | None]:
    """A monster attacks. Gives the seat that it fells, if it does."""
    which, cards = _which(table, number), table.living[number].cards
    if not cards:
        table.record(events.OutOfCards(*which))
        return None
    die, seat = yield from _pick_player(table)
    card = yield from pick(monster_pile(number), cards)
    table.record(events.MonsterStruck(*which, card, die, seat, table.players[seat].hp_left))
    if table.players[seat].hp_left:
        return None
    table.record(events.Fell(seat))
    return seat


def _which(table: RpgTable, number: int) -> tuple[int, Rank, bool]:
    return number, table.monsters[number - 1].rank, len(table.monsters) > 1
