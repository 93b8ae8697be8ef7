"""The deal, drawing, the course of a turn and the end of the match."""

import pytest

from engine.fps.events import Drew, TurnBegan, TurnedUp
from tests.engine.fps.playing import (
    EIGHT,
    HOLDABLE,
    NEW_HAND,
    NINE,
    TEN,
    THINGS,
    Sitting,
    play,
    refusal,
    rest_of_deck,
    seat,
)


def things_in_the_deal(sitting):
    news = sitting.table.news
    deal = news[: [type(event) for event in news].index(TurnBegan)]
    return [event.thing for event in deal if isinstance(event, TurnedUp)]


def test_players_start_with_10_health_no_armour_and_the_default_weapon():
    for player in Sitting().view(1)["seats"]:
        assert (player["health"], player["armour"], player["frags"]) == (10, 0, 0)
        assert (player["weapon"], player["weapons"], player["things"]) == ("default", [], [])


@pytest.mark.parametrize("first", [1, 2])
def test_each_is_dealt_five_and_the_first_player_draws_on_the_first_turn(first):
    table = Sitting(first=first).table
    draws = [(event.seat, len(event.handles)) for event in table.news if isinstance(event, Drew)]
    assert draws == [(first, 5), (3 - first, 5), (first, 1)]


def test_the_first_player_is_random():
    assert {Sitting(seed=seed).table.turn for seed in range(20)} == {1, 2}


@pytest.mark.parametrize("first", [1, 2])
def test_a_rematch_can_say_who_goes_first(first):
    assert {Sitting(seed=seed, first=first).table.turn for seed in range(20)} == {first}


def test_game_things_in_the_deal_go_to_the_centre_and_never_to_a_hand():
    sittings = [Sitting(seed=seed) for seed in range(20)]
    assert any(map(things_in_the_deal, sittings))
    for sitting in sittings:
        assert set(things_in_the_deal(sitting)) <= set(sitting.table.centre) <= set(THINGS)
        for number in (1, 2):
            assert set(sitting.view(number)["seats"][number - 1]["hand"]) <= set(HOLDABLE)


def test_cold_start_keeps_game_things_in_the_pile_until_both_hands_are_dealt():
    sittings = [Sitting(seed=seed, options={"cold-start": True}) for seed in range(20)]
    assert not any(map(things_in_the_deal, sittings))
    assert any(sitting.table.centre for sitting in sittings)  # from the first turn's draw
    for sitting in sittings:
        assert sitting.view(1)["draw_size"] + len(sitting.table.centre) == 35 - 11


def test_cold_start_does_not_cover_a_respawn():
    end = play(
        seat(hand=[TEN]),
        seat(health=1),
        options={"cold-start": True},
        draw=["Shotgun", *NEW_HAND],
        moves=[f"1 attack {TEN}", "2 defend"],
    )
    assert end.centre == ["Shotgun"]


def test_hands_are_secret_and_their_sizes_public():
    mine, theirs = Sitting(seat(hand=["Lag"]), seat(hand=[NINE, TEN])).view(1)["seats"]
    assert (mine["hand"], theirs["hand"], theirs["hand_size"]) == (["Lag"], None, 2)


def test_a_turn_starts_with_one_draw():
    end = play(seat(), seat(), draw=["Lag", TEN], moves=["1 end"])
    assert (end.turn, end.turns, end.seats[1].hand, end.seats[2].hand) == (2, 2, [], ["Lag"])


def test_a_drawn_game_thing_goes_to_the_centre_and_the_draw_is_repeated():
    end = play(seat(), seat(), draw=["Shotgun", "Medi-Kit", "Lag", "Rail Gun"], moves=["1 end"])
    assert (end.centre, end.seats[2].hand) == (["Shotgun", "Medi-Kit"], ["Lag"])


def test_an_empty_pile_is_remade_from_the_discards_game_things_included():
    end = play(seat(), seat(), discard=rest_of_deck(), moves=["1 end"])
    assert (end.discard, len(end.seats[2].hand)) == ([], 1)
    assert end.draw_size + len(end.centre) == 34


