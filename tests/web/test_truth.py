"""What a table says is so: a cost before it is paid, and a picture that matches the result."""

import pytest
from playwright.sync_api import expect

from engine.bots import BOTS
from engine.cardhack.two.legality import AGREE, DRAFT
from tests.dealerless.programs import FIXTURES
from tests.web.browsing import NARROW, outcome, press, resign, visiting
from tests.web.plain_table import VETERAN, PlainTable
from tests.web.test_tables import page as table_page  # noqa: F401
from tests.web.test_tables import room  # noqa: F401


@pytest.fixture
def felt(table_page):  # noqa: F811
    return table_page


def played_until(stop, page, *settings, **more):
    for seed in range(50):
        table = PlainTable(page, *settings, seed=seed, **more)
        while table.prompt and not stop(table):
            table.play(table.choice_of("greedy"))
        if stop(table):
            return table
    raise AssertionError("No deal led there.")


def test_a_lost_quest_ends_on_its_monsters_and_a_fallen_hero(felt):
    def is_lost(table):
        return table.match.table.over and not table.match.table.winners

    table = played_until(is_lost, felt, "cardrpg", 1, {"mode": "quest"}).show()
    monsters = table.match.table.last_monsters
    expect(felt.locator(".t-monster")).to_have_count(len(monsters))
    expect(felt.locator(".t-monster[data-stamp=slain]")).to_have_count(
        sum(each.slayer is not None for each in monsters)
    )
    expect(felt.locator(".t-monster").nth(1)).to_contain_text("#2")
    expect(felt.locator(".t-sheet")).to_contain_text("fallen")


def test_a_duel_ends_with_its_loser_on_no_health(felt):
    table = played_until(lambda it: not it.prompt, felt, "cardrpg", 2, {"mode": "pvp"})
    (winner,) = table.show(watching=True).match.table.winners
    expect(felt.get_by_role("region", name=f"Seat {3 - winner}")).to_contain_text("HP 0/")


def test_a_sheet_counts_the_quests_that_are_left(felt):
    PlainTable(felt, "cardrpg", 1, seat=[{"hp": 5, "str": 4, "kills": 104}]).show()
    expect(felt.locator(".t-record")).to_contain_text("2 quests to spend")


def test_running_says_what_it_will_tap(felt):
    def is_last_to_run(table):
        return table.prompt and table.prompt.need.about == "act" and table.prompt.table.visited

    table = played_until(is_last_to_run, felt, "cardhack2", 2, me=1)
    hero = table.match.table.heroes[2]
    hero.ran = True
    table.prompt = table.dealer.next_prompt(table.match)
    table.show().click("say:Run away")
    expect(felt.locator(".t-bar")).to_contain_text("taps every item that the party holds")


def test_shares_are_given_at_their_worth_and_no_bot_takes_nothing(felt):
    def proposes(table):
        return table.prompt and table.prompt.need.about == "propose"

    table = played_until(proposes, felt, "cardhack2", 2)
    fair = table.match.copy()
    for card in table.match.table.heroes[2].share:
        table.play(f"give {card} from 2 to 1")
    expect(table.show().page.locator(".t-bar")).to_contain_text("and 0 gold to Bram")
    for match, answer in ((fair, AGREE), (table.match, DRAFT)):
        prompt = table.dealer.next_prompt(match)
        table.dealer.play(match, prompt, table.game.read("propose", prompt))
        assert BOTS["search"](table.game, table.dealer.next_prompt(match), table.chance) == answer


def test_a_challenge_that_takes_two_taps_is_not_called_beatable_and_shows_its_badge(felt):
    def can_weaken(table):
        moves, open_ = table.prompt.moves if table.prompt else (), table.match.table.open
        return any(it.verb == "tap" and open_.count(it.words[1]) > 1 for it in moves)

    felt.set_viewport_size(NARROW)
    played_until(can_weaken, felt, "cardhack2", 1, {"difficulty": "hard"}).show()
    piece = felt.locator(".t-piece:has(.t-price):has(.t-tag)").first
    expect(piece.locator(".t-tag")).to_have_text("weaken")
    tag, badge = (piece.locator(each).bounding_box() for each in (".t-tag", ".t-price"))
    assert tag["y"] + tag["height"] <= badge["y"]


def test_a_dealer_is_shown_starting_gear_only_while_a_new_hero_takes_it(felt):
    for sheets, zones in (({1: VETERAN}, 0), ({}, 2)):
        table = PlainTable(felt, "cardhack1", 2, {"dealer": "player"}, sheets=sheets)
        table.props = {"me": 2}
        table.show(afresh=True)
        expect(felt.get_by_text("a new hero takes two")).to_have_count(zones)


def test_resigning_says_its_cost_and_a_solo_loss_is_called_one(player, page):
    ann = player("Ann")
    ann.run("heroes", "import", FIXTURES / "hero-cardrpg-1.zip")
    with visiting(page, ann, "play", "cardrpg", "--hero", "Asha", "--web"):
        press(page, "Fight")
        expect(page.locator(".t-bar")).to_contain_text("Your attack")
        press(page, "Resign")
        expect(page.get_by_role("dialog")).to_contain_text("Asha takes a death")
    with visiting(page, ann, "play", "cardhack1", "--hero", "Mira", "--web"):
        resign(page)
        expect(outcome(page)).to_contain_text("You lost")


def test_a_reload_keeps_a_half_chosen_move(felt):
    table = played_until(lambda it: it.prompt, felt, "cardrpg", 1, {"mode": "quest"})
    move, (*first, last) = next(way for way in table.ways if len(way[1]) > 2)
    table.show().click(*first)
    felt.reload()
    expect(table.show().page.locator("[data-state=chosen]")).to_have_count(1)
    table.click(last)
    assert table.made == move
