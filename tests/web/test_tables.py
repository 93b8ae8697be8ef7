"""The tables in Chromium: whole matches by clicking, then how a table answers a person."""

from importlib.resources import files

import pytest
from playwright.sync_api import expect

from engine.cardhack.one.table import STARTING_ITEMS
from engine.fps.cards import RIGHT_OUT
from tests.web.browsing import NARROW, PATIENCE_MILLISECONDS, WIDE, assert_accessible, press
from tests.web.plain_table import VETERAN, PlainTable, clear, serving

SEVEN, EIGHT = "Playing the Game 7", "Playing the Game 8"
SPOTS = "[...document.querySelectorAll('[data-spot]')].map((card) => card.dataset.spot)"
HIDDEN_HEIGHT = "(frame) => frame.scrollHeight - frame.clientHeight"
HEIGHTS_ROUND_A_BANNER = """(stage) => {
  const [before, banner] = [stage.offsetHeight, document.createElement("p")];
  stage.prepend(Object.assign(banner, { className: "banner", textContent: "News" }));
  const after = stage.offsetHeight;
  banner.remove();
  return [before, after];
}"""
SMALL_PRINT = """() => [...document.querySelectorAll(".t-table *")]
  .filter((each) => each.checkVisibility())
  .filter((each) => !each.closest(".t-face:is(.t-card, .t-chip, .t-token)"))
  .filter((each) => [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
  .filter((each) => parseFloat(getComputedStyle(each).fontSize) < 12)
  .map((each) => each.outerHTML)"""
ONE_OF_EACH_GAME = {
    "fps": ("fps", 2, {"frags": 1}, {"seed": 1}),
    "quest": ("cardrpg", 2, {"mode": "quest"}, {}),
    "veteran": ("cardhack1", 3, {}, {"sheets": {1: VETERAN}}),
    "proposer": ("cardhack2", 3, {}, {"seed": 1}),
}
OTHER_TABLES = {
    "fps": ("fps", 2, {"frags": 3}, {"seed": 1}),
    "deathmatch": ("fps", 6, {}, {"me": 3, "seed": 1}),
    "solo": ("cardrpg", 1, {}, {}),
    "co-op": ("cardrpg", 2, {"mode": "coop"}, {"me": 2}),
    "duel": ("cardrpg", 2, {"mode": "pvp", "level": 6}, {}),
    "new hero": ("cardhack1", 1, {}, {}),
    "dealer": ("cardhack1", 6, {"dealer": "player"}, {"me": 6}),
    "party of six": ("cardhack2", 6, {}, {"me": 6, "seed": 1}),
}


@pytest.fixture(scope="module")
def room(browser):
    """One page for every test, since loading it costs more than most of them."""
    errors = []
    with serving() as url, browser.new_context() as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MILLISECONDS)
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.goto(url)
        yield page, errors


@pytest.fixture
def page(room):
    page, errors = room
    errors.clear()
    page.set_viewport_size(WIDE)
    page.emulate_media(reduced_motion="reduce")
    yield page
    clear(page)
    assert errors == []


def seated(page, match):
    game, seats, options, more = match
    table = PlainTable(page, game, seats, options, **more)
    table.props = {"hints": True}
    return table


@pytest.mark.parametrize("name", ONE_OF_EACH_GAME)
def test_a_match_is_clicked_to_its_end_and_can_be_watched(page, name):
    table = seated(page, ONE_OF_EACH_GAME[name])
    while table.prompt:
        move = table.game.spell(table.choice_of("greedy"))
        table.show().click(*dict(table.ways)[move])
        assert table.made == move
        table.play(move)
    table.show()
    assert page.get_by_role("status").inner_text() == "The match is over."
    assert not page.locator("[data-step]").count()
    table.show(watching=True)
    assert not page.get_by_role("status").count()
    assert_accessible(page)


@pytest.mark.parametrize("name", OTHER_TABLES)
def test_every_kind_of_move_is_made_by_clicking_on_a_phone(page, name):
    page.set_viewport_size(NARROW)
    table, tried = seated(page, OTHER_TABLES[name]), set()
    while table.prompt:
        ways = table.ways
        for move, steps in ways:
            kind = (move.split()[0], *(step.partition(":")[0] for step in steps))
            if kind not in tried:
                table.show(afresh=True)
                cards = {step for _, way in ways for step in way if not step.startswith("say:")}
                assert cards <= set(page.evaluate(SPOTS))
                if not tried:
                    assert_accessible(page)
                table.click(*steps)
                assert table.made == move
                tried.add(kind)
        table.play(table.choice_of("greedy"))
    assert tried


@pytest.mark.parametrize("name", ["fps", "deathmatch", "co-op", "dealer", "party of six"])
def test_a_table_shrinks_to_fit_a_laptop(page, name):
    page.set_viewport_size({"width": 1366, "height": 650})
    table = seated(page, OTHER_TABLES[name])
    for _ in range(3):
        table.play(table.choice_of("greedy"))
    table.show()
    assert page.locator(".t-frame").evaluate(HIDDEN_HEIGHT) == 0


def test_a_phone_scrolls_to_the_hand_only_if_it_is_out_of_sight(page):
    page.set_viewport_size(NARROW)
    page.evaluate("scrollTo(0, 0)")
    seated(page, OTHER_TABLES["fps"]).show()
    assert page.evaluate("scrollY") == 0
    table = seated(page, OTHER_TABLES["dealer"]).show(afresh=True)
    card = table.card(table.ways[-1][1][0]).bounding_box()
    assert 0 < card["y"] < page.locator(".t-bar").bounding_box()["y"] - card["height"]


