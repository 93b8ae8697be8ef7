"""The logs that the page can open: saved matches, and files that were dropped on it."""

from base64 import b64encode
from collections.abc import Callable
from hashlib import sha256
from typing import Annotated

from msgspec import Meta

from dealerless.failures import Failure
from dealerless.store.folder import Store
from dealerless.web.actions import Action, Details, taking
from dealerless.web.replay.frames import replay_frames
from dealerless.web.replay.offline import offline_page
from p2p.net.driver import Offload
from replays.saved_page import log_in

MAX_DROPPED = 4
_DROPPED = "file-"

LogName = Annotated[str, Meta(pattern=r"^(file-)?[0-9a-f]{16,64}\Z")]


class _Which(Details):
    log: LogName


class ReplayLogs:
    """The viewer's routes. A dropped log stays in memory, and never joins the saved matches."""

    def __init__(self, store: Store, offload: Offload) -> None:
        self._store = store
        self._offload = offload
        self._dropped: dict[str, bytes] = {}

    @property
    def actions(self) -> dict[str, Action]:
        def making(make: Callable[[bytes], object]) -> Action:
            return taking(_Which, lambda it: self._offload(lambda: make(self._read(it.log))))

        return {
            "drop": self._drop,
            "film": making(replay_frames),
            "page": making(lambda log: offline_page(replay_frames(log))),
            "log": making(lambda log: b64encode(log).decode()),
        }

    def put(self, log: bytes) -> str:
        name = _DROPPED + sha256(log).hexdigest()[:16]
        self._dropped[name] = log
        if len(self._dropped) > MAX_DROPPED:
            del self._dropped[next(iter(self._dropped))]
        return name

    async def _drop(self, file: bytes) -> str:
        return self.put(await self._offload(lambda: log_in(file)))

    def _read(self, name: str) -> bytes:
        if not name.startswith(_DROPPED):
            return self._store.read(self._store.log_path(name))
        if name not in self._dropped:
            raise Failure("That log is no longer open. Drop it on the page again.")
        return self._dropped[name]
