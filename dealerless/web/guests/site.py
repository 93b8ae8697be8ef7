"""All that a browser guest can reach over HTTP. It shares no route with the player's own page.

Everything lies under /CODE/, where the code is the link's. A browser is told from others by a
token in a cookie, so that the address in its bar can be passed on without giving away its seat.
"""

import hmac
import re
import secrets
from functools import cache, partial
from http import HTTPStatus
from urllib.parse import urlsplit

from twisted.internet.defer import Deferred, DeferredList, DeferredLock, maybeDeferred
from twisted.protocols.policies import ThrottlingFactory
from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET, Request, Site

from dealerless.failures import Failure, explain
from dealerless.rooms.player import LendingRoom, Player
from dealerless.store.guests import guest_store
from dealerless.store.home import checked_name, load_identity
from dealerless.web.actions import Action, Details, bare, taking
from dealerless.web.assets import served_files
from dealerless.web.guests.guest import MAX_PENDING, BrowserGuest
from dealerless.web.responses import HEADERS, TEXT, BoundedRequest, Denied, perform, reply
from p2p.advice import Notice, for_page
from p2p.identity import Identity, fingerprint
from p2p.room.state import MAX_PEOPLE

MAX_GUESTS = MAX_PEOPLE - 1
MAX_NEW_GUESTS = 64
"""For as long as one link is served. Each takes a folder."""
MAX_BODY = 64 * 1024
MAX_CONNECTIONS = 256
IDLE_SECONDS = 30
"""For which a connection may send nothing, unless it is being answered."""
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_TOKEN = re.compile(rb"[0-9a-f]{64}")
_BAD_LINK = (
    "This link does not work, or no longer does. Ask your friend for the one on their screen."
)


class _Name(Details):
    name: str


class _GuestRequest(BoundedRequest):
    def body_limit(self) -> int:
        return MAX_BODY


