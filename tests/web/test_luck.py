from collections import defaultdict
from random import Random
from statistics import NormalDist, fmean, pstdev

import pytest
from msgspec.structs import replace

from dealerless.games.luck import Chance
from dealerless.web.replay.luck import chances, weigh
from engine.bots import BOTS
from engine.cardhack.two.events import Arrived
from engine.fps.cards import FACES
from engine.match import Match
from engine.plain import PlainDealer
from engine.registry import current_games, find_game
from engine.simulation import play_out
from engine.table import Knowledge
from replays.audit import audit
from replays.playback import Playback
from tests.p2p.tables import Peers

MATCHES = 60


def dice(*rolled):
    return [Chance(1, "Dice", value, range(1, 7)) for value in rolled]


def test_five_sixes_are_as_far_out_as_the_normal_curve_says():
    line = weigh(dice(6, 6, 6, 6, 6))
    assert (line["total"], line["expected"]) == (30, 17.5)
    assert line["percentile"] == round(100 * NormalDist().cdf(12.5 / (5 * 35 / 12) ** 0.5), 1)
    assert line["values"][-1] == {"value": 6, "seen": 5, "expected": 0.83}


def test_an_average_run_is_in_the_middle():
    assert weigh(dice(1, 2, 3, 4, 5, 6))["percentile"] == 50


def test_too_little_chance_is_not_judged():
    assert weigh(dice(6, 6))["percentile"] is None
    assert weigh([Chance(1, "Last card", 9, [9])] * 9)["percentile"] is None


def test_cards_that_the_log_never_shows_are_counted_apart():
    peers = Peers().play_until(lambda peers: peers.referee.table.turns)
    referee = audit(peers.log()).referee
    known = Playback(referee, {1: "Ann", 2: "Bob"}).known
    drawn = list(chances(referee.agreement.game, referee.agreement.setup, referee.news, known))
    line = weigh(drawn)
    assert (line["count"], line["unshown"], line["percentile"]) == (0, 11, None)


def test_the_hand_of_a_player_who_left_can_be_drawn_again():
    game, dealer = find_game("fps"), PlainDealer(Random(0))
    setup = game.set_up(3, {})
    match = Match(game, game.new_table(setup))
    dealer.next_choice(match)
    match.resign(match.table.turn)
    dealer.next_choice(match)
    last = [*chances(game, setup, match.table.news, Knowledge(dealer.faces))][-1]
    pile = [FACES[card].av for card in dealer._hidden["draw"]]
    assert sorted(last.pool) == sorted([*pile, last.value]) and len(last.pool) == 25 - 10


@pytest.mark.parametrize("name", sorted(current_games().keys() - {"free"}))
def test_fair_simulated_matches_come_out_as_often_lucky_as_unlucky(name):
    """A wrong pool would shift the scores' mean, or change their spread."""
    game, scores, known = find_game(name), defaultdict(list), Knowledge()
    setup = game.set_up(2, {"frags": 1} if name == "fps" else {})
    if name == "cardhack2":  # a new hero draws the whole backpack at once, which is no luck
        backpack = list(game.new_table(setup).cards.items)[:16]
        sheet = {"backpack": backpack, "gold": 0, "adventures": 1, "wins": 1}
        setup = replace(setup, sheets={1: sheet, 2: sheet})

    def peeking(game, prompt, chance):
        known.faces |= zip(prompt.table.hand(prompt.need.seat), prompt.hand, strict=True)
        return BOTS["greedy"](game, prompt, chance)

    for seed in range(MATCHES):
        known.faces.clear()
        events = play_out(game, setup, [peeking] * 2, seed).table.news
        grouped = defaultdict(list)
        for each in chances(game, setup, events, known):
            assert each.value is None or each.value in each.pool
            grouped[each.side, each.measure].append(each)
        for key, drawn in grouped.items():
            if (percentile := weigh(drawn)["percentile"]) is not None:
                scores[key].append(NormalDist().inv_cdf(min(max(percentile, 0.1), 99.9) / 100))
    judged = {key: each for key, each in scores.items() if len(each) >= MATCHES / 2}
    assert {side for side, _ in judged} >= {1, 2}
    for key, each in judged.items():
        assert abs(fmean(each)) < 3.5 / len(each) ** 0.5, key
        assert 0.65 < pstdev(each) < 1.35, key


def test_a_whole_pile_gets_no_verdict_in_whatever_order_it_is_drawn():
    for order in ([1, 2, 2, 3, 5, 9], [9, 5, 3, 2, 2, 1]):
        line = weigh([Chance(1, "Items", value, order[at:]) for at, value in enumerate(order)])
        assert (line["percentile"], line["varies"]) == (None, False)
        assert line["expected"] == line["total"] == 22


def test_a_locations_challenges_are_counted_as_the_party_met_them():
    game = find_game("cardhack2")
    events = play_out(game, setup := game.set_up(4, {}), [BOTS["greedy"]] * 4, 0).table.news
    met = [len(set(each.challenges)) for each in events if isinstance(each, Arrived)]
    drawn = chances(game, setup, events, Knowledge())
    assert [each.value for each in drawn if each.measure == "Challenges at locations"] == met
