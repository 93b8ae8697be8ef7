import json
from itertools import count
from shutil import copytree

import pytest

from dealerless.store.files import CannotOpen, StoreError
from dealerless.store.folder import Store
from dealerless.store.heroes import HeroStore
from p2p.match.entries import MoveStep
from p2p.match.referee import Foul
from replays.career import read_career
from tests.p2p.tables import owes, reach
from tests.replays.lives import (
    DUEL,
    DyingDisk,
    claim_of,
    dies,
    files_in,
    home_with_hero,
    hunt,
    save_match,
)


def carry_on(heroes, peers):
    """What resuming does: append what the log lacks, and settle."""
    with heroes.hold(heroes.find("Zoë")) as hero:
        if hero.pending:
            with heroes.store.reopen(heroes.store.log_path(hero.pending)) as (journal, _, records):
                assert journal.load_resume_state().seed == peers.seeds[1].hex()
                journal.append(peers.records[1][len(records) :])
            heroes.settle(hero)


@pytest.mark.parametrize("way", DyingDisk.WAYS)
def test_an_outcome_reaches_the_sheet_exactly_once_whichever_write_is_the_last(tmp_path, way):
    _, before = home_with_hero(tmp_path / "start")
    peers, began = hunt(claim_of(before), seed=5), []
    for writes in count():
        home = copytree(tmp_path / "start", tmp_path / str(writes))
        died = dies(home, writes, way, lambda heroes: save_match(heroes, before, peers))
        heroes = HeroStore(Store(home))
        began.append(heroes.store.log_path(peers.agreement.match.hex()).exists())
        for _ in range(2):
            carry_on(heroes, peers)
        hero = heroes.find("Zoë")
        chapters = read_career(hero.identity.key, heroes.logs(hero))
        assert (len(chapters), hero.pending) == (1 + began[-1], None)
        assert hero.sheet == chapters[-1].sheet
        assert (hero.sheet != before.sheet) == began[-1]
        if not died:
            break
    assert (len(began), began[0], began[-2]) == (8, False, True)


def test_a_hero_is_in_one_match_until_that_is_finished_or_abandoned(tmp_path):
    heroes, hero = home_with_hero(tmp_path)
    peers = reach(owes(MoveStep), **DUEL, heroes={1: claim_of(hero)})
    save_match(heroes, hero, peers)
    with heroes.hold(hero) as held:
        assert held.pending == peers.agreement.match.hex()
        with pytest.raises(StoreError, match="another window"), HeroStore(heroes.store).hold(hero):
            pass
    peers.replicas[1].abandon()
    peers.log()
    carry_on(heroes, peers)
    after = heroes.find("Zoë")
    assert (after.pending, after.sheet, len(after.matches)) == (None, hero.sheet, 2)


def test_a_hero_whose_own_program_broke_the_rules_is_not_locked_for_ever(tmp_path):
    heroes, hero = home_with_hero(tmp_path)
    peers = reach(owes(MoveStep), **DUEL, heroes={1: claim_of(hero)})
    with pytest.raises(Foul):
        peers.replicas[1].hear(peers.replicas[1].sign(b"nonsense"))
    after = save_match(heroes, hero, peers)
    assert (after.pending, after.sheet) == (None, hero.sheet)


def test_the_logs_give_the_true_sheet_whatever_the_file_says(tmp_path):
    heroes, hero = home_with_hero(tmp_path)
    true = hero.sheet
    hero.sheet = true | {"gold": 999}
    heroes.save(hero)
    assert heroes.true_sheet(heroes.find("Zoë")) == true


def edited(**fields):
    return lambda data: json.dumps(json.loads(data) | fields).encode()


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda data: b"", "damaged"),
        (lambda data: data[:-9], "damaged"),
        (lambda data: bytes(len(data)), "damaged"),
        (lambda data: b"\xff" + data, "damaged"),
        (lambda data: b'{"sheet":' * 50_000, "damaged"),
        (edited(matches=["../../identity"]), "damaged"),
        (edited(seed="0" * 64), "its key is damaged"),
        (edited(format=2, wings=2), "newer Dealerless"),
    ],
)
def test_a_damaged_or_newer_file_is_named_and_never_overwritten(tmp_path, spoil, why):
    heroes, hero = home_with_hero(tmp_path, matches=0)
    other, path = heroes.create("Yan", "cardrpg", "cardrpg"), heroes.path(hero)
    path.write_bytes(spoil(path.read_bytes()))
    before = files_in(tmp_path)
    for act in (
        lambda: heroes.look_up("Zoë"),
        lambda: heroes.hold(hero).__enter__(),
        lambda: heroes.save(hero),
        lambda: heroes.save_as(hero, "Xia"),
    ):
        with pytest.raises(StoreError, match=why) as refusal:
            act()
        assert path.name in str(refusal.value)
    assert files_in(tmp_path) == before
    assert heroes.find("Yan") == other


def test_a_file_that_an_editor_saved_with_a_mark_and_other_line_ends_still_opens(tmp_path):
    heroes, hero = home_with_hero(tmp_path)
    path = heroes.path(hero)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert heroes.find("Zoë") == hero


@pytest.mark.parametrize(
    "name", ["../../x", "a/b\\c", "CON", ".", "Ærø Søn", "勇者", "بطل", "🐉" * 64, "a\0b", '"; --']
)
def test_any_name_works_and_never_becomes_a_path(tmp_path, name):
    heroes = HeroStore(Store(tmp_path / "home"))
    hero = heroes.create(name, "cardrpg", "cardrpg")
    assert heroes.find(f" {name.upper()} ") == hero
    assert list(files_in(tmp_path)) == [f"home/heroes/{hero.identity.key.hex()[:16]}.json"]


@pytest.mark.parametrize("name", ["", " \t", "x" * 65, "\udcff", "ZOE\u0308"])
def test_a_name_that_cannot_be_used_is_refused_and_nothing_is_written(tmp_path, name):
    heroes, _ = home_with_hero(tmp_path, matches=0)
    other, before = heroes.create("Yan", "cardrpg", "cardrpg"), files_in(tmp_path)
    with pytest.raises(StoreError, match=r"name|already have"):
        heroes.create(name, "cardrpg", "cardrpg")
    with pytest.raises(StoreError, match=r"name|already have"):
        heroes.save_as(other, name)
    assert files_in(tmp_path) == before


def test_a_renamed_hero_keeps_its_career_and_a_near_miss_is_suggested(tmp_path):
    heroes, hero = home_with_hero(tmp_path)
    heroes.save_as(hero, "Brunhilde")
    hero = save_match(heroes, hero, hunt(claim_of(hero), seed=1))
    assert len(read_career(hero.identity.key, heroes.logs(hero))) == 2
    with pytest.raises(CannotOpen, match="Did you mean Brunhilde"):
        heroes.find("Brunhild")
