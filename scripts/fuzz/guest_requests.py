"""The target for what a browser guest, or anyone on their network, can send to a lender."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from dealerless.web.guests.site import MAX_NEW_GUESTS

from .lent_room import Browser, LentRoom

_OWN_COOKIE = "@"
_SECRET = "Only the lender may read this."


@cache
def _match() -> tuple[LentRoom, Browser, Browser]:
    """It lasts from one input to the next, since a deal takes as long as a thousand requests."""
    folder = TemporaryDirectory()
    room = LentRoom(Path(folder.name))
    room.enter_context(folder)
    room.store.write(room.store.home / "preferences.json", _SECRET.encode())
    return room, Browser(room).join("Bob"), Browser(room).join("Cat")


def guest_request(data: bytes) -> None:
    """Both as a stream, and as an action's name and, on the next line, its body."""
    room, bob, cat = _match()
    action, _, body = data.partition(b"\n")
    own = data.replace(f"Cookie: {_OWN_COOKIE}".encode(), f"Cookie: {bob.cookie}".encode())
    post = bob.pack("POST", action.decode("ascii", "ignore"), body)
    profile = room.store.saved_profile()
    assert profile is not None
    private = _SECRET, profile.seed, str(room.store.home), cat.cookie.partition("=")[2]
    for answer in map(room.exchange, (own, post)):
        assert b" 500 Internal" not in answer and b"has a bug" not in answer, answer[:500]
        assert not any(each.encode() in answer for each in private), answer[:500]
    assert not room.running.called, "the lender's room has closed"
    assert cat.ask("here")["result"]["name"] == "Cat"
    is_spent = len(room.site.guests) > MAX_NEW_GUESTS // 8
    if is_spent or not (state := bob.state)["view"] or state["result"] or state["ending"]:
        room.close()
        _match.cache_clear()


def guest_requests() -> Iterator[bytes]:
    room, bob, _ = _match()
    match, typed = bob.state["match"]["id"], Browser(room, _OWN_COOKIE)
    details = {"name": "Bob", "text": "hi", "log": match, "id": "0", "wantsSeat": True}
    body = json.dumps(details | {"number": 0, "move": "end", "revision": 0}).encode()
    for action in ("here", "join", *next(iter(room.site.guests.values())).actions):
        yield f"{action}\n".encode() + body
    for path in ("", "feed", "style.css", "/other/", f"/{typed.code}"):
        yield typed.pack("GET", path)
    yield typed.pack("POST", "say", body).replace(b"HTTP/1.0", b"HTTP/1.1") * 2
    yield Browser(room).pack("POST", "here", b"{}")
