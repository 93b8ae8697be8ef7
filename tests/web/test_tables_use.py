"""How a table answers a person: reasons, response windows, the keyboard, hints and motion."""

from importlib.resources import files

import pytest
from playwright.sync_api import expect

from tests.web.browsing import NARROW, assert_accessible, press
from tests.web.plain_table import PlainTable, serving

SEVEN, EIGHT = "Playing the Game 7", "Playing the Game 8"


@pytest.fixture(scope="module")
def address():
    with serving() as url:
        yield url


@pytest.fixture
def page(page, address):
    page.goto(address)
    return page


def arena(page, mine, theirs=(), **table):
    seats = [{"hand": list(mine)}, {"hand": list(theirs)}]
    return PlainTable(page, "fps", seat=seats, table=table)


def lag_window(page, other_card):
    """Seat 1 attacks with an 8 into an 8, holding one other card."""
    table = arena(page, [EIGHT, other_card], [EIGHT])
    table.play(f"attack {EIGHT}", f"defend {EIGHT}")
    assert table.prompt.need.about == "lag"
    return table


def test_an_unavailable_move_says_why(page):
    table = arena(page, ["Lag"], centre=["Shotgun"], mod="Insta-Gib").show()
    table.card("centre:Shotgun").click()
    lens = page.get_by_role("dialog", name="Shotgun")
    expect(lens).to_contain_text("Nobody can pick up a weapon while Insta-Gib is in play.")
    expect(lens.get_by_role("button")).to_have_count(0)
    table.card("hand:Lag").click()
    expect(page.get_by_role("dialog", name="Lag")).to_contain_text("Lag is a response")
    assert_accessible(page)
    assert table.made is None


def test_card_text_is_a_hover_away(page):
    arena(page, [SEVEN], centre=["Rocket Launcher"]).show().card("centre:Rocket Launcher").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("The defender gets to see your attack card")


def test_two_copies_of_a_card_pay_for_a_thing_and_a_choice_can_be_taken_back(page):
    table = arena(page, ["Hard to Reach", SEVEN, SEVEN], centre=["Shotgun"])
    table.play("play Hard to Reach on Shotgun")
    table.show().click("centre:Shotgun", "say:Pick up for 2 cards", f"hand:{SEVEN}")
    page.get_by_role("button", name="or pay, chosen").click()
    table.click(f"hand:{SEVEN}")
    assert table.made is None
    table.click(f"hand:{SEVEN}")
    assert table.made == f"take Shotgun with {SEVEN}, {SEVEN}"


def test_a_double_click_plays_a_card_that_has_one_obvious_use(page):
    table = arena(page, ["Cable Modem", SEVEN]).show()
    table.card("hand:Cable Modem").dblclick()
    expect(page.get_by_role("dialog", name="Cable Modem")).to_be_visible()
    assert table.made is None
    table.card(f"hand:{SEVEN}").dblclick()
    assert table.made == f"attack {SEVEN}"


def test_a_move_is_made_by_keyboard_alone(page):
    table = arena(page, ["Good Show", SEVEN], centre=["Shotgun"]).show()
    keys = [
        ("ArrowRight", table.card("centre:Shotgun")),
        ("Enter", page.get_by_role("button", name="Pick up")),
        ("Escape", table.card("centre:Shotgun")),
        ("Enter", page.get_by_role("button", name="Pick up")),
        ("Enter", table.card("hand:Good Show")),
        ("ArrowRight", table.card(f"hand:{SEVEN}")),
    ]
    for key, reached in keys:
        page.keyboard.press(key)
        expect(reached).to_be_focused()
    page.keyboard.press("Enter")
    assert table.made == f"take Shotgun with {SEVEN}"


def test_one_key_passes_an_empty_window(page):
    table = lag_window(page, SEVEN).show()
    expect(page.get_by_role("status")).to_contain_text("You hold no response")
    page.keyboard.press("Space")
    assert table.made == "pass"


