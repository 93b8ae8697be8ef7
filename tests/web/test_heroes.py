"""Heroes, backups, card files and rules, with no terminal."""

import re

from playwright.sync_api import expect

from dealerless.store.careers import tally
from dealerless.store.folder import Store
from dealerless.store.heroes import HeroStore
from dealerless.web.manual import manual
from engine.cardhack.cardfile import packaged
from engine.registry import current_games, find_game
from replays.career import read_career
from tests.dealerless.programs import FIXTURES
from tests.web.browsing import NARROW, assert_accessible, download, press, resign, visiting
from tests.web.test_lobby import choose_game


def import_hero(page, file):
    page.get_by_label("Import a hero").set_input_files(file)
    press(page, "Import")


def choose_cards(page, text):
    file = {"name": "mine.toml", "mimeType": "", "buffer": text.encode()}
    page.get_by_label("Your own card set").set_input_files(file)


def test_a_hero_is_imported_renamed_retired_exported_and_restored(player, page, tmp_path):
    page.set_viewport_size(NARROW)
    dialog, news = page.get_by_role("dialog"), page.get_by_role("status").last
    with visiting(page, player("Ann")):
        press(page, "Heroes")
        import_hero(page, FIXTURES / "backup-1.zip")
        expect(dialog).to_contain_text('choose "Restore a backup"')
        press(page, "Close")
        import_hero(page, FIXTURES / "hero-cardhack2-1-own-cards.zip")
        expect(page.get_by_text("Of a home-made card set")).to_be_visible()
        import_hero(page, FIXTURES / "hero-cardrpg-1.zip")
        press(page, "More about Asha")
        expect(dialog.get_by_role("link", name="Replay").first).to_be_visible()
        assert_accessible(page)
        page.get_by_label("Name", exact=True).fill("Zed")
        press(page, "Rename")
        press(page, "More about Zed")
        press(page, "Retire")
        expect(news).to_contain_text("Zed has retired")
        press(page, "More about Zed")
        press(page, "Bring back")
        press(page, "More about Zed")
        exported = download(page, "Export").replace(tmp_path / "zed.zip")
        backup = download(page, "Back up everything").replace(tmp_path / "backup.zip")
    assert "Zed is here" in player("Cat").run("heroes", "import", exported).out
    with visiting(page, player("Bob")):
        press(page, "Heroes")
        page.get_by_label("Restore a backup").set_input_files(backup)
        press(page, "Restore")
        expect(page.get_by_role("button", name="Playing as Ann")).to_be_visible()
        expect(page.get_by_role("button", name="More about Zed")).to_be_visible()


def test_the_picker_says_who_can_play_and_frees_a_hero_from_another_match(player, page):
    ann, dialog = player("Ann"), page.get_by_role("dialog")
    ann.run("heroes", "import", FIXTURES / "hero-cardrpg-1.zip")

    def sit_down(mode):
        choose_game(page, "CardRPG")
        page.get_by_label("Mode", exact=True).select_option(label=mode)
        press(page, "Normal" if mode == "Duel" else "Play")

    def leave():
        page.evaluate("import('@/api.js').then(({ask}) => ask('leave'))")

    with visiting(page, ann):
        sit_down("Quest")
        expect(dialog).to_contain_text(re.compile("Asha.*no quest to spend.*new hero cannot go"))
        expect(dialog.get_by_role("button", name="Play")).to_have_count(0)
        press(page, "Close")
        sit_down("Solo hunt")
        page.get_by_label("A new hero's name").fill(" asha")
        press(page, "Play as a new hero")
        expect(dialog).to_contain_text("You already have a hero called asha")
        press(page, "Play as Asha")
        expect(page.locator(".t-table[data-prompt]")).to_be_visible()
        leave()
        sit_down("Duel")
        press(page, "Resume that match")
        expect(page.locator(".t-table[data-prompt]")).to_be_visible()
        leave()
        sit_down("Duel")
        press(page, "Stop it…")
        press(page, "Stop it and play")
        expect(dialog).to_contain_text("Your rival")


def test_after_a_quest_the_next_match_is_named_for_what_it_is():
    game = find_game("cardrpg")
    assert game.sequels(game.set_up(1, {"mode": "quest"})) == {"hunt monsters": {"mode": "solo"}}


def test_a_card_set_is_made_from_the_standard_one_and_takes_a_marked_copy(player, page):
    ann, dialog = player("Ann"), page.get_by_role("dialog")
    ann.run("heroes", "import", FIXTURES / "hero-cardhack2-1.zip")
    with visiting(page, ann):
        choose_game(page, "CardHack 1")
        press(page, "Host for friends")
        page.get_by_label("Dealer", exact=True).select_option("player")
        items, *challenges = packaged("engine.cardhack.one").split("\n[[challenge]]")
        choose_cards(page, "\n[[challenge]]".join([items, *challenges[:4]]))
        expect(dialog).to_contain_text(re.compile(r"needs at least \d challenges.*were changed"))
        press(page, "Close")

        choose_game(page, "CardHack 2")
        cards = download(page, "Download the standard set").read_text(encoding="utf-8")
        assert "[[location]]   challenges: 4 to 6" in cards
        choose_cards(page, packaged("engine.cardhack.one"))
        expect(dialog).to_contain_text("That is a card set for CardHack 1")
        choose_cards(page, cards.replace("challenges = 4", "challenges = 5", 1))
        expect(dialog).not_to_contain_text("That is a card set")
        press(page, "Play")
        press(page, "Play as Wren (copy)")
        expect(page.locator(".t-table[data-prompt]")).to_be_visible()
        resign(page)
    heroes = HeroStore(Store(ann.home))
    copy = heroes.settled(heroes.find("Wren (copy)"))
    assert copy.sheet["backpack"] == heroes.find("Wren").sheet["backpack"]
    assert "a copy from another card set" in tally(
        read_career(copy.identity.key, heroes.logs(copy))
    )


def test_the_rules_in_the_page_speak_of_clicking_and_fit_a_phone(player, page):
    page.set_viewport_size(NARROW)
    with visiting(page, player("Ann")):
        for game in current_games().values():
            assert not re.search(r"--[a-z]|'pre'", str(manual(game)))
            choose_game(page, game.title)
            press(page, "Rules")
            rules = page.get_by_role("dialog", name="Rules of")
            expect(rules).to_contain_text(re.compile("click or tap", re.IGNORECASE))
            body = rules.locator(".dialog-body")
            assert body.evaluate("(it) => it.scrollWidth <= it.clientWidth"), game.name
            press(page, "Close", rules)
            press(page, "Close")