def test_drawing_the_last_card_does_not_yet_shuffle():
    end = play(seat(), seat(), discard=rest_of_deck("Lag"), moves=["1 end"])
    assert (end.seats[2].hand, end.draw_size, len(end.discard)) == (["Lag"], 0, 34)


def test_a_pile_of_game_things_alone_is_turned_up_before_the_shuffle():
    end = play(seat(), seat(), centre=THINGS[2:], discard=rest_of_deck(*THINGS), moves=["1 end"])
    assert (sorted(end.centre), end.draw_size) == (sorted(THINGS), 24)
    assert end.told[3] == "The discards (25) are shuffled into a new pile."


def test_a_new_hand_may_span_a_shuffle():
    end = play(
        seat(hand=["Good Show"]),
        seat(health=1),
        draw=["Lag", "Smooth Move"],
        discard=rest_of_deck("Good Show", "Lag", "Smooth Move"),
        moves=["1 attack Good Show", "2 defend"],
    )
    assert (end.seats[2].hand[:2], len(end.seats[2].hand)) == (["Lag", "Smooth Move"], 5)


@pytest.mark.parametrize("discard", [[], THINGS[:2]])
def test_the_draw_is_skipped_when_nothing_is_left(discard):
    end = play(
        seat(),
        seat(hand=HOLDABLE),
        centre=THINGS[len(discard) :],
        discard=discard,
        moves=["1 end"],
    )
    assert (end.turn, len(end.seats[2].hand), len(end.centre)) == (2, 25, 10)
    assert end.told[-1] == "There is nothing left for Bob to draw."


def test_a_turn_ends_by_discarding_down_to_five():
    seven = seat(hand=[*NEW_HAND, EIGHT, NINE])
    moves = ["1 end", f"1 discard {NINE}", f"1 discard {EIGHT}"]
    assert play(seven, seat(), moves=moves[:2]).turn == 1
    end = play(seven, seat(), moves=moves)
    assert (end.turn, end.seats[1].hand, end.discard) == (2, NEW_HAND, [NINE, EIGHT])


def test_five_cards_need_no_discard():
    assert play(seat(hand=NEW_HAND), seat(), moves=["1 end"]).turn == 2


def test_you_cannot_discard_before_ending():
    reason = refusal(seat(hand=[*NEW_HAND, TEN]), seat(), moves=[f"1 discard {TEN}"])
    assert "only after end" in reason


def test_you_cannot_act_after_ending():
    reason = refusal(seat(hand=[*NEW_HAND, TEN]), seat(), moves=["1 end", f"1 play {TEN}"])
    assert "Your turn is ending" in reason


def test_you_cannot_act_on_the_other_turn():
    assert refusal(seat(), seat(), moves=["2 attack"]) == "It is seat 1's move."


@pytest.mark.parametrize(
    ("move", "reason"), [("defend", "Nobody is attacking"), ("pass", "nothing to respond to")]
)
def test_an_answer_needs_a_question(move, reason):
    assert reason in refusal(seat(), seat(), moves=[f"1 {move}"])


@pytest.mark.parametrize(
    ("options", "frags", "winners"),
    [({}, 3, []), ({}, 4, [1]), ({"frags": 1}, 0, [1]), ({"frags": 50}, 48, [])],
)
def test_the_frag_limit_wins(options, frags, winners):
    end = play(
        seat(hand=[TEN], frags=frags),
        seat(health=1),
        options=options,
        moves=[f"1 attack {TEN}", "2 defend"],
    )
    assert (end.seats[1].frags, end.winners) == (frags + 1, winners)


def test_the_loser_does_not_respawn_and_nothing_follows():
    seats = seat(hand=[TEN], frags=4), seat(health=1, hand=["Lag"])
    moves = [f"1 attack {TEN}", "2 defend"]
    loser = play(*seats, moves=moves).seats[2]
    assert (loser.health, loser.hand) == (0, ["Lag"])
    assert refusal(*seats, moves=[*moves, "1 end"]) == "The match is already over."


@pytest.mark.parametrize(
    ("moves", "winners"),
    [(["1 resign"], [2]), (["2 RESIGN"], [1]), (["1 attack", "1 resign"], [2])],
)
def test_either_seat_may_resign_at_any_time(moves, winners):
    assert play(seat(), seat(), moves=moves).winners == winners
