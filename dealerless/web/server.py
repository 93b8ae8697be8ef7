"""The loopback server. It answers only its own page: Host, Origin and a token must all be right."""

import hmac
import secrets
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

import msgspec
from twisted.internet.defer import Deferred, maybeDeferred
from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET, Request, Site

from dealerless.failures import explain
from dealerless.web.actions import Action
from dealerless.web.assets import IMPORT_MAP, policy_hash, served_files
from dealerless.web.feed import Feed
from p2p.advice import for_page
from replays.logfile import MAX_LOG

LOOPBACK = "127.0.0.1"
MAX_JSON = 8 * 2**20
_FILE = b"application/octet-stream"
_JSON = b"application/json"
_TEXT = b"text/plain; charset=utf-8"
_HEADERS = {
    "Content-Security-Policy": (
        f"default-src 'none'; script-src 'self' {policy_hash(IMPORT_MAP)}; style-src 'self'; "
        "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class _BoundedRequest(Request):
    """Twisted stores a whole body before any resource sees it, so the limit must be held here."""

    _refused = False

    def gotLength(self, length: int | None) -> None:
        is_log = self.getHeader(b"content-type") == _FILE and _is_ours(self, needs_origin=True)
        self._refused = length is None or length > (MAX_LOG if is_log else MAX_JSON)
        Request.gotLength(self, 0 if self._refused else length)
        if self._refused:
            status = b"411 Length Required" if length is None else b"413 Content Too Large"
            self.channel.write(b"HTTP/1.1 %s\r\nContent-Length: 0\r\n\r\n" % status)
            self.channel.loseConnection()

    def process(self) -> None:
        if not self._refused:
            Request.process(self)


def _is_ours(request: Request, needs_origin: bool) -> bool:
    """Host stops a site whose name resolves to loopback, and Origin stops any other site."""
    port = request.getHost().port
    host, origin = request.getHeader("host"), request.getHeader("origin")
    if host not in (f"{LOOPBACK}:{port}", f"localhost:{port}"):
        return False
    return origin == f"http://{host}" or (origin is None and not needs_origin)


class Server(Resource):
    """Everything lies under /TOKEN/: the page's files, its feed, and the actions that it posts."""

    isLeaf = True

    def __init__(self, reactor: Any, feed: Feed, actions: Mapping[str, Action]) -> None:
        Resource.__init__(self)
        self._feed = feed
        self._actions = actions
        self._files = served_files()
        self._token = secrets.token_urlsafe(24)
        site = Site(self, _BoundedRequest, reactor=reactor, parsePOSTFormSubmission=False)
        self._port = reactor.listenTCP(0, site, interface=LOOPBACK)
        self.url = f"http://{LOOPBACK}:{self._port.getHost().port}/{self._token}/"

    def close(self) -> None:
        self._feed.close()
        self._port.stopListening()

    def render(self, request: Request) -> bytes | int:
        for name, value in _HEADERS.items():
            request.setHeader(name, value)
        token, slash, rest = request.path.removeprefix(b"/").partition(b"/")
        posted, path = request.method == b"POST", rest.decode("latin-1")
        has_token = hmac.compare_digest(token + slash, f"{self._token}/".encode())
        if not (has_token and _is_ours(request, needs_origin=posted)):
            advice = b"Open the whole address that Dealerless printed when it started."
            return _reply(request, HTTPStatus.FORBIDDEN, _TEXT, advice)
        if posted and path in self._actions:
            Deferred.fromCoroutine(self._act(request, self._actions[path]))
            return NOT_DONE_YET
        if request.method == b"GET" and path == "feed":
            self._feed.attach(request)
            return NOT_DONE_YET
        if request.method in (b"GET", b"HEAD") and path in self._files:
            return _reply(request, HTTPStatus.OK, *self._files[path])
        return _reply(request, HTTPStatus.NOT_FOUND, _TEXT, b"There is nothing here.")

    async def _act(self, request: Request, action: Action) -> None:
        """A refusal is an ordinary answer, which the page shows, and so has the status 200."""
        gone = request.notifyFinish().addErrback(lambda _: None)
        assert request.content is not None
        status, answer = HTTPStatus.OK, {}
        try:
            answer["result"] = await maybeDeferred(action, request.content.read())
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            status, answer["error"] = HTTPStatus.BAD_REQUEST, f"The request is malformed: {error}."
        except Exception as error:
            answer["error"] = for_page(explain(error))
        if not gone.called:
            request.write(_reply(request, status, _JSON, msgspec.json.encode(answer)))
            request.finish()


def _reply(request: Request, status: HTTPStatus, kind: bytes, body: bytes) -> bytes:
    request.setResponseCode(status)
    request.setHeader(b"Content-Type", kind)
    request.setHeader(b"Content-Length", b"%d" % len(body))
    return body
