"""The loopback server. It answers only its own page: Host, Origin and a token must all be right."""

import hmac
import secrets
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET, Request, Site

from dealerless.web.actions import Action
from dealerless.web.assets import served_files
from dealerless.web.feed import Feed
from dealerless.web.responses import HEADERS, TEXT, BoundedRequest, perform, reply
from replays.logfile import MAX_LOG

LOOPBACK = "127.0.0.1"
MAX_JSON = 8 * 2**20
_FILE = b"application/octet-stream"
_HEADERS = HEADERS | {"Cross-Origin-Opener-Policy": "same-origin"}


class _OwnRequest(BoundedRequest):
    def body_limit(self) -> int:
        is_log = self.getHeader(b"content-type") == _FILE and _is_ours(self, needs_origin=True)
        return MAX_LOG if is_log else MAX_JSON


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
        site = Site(self, _OwnRequest, reactor=reactor, parsePOSTFormSubmission=False)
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
            return reply(request, HTTPStatus.FORBIDDEN, TEXT, advice)
        if posted and path in self._actions:
            return perform(request, self._actions[path])
        if request.method == b"GET" and path == "feed":
            self._feed.attach(request)
            return NOT_DONE_YET
        if request.method in (b"GET", b"HEAD") and path in self._files:
            return reply(request, HTTPStatus.OK, *self._files[path])
        return reply(request, HTTPStatus.NOT_FOUND, TEXT, b"There is nothing here.")
