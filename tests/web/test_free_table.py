"""The free table in the page: by mouse, keys and touch, from choosing a deck to its replay."""

from playwright.sync_api import expect

from dealerless.decks.formats import read_deck
from tests.web.browsing import assert_accessible, outcome, press, visiting

SHEET = "Nombre,N,Tipo\n<b>Lamp</b>,3,Thing\nOil,4,Thing\n"
PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}


def place(page, name):
    return page.get_by_role("group", name=name, exact=True)


def cards(page, name):
    return place(page, name).locator("button:not([data-pending])")


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, card, target):
    page.mouse.move(*middle(card))
    page.mouse.down()
    page.mouse.move(*middle(target), steps=2)
    page.mouse.up()


def drag_by_touch(page, card, target):
    (x, y), (to_x, to_y) = middle(card), middle(target)
    path = [[{"x": x + (to_x - x) * n / 5, "y": y + (to_y - y) * n / 5}] for n in range(6)]
    session = page.context.new_cdp_session(page)
    for kind, points in zip(["Start", *["Move"] * 5, "End"], [*path, []], strict=True):
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})


def test_a_blank_deck_waits_for_cards_and_not_for_a_shuffle(player, page):
    with visiting(page, player("Ann"), "play", "free", "--set", "deck=blank", "--web"):
        expect(page.locator(".f-latest")).to_have_text("Nobody has written a card yet.")


def test_a_pasted_deck_is_played_grown_saved_and_replayed(player, new_page, tmp_path):
    page, phone = new_page(), new_page(**PHONE)
    with visiting(page, player("Ann")) as running:
        page.get_by_role("button", name="The free table").click()
        press(page, "Play now")
        press(page, "Paste one")
        page.get_by_label("The deck's text").fill(SHEET)
        expect(page.get_by_text("It is not plain which column")).to_be_visible()
        place(page, "Columns").get_by_label("Name").select_option("Nombre")
        expect(page.get_by_text("2 cards, from a spreadsheet")).to_be_visible()
        place(page, "Columns").get_by_label("Copies").select_option("N")
        expect(page.get_by_text("7 cards with 2 names")).to_be_visible()
        expect(place(page, "The deck's cards")).to_contain_text("<b>Lamp</b>")
        press(page, "Play")
        hand, area = cards(page, "Your hand"), cards(page, "In front of you")
        expect(hand).to_have_count(5)

        held = []
        page.route("**/move", lambda route: held.append(route), times=1)
        with page.expect_request("**/move"):
            drag(page, hand.first, place(page, "In front of you"))
        expect(place(page, "In front of you").locator("[data-pending]")).to_have_count(1)
        expect(hand).to_have_count(4)
        held[0].continue_()
        expect(area).to_have_count(1)

        hand.first.focus()
        page.keyboard.press("x")
        expect(page.get_by_role("button", name="Discards, 1 card")).to_be_visible()
        expect(hand.first).to_be_focused()
        page.keyboard.press("w")
        page.get_by_label("Name", exact=True).fill("=Gale")
        expect(page.locator(".f-editor .f-face")).to_contain_text("=Gale")
        page.keyboard.press("Enter")
        expect(page.get_by_role("button", name="Pile, 3 cards")).to_be_visible()

        phone.goto(running.url)
        expect(cards(phone, "Your hand")).to_have_count(3)
        drag_by_touch(phone, cards(phone, "Your hand").first, place(phone, "In front of you"))
        expect(cards(phone, "In front of you")).to_have_count(2)
        phone.get_by_role("button", name="More").tap()
        press(phone, "Chips or scores…")
        press(phone, "100")
        press(phone, "Bet")
        press(phone, "25")
        expect(page.get_by_role("button", name="Ann Your turn 75 chips 25 bet")).to_be_visible()
        cards(phone, "In front of you").first.tap()
        assert_accessible(phone)
        phone.goto("about:blank")

        page.get_by_role("button", name="Pile, 3 cards").click()
        press(page, "Search the pile")
        expect(page.locator(".f-announcement")).to_contain_text("Ann searches the pile")
        press(page, "Take", page.get_by_role("listitem", name="=Gale"))
        expect(place(page, "Your hand")).to_contain_text("=Gale")
        press(page, "More")
        press(page, "End the match…")
        press(page, "End the match")
        with page.expect_download() as download:
            press(page, "Save the deck", outcome(page))
        saved = read_deck(download.value.path().read_text(encoding="utf-8")).deck
        assert [(it.copies, it.name) for it in saved.cards] == [
            (3, "<b>Lamp</b>"),
            (4, "Oil"),
            (1, "=Gale"),
        ]

        page.get_by_role("link", name="Replay").click()
        with page.expect_download() as download:
            press(page, "Save as page")
        download.value.save_as(offline := tmp_path / "replay.html")
        page.go_back()
        press(page, "Rematch")
        expect(page.get_by_role("button", name="Pile, 3 cards")).to_be_visible()  # 8, less a hand

    page.goto(f"{offline.as_uri()}#at=99")
    expect(cards(page, "In front of Ann")).to_have_count(2)
    expect(page.get_by_role("img", name="3 cards in hand")).to_be_visible()
    expect(page.get_by_role("region", name="Ann")).not_to_contain_text("=Gale")
