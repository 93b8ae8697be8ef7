"""The logs that the page can open: saved matches, and files that were dropped on it."""

from base64 import b64encode
from collections.abc import Callable
from functools import partial
from hashlib import sha256
from typing import Annotated, Any

from msgspec import Meta

from dealerless.failures import Failure
from dealerless.reports import players_of
from dealerless.store.folder import Store
from dealerless.web.actions import Action, Details, taking
from dealerless.web.replay.frames import replay_frames
from dealerless.web.replay.offline import offline_page
from dealerless.web.replay.review import PageReview
from dealerless.web.replay.standings import StandingsPage
from engine.words import listed
from p2p.net.driver import Offload
from replays.audit import Verdict, audit, compare
from replays.saved_page import log_in

MAX_DROPPED = 8
_DROPPED = "file-"

LogName = Annotated[str, Meta(pattern=r"^(file-)?[0-9a-f]{16,64}\Z")]


class _Which(Details):
    log: LogName
    seat: int = 0
    moment: int = 0
    others: Annotated[list[LogName], Meta(max_length=MAX_DROPPED)] = []
    """Logs that were dropped with it."""


class ReplayLogs:
    """The viewer's routes. A dropped log stays in memory, and never joins the saved matches."""

    def __init__(self, store: Store, offload: Offload) -> None:
        self._store = store
        self._offload = offload
        self._dropped: dict[str, bytes] = {}
        self._review: PageReview | None = None

    @property
    def actions(self) -> dict[str, Action]:
        own = {"drop": self._drop, "review": taking(_Which, self._review_so_far)}
        return self.for_viewing | own | StandingsPage(self._store, self._offload).actions

    @property
    def for_viewing(self) -> dict[str, Action]:
        """These keep nothing, and leave no work running."""

        def making(make: Callable[[_Which], object]) -> Action:
            return taking(_Which, lambda it: self._offload(partial(make, it)))

        return {
            "film": making(self._replay),
            "page": making(self._page),
            "log": making(lambda it: b64encode(self.read(it.log)).decode()),
        }

    def put(self, log: bytes) -> str:
        name = _DROPPED + sha256(log).hexdigest()[:16]
        self._dropped[name] = log
        if len(self._dropped) > MAX_DROPPED:
            del self._dropped[next(iter(self._dropped))]
        return name

    async def _drop(self, file: bytes) -> str:
        return self.put(await self._offload(lambda: log_in(file)))

    def _page(self, asked: _Which) -> str:
        return offline_page(replay_frames(self.read(asked.log)), asked.seat, asked.moment)

    def _replay(self, asked: _Which) -> dict[str, Any]:
        """Copies of the same match are compared with it, and other logs are only listed."""
        replay = replay_frames(log := self.read(asked.log), self._store)
        chains, others = [], []
        for name in asked.others:
            found = audit(self.read(name))
            referee = found.referee if found.verdict is not Verdict.CORRUPT else None
            about = f"A log that does not open. {found.reason}"
            if referee:
                agreement = referee.agreement
                about = f"{agreement.game.title}: {listed(players_of(agreement).values())}"
                if agreement.match.hex() == replay["id"]:
                    chains.append(referee.chain)
                    about = "Another copy of this match"
            others.append({"log": name, "about": about})
        if chains and replay["verdict"] != Verdict.CORRUPT and (own := audit(log).referee):
            _, reason, culprit = compare([own.chain, *chains])
            replay["copies"] = reason
            if culprit:
                replay.update(verdict=Verdict.CHEATING, reason=reason, culprit=culprit, winners=())
        return replay | {"others": others}

    async def _review_so_far(self, asked: _Which) -> dict[str, Any]:
        """Asking for one review stops the last."""
        log = await self._offload(partial(self.read, asked.log))
        review = self._review
        if review is None or review.is_dropped or (review.log, review.seat) != (log, asked.seat):
            review = self._review = await self._offload(partial(PageReview, log, asked.seat))
            self._offload(partial(review.run, lambda: self._review is review))
        return review.so_far()

    def read(self, name: str) -> bytes:
        if not name.startswith(_DROPPED):
            return self._store.read(self._store.log_path(name))
        if name not in self._dropped:
            raise Failure("That log is no longer open. Drop it on the page again.")
        return self._dropped[name]
