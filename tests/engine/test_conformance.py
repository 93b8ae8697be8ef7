"""What must hold of every game, checked on seeded matches between bots."""

import json
import os
import subprocess
import sys
from collections import Counter
from copy import deepcopy
from itertools import islice
from random import Random

import msgspec
import pytest

from engine.match import Match
from engine.moves import FACE_DOWN, IllegalMove, Move
from engine.registry import current_games
from engine.table import Knowledge
from tests.engine.cases import CASES, Run, final_summaries

NONSENSE = ["", " ", "nonsense", "resign", "0", "-1", "9" * 5000, "\x1b[2J", FACE_DOWN]


@pytest.fixture(params=CASES, ids=str)
def case(request):
    return request.param


@pytest.fixture(params=["random", "greedy"])
def runs(request, case):
    return lambda count, **how: (Run(case, request.param, seed, **how) for seed in range(count))


def is_legal(game, prompt, move):
    try:
        game.check(prompt, move)
    except IllegalMove as refusal:
        assert str(refusal)
        return False
    return True


def odd_moves(prompt, candidates, chance, count):
    """Moves with a field or two swapped for what a cheating peer might put there."""
    for _ in range(count):
        fields = msgspec.structs.asdict(chance.choice(prompt.moves))
        donor = chance.choice(candidates)
        parts = [*donor.words, *donor.cards, *prompt.hand, chance.choice(NONSENSE)]
        swaps = {
            "verb": chance.choice([donor.verb, *NONSENSE[:4]]),
            "words": tuple(chance.choices(parts, k=chance.randrange(4))),
            "shows": tuple(chance.choices(parts, k=chance.randrange(4))),
            "lays": chance.choice([None, *parts]),
        }
        yield Move(**fields | dict(chance.sample(list(swaps.items()), chance.randint(1, 2))))


def test_every_game_has_a_case():
    assert {case.name for case in CASES} == set(current_games()) - {"free"}


def test_every_match_ends_and_cards_are_conserved_at_every_decision(case, runs):
    for run in runs(6):
        cards = Counter(case.adapter.all_cards(run.setup))
        for _ in run:
            assert Counter(case.adapter.census(run.match.table, run.dealer)) == cards
        assert Counter(case.adapter.census(run.match.table, run.dealer)) == cards
        assert run.match.table.over
        assert set(run.match.table.winners) <= set(range(1, case.seats + 1))


def test_the_listed_moves_are_exactly_the_legal_ones_once_each(case, runs):
    for run in runs(2):
        for prompt in islice(run, 120):
            candidates = case.adapter.candidates(prompt)
            legal = {move for move in candidates if is_legal(run.game, prompt, move)}
            assert legal
            assert Counter(prompt.moves) == Counter(legal)


def test_an_oddly_shaped_move_meets_an_objection_and_never_an_exception(case, runs):
    chance = Random(0)
    for run in runs(1):
        for prompt in islice(run, 150):
            for move in odd_moves(prompt, list(case.adapter.candidates(prompt)), chance, 30):
                listed = case.adapter.as_listed(move) in prompt.moves
                reason = run.game.objection(prompt.table, prompt.need, move.in_public())
                assert reason != ""
                if Counter(move.cards) <= Counter(prompt.hand):
                    assert (reason is None) == listed, move
                assert is_legal(run.game, prompt, move) == listed, move


def test_move_text_round_trips(runs):
    for run in runs(1):
        for prompt in islice(run, 200):
            for move in prompt.moves:
                assert run.game.read(run.game.spell(move), prompt) == move


def test_a_refused_move_changes_nothing(case, runs):
    chance = Random(0)
    for run, undisturbed in zip(runs(1), runs(1), strict=True):
        for prompt in run:
            if prompt.number % 4 == 0:
                wrong = [m for m in case.adapter.candidates(prompt) if m not in prompt.moves]
                for move in chance.sample(wrong, min(5, len(wrong))):
                    with pytest.raises(IllegalMove):
                        run.dealer.play(run.match, prompt, move)
                assert run.match.prompt(run.dealer.known[prompt.need.seat]) == prompt
        undisturbed.finish()
        assert run.match.table == undisturbed.match.table
        assert run.dealer.known == undisturbed.dealer.known


def test_only_events_change_the_table(runs):
    def catch_up(run, folded):
        for event in run.match.table.take_news():
            event.apply(folded)
        assert run.game.summary(folded) == run.summary()
        assert folded == run.match.table

    for run in runs(3):
        folded = run.game.new_table(run.setup)
        for _ in run:
            catch_up(run, folded)
        catch_up(run, folded)


class Recorded(Match):
    def __init__(self, game, table):
        self.record = []
        super().__init__(game, table)

    def answer(self, answer):
        self.record.append(answer)
        super().answer(answer)


def standing(match):
    return deepcopy((match.need, match.decisions, match.game.summary(match.table)))


def test_a_twin_taken_at_any_need_stays_equal_and_independent(runs):
    for run in runs(1, kind=Recorded):
        answers = run.finish().match.record[:150]
        match = Match(run.game, run.game.new_table(run.setup))
        standings, twins = [standing(match)], []
        for answer in answers:
            twins.append(match.copy())
            match.answer(answer)
            standings.append(standing(match))
        for taken, twin in enumerate(twins):
            assert standing(twin) == standings[taken]
            for step, answer in enumerate(answers[taken : taken + 6], taken + 1):
                twin.answer(answer)
                assert standing(twin) == standings[step]
        assert standing(match) == standing(match.copy()) == standings[-1]


def test_any_seat_can_resign_at_any_decision(case, runs):
    names = {seat: f"Seat {seat}" for seat in range(1, case.seats + 1)}
    for run in runs(1):
        for prompt in run:
            for seat in names:
                twin = run.match.copy()
                twin.resign(seat)
                assert seat not in twin.table.winners
                assert any(run.game.narrate(each, names, Knowledge()) for each in twin.table.news)
                assert run.game.view(twin.table, run.dealer.known[seat], [seat])
                if case.seats == 1 or run.game.seats[-1] == 2:
                    assert (twin.table.over, twin.need) == (True, None)
                else:
                    assert twin.table.over or twin.table.gone == (seat,)
                    assert getattr(twin.need, "seat", None) != seat
            assert run.match.prompt(run.dealer.known[prompt.need.seat]) == prompt


def test_views_and_summaries_are_plain_data_with_no_floats(runs):
    def no_float(text):
        pytest.fail(f"{text} is a float")

    decoder = msgspec.json.Decoder(float_hook=no_float)
    for run in runs(1):
        for prompt in run:
            seat = prompt.need.seat
            view = run.game.view(prompt.table, run.dealer.known[seat], [seat])
            decoder.decode(json.dumps([view, run.summary()]))


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_another_process_reaches_the_same_summaries(hash_seed, pytestconfig):
    program = "from tests.engine.cases import final_summaries; print(ascii(final_summaries()))"
    printed = subprocess.check_output(
        [sys.executable, "-c", program],
        cwd=pytestconfig.rootpath,
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        encoding="utf-8",
    )
    assert printed.strip() == ascii(final_summaries())
