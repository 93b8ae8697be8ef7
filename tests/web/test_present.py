import json
from functools import cache
from random import Random

import pytest

from dealerless.games.display import display_for
from dealerless.web.present import present, present_event
from engine.registry import current_games, find_game
from engine.table import Knowledge
from tests.engine.cases import Case, Run
from tests.web.plain_table import VETERAN, PlainTable

CASES = [
    Case(name, seats, options, None)
    for name, seats, options in [
        ("fps", 2, {}),
        ("cardrpg", 1, {}),
        ("cardrpg", 2, {"mode": "quest"}),
        ("cardrpg", 2, {"mode": "coop"}),
        ("cardrpg", 2, {"mode": "pvp", "level": 6}),
        ("cardhack1", 1, {}),
        ("cardhack1", 4, {"dealer": "player"}),
        ("cardhack2", 1, {}),
        ("cardhack2", 3, {}),
    ]
]
each_case = pytest.mark.parametrize("case", CASES, ids=str)
NAMES = {seat: f"Seat {seat}" for seat in range(1, 7)}


def as_sent(data):
    return json.loads(json.dumps(data))


def shown_to(run, seat, prompt=None, known=None):
    known = known or run.dealer.known[seat]
    return as_sent(present(run.game, run.match.table, known, [seat], NAMES, prompt))


@cache
def decisions(index):
    """Each prompt of a few matches, with the view that goes with it."""
    runs = [Run(CASES[index], bot, seed) for bot in ("greedy", "random") for seed in range(2)]
    return [(each, shown_to(run, each.need.seat, each)) for run in runs for each in run]


def nodes(node, steps=()):
    yield steps, node
    for step, child in node.get("next", {}).items():
        yield from nodes(child, (*steps, step))


def test_every_game_is_covered():
    assert {case.name for case in CASES} == set(current_games()) - {"free"}


@each_case
def test_the_clicks_lead_to_every_legal_move_and_no_other(case):
    game = find_game(case.name)
    for prompt, view in decisions(CASES.index(case)):
        reached = {node["move"] for _, node in nodes(view["prompt"]["tree"]) if "move" in node}
        assert reached == set(view["prompt"]["moves"])
        assert {game.read(text, prompt) for text in reached} == set(prompt.moves)


def test_every_use_of_a_utility_card_can_be_clicked():
    used = set()
    for seed in range(6):
        table = PlainTable(None, "cardhack1", 3, seed=seed, sheets=dict.fromkeys((1, 2), VETERAN))
        while prompt := table.prompt:
            assert dict(table.ways).keys() == set(map(table.game.spell, prompt.moves))
            used |= {card for move in prompt.moves if move.verb != "discard" for card in move.shows}
            table.play(table.choice_of("random"))
    assert used == set(VETERAN["backpack"])


@each_case
def test_every_click_ends_in_a_move_or_a_reason(case):
    for _, view in decisions(CASES.index(case)):
        assert view["prompt"]["tree"]["ask"]
        for steps, node in nodes(view["prompt"]["tree"]):
            assert not ("move" in node and ("why" in node or node.get("next"))), steps
            assert node.get("move") or node.get("why") or node.get("next"), steps


@each_case
def test_a_view_does_not_depend_on_the_cards_that_its_seat_cannot_see(case):
    """Even if the presenter is handed everyone's knowledge, with the others' cards swapped."""
    run = Run(case, "greedy", 3)
    for prompt in run:
        seat = prompt.need.seat
        own = run.dealer.known[seat]
        theirs = Knowledge.pooled(run.dealer.known.values()).faces
        hidden = [handle for handle in theirs if handle not in own.faces]
        faces = Random(prompt.number).sample([theirs[each] for each in hidden], len(hidden))
        twin = Knowledge(dict(zip(hidden, faces, strict=True)) | own.faces, own.laid)
        assert shown_to(run, seat, prompt, twin) == shown_to(run, seat, prompt)


@each_case
def test_a_whole_match_can_be_told_and_graphed(case):
    run = Run(case, "greedy", 1).finish()
    table, display, highlights = run.game.new_table(run.setup), display_for(run.game), 0
    assert as_sent(display.catalogue(run.setup))["vital"]
    for event in run.match.table.news:
        event.apply(table)
        told = as_sent(present_event(run.game, event, NAMES, Knowledge()))
        view = as_sent(present(run.game, table, Knowledge(), [], NAMES))
        assert view["prompt"] is None
        assert min(display.vitals(table).values()) >= 0
        assert told or not display.is_highlight(event)
        highlights += display.is_highlight(event)
    assert highlights
