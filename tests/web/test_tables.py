"""Whole matches at each table: what is offered is on the page, and clicking makes that move."""

import pytest

from tests.web.browsing import NARROW, WIDE, assert_accessible
from tests.web.plain_table import VETERAN, PlainTable, serving, ways_to

MATCHES = {
    "fps": ("fps", 2, {"frags": 3}, {"seed": 1}),
    "solo": ("cardrpg", 1, {}, {}),
    "quest": ("cardrpg", 2, {"mode": "quest"}, {}),
    "co-op": ("cardrpg", 2, {"mode": "coop"}, {"me": 2}),
    "duel": ("cardrpg", 2, {"mode": "pvp", "level": 6}, {}),
    "new hero": ("cardhack1", 1, {}, {}),
    "veteran": ("cardhack1", 3, {}, {"sheets": {1: VETERAN}}),
    "dealer": ("cardhack1", 3, {"dealer": "player"}, {"me": 3}),
    "proposer": ("cardhack2", 3, {}, {"seed": 1}),
    "party of six": ("cardhack2", 6, {}, {"me": 6, "seed": 1}),
}
SPOTS = "[...document.querySelectorAll('[data-spot]')].map((card) => card.dataset.spot)"


@pytest.fixture(scope="module")
def address():
    with serving() as url:
        yield url


@pytest.mark.parametrize("name", MATCHES)
def test_every_kind_of_move_is_made_by_clicking(page, address, name):
    game, seats, options, more = MATCHES[name]
    page.set_viewport_size(NARROW if list(MATCHES).index(name) % 2 else WIDE)
    page.goto(address)
    table, tried = PlainTable(page, game, seats, options, **more), set()
    table.props = {"hints": True}
    while table.prompt:
        ways = list(ways_to(table.show().view["prompt"]["tree"]))
        cards = {step for _, steps in ways for step in steps if not step.startswith("say:")}
        assert cards <= set(page.evaluate(SPOTS))
        if not tried:
            assert_accessible(page)
        for move, steps in ways:
            kind = (move.split()[0], *(step.partition(":")[0] for step in steps))
            if kind not in tried:
                tried.add(kind)
                table.show(afresh=True).click(*steps)
                assert table.made == move
        table.play(table.choice_of("greedy"))
    table.show()
    assert page.get_by_role("status").inner_text() == "The match is over."
    assert not page.locator("[data-step]").count()
    table.show(watching=True)
    assert not page.get_by_role("status").count()
    assert_accessible(page)
