"""A guest's link to its host: dialling, greeting, and dialling again when it is lost."""

import secrets
from collections.abc import Callable, Iterator
from itertools import chain, repeat

from msgspec.structs import replace

from p2p.errors import NetError
from p2p.room.context import Context
from p2p.room.handshake import commit, safety_phrase
from p2p.room.inputs import Peer
from p2p.room.messages import Hello, Nonce
from p2p.room.outputs import CutOff, Dial, ShowPhrase

REPLY_SECONDS = 10


def _pauses() -> Iterator[float]:
    """Seconds before each try at reaching the host again."""
    return chain((0.1, 0.5, 1), repeat(2))


class HostLink:
    """`peer` is set from when a link opens, and `host` only once the host has admitted us."""

    def __init__(self, context: Context, hello: Hello, host_key: bytes | None) -> None:
        self._context = context
        self._hello = hello
        self.host_key = host_key
        self.peer: Peer | None = None
        self.host: Peer | None = None
        self.was_admitted = False
        self._dial_at: float | None = 0
        self._pauses = _pauses()
        self._reply_by: float | None = None
        self._nonce: bytes | None = None
        """Ours, until the safety phrase that we need has been shown."""

    def opened(self, peer: Peer, resume: bytes | None) -> None:
        context, nonce = self._context, secrets.token_bytes(32)
        self.peer, self._reply_by = peer, context.now + REPLY_SECONDS
        is_vouched_for = self._hello.secret or resume or self.was_admitted or peer.is_local
        self._nonce = None if is_vouched_for else nonce
        commitment = commit(context.me.key, nonce)
        hello = replace(self._hello, commitment=commitment, resume=resume)
        context.send(peer, replace(hello, is_redial=self.was_admitted))

    def hear_nonce(self, peer: Peer, theirs: bytes) -> None:
        if ours := self._nonce:
            self._nonce = self._reply_by = None  # the host's player may take their time
            self._context.send(peer, Nonce(ours))
            phrase = safety_phrase(peer.key, self._context.me.key, theirs, ours)
            self._context.emit(ShowPhrase(phrase))

    def admitted(self, peer: Peer) -> None:
        """Raises `NetError`."""
        if self._nonce:
            raise NetError(
                "The host skipped the safety phrase, so it may not be your friend. Ask your friend "
                "for their invite, and use that instead."
            )
        self.host, self.host_key, self.was_admitted = peer, peer.key, True
        self._reply_by, self._pauses = None, _pauses()

    def retry(self) -> None:
        """Drop the link, if any, and dial again after a pause."""
        if self.peer:
            self._context.emit(CutOff(self.peer))
        self.peer = self.host = self._reply_by = None
        self._dial_at = self._context.now + next(self._pauses)

    @property
    def is_unanswered(self) -> bool:
        return self._context.has_passed(self._reply_by)

    def dial_if_due(self, other_hosts: Callable[[], list[bytes]]) -> None:
        if self._context.has_passed(self._dial_at):
            self._dial_at = None
            self._context.emit(Dial((*filter(None, [self.host_key]), *other_hosts())))
