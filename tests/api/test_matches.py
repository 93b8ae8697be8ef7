"""Matches and logs through `import dealerless`."""

import pytest

import dealerless
from tests.dealerless.programs import FIXTURES

GREEDY, RANDOM = map(dealerless.make_bot, ("greedy", "random"))


def play(match, bot, moves):
    for _ in range(moves):
        if match.due:
            match.play(bot.choose(match.decision()))
    return match


def standing(match):
    return match.due, match.moves(), [(match.view(s), match.events(s)) for s in match.seats]


@pytest.fixture(params=dealerless.list_games(), ids=lambda game: game.name)
def game(request):
    return request.param.name


def test_a_bot_sees_its_own_seats_view_up_to_the_end(game):
    match = dealerless.start(game, seed=1)
    while match.due:
        decision = match.decision()
        assert (decision.game, decision.seat, decision.moves) == (game, match.due, match.moves())
        assert decision.view == match.view(match.due)
        match.play(GREEDY.choose(decision))
    assert match.moves() == []
    for late in (match.decision, lambda: match.play("end"), lambda: match.resign(1)):
        with pytest.raises(dealerless.MoveError, match="already over"):
            late()


def test_a_seed_repeats_a_match(game):
    first, again, other = (play(dealerless.start(game, seed=n), RANDOM, 30) for n in (0, 0, 1))
    assert standing(first) == standing(again) != standing(other)


def test_matches_with_no_seed_differ():
    assert len({str(standing(dealerless.start("fps"))) for _ in range(3)}) == 3


@pytest.mark.parametrize("moves", range(1, 12, 2))
def test_a_copy_is_independent_and_meets_the_same_luck(game, moves):
    match = play(dealerless.start(game, seed=2), RANDOM, moves)
    before, twin = standing(match), match.copy()
    play(twin, RANDOM, 40)
    assert standing(match) == before
    assert standing(play(match, RANDOM, 40)) == standing(twin)


def test_a_refused_move_changes_nothing(game):
    match = dealerless.start(game, seed=3)
    before = standing(match)
    with pytest.raises(dealerless.MoveError):
        match.play("dance")
    assert standing(match) == before


def test_any_seat_can_resign_once():
    match = dealerless.start("fps", seed=0)
    stays = 3 - match.due
    match.play(" Resign ")
    assert (match.due, match.winners) == (None, (stays,))
    party = dealerless.start("cardhack2", seats=3, seed=0)
    party.resign(3)
    with pytest.raises(dealerless.MoveError, match="already left"):
        party.resign(3)


@pytest.mark.parametrize(
    ("name", "given"),
    [("chess", {}), ("fps", {"seats": 0}), ("fps", {"options": {"frags": 51}})],
)
def test_an_impossible_table_is_refused(name, given):
    with pytest.raises(dealerless.SetupError):
        dealerless.start(name, **given)


@pytest.mark.parametrize("seat", [0, 3, "1"])
def test_a_seat_that_does_not_exist_is_refused(seat):
    match, log = dealerless.start("fps"), dealerless.read_log(FIXTURES / "fps-1-resigned.dlog")
    for method in (match.view, match.events, match.resign, log.events):
        with pytest.raises(ValueError, match="seats are 1 to 2"):
            method(seat)


def test_a_log_shows_one_seat_only_its_own_hand():
    log = dealerless.read_log(FIXTURES / "fps-1.dlog")
    middle = len(log.events(1)) // 2
    assert [each["hand"] is None for each in log.view(middle, seat=1)["seats"]] == [False, True]
    assert None not in [each["hand"] for each in log.view(middle)["seats"]]
    with pytest.raises(IndexError):
        log.view(len(log.events()))


def test_a_bad_log_is_a_verdict_and_a_missing_one_an_error(tmp_path):
    cheat = dealerless.read_log((FIXTURES / "fps-1-cheating.dlog").read_bytes())
    assert (cheat.verdict, cheat.winners) == ("cheating", ())
    assert cheat.culprit in cheat.players
    junk = dealerless.read_log(b"")
    assert (junk.verdict, junk.match, junk.players, junk.events()) == ("corrupt", None, {}, [])
    with pytest.raises(FileNotFoundError):
        dealerless.read_log(tmp_path / "missing.dlog")
