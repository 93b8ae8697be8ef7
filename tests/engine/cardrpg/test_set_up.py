"""New characters, the two decks, the first hands and the options."""

import pytest

from engine.cardrpg.cards import MONSTER_DECK
from engine.options import SetupError
from tests.engine.cardrpg.playing import RPG, Sitting, set_up, sheet


def test_a_new_character_rolls_str_then_hp_and_rolls_ones_and_twos_again():
    sitting = Sitting(set_up(), dice=[1, 2, 6, 2, 3])
    assert sitting.sheet(1) == sheet(strength=6, hp=3)
    assert (
        "Ann rolls 1→2→6 for STR and 2→3 for HP (a 1 or 2 is rolled again)." in sitting.seen().told
    )


@pytest.mark.parametrize(("seats", "monsters"), [(1, 33), (2, 32)])
def test_half_the_numbers_attack_and_the_rest_join_the_royals_but_the_portraits(seats, monsters):
    end = Sitting(set_up(seats)).seen()
    dealt = end.attack + [rank for each in end.seats.values() for rank in each.hand]
    assert (len(dealt), end.monster_deck_size) == (18, monsters)
    assert max(dealt) <= 10
    assert sum(rank > 10 for rank in end.table.piles[MONSTER_DECK]) == 16 - seats
    assert all(each.portrait in "JQKA" for each in end.seats.values())


@pytest.mark.parametrize(
    ("seats", "mode", "level", "cards"),
    [
        (1, "solo", None, 5),
        (1, "solo", 1, 3),
        (1, "solo", 10, 12),
        (1, "quest", 10, 12),
        (2, "coop", None, 3),
        (2, "coop", 2, 4),
        (2, "coop", 10, 10),
        (2, "pvp", None, 3),
        (2, "pvp", 10, 10),
        (2, "quest", 10, 10),
    ],
)
def test_the_starting_hand(seats, mode, level, cards):
    sheets = {1: sheet(level, strength=5), seats: sheet(level, strength=5)} if level else {}
    end = Sitting(set_up(seats, sheets, mode=mode), dice=[5] * 4).seen()
    assert [len(each.hand) for each in end.seats.values()] == [cards] * seats


def test_a_continued_character_is_not_rolled_again():
    saved = sheet(3, gold=7, exp=4, kills=9, deaths=2, pks=1)
    assert Sitting(set_up(sheets={1: saved})).say("stop").sheet(1) == saved


def test_the_mode_follows_the_seats_and_the_seats_the_mode():
    assert [RPG.set_up(seats, {}).options["mode"] for seats in (1, 2)] == ["solo", "coop"]
    modes = [{}, {"mode": "quest"}, {"Mode": "COOP"}, {"mode": "pvp"}]
    assert [RPG.usual_seats(options) for options in modes] == [1, 1, 2, 2]
    assert [RPG.set_up(2, {"mode": word}) for word in ("Co-op", "duel")] == [
        RPG.set_up(2, {"mode": word}) for word in ("coop", "pvp")
    ]


@pytest.mark.parametrize(
    ("seats", "options", "reason"),
    [
        (2, {"mode": "solo"}, "solo is for 1 player, not 2"),
        (1, {"mode": "pvp"}, "pvp is for 2 players, not 1"),
        (3, {}, "1 to 2 players"),
        (2, {"friendly": "yes"}, "friendly is for duels"),
        (1, {"level": 3}, "level is for duels"),
        (2, {"mode": "pvp", "level": 11}, "takes none, 1,"),
    ],
)
def test_options_that_do_not_fit_are_refused(seats, options, reason):
    with pytest.raises(SetupError, match=reason):
        RPG.set_up(seats, options)


@pytest.mark.parametrize(
    ("seats", "options", "modes"),
    [
        (1, {"mode": "quest"}, {"hunt monsters": "solo"}),
        (1, {}, {"play again": "solo"}),
        (2, {}, {"co-op": "coop", "duel": "pvp"}),
        (2, {"mode": "quest"}, {"co-op": "coop", "duel": "pvp"}),
        (2, {"mode": "pvp", "level": "3", "friendly": "on"}, {"duel": "pvp", "co-op": "coop"}),
    ],
)
def test_every_sequel_can_be_set_up_and_the_likest_comes_first(seats, options, modes):
    setup = RPG.set_up(seats, options)
    assert RPG.set_up(seats, setup.options) == setup
    assert [
        (name, RPG.set_up(seats, setup.options | changes).options["mode"])
        for name, changes in RPG.sequels(setup).items()
    ] == list(modes.items())
