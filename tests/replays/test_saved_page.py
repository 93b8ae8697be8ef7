import gzip
from base64 import b64encode

import pytest

import dealerless
from replays import saved_page
from replays.saved_page import log_in
from tests.dealerless.programs import FIXTURES, Player

LOG = FIXTURES / "cardrpg-1.dlog"
RELEASED = gzip.decompress((FIXTURES / "cardrpg-1-page.html.gz").read_bytes())
"""The page was saved from that log by version 0.1.0."""


def page_of(parcel):
    return b'<div data-parcel="%s">' % b64encode(gzip.compress(parcel))


def test_the_commands_and_the_library_read_an_old_page_and_a_new_one(tmp_path):
    ann, old, fresh = Player(tmp_path / "Ann"), tmp_path / "old.html", tmp_path / "page.html"
    old.write_bytes(RELEASED)
    ann.run("replay", old, "--html", fresh)
    assert log_in(fresh.read_bytes()) == LOG.read_bytes()
    report = ann.run("audit", LOG, old, fresh, "--json").out
    assert report.count('"verdict": "complete"') == report.count('"copies": "identical"') == 3
    assert dealerless.read_log(old).events() == dealerless.read_log(LOG).events() != []


def test_a_page_is_read_as_an_editor_or_a_browser_saves_it():
    page = RELEASED
    for saved in (
        b"\xef\xbb\xbf" + page.replace(b"\n", b"\r\n"),
        b'\n<!-- saved from <div data-parcel="x"> -->'
        + page.replace(b"data-parcel=", b"DATA-PARCEL = "),
    ):
        assert log_in(saved) == LOG.read_bytes()


@pytest.mark.parametrize(
    "file",
    [
        b"<html>Hello</html>",
        b"<![nonsense[",
        b"<div data-parcel>",
        b'<div data-parcel="\xe9">',
        b'<div data-parcel="AAAA">',
        page_of(b"{}"),
        page_of(b'{"x": ' + b"[" * 100_000),
        page_of(b'{"viewer": {"film": {"log": 1}}}'),
        RELEASED[:-20_000],
    ],
    ids=range(9),
)
def test_a_page_with_no_log_is_corrupt(file):
    assert dealerless.read_log(file).verdict == "corrupt"


@pytest.mark.parametrize("limit", ["MAX_UNPACKED", "MAX_MARKUP"])
def test_a_page_past_a_limit_is_not_read(monkeypatch, limit):
    monkeypatch.setattr(saved_page, limit, 1000)
    assert dealerless.read_log(RELEASED).verdict == "corrupt"
