"""Packing, the run of challenges, rewards, and a player who deals."""

import pytest

from engine.cardhack.one.cards import load
from engine.options import SetupError
from tests.engine.cardhack.playing import ONE, Adventure, position, set_up, sheet

ITEMS = load(None).items
GEAR = ["Sword", "Shield", "Red Wand", "Cloak"]
KNIGHT = {"hand": GEAR[:3], "backpack": GEAR[3:]}
THREE = ["Hedge Wizard", "Lich Emeritus", "Lost Minotaur"]
LOOT = ["Jar of Bees", "Copper Umbrella", "Flaming Cutlass"]
PLAYER = {"dealer": "player"}


def last_blow(*seats, **table):
    wounds = 3 * len(seats) - 1
    table = {"challenge": "Bandit Queen", "beaten": THREE, "rewards": LOOT, **table}
    return position(ONE, *seats, wounds=wounds, **table).say("1 use Sword")


def test_a_new_hero_picks_two_different_cards_of_each_type_from_the_six():
    start = Adventure(ONE, set_up(ONE))
    assert set(start.moves) == {
        "pick Dagger, Sword",
        "pick Red Wand, Sword",
        "pick Dagger, Red Wand",
    }
    for picks in ("Sword, Sword", "Sword, Shield", "Sword, Flaming Cutlass"):
        assert start.refusal(f"pick {picks}").startswith("Pick two different cards from Sword")
    end = start.say("1 pick Sword, Dagger", "1 pick Cloak, Shield")
    assert end.me.owns == ["Cloak", "Dagger", "Shield", "Sword"]
    assert (len(end.me.hand), end.me.backpack, end.due) == (3, [None], (1, "act"))


def test_starting_cards_are_in_unlimited_supply():
    end = Adventure(ONE, set_up(ONE, 5))
    for seat in range(1, 6):
        end.say(f"{seat} pick Sword, Dagger", f"{seat} pick Cloak, Shield")
    assert end.due == (1, "act")


def test_a_backpack_is_shuffled_once():
    setup = set_up(ONE, sheets={1: sheet(*GEAR)})
    assert len({Adventure(ONE, setup, seed=seed).me.hand[0] for seed in range(20)}) == 4
    news = Adventure(ONE, setup).until().table.news
    assert sum(type(event).__name__ == "Shuffled" for event in news) == 1


def test_a_grown_hero_may_drop_items_for_good_down_to_six():
    setup = set_up(ONE, sheets={1: sheet(*GEAR, *GEAR)})
    assert len(Adventure(ONE, setup).say("1 ready").me.owns) == 8
    end = Adventure(ONE, setup).say("1 drop Sword", "1 drop Sword")
    assert (end.due, "Sword" in end.me.owns) == ((1, "act"), False)


@pytest.mark.parametrize(("size", "kept"), [(16, 16), (20, 16)])
def test_the_greedy_bot_drops_only_what_makes_room_for_rewards(size, kept):
    start = Adventure(ONE, set_up(ONE, sheets={1: sheet(*(GEAR * 5)[:size])}))
    assert len(start.until("act").me.owns) == kept


@pytest.mark.parametrize("length", [3, 4, 5])
def test_the_party_wins_by_beating_that_many_different_challenges(length):
    ends = (Adventure(ONE, set_up(ONE, challenges=length), seed=n).until() for n in range(9))
    end = next(end for end in ends if end.winners)
    assert len(set(end.beaten)) == length
    assert len(end.sheet(1)["backpack"]) == 4 + length


def test_rewards_are_drafted_in_seat_order_even_by_someone_knocked_out():
    end = last_blow(KNIGHT, KNIGHT | {"hits": 3})
    assert end.refusal("take Sword") == "Sword is not among the rewards."
    fourth = end.rewards[-1]
    end.say("1 take Copper", "2 take Jar", "1 take Flaming")
    assert (end.over, end.winners) == (True, [1, 2])
    assert end.sheet(1) == sheet(*GEAR, "Copper Umbrella", "Flaming Cutlass", wins=1)
    assert end.sheet(2) == sheet(*GEAR, "Jar of Bees", fourth, wins=1)


def test_five_winners_get_a_reward_each():
    end = last_blow(*[KNIGHT] * 5).until()
    assert [len(seat.owns) for seat in end.seats.values()] == [5] * 5


def test_a_lone_hero_finds_every_new_item_except_those_that_need_a_friend():
    found = {card for n in range(60) for card in last_blow(KNIGHT, rewards=(), seed=n).me.owns}
    unfound = {"Slow-Motion Dive", "Pocket Butler", "Dagger", "Blue Amulet"}
    assert found == ITEMS.keys() - unfound


def test_rewards_that_do_not_fit_are_lost():
    end = last_blow({"hand": GEAR[:3], "backpack": ["Cloak"] * 16})
    assert len(end.me.owns) == 20
    assert "but has no room for" in end.told[-2]


def test_a_player_who_deals_holds_two_spare_challenges_and_chooses_each():
    end = Adventure(ONE, set_up(ONE, 3, challenges=5, **PLAYER)).until("send")
    hand = end.seats[3].hand
    assert (end.due, len(set(hand))) == ((3, "send"), 7)
    end.say(f"3 send {hand[4]}")
    assert end.challenge["card"] == hand[4]
    assert end.challenge["toughness"] == 2 * load(None).challenges[hand[4]].toughness
    assert end.seats[3].hand == hand[:4] + hand[5:]


def test_a_player_who_deals_chooses_the_attack_and_wins_if_the_party_loses():
    end = position(ONE, KNIGHT | {"hits": 2}, {}, options=PLAYER, challenge="Bandit Queen")
    end.say("1 use Sword")
    assert end.refusal("attack with fire") == "Bandit Queen attacks with slash or backstab."
    end.say("2 attack with backstab", "1 pass")
    assert (end.winners, end.sheet(2)) == ([2], None)


def test_a_player_who_deals_has_no_part_in_the_partys_win():
    table = {"challenge": "Bandit Queen", "wounds": 2, "beaten": THREE}
    assert position(ONE, KNIGHT, {}, options=PLAYER, **table).say("1 use Sword").winners == [1]


@pytest.mark.parametrize(
    ("seats", "options", "reason"),
    [
        (6, {}, "A sixth player can deal"),
        (1, PLAYER, "at least 2 must play"),
        (7, PLAYER, "1 to 6 players"),
        (1, {"challenges": 6}, "3 to 5"),
    ],
)
def test_tables_that_cannot_be_played(seats, options, reason):
    with pytest.raises(SetupError, match=reason):
        ONE.set_up(seats, options)


def test_one_player_is_usual_unless_a_player_deals():
    assert [ONE.usual_seats(options) for options in ({}, {"Dealer": " Player"})] == [1, 2]


def test_the_next_adventure_can_be_longer_or_shorter():
    assert ONE.sequels(set_up(ONE)) == {
        "next adventure": {},
        "longer adventure": {"challenges": 5},
        "shorter adventure": {"challenges": 3},
    }
    assert "longer adventure" not in ONE.sequels(set_up(ONE, challenges=5))