class GuestSite(Resource):
    isLeaf = True

    def __init__(
        self, lender: Player, room: LendingRoom, code: str, url: str | None = None
    ) -> None:
        """`url` is the address of a tunnel that leads here."""
        Resource.__init__(self)
        self._lender = lender
        self._room = room
        self._code = code.encode()
        self._tunnel = urlsplit(url or "")
        self._cookie = f"dealerless-{fingerprint(lender.me.key)[:11]}".encode()
        self._audits = DeferredLock()
        self._new_guests = 0
        self._is_closed = False
        self.guests: dict[bytes, BrowserGuest] = {}
        site = Site(
            self,
            _GuestRequest,
            timeout=IDLE_SECONDS,
            reactor=lender.runtime.reactor,
            parsePOSTFormSubmission=False,
        )
        self.factory = ThrottlingFactory(site, MAX_CONNECTIONS)

    async def close(self) -> None:
        self._is_closed = True
        leaving = [Deferred.fromCoroutine(guest.cut_off()) for guest in self.guests.values()]
        await DeferredList(leaving, consumeErrors=True)
        for connection in list(self.factory.protocols):
            connection.loseConnection()

    def render(self, request: Request) -> bytes | int:
        for name, value in HEADERS.items():
            request.setHeader(name, value)
        under_tunnel = request.path.removeprefix(f"{self._tunnel.path}/".encode())
        code, slash, rest = under_tunnel.removeprefix(b"/").partition(b"/")
        path, is_read = rest.decode("latin-1"), request.method in (b"GET", b"HEAD")
        if self._is_closed or not hmac.compare_digest(code.lower(), self._code):
            return reply(request, HTTPStatus.FORBIDDEN, TEXT, _BAD_LINK.encode())
        if is_read and not slash:
            request.setHeader(b"Location", self._code + b"/")
            return reply(request, HTTPStatus.FOUND, TEXT, b"")
        if is_read and path in _files():
            return reply(request, HTTPStatus.OK, *_files()[path])
        if not self._is_own_page(request):
            return reply(request, HTTPStatus.FORBIDDEN, TEXT, b"Only this page may ask that.")
        if request.method == b"POST":
            return perform(request, partial(self._act, request, path), self._word)
        if request.method == b"GET" and path == "feed":
            return self._follow(request)
        return reply(request, HTTPStatus.NOT_FOUND, TEXT, b"There is nothing here.")

    def _is_own_page(self, request: Request) -> bool:
        """A cookie goes with requests from every port of a machine, so it is not enough."""
        origin, host = request.getHeader(b"origin"), request.getHeader(b"host") or b""
        if origin is None:
            return bool(request.method != b"POST")
        return origin.partition(b"://")[2] in {host, self._tunnel.netloc.encode()} - {b""}

    def _token(self, request: Request) -> bytes | None:
        token = request.getCookie(self._cookie) or b""
        return token if _TOKEN.fullmatch(token) else None

    def _follow(self, request: Request) -> bytes | int:
        try:
            self._admit(self.guests.get(self._token(request) or b"")).session.feed.attach(request)
        except Denied as denial:
            return reply(request, denial.status, TEXT, str(denial).encode())
        return NOT_DONE_YET

    def _admit(self, guest: BrowserGuest | None) -> BrowserGuest:
        if guest is None:
            raise Denied(HTTPStatus.FORBIDDEN, "You have not joined. Reload the page.")
        guest.last_seen = self._lender.runtime.reactor.seconds()
        if guest.pending >= MAX_PENDING or not guest.rate.allows(guest.last_seen):
            raise Denied(HTTPStatus.TOO_MANY_REQUESTS, "That is too much at once. Try it again.")
        return guest

    async def _act(self, request: Request, name: str, body: bytes) -> object:
        token = self._token(request)
        guest = await self._find(token) if token else None
        action: Action | None = {
            "here": bare(partial(self._greet, request, guest)),
            "join": taking(_Name, partial(self._join, token, guest)),
        }.get(name)
        if action and guest is None:
            return await maybeDeferred(action, body)
        guest = self._admit(guest)
        if (action := action or guest.actions.get(name)) is None:
            raise Denied(HTTPStatus.NOT_FOUND, "There is nothing here.")
        guest.pending += 1
        try:
            return await maybeDeferred(action, body)
        finally:
            guest.pending -= 1

    async def _find(self, token: bytes) -> BrowserGuest | None:
        if token in self.guests:
            return self.guests[token]
        store = guest_store(self._lender.store, token)
        if (profile := await self._lender.runtime.offload(store.saved_profile)) is None:
            return None
        return self._add(token, Identity(bytes.fromhex(profile.seed), profile.name))

    def _add(self, token: bytes, me: Identity) -> BrowserGuest:
        if self._is_closed:
            raise Denied(HTTPStatus.FORBIDDEN, _BAD_LINK)
        store = guest_store(self._lender.store, token)
        guest = BrowserGuest(self._lender, self._room, store, me, self._audits)
        return self.guests.setdefault(token, guest)

    def _greet(self, request: Request, guest: BrowserGuest | None) -> dict[str, object]:
        """A page asks this every so often, to learn that both ways still work."""
        request.addCookie(
            self._cookie,
            self._token(request) or secrets.token_hex(32),
            path="/",
            max_age=str(_COOKIE_SECONDS),
            secure=(request.getHeader(b"origin") or b"").startswith(b"https:"),
            httpOnly=True,
            sameSite="strict",
        )
        if guest:
            guest.session.feed.publish()
        return {
            "lender": self._lender.me.name,
            "name": guest and guest.name,
            "isDueBack": bool(guest and guest.is_due_back),
        }

    async def _join(self, token: bytes | None, guest: BrowserGuest | None, typed: _Name) -> None:
        if token is None:
            raise Failure("This page needs a cookie, to know you again. Allow it, and reload.")
        if sum(it.is_in_room for it in self.guests.values() if it is not guest) >= MAX_GUESTS:
            raise Failure(f"The room is full: one link seats {MAX_GUESTS}.")
        if guest is None:
            name = checked_name(typed.name)
            if self._new_guests >= MAX_NEW_GUESTS:
                raise Failure("This link has had all its new guests. Ask your friend for another.")
            self._new_guests += 1
            store = guest_store(self._lender.store, token)
            me = await self._lender.runtime.offload(partial(load_identity, store, name, True))
            guest = self._add(token, me)
        await guest.enter(typed.name)

    def _word(self, error: Exception) -> Notice:
        """Where the lender keeps their files is no business of a guest's."""
        return for_page(explain(error)).replace(str(self._lender.store.home), "…")


@cache
def _files() -> dict[str, tuple[bytes, bytes]]:
    files = served_files(entry="guest/main.js")
    return {name: file for name, file in files.items() if not name.startswith("lobby/")}