def test_a_banner_does_not_push_the_table_off_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 844})
    seated(page, OTHER_TABLES["solo"]).show()
    before, after = page.locator(".stage").evaluate(HEIGHTS_ROUND_A_BANNER)
    assert after == before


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


def test_a_move_is_made_in_a_browser_with_no_popovers_and_no_check_of_visibility(page):
    table = arena(page, [SEVEN], centre=["Shotgun"])
    restore = page.evaluate_handle("""() => {
      const { checkVisibility, setAttribute } = Element.prototype;
      const { showPopover } = HTMLElement.prototype;
      delete Element.prototype.checkVisibility;
      delete HTMLElement.prototype.showPopover;
      Element.prototype.setAttribute = function (name, value) {
        if (name !== "popover") setAttribute.call(this, name, value);
      };
      return () => {
        Object.assign(Element.prototype, { checkVisibility, setAttribute });
        Object.assign(HTMLElement.prototype, { showPopover });
      };
    }""")
    try:
        table.show().click("centre:Shotgun")
        page.get_by_role("dialog", name="Shotgun").get_by_role("button").first.click()
        table.click(f"hand:{SEVEN}")
    finally:
        restore.evaluate("(restore) => restore()")  # the other tests share this page
    assert table.made == f"take Shotgun with {SEVEN}"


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
    expect(page.get_by_role("status")).to_contain_text(
        "Your 8 against their 8 would miss. You hold no response."
    )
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


def test_a_lag_that_cannot_turn_the_attack_raises_no_alarm_but_can_be_played(page):
    table = arena(page, [SEVEN, "Lag", SEVEN], [EIGHT])
    table.play(f"attack {SEVEN}", f"defend {EIGHT}")
    table.show()
    expect(page.get_by_role("status")).to_have_text(
        "Your 7 against their 8 would miss. Your Lag is not enough to turn it."
    )
    page.keyboard.press("Space")
    assert table.made == "pass"
    table.show(afresh=True).click("hand:Lag", "say:Play it anyway")
    assert table.made == "play Lag"


def dodged(page):
    """In a Deathmatch, seat 1 has been dodged, and holds the card for it."""
    seats = [{"hand": [SEVEN, RIGHT_OUT]}, {"hand": ["Good Show"]}, {"armour": "Combat Armour"}]
    table = PlainTable(page, "fps", 3, seat=seats)
    table.play(f"attack {SEVEN} at 2", "defend Good Show")
    return table


def test_a_hit_after_a_dodge_is_aimed_and_then_shown_as_a_hit_by_its_card(page):
    table = dodged(page).show()
    expect(page.locator(".t-versus b")).to_have_text("miss")
    page.keyboard.press("r")
    page.keyboard.press("p")
    expect(page.get_by_role("status")).to_contain_text("At whom?")
    table.click("seat:3")
    assert table.made == f"play {RIGHT_OUT} at 3"
    table.play(table.made)
    panel = table.show().page.get_by_role("group", name="Last attack")
    expect(panel).to_contain_text(f"{RIGHT_OUT} hits Cleo")
    expect(panel.get_by_role("button", name=RIGHT_OUT)).to_be_visible()
    assert "miss" not in panel.text_content().lower()


@pytest.mark.parametrize("name", ["fps", "deathmatch", "quest", "veteran", "dealer", "proposer"])
@pytest.mark.parametrize("size", [NARROW, {"width": 1366, "height": 650}])
def test_only_a_card_has_small_print_and_a_tap_enlarges_it(page, name, size):
    page.set_viewport_size(size)
    table, seen = seated(page, (ONE_OF_EACH_GAME | OTHER_TABLES)[name]), set()
    while table.prompt:
        moment = (table.prompt.need.about, table.match.table.turns > 8)
        if moment not in seen:
            seen.add(moment)
            assert table.show().page.evaluate(SMALL_PRINT) == []
        table.play(table.choice_of("greedy"))
    assert table.show(watching=True).page.evaluate(SMALL_PRINT) == []
    of_fps = ".t-near .t-chip", ".t-pile", ".t-clash .t-face", ".t-far .t-chip, .t-rival"
    for piece in of_fps if table.game.name == "fps" else [".t-face:visible"]:
        table.show(watching=True, afresh=True).page.locator(piece).first.click()
        expect(page.get_by_role("dialog")).to_be_visible()
        assert page.evaluate(SMALL_PRINT) == []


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
    page.evaluate("void (onanimationstart = (e) => (window.seen ??= []).push(e.animationName))")
    table = PlainTable(page, "cardrpg", 1).show()
    table.play("fight")
    table.show()
    expect(page.locator(".t-die").first).to_be_attached()
    page.evaluate("Promise.allSettled(document.getAnimations().map((each) => each.finished))")
    seen = set(page.evaluate("window.seen ?? []"))
    assert seen == set() if motion == "reduce" else seen >= {"t-flip", "t-roll"}


def test_an_adventure_ends_with_the_cards_that_were_won(page):
    table = seated(page, OTHER_TABLES["new hero"])
    while table.prompt:
        table.play(table.choice_of("greedy"))
    table.show()
    won = page.get_by_role("group", name="You take home").locator(".t-title").all_inner_texts()
    assert won == list(table.match.table.heroes[1].owns[STARTING_ITEMS:]) != []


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
