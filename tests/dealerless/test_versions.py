"""Files from the first release, and from a later one, in real processes."""

import json
from contextlib import ExitStack
from pathlib import Path
from zipfile import ZipFile

import msgpack
import pytest
from msgspec.structs import replace

import dealerless
from dealerless.store.folder import Store
from dealerless.store.preferences import Preferences, load_preferences
from p2p.identity import fingerprint
from p2p.match.header import sign_header
from replays.audit import audit
from replays.logfile import pack_front
from tests.dealerless.programs import BOT, FIXTURES, Player, finish_together
from tests.p2p.tables import STARTED, Peers, header, identity

AUDITS = json.loads((FIXTURES / "homes-1.json").read_text(encoding="utf-8"))
"""What the first release said of each log in its data folders."""


def unpack(name, folder):
    with ZipFile(FIXTURES / f"homes-1-{name}.zip") as homes:
        homes.extractall(folder)
    return [Player(home) for home in sorted(folder.iterdir())]


def resume_together(host, *guests):
    with (
        host.start("resume", "--listen", "127.0.0.1", "--port", 0, *BOT) as hosting,
        ExitStack() as stack,
    ):
        invite = hosting.next("listening")["invite"]
        joined = [stack.enter_context(it.start("resume", "--join", invite, *BOT)) for it in guests]
        (log,) = {
            Path(it.lines[-1]["log"]).read_bytes() for it in finish_together(hosting, *joined)
        }
    return audit(log)


def assert_complete_in_format_1(found):
    assert (found.verdict, found.referee.agreement.format.number) == ("complete", 1)


@pytest.mark.parametrize("path", AUDITS)
def test_an_old_log_audits_as_it_did(path):
    name, _, member = path.partition("/")
    with ZipFile(FIXTURES / f"homes-1-{name}.zip") as homes:
        found = audit(homes.read(member))
    assert AUDITS[path] == {
        "verdict": found.verdict,
        "reason": found.reason,
        "winners": list(found.winners),
        "state_hash": found.referee.state_hash.hex(),
    }


def test_an_old_match_with_a_card_face_down_resumes_to_its_end(tmp_path):
    assert_complete_in_format_1(resume_together(*unpack("fps", tmp_path)))


def test_an_old_adventure_resumes_and_reaches_its_three_heroes(tmp_path):
    players = unpack("cardhack", tmp_path)
    assert_complete_in_format_1(resume_together(*players))
    assert [each.json("heroes")[0]["adventures"] for each in players] == [2, 1, 1]


def test_an_old_saved_resignation_is_entered(tmp_path):
    found = resume_together(*unpack("resigned", tmp_path))
    assert_complete_in_format_1(found)
    assert (found.winners, found.referee.dealer.resigned) == ((1,), {2})


def test_an_old_saved_resignation_closes_an_abandoned_match(tmp_path):
    _, bob = unpack("resigned", tmp_path)
    assert "already resigned" in bob.run("resume", "--abandon").out
    (report,) = bob.json("audit", bob.home / "matches")
    assert (report["verdict"], report["winners"]) == ("decided", [1])


def test_an_old_match_against_bots_resumes_and_preferences_are_kept(tmp_path):
    (ann,) = unpack("local", tmp_path)
    result = ann.json("resume", *BOT[:2])[-1]
    assert_complete_in_format_1(audit(Path(result["log"]).read_bytes()))
    assert load_preferences(Store(ann.home)) == Preferences(map_port=False)


def test_an_old_duellists_career_goes_on_in_the_new_format(tmp_path):
    ann, _ = unpack("duel", tmp_path)
    result = ann.json("play", "cardrpg", "--hero", "Asha", *BOT[:2])[-1]
    assert audit(Path(result["log"]).read_bytes()).referee.agreement.format.number == 2
    (career,) = ann.json("audit", "--hero", "Asha")
    assert (career["verdict"], career["solo"], career["witnessed"]) == ("complete", 2, 1)


def front_with(**changes):
    return pack_front(sign_header(replace(header(), **changes), identity("Ann")))


@pytest.mark.parametrize(
    ("log", "needed"),
    [
        (msgpack.packb({"dealerless": 3, "anything": [1]}), "format 3"),
        (front_with(rules=99), "version 99"),
        (front_with(game="chess"), "chess"),
    ],
    ids=["format", "rules", "game"],
)
def test_a_later_log_is_unsupported_and_says_what_it_needs(ann, log, needed):
    path = ann.home / "matches" / f"{'ab' * 8}.dlog"
    path.parent.mkdir(parents=True)
    path.write_bytes(log)
    (report,) = ann.json("audit", path, code=1)
    assert (report["verdict"], report["culprit"]) == ("unsupported", None)
    assert needed in report["reason"]
    assert needed in ann.run("matches").out
    assert needed in ann.run("replay", path, code=1).err
    assert ann.json("matches")[0]["status"] == dealerless.read_log(log).verdict == "unsupported"


def test_a_later_field_in_the_header_is_signed_and_skipped():
    log = front_with(extras={"league": msgpack.packb("autumn")})
    assert audit(log).verdict == "unfinished"
    assert audit(log.replace(b"autumn", b"winter")).verdict == "corrupt"


@pytest.mark.parametrize(("log_format", "other"), [(1, 2), (2, 1), (2, 0)])
def test_a_log_cannot_be_relabelled_as_another_format(log_format, other):
    log = Peers(log_format=log_format).log()
    relabelled = log.replace(b"dealerless" + bytes([log_format]), b"dealerless" + bytes([other]))
    assert (audit(log).verdict, audit(relabelled).verdict) == ("unfinished", "corrupt")


def test_the_audit_says_who_held_each_seat(ann, tmp_path):
    path, holder = tmp_path / "held.dlog", fingerprint(identity("Ann").key)
    path.write_bytes(Peers(held_by={2: "Ann"}, frags=3).log())
    (report,) = ann.json("audit", path, code=3)
    log, expected = dealerless.read_log(path), [(None, None), ("greedy", holder)]
    assert [(seat["bot"], seat["held_by"]) for seat in report["seats"]] == expected
    assert [(player.bot, player.held_by) for player in log.players.values()] == expected
    assert (report["game"], report["options"]["frags"]) == ("fps", 3)
    assert report["started"] == log.started == STARTED
    assert log.players[1] == ("Ann", holder)
    words = ann.run("audit", path, code=3).out
    assert "Played by the bot greedy" in words
    assert f"Held by the program of Ann, with the key {holder}" in words
