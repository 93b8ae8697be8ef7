"""What the conformance suite needs to know about CardRPG."""

from engine.cardrpg.cards import DECK
from engine.moves import Move


def all_cards(setup):
    return DECK


def census(table, dealer):
    cards = [rank for pile in table.piles.values() for rank in pile]
    for player in table.players.values():
        cards += [player.portrait, *player.hand]
    for monster in filter(None, [*table.monsters, table.waiting]):
        cards += [monster.rank, *monster.cards]
    return cards


def _spellable():
    yield from (Move("fight"), Move("stop"))
    targets = [(), *(("at", str(number)) for number in range(5))]
    for word in map(str, range(1, 12)):
        yield Move("buy", (word,))
        yield from (Move("attack", (word,) * size + at) for size in (1, 2) for at in targets)
        yield from (Move("attack", (word,) * 3), Move("attack", (word, "12")))
    yield from (Move("attack", (str(rank), str(rank + 1))) for rank in range(2, 10))


_CANDIDATES = list(_spellable())


def candidates(prompt):
    return _CANDIDATES


def as_listed(move):
    return move
