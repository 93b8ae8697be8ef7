"""Logs are known by their contents, and their verdicts are cached."""

import errno
import os
import shutil

import pytest

from dealerless.store import summaries
from dealerless.store.archive import back_up, export_hero
from dealerless.store.disk import Disk
from dealerless.store.files import StoreError
from dealerless.store.folder import Store
from dealerless.store.heroes import HeroStore, Unplayable
from dealerless.store.journal import ResumeState
from dealerless.store.record import read_record
from dealerless.store.unfinished import resumable
from p2p.match.entries import MoveStep
from tests.p2p.tables import Peers, owes, reach
from tests.replays.lives import DUEL, claim_of, files_in, flipped, home_with_hero, hunt, save_match

APPLE_DOUBLE = b"\0\5\26\7\0\2\0\0Mac OS X        "


@pytest.fixture
def home(tmp_path):
    """A hero with one match behind it, who is in the middle of a duel."""
    heroes, hero = home_with_hero(tmp_path)
    hero = save_match(heroes, hero, reach(owes(MoveStep), **DUEL, heroes={1: claim_of(hero)}))
    return heroes, hero


def all_that_is_known(home):
    store = Store(home)
    heroes = HeroStore(store)
    (hero,), faults = heroes.survey()
    (unfinished,) = resumable(store)
    assert store.find(hero.pending[:6]) == store.log_path(hero.pending) == unfinished
    with store.reopen(unfinished) as (journal, _, records):
        secret = journal.load_resume_state()
    matches = {each.short_id: each.summary for each in store.saved_matches()}
    return matches, heroes.settled(hero), list(heroes.logs(hero)), faults, secret, records


def rename(path):
    path.rename(path.with_name(f"game {path.name[:3]}"))


def file_away(path):
    (path.parent / "old").mkdir(exist_ok=True)
    path.rename(path.parent / "old" / path.name.upper())


def copying(change):
    def copy(path):
        for name in (f"{path.stem} (conflicted copy){path.suffix}", f"{path.name}.bak"):
            path.with_name(name).write_bytes(change(path.read_bytes()))

    return copy


def litter(path):
    for name in (f"._{path.name}", f"notes{path.suffix}", "Thumbs.db", f"{path.name}.new"):
        path.with_name(name).write_bytes(APPLE_DOUBLE)
    (path.parent / f"folder{path.suffix}").mkdir(exist_ok=True)


@pytest.mark.parametrize(
    "meddle",
    [
        rename,
        file_away,
        litter,
        copying(lambda data: data),
        copying(lambda data: data[: len(data) // 2]),
        copying(lambda data: flipped(data, 70)),
        copying(lambda data: data + b"junk"),
    ],
)
def test_renamed_stray_and_duplicate_files_change_nothing(home, tmp_path, meddle):
    before = all_that_is_known(tmp_path)
    for path in [*tmp_path.glob("matches/*"), *tmp_path.glob("heroes/*")]:
        meddle(path)
    assert all_that_is_known(tmp_path) == before
    assert home[0].look_up("Someone new") is None


def test_two_logs_that_swapped_names_are_told_apart(home, tmp_path):
    before = all_that_is_known(tmp_path)
    one, two = home[0].store.logs()
    first = one.read_bytes()
    two.replace(one)
    two.write_bytes(first)
    assert all_that_is_known(tmp_path) == before


@pytest.mark.parametrize("spoil", [lambda log: log[:-200], lambda log: flipped(log, -9)])
def test_a_copy_that_goes_further_or_is_whole_is_the_one_used(home, tmp_path, spoil):
    before = all_that_is_known(tmp_path)
    for path in home[0].store.logs():
        shutil.copy(path, path.with_name(f"{path.stem} 2.dlog"))
        path.write_bytes(spoil(path.read_bytes()))
    assert all_that_is_known(tmp_path) == before


def test_a_new_match_never_overwrites_a_log_that_has_its_name(tmp_path):
    store, peers, other = Store(tmp_path), Peers(), Peers(seed=1).log()
    store.write(taken := store.log_path(peers.agreement.match.hex()), other)
    with store.new_match(peers.agreement, ResumeState("0" * 64)) as journal:
        assert store.log_path(peers.agreement.match.hex()) == journal.path != taken
    assert taken.read_bytes() == other


def test_a_match_that_cannot_be_saved_leaves_no_secret(tmp_path):
    (tmp_path / "matches").touch()
    with pytest.raises(StoreError, match="Cannot write"):
        Store(tmp_path).new_match(Peers().agreement, ResumeState("0" * 64)).__enter__()
    assert list(files_in(tmp_path)) == ["matches"]


@pytest.mark.parametrize("fault", ["missing", "damaged"])
def test_a_career_that_lacks_a_log_says_which_and_what_to_do(tmp_path, fault):
    heroes, hero = home_with_hero(tmp_path, matches=2)
    heroes.check_logs(hero)
    path = heroes.store.log_path(hero.matches[0])
    path.unlink() if fault == "missing" else path.write_bytes(flipped(path.read_bytes(), -9))
    with pytest.raises(Unplayable, match=f"{hero.matches[0][:8]} is {fault}.*dealerless restore"):
        heroes.check_logs(hero)


class ReadOnlyDisk(Disk):
    def refuse(self, *_):
        raise OSError(errno.EROFS, "Read-only file system")

    write_all = write_at = remove = lock = refuse


def test_whatever_only_reads_works_in_a_read_only_folder(tmp_path):
    heroes, hero = home_with_hero(tmp_path)
    settled, hero.pending, hero.matches, hero.sheet = heroes.reload(hero), hero.matches[0], [], None
    heroes.save(hero)
    store = Store(tmp_path, ReadOnlyDisk())
    assert store.profile("Bob").name == "Ann"
    assert HeroStore(store).settled(hero) == settled
    assert len(store.saved_matches()) == 1
    assert back_up(store, [hero]).startswith(b"PK")
    assert export_hero(HeroStore(store), settled.name).startswith(b"PK")
    with pytest.raises(StoreError, match=r"Cannot write to .*Read-only"):
        store.profile("Ann", new_name="Bob")


def test_matches_are_in_the_order_of_this_machines_clock(home):
    store = home[0].store
    for order in (store.logs(), store.logs()[::-1]):
        for age, path in enumerate(order):
            os.utime(path, (9000 - age, 9000 - age))
        assert [each.path for each in store.saved_matches()] == order


def test_a_log_is_audited_once_until_it_or_the_release_changes(tmp_path, monkeypatch):
    def listed():
        audits.clear()
        (match,) = Store(tmp_path).saved_matches()
        return match.summary.status, len(audits)

    audits, real = [], summaries.audit
    monkeypatch.setattr(summaries, "audit", lambda log: audits.append(log) or real(log))
    peers, cache = hunt(claim_of(home_with_hero(tmp_path, matches=0)[1])), tmp_path / "cache"
    Store(tmp_path).write(path := tmp_path / "matches" / "a.dlog", peers.log())
    assert [listed(), listed()] == [("finished", 1), ("finished", 0)]
    assert read_record(Store(tmp_path), peers.identities[1].key).games["cardrpg"].played == 1
    assert len(audits) == 0
    (cache / "summaries").write_bytes(flipped((cache / "summaries").read_bytes(), -9))
    assert [listed(), listed()] == [("finished", 1), ("finished", 0)]
    monkeypatch.setattr(summaries, "_release", lambda: b"the next")
    assert [listed(), listed()] == [("finished", 1), ("finished", 0)]
    before = path.stat()
    path.write_bytes(flipped(peers.log(), 900))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert listed() == ("corrupt", 1)
