import errno
import json
import os
import shutil
import tracemalloc
from io import BytesIO
from itertools import count
from pathlib import Path
from shutil import copytree
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from dealerless.store import restoring, zip_disk
from dealerless.store.archive import back_up, export_hero, open_archive
from dealerless.store.disk import Disk
from dealerless.store.files import StoreError
from dealerless.store.folder import Profile, Store
from dealerless.store.heroes import HeroStore
from dealerless.store.zip_disk import ZipDisk
from engine.registry import find_game
from p2p.identity import Identity
from p2p.match.entries import LogRecord, MoveStep, RecordKind, Signed
from p2p.match.header import read_header
from p2p.match.replica import Replica
from replays.career import read_career
from replays.logfile import pack_record
from tests.p2p.tables import Peers, owes, reach
from tests.replays.lives import (
    DUEL,
    claim_of,
    dies,
    files_in,
    flipped,
    home_with_hero,
    hunt,
    save_match,
)

LOG = "matches/0123456789abcdef.dlog"


@pytest.fixture
def here(tmp_path):
    return home_with_hero(tmp_path / "here")


@pytest.fixture
def there(tmp_path):
    return HeroStore(Store(tmp_path / "there"))


def unpack(data):
    with ZipFile(BytesIO(data)) as file:
        return {name: file.read(name) for name in file.namelist()}


def opened(data):
    disk = ZipDisk(Path("/It"), data)
    return Store(disk.find_home(), disk)


def exported(heroes, hero):
    return unpack(export_hero(heroes, hero.name))


def backup(heroes):
    return unpack(back_up(heroes.store, heroes.survey()[0]))


def import_hero(heroes, members, name):
    return restoring.import_hero(heroes, opened(zipped(members)), name)


def restore(heroes, members, *flags):
    restoring.restore_backup(heroes, opened(zipped(members)), *flags)


def files(heroes):
    return files_in(heroes.store.home)


def play(heroes, seed):
    hero = heroes.find("Zoë")
    return save_match(heroes, hero, hunt(claim_of(hero), seed))


def start_duel(heroes, hero):
    peers = reach(owes(MoveStep), **DUEL, heroes={1: claim_of(hero)})
    return peers, save_match(heroes, hero, peers)


def refused(heroes, why, act):
    before = files(heroes)
    with pytest.raises(StoreError, match=why):
        act()
    assert files(heroes) == before


def zipped(members, method=ZIP_DEFLATED):
    packed = BytesIO()
    with ZipFile(packed, "w", method) as file:
        for name, data in members.items():
            file.writestr(name, data)
    return packed.getvalue()


def test_an_export_moves_one_hero_and_its_logs_but_not_the_players_key(here, there):
    heroes, hero = here
    assert import_hero(there, exported(*here), None) == hero
    assert files(there) == {k: v for k, v in files(heroes).items() if k != "identity.json"}


def test_a_hero_comes_back_with_what_it_did_away_and_an_old_export_undoes_nothing(here, there):
    heroes, old = here[0], exported(*here)
    import_hero(there, old, None)
    travelled = play(there, seed=1)
    assert import_hero(heroes, exported(there, travelled), None) == travelled
    assert import_hero(heroes, old, None) == heroes.find("Zoë") == travelled


def test_a_hero_that_played_in_both_places_is_not_merged(here, there):
    heroes, _ = here
    import_hero(there, exported(*here), None)
    play(heroes, seed=1)
    members = exported(there, play(there, seed=2))
    refused(heroes, "one history", lambda: import_hero(heroes, members, None))


def test_a_namesake_needs_another_name(here, there):
    there.create("ZOË", "cardrpg", "cardrpg")
    refused(there, "--name", lambda: import_hero(there, exported(*here), None))
    refused(there, "1 to 64", lambda: import_hero(there, exported(*here), "x" * 65))
    assert import_hero(there, exported(*here), "Zoë II").sheet == here[1].sheet


def test_a_hero_cannot_be_exported_out_of_a_match(here):
    _, hero = start_duel(*here)
    refused(here[0], "unfinished match", lambda: export_hero(here[0], hero.name))


