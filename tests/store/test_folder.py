import errno
import os

import pytest

from dealerless.store.files import CannotOpen, StoreError
from dealerless.store.folder import Store
from dealerless.store.journal import ResumeState
from p2p.match.entries import LogRecord, MoveStep, RecordKind, Signed
from p2p.wire import MAX_BODY
from replays.audit import audit
from replays.logfile import DamagedLog, pack_front
from replays.summary import summarise
from tests.p2p.tables import Peers, owes, reach


def summary(log):
    return summarise(audit(log))


def test_an_identity_lasts_and_keeps_its_key_when_renamed(tmp_path):
    first = Store(tmp_path).profile("Ann")
    assert Store(tmp_path).profile("Bob") == first
    Store(tmp_path).profile("Bob", new_name="Cat")
    again = Store(tmp_path).profile("Bob")
    assert (again.name, again.seed) == ("Cat", first.seed)


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff{", b'{"format":1}', b'{"format":2,"name":"A","seed":"%s"}' % (b"0" * 64)],
)
def test_a_damaged_or_newer_identity_is_never_replaced(tmp_path, content):
    (tmp_path / "identity.json").write_bytes(content)
    with pytest.raises(StoreError, match=r"identity\.json"):
        Store(tmp_path).profile("Ann", new_name="Bob")
    assert (tmp_path / "identity.json").read_bytes() == content


def test_a_match_is_on_disk_as_it_goes_with_its_secret_apart(tmp_path):
    peers = Peers(frags=1).finish()
    store = Store(tmp_path)
    store.profile("Ann")
    ticket = ResumeState(peers.seeds[1].hex())
    with store.new_match(peers.agreement, ticket) as journal:
        assert summary(journal.path.read_bytes()).status == "unfinished"
        journal.append(peers.records[1])
        assert journal.path.read_bytes() == peers.log()
    assert summary(peers.log()).status == "finished"
    (secret,) = (tmp_path / "secrets").iterdir()
    assert journal.load_resume_state() == ticket
    if os.name == "posix":
        assert {each.stat().st_mode & 0o077 for each in (secret, tmp_path / "identity.json")} == {0}
    journal.forget_resume_state()
    assert not secret.exists()


def test_a_log_is_found_by_path_id_or_start_of_id(tmp_path):
    store = Store(tmp_path)
    (tmp_path / "matches").mkdir()
    one, two = (tmp_path / "matches" / f"ab{digit * 14}.dlog" for digit in "cd")
    one.touch()
    two.touch()
    for typed in (str(one), "abc", " ABC ", "ab" + "c" * 62):
        assert store.find(typed) == one
    for typed, why in [
        ("ab", "2 matches"),
        ("ff", "neither"),
        ("", "neither"),
        ("x" * 999, "neither"),
    ]:
        with pytest.raises(CannotOpen, match=why):
            store.find(typed)


@pytest.fixture
def saved(tmp_path):
    """A store with a short match in it, less the last record."""
    store, peers = Store(tmp_path), Peers("cardrpg", mode="pvp", level=1).finish()
    with store.new_match(peers.agreement, ResumeState(peers.seeds[1].hex())) as journal:
        journal.append(peers.records[1][:-1])
    return store, peers, journal.path


@pytest.mark.parametrize("zeros", [0, 1, 4096])
def test_a_tail_torn_at_any_byte_gives_way_to_the_next_record(saved, zeros):
    store, peers, path = saved
    whole, start = peers.log(), path.stat().st_size
    for cut in (*range(start, start + 12), *range(start + 12, len(whole), 13), len(whole) - 1):
        path.write_bytes(whole[:cut] + bytes(zeros))
        with store.reopen(path) as (journal, _, records):
            assert records == peers.records[1][:-1]
            journal.append(peers.records[1][-1:])
        assert path.read_bytes() == whole


def test_damage_before_the_tail_is_reported_and_nothing_is_cut_off(saved):
    store, peers, path = saved
    data, front = path.read_bytes(), len(pack_front(peers.agreement.signed))
    path.write_bytes(holed := data[:front] + bytes(20) + data[front + 20 :])
    with pytest.raises(DamagedLog, match=f"byte {front}"), store.reopen(path):
        pass
    assert path.read_bytes() == holed


def test_a_match_is_neither_open_twice_nor_begun_again(saved):
    store, peers, path = saved
    with store.reopen(path), pytest.raises(StoreError, match="another window"):
        Store(store.home).reopen(path).__enter__()
    with pytest.raises(StoreError, match="already begun"):
        store.new_match(peers.agreement, ResumeState("0" * 64)).__enter__()
    assert store.load(store.resume_state_path(path), ResumeState).seed == peers.seeds[1].hex()


def test_a_log_stops_growing_while_it_can_still_be_closed_and_read(saved, monkeypatch):
    store, peers, path = saved
    monkeypatch.setattr("dealerless.store.journal.MAX_CHAIN", path.stat().st_size)
    with store.reopen(path) as (journal, _, _):
        with pytest.raises(StoreError, match="the limit for a log"):
            journal.append(peers.records[1][-1:])
        journal.append([LogRecord(RecordKind.EVIDENCE, Signed(bytes(MAX_BODY), bytes(64)))])


def test_a_full_disk_is_a_sentence_and_leaves_the_old_file(saved, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    store, peers, path = saved
    profile = store.profile("Ann")
    with monkeypatch.context() as patch, store.reopen(path) as (journal, _, _):
        patch.setattr(os, "fsync", full)
        with pytest.raises(StoreError, match="No space left"):
            journal.append(peers.records[1][-1:])
        with pytest.raises(StoreError, match="No space left"):
            store.profile("Ann", new_name="Bob")
    assert store.profile("Cat") == profile


def test_a_name_that_would_spoil_the_identity_is_refused(tmp_path):
    profile = Store(tmp_path).profile("Ann")
    with pytest.raises(StoreError, match="1 to 64"):
        Store(tmp_path).profile("Ann", new_name="x" * 65)
    assert Store(tmp_path).profile("Ann") == profile


def test_a_listing_tells_closed_logs_from_those_that_can_go_on():
    peers = reach(owes(MoveStep), game="cardhack2", seats=3)
    peers.replicas[2].abandon()
    peers.replicas[3].resign()
    peers.replicas[3].give_up_waiting()
    statuses = [summary(peers.log(seat)).status for seat in (1, 2, 3)]
    assert statuses == ["unfinished", "abandoned", "resigned"]
