"""Auditing many logs at once."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from dealerless.parallel import work_through
from dealerless.store.folder import Store
from p2p.match.header import Header
from p2p.match.referee import Logged
from replays.audit import Verdict, audit


class Standing(NamedTuple):
    """How a match stood after its log's last sound entry."""

    match: bytes
    header: Header
    chain: list[Logged]
    state_hash: bytes
    due: int | None
    gone: tuple[int, ...]
    winners: tuple[int, ...] | None
    """By the rules, whatever was signed afterwards. None if the game is not over."""
    losers: tuple[int, ...]


class Audited(NamedTuple):
    """An audit without its referee, which cannot pass from one process to another."""

    path: Path
    verdict: Verdict
    reason: str
    culprit: int | None
    winners: tuple[int, ...]
    standing: Standing | None
    """None if even the header is unsound."""


def audit_all(store: Store, paths: Sequence[Path]) -> Iterator[Audited]:
    return work_through(partial(_audit, store), paths, "Auditing logs")


def _audit(store: Store, path: Path) -> Audited:
    found, standing = audit(store.read(path)), None
    if referee := found.referee:
        table, game, setup = referee.table, referee.agreement.game, referee.agreement.setup
        standing = Standing(
            referee.agreement.match,
            referee.agreement.header,
            referee.chain,
            referee.state_hash,
            referee.due.seat if referee.due else None,
            table.gone,
            table.winners if table.over else None,
            game.losers(table, setup) if table.over else table.gone,
        )
    return Audited(path, found.verdict, found.reason, found.culprit, found.winners, standing)