@pytest.mark.parametrize(
    ("edit", "why"),
    [
        (lambda hero: {"sheet": hero["sheet"] | {"gold": 999}}, "does not match the logs"),
        (lambda hero: {"kind": "cardhack1"}, "does not match the logs"),
        (lambda hero: {"matches": [hero["matches"][0][:16] + "0" * 48]}, "does not match the logs"),
        (lambda hero: {"matches": ["0" * 64]}, "corrupt"),
        (lambda hero: {"seed": "0" * 64}, "its key is damaged"),
        (lambda hero: {"name": " "}, "1 to 64"),
        (lambda hero: {"format": 2}, "newer"),
    ],
)
def test_an_edited_export_is_refused(here, there, edit, why):
    members, name = exported(*here), f"heroes/{here[1].file_name}"
    hero = json.loads(members[name])
    members[name] = json.dumps(hero | edit(hero)).encode()
    refused(there, why, lambda: import_hero(there, members, None))


def test_a_rivals_hero_is_refused_if_our_log_of_their_duel_ends_otherwise(here, there):
    (heroes, hero), rival = here, there.create("Yan", "cardrpg", "cardrpg")
    peers = reach(owes(MoveStep), **DUEL, heroes={1: claim_of(hero), 2: claim_of(rival)})
    peers.replicas[1].abandon()
    peers.replicas[2].resign()
    peers.replicas[2].give_up_waiting()
    save_match(heroes, hero, peers)
    members = exported(there, save_match(there, rival, peers, seat=2))
    refused(heroes, "does not match the logs", lambda: import_hero(heroes, members, None))


def test_an_export_and_a_backup_are_told_apart(here, there):
    refused(there, "dealerless restore", lambda: import_hero(there, backup(here[0]), None))
    refused(there, "heroes import", lambda: restore(there, exported(*here), False))


def test_a_restore_moves_everything_and_can_be_run_again_after_dying_at_any_write(here, tmp_path):
    start_duel(*here)
    members = backup(here[0])
    for writes in count():
        home = tmp_path / str(writes)
        died = dies(home, writes, "before", lambda heroes: restore(heroes, members, False))
        restore(HeroStore(Store(home)), members, False)
        assert files_in(home) == files(here[0])
        if not died:
            break
    assert writes == len(members) == 6


def test_an_old_backup_overwrites_nothing_newer(here):
    heroes, hero = here
    peers, hero = start_duel(heroes, hero)
    old = backup(heroes)
    with heroes.store.reopen(heroes.store.log_path(hero.pending)) as (journal, _, records):
        journal.append(peers.finish().records[1][len(records) :])
        journal.forget_resume_state()
    heroes.settle(hero)
    before = files(heroes)
    restore(heroes, old, False)
    assert files(heroes) == before


@pytest.mark.parametrize("at", [0, 60, 900, -9])
def test_a_backup_mends_a_log_that_was_damaged(here, at):
    heroes, hero = here
    before, members, path = files(heroes), backup(heroes), heroes.store.log_path(hero.matches[0])
    path.write_bytes(flipped(path.read_bytes(), at))
    restore(heroes, members, False)
    assert files(heroes) == before


def test_an_archive_cannot_spoil_a_match_in_progress(here):
    heroes, _ = here
    _, hero = start_duel(*here)
    members, stem, before = backup(heroes), hero.pending[:16], files(heroes)
    members[f"secrets/{stem}.json"] = json.dumps({"format": 1, "seed": "0" * 64}).encode()
    restore(heroes, members, False)
    assert files(heroes) == before
    members[f"matches/{stem}.dlog"] += pack_record(
        LogRecord(RecordKind.ENTRY, Signed(b"x", bytes(64)))
    )
    refused(heroes, "corrupt", lambda: restore(heroes, members, False))


def test_a_key_that_has_played_is_replaced_only_when_asked_and_is_kept(here, tmp_path):
    members, (there, own) = backup(here[0]), home_with_hero(tmp_path / "used")
    seed = hunt(claim_of(own)).identities[1].private_key.private_bytes_raw().hex()
    there.store.save(there.store.identity_path, Profile("Ann", seed))
    key = files(there)["identity.json"]
    refused(there, "--replace-identity", lambda: restore(there, members, False))
    restore(there, members, True)
    assert files(there)["identity.json"] == members["identity.json"]
    assert key in files(there).values()
    assert {each.seed for each in there.survey()[0]} == {own.seed, here[1].seed}
    assert there.find("Zoë") == own


def test_a_key_is_not_replaced_while_a_hero_needs_it_to_end_a_match(here, tmp_path):
    there, own = home_with_hero(tmp_path / "used", matches=0)
    unfinished = Peers("cardrpg", heroes={1: claim_of(own)})
    save_match(there, own, unfinished.play_until(lambda p: p.referee.position > 3))
    refused(there, "only the present key", lambda: restore(there, backup(here[0]), True))


