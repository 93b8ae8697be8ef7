"""When bots stop, and what the greedy one does."""

import pytest

from engine.bots import BOTS
from engine.simulation import play_out
from tests.engine.cardrpg.playing import RPG, Sitting, seat, set_up


@pytest.mark.parametrize("bot", ["random", "greedy"])
@pytest.mark.parametrize("seats", [1, 2])
def test_a_bot_stops_after_twenty_battles_and_not_before(bot, seats):
    assert play_out(RPG, set_up(seats), [BOTS[bot]] * seats, 0).table.battles == 20


@pytest.mark.parametrize(
    ("hand", "gold", "move"),
    [
        ([10, 9, 5, 5], 0, "attack 9"),
        ([8, 5, 5], 9, "attack 5 5"),
        ([8, 3, 3], 0, "attack 8"),
        ([6, 2], 9, "buy 6"),
        ([8], 5, "attack 8"),
    ],
)
def test_greedy_kills_cheaply_or_buys_a_harder_blow_or_hits_hardest(hand, gold, move):
    hero, deck = seat(hand=hand, gold=gold), [9, 6, 4, 7, 7, 7, 7]
    sitting = Sitting(set_up(), hero, attack=deck, dice=[3, 3, 3]).say("fight")
    assert RPG.spell(RPG.greedy(sitting.prompt)) == move


def test_greedy_attacks_the_weakest_of_a_quests_monsters():
    sitting = Sitting(set_up(mode="quest"), seat(hand=[2]), dice=[5] * 3 + [2] * 3 + [4] * 3)
    assert RPG.spell(RPG.greedy(sitting.prompt)) == "attack 2 at 2"
