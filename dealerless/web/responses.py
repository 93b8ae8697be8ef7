"""What the player's own server and the guests' have in common: limits, headers and answers."""

from collections.abc import Callable
from http import HTTPStatus

import msgspec
from twisted.internet.defer import Deferred, maybeDeferred
from twisted.web.server import NOT_DONE_YET, Request

from dealerless.failures import explain
from dealerless.web.actions import Action
from dealerless.web.assets import IMPORT_MAP, policy_hash
from p2p.advice import Notice, for_page

JSON = b"application/json"
TEXT = b"text/plain; charset=utf-8"
HEADERS = {
    "Content-Security-Policy": (
        f"default-src 'none'; script-src 'self' {policy_hash(IMPORT_MAP)}; style-src 'self'; "
        "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class BoundedRequest(Request):
    """Twisted stores a whole body before any resource sees it, so the limit must be held here."""

    _refused = False

    def body_limit(self) -> int:
        raise NotImplementedError

    def gotLength(self, length: int | None) -> None:
        self._refused = length is None or length > self.body_limit()
        Request.gotLength(self, 0 if self._refused else length)
        if self._refused:
            status = b"411 Length Required" if length is None else b"413 Content Too Large"
            self.channel.write(b"HTTP/1.1 %s\r\nContent-Length: 0\r\n\r\n" % status)
            self.channel.loseConnection()

    def process(self) -> None:
        if not self._refused:
            Request.process(self)


class Denied(Exception):
    """A request that is turned away unread, with a status and a sentence."""

    def __init__(self, status: HTTPStatus, reason: str) -> None:
        super().__init__(reason)
        self.status = status


def reply(request: Request, status: HTTPStatus, kind: bytes, body: bytes) -> bytes:
    request.setResponseCode(status)
    request.setHeader(b"Content-Type", kind)
    request.setHeader(b"Content-Length", b"%d" % len(body))
    return body


def perform(request: Request, action: Action, word: Callable[[Exception], Notice] = explain) -> int:
    """Answer a POST. A refusal is an ordinary answer for the page to show, with the status 200."""
    gone = request.notifyFinish().addErrback(lambda _: None)

    async def answer() -> None:
        assert request.content is not None
        status, body = HTTPStatus.OK, {}
        try:
            body["result"] = await maybeDeferred(action, request.content.read())
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            status, body["error"] = HTTPStatus.BAD_REQUEST, f"The request is malformed: {error}."
        except Denied as denial:
            status, body["error"] = denial.status, str(denial)
        except Exception as error:
            body["error"] = for_page(word(error))
        if not gone.called:
            request.write(reply(request, status, JSON, msgspec.json.encode(body)))
            request.finish()

    Deferred.fromCoroutine(answer())
    return NOT_DONE_YET