def test_a_match_that_never_began_is_no_part_of_a_heros_history(here, tmp_path):
    heroes, hero = here
    moved = HeroStore(Store(copytree(heroes.store.home, tmp_path / "moved")))
    hero.pending = "0" * 64
    heroes.save(hero)
    later = play(moved, seed=1)
    restore(moved, backup(heroes), False)
    assert moved.find("Zoë") == later


@pytest.mark.parametrize("name", ["identity.json", "secrets", "heroes"])
def test_one_damaged_member_stops_a_restore_before_any_write(here, there, name):
    start_duel(*here)
    members = {k: b"{" if k.startswith(name) else v for k, v in backup(here[0]).items()}
    refused(there, "damaged", lambda: restore(there, members, False))


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"PK\x03\x04 not really",
        zipped({}),
        zipped({LOG: bytes(range(256)) * 9})[:-30],
        zipped({"identity.json": b"{}"}, ZIP_BZIP2),
        zipped({"holiday.jpg": b"x"}),
        *(
            zipped({"identity.json": b"{}", name: b"x"})
            for name in ("../identity.json", f"/{LOG}", f"{LOG}/../../../x")
        ),
    ],
    ids=count(),
)
def test_what_dealerless_did_not_make_is_refused(data):
    with pytest.raises(StoreError, match="not a file that Dealerless made"):
        opened(data).saved_profile()


@pytest.mark.parametrize("limit", ["MAX_ARCHIVE", "MAX_ARCHIVE_JSON", "MAX_LOG", "MAX_MEMBERS"])
def test_an_archive_over_a_limit_is_neither_made_nor_read(here, monkeypatch, limit):
    data = zipped(backup(here[0]))
    monkeypatch.setattr(zip_disk, limit, 2)
    for act in (lambda: opened(data), lambda: backup(here[0])):
        with pytest.raises(StoreError, match="over a limit"):
            act()


def test_a_member_that_lies_about_its_size_is_not_unpacked():
    size = 20 * 2**20
    bomb = zipped({"identity.json": b"", LOG: bytes(size)})
    bomb = bomb.replace(size.to_bytes(4, "little"), (9).to_bytes(4, "little"))
    tracemalloc.start()
    try:
        with pytest.raises(StoreError, match="damaged"):
            opened(bomb).log_paths()
        assert tracemalloc.get_traced_memory()[1] < size // 10
    finally:
        tracemalloc.stop()


def test_a_backup_from_every_release_restores_a_career_and_a_match_that_can_go_on(there):
    path = Path(__file__).parents[1] / "fixtures" / "backup-1.zip"
    restore(there, unpack(path.read_bytes()), False)
    hero, store = there.find("Zoë"), there.store
    assert read_career(hero.identity.key, there.logs(hero))[1].sheet == hero.sheet
    me = Identity(bytes.fromhex(store.profile("Bob").seed), "Ann")
    with store.reopen(store.log_path(hero.pending)) as (journal, log, records):
        replica = Replica(
            read_header(log.header), me, bytes.fromhex(journal.load_resume_state().seed)
        )
        replica.restore(each.signed for each in records)
    assert replica.referee.due.step is MoveStep


@pytest.mark.parametrize(
    ("file", "part"),
    [
        ("hero-cardrpg-1.zip", {"hp": 6, "str": 5, "deaths": 1}),
        ("hero-cardhack1-1.zip", {"gold": 0, "adventures": 1, "wins": 1}),
        ("hero-cardhack2-1.zip", {"gold": 0, "adventures": 1, "wins": 1}),
        ("hero-cardhack2-1-own-cards.zip", {"gold": 20, "adventures": 1, "wins": 1}),
    ],
)
def test_a_released_hero_of_each_kind_still_opens_and_may_play(tmp_path, file, part):
    heroes, path = HeroStore(Store(tmp_path)), Path(__file__).parents[1] / "fixtures" / file
    hero = import_hero(heroes, unpack(path.read_bytes()), None)
    assert hero.sheet | part == hero.sheet
    last = next(heroes.chapters(hero, hero.matches[-1:])).agreement
    assert find_game(hero.game).heroes.objection(last.setup, 1, hero.sheet) is None


def test_a_backup_holds_each_log_once_whatever_it_is_called(here, there):
    heroes, hero = here
    start_duel(heroes, hero)
    before = files(heroes)
    first, second = heroes.store.logs()
    first.rename(first.with_name("the best one"))
    shutil.copy(second, second.with_name(f"{second.stem} (conflicted copy).dlog"))
    second.with_name(f"._{second.name}").write_bytes(b"\0\5\26\7")
    restore(there, backup(heroes))
    assert files(there) == before