def test_a_key_pressed_from_habit_cannot_waste_a_response(page):
    table = lag_window(page, "Lag").show()
    expect(page.get_by_role("status")).to_contain_text("You can respond!")
    assert_accessible(page)
    page.keyboard.press("Space")
    page.keyboard.press("Enter")
    assert table.made is None
    page.keyboard.press("r")
    assert table.made == "play Lag"


def test_a_windows_keys_work_anywhere_but_in_the_chat(page):
    table = lag_window(page, "Lag").show()
    page.get_by_label("Chat").press_sequentially("pr")
    assert table.made is None
    page.get_by_role("banner").click()
    page.keyboard.press("p")
    assert table.made == "pass"


def test_a_window_looks_the_same_to_the_opponent_with_or_without_a_response(page):
    pages = []
    for held in ("Lag", SEVEN):
        table = lag_window(page, held)
        table.me, table.prompt = 2, None
        table.show(afresh=True)
        pages.append(page.content())
    assert "Waiting for Ada" in pages[0]
    assert pages[0] == pages[1]


def test_the_table_locks_after_a_move_unless_the_move_is_refused(page):
    table = arena(page, [SEVEN]).show()
    page.evaluate("window.accepting = false")
    press(page, "End turn")
    expect(page.get_by_role("button", name="End turn")).to_be_visible()
    page.evaluate("window.accepting = true")
    press(page, "End turn")
    expect(page.locator("[data-step]")).to_have_count(0)
    assert table.made == "end"


def test_a_suggested_move_is_pointed_out_step_by_step(page):
    table = arena(page, ["Good Show", SEVEN], centre=["Shotgun", "Medi-Kit"])
    table.props = {"suggested": f"stash Shotgun with {SEVEN}"}
    table.show()
    for mark in ("★ suggested", "★ Stash", "★ suggested"):
        page.get_by_role("button", name=mark).click()
    assert table.made == table.props["suggested"]


def test_hints_can_be_silenced_and_stay_so_after_a_reload(page):
    table = arena(page, [SEVEN])
    table.props = {"hints": True}
    table.show()
    press(page, "No more hints")
    page.reload()
    table.play("attack")
    table.show()
    expect(page.get_by_role("button", name="End turn")).to_be_visible()
    expect(page.get_by_role("button", name="No more hints")).to_have_count(0)


def test_damage_shows_its_arithmetic(page):
    seats = [{"hand": ["Good Show"], "weapons": ["Chain Gun"]}, {"armour": "Combat Armour"}]
    table = PlainTable(page, "fps", seat=seats)
    table.play("attack Good Show")
    table.show()
    shown = " ".join(page.get_by_role("list", name="Just now").inner_text().split())
    assert shown == "Bram is hit 10 health − 3 Chain Gun + 1 armour = 8 left"


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_cards_flip_and_dice_roll_unless_motion_is_reduced(page, motion):
    page.emulate_media(reduced_motion=motion)
    page.evaluate(
        "addEventListener('animationstart', (e) => (window.seen ??= []).push(e.animationName))"
    )
    table = PlainTable(page, "cardrpg", 1).show()
    table.play("fight")
    table.show()
    expect(page.locator(".t-die").first).to_be_attached()
    page.evaluate("Promise.allSettled(document.getAnimations().map((each) => each.finished))")
    seen = set(page.evaluate("window.seen ?? []"))
    assert seen == set() if motion == "reduce" else seen >= {"t-flip", "t-roll"}


def test_other_peoples_names_and_cards_stay_text(page):
    markup = "<img src=x><b>W</b>WWWWWWWWWWW"
    cards = files("engine.cardhack.two").joinpath("cards.toml").read_text(encoding="utf-8")
    cards = cards.replace("Long Sword", markup).replace("Warhammer", "__proto__")
    page.set_viewport_size(NARROW)
    table = PlainTable(page, "cardhack2", 2, cards=cards)
    table.names = {1: markup, 2: markup}
    table.play("kit Knight")
    table.show().click("owned:__proto__")
    expect(page.get_by_role("heading").first).to_contain_text(markup)
    expect(table.card(f"owned:{markup}")).to_have_text(markup)
    assert not page.locator("img").count()
    assert_accessible(page)
