import os

import pytest

from replays.audit import audit
from replays.listing import glance
from replays.store import CannotOpen, Store, StoreError, Ticket
from tests.p2p.tables import Peers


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
    ticket = Ticket(peers.seeds[1].hex())
    with store.new_match(peers.agreement, ticket) as journal:
        assert glance(journal.path.read_bytes()).status == "unfinished"
        journal.append(peers.records[1])
        assert journal.path.read_bytes() == peers.log()
    assert glance(peers.log())[1:] == ("finished", audit(peers.log()).winners)
    (secret,) = (tmp_path / "secrets").iterdir()
    assert journal.load_ticket() == ticket
    if os.name == "posix":
        assert {each.stat().st_mode & 0o077 for each in (secret, tmp_path / "identity.json")} == {0}
    journal.forget_ticket()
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