@pytest.mark.parametrize(
    ("rename", "extras"),
    [
        (lambda name: name, ["heroes/", "matches/"]),
        (lambda name: f"./{name}", ["Thumbs.db", "matches/desktop.ini"]),
        (lambda name: f"My backup/{name}", ["My backup/", "My backup/heroes/.DS_Store"]),
        (lambda name: f"b/{name}", ["__MACOSX/b/._identity.json", "__MACOSX/b/heroes/._a.json"]),
        (lambda name: f"b/{name}".replace("/", "\\"), ["b\\heroes\\"]),
    ],
)
def test_an_archive_that_another_tool_packed_again_opens(here, there, tmp_path, rename, extras):
    def repacked(members):
        return {rename(k): v for k, v in members.items()} | dict.fromkeys(extras, b"")

    restore(there, repacked(backup(here[0])))
    assert files(there) == files(here[0])
    other = HeroStore(Store(tmp_path / "other"))
    assert import_hero(other, repacked(exported(*here)), None) == here[1]


def test_an_unpacked_backup_restores_from_its_folder(here, there, tmp_path):
    ZipFile(BytesIO(zipped(backup(here[0])))).extractall(tmp_path / "unpacked")
    with open_archive(tmp_path / "unpacked") as archive:
        restoring.restore_backup(there, archive)
    assert files(there) == files(here[0])


@pytest.mark.parametrize("spoil", [lambda log: b"junk", lambda log: flipped(log, -9)])
def test_a_corrupt_log_stops_a_restore_unless_it_is_allowed(here, there, spoil):
    members = {k: spoil(v) if k.endswith(".dlog") else v for k, v in backup(here[0]).items()}
    refused(there, "corrupt.*--allow-damaged", lambda: restore(there, members))
    assert not there.store.home.exists()
    restore(there, members, False, True)
    del members["times.json"]
    assert files(there) == members


def test_a_restore_holds_one_log_at_a_time_and_writes_no_run_of_zeros(here, there, tmp_path):
    size, members = 4 * 2**20, backup(here[0])
    for seed in range(8):
        log = Peers(seed=seed).log()
        members[f"matches/{seed}.dlog"] = log + bytes(size)
    (tmp_path / "backup.zip").write_bytes(zipped(members))
    del members
    tracemalloc.start()
    try:
        with open_archive(tmp_path / "backup.zip") as archive:
            restoring.restore_backup(there, archive)
        assert tracemalloc.get_traced_memory()[1] < 6 * size
    finally:
        tracemalloc.stop()
    assert len(there.store.logs()) == 9
    assert sum(map(len, files(there).values())) < size


def test_reading_a_small_file_takes_little_memory_whatever_the_limit(here):
    assert Disk().read(here[0].store.identity_path, 2**60) == files(here[0])["identity.json"]


@pytest.mark.parametrize("failing", range(5))
def test_a_restore_that_cannot_write_leaves_nothing_and_can_be_repeated(
    here, there, monkeypatch, failing
):
    def fsync(descriptor):
        if next(calls) == failing:
            raise OSError(errno.ENOSPC, "No space left on device")

    start_duel(*here)
    members, calls = backup(here[0]), count()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        refused(there, "No space left", lambda: restore(there, members))
    restore(there, members)
    assert files(there) == files(here[0])


def test_a_key_that_only_watched_is_replaced_without_asking(here, there):
    there.store.profile("Bob")
    there.store.write(there.store.home / "matches" / "watched.dlog", Peers().log())
    restore(there, backup(here[0]))
    assert there.store.saved_profile() == here[0].store.saved_profile()


def test_a_restore_keeps_the_order_of_matches(here, there):
    heroes, _ = here
    play(heroes, seed=1)
    for second, path in enumerate(reversed(heroes.store.logs()), 1_000_000):
        os.utime(path, (second, second))
    restore(there, backup(heroes))
    assert [each.modified for each in there.store.saved_matches()] == [1_000_001, 1_000_000]
    assert there.store.saved_matches()[0].path.name == heroes.store.logs()[0].name


def test_a_restored_hero_does_not_take_a_name_that_a_table_has_reserved(here, there):
    with there.reserve(here[1], "zoë"):
        restore(there, backup(here[0]))
    assert there.survey()[0][0].name == f"Zoë {here[1].identity.key.hex()[:4]}"
