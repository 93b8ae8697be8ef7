"""Reading a match's log, which always audits it."""

from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from dealerless.reports import names_of
from dealerless.store.disk import Disk
from p2p.identity import fingerprint
from p2p.match.header import HeaderSeat
from replays.audit import Audit, audit
from replays.logfile import MAX_LOG
from replays.playback import Playback
from replays.saved_page import log_in


class _Named(NamedTuple):
    name: str
    """Anyone can take any name."""
    fingerprint: str
    """Of the key that signed this seat's moves."""


class Player(_Named):
    """Who sat in a seat. As a tuple, it is the name and the fingerprint."""

    bot: str | None = None
    """The name of the bot that played the seat, as its program declared it."""
    held_by: str | None = None
    """The fingerprint of another player, whose program held the seat and could read its hand."""


def _player(seat: HeaderSeat) -> Player:
    player = Player(seat.name, fingerprint(seat.key))
    player.bot, player.held_by = seat.bot, fingerprint(seat.held_by) if seat.held_by else None
    return player


def read_log(source: str | PathLike[str] | bytes) -> "Log":
    """Audit a log or a saved page, by path or as bytes. Only opening it raises (`OSError`)."""
    file = source if isinstance(source, bytes) else Disk().read(Path(source), MAX_LOG)
    return Log(audit(log_in(file)))


class Log:
    """Made by `read_log`. It tells the match as far as the log is sound."""

    def __init__(self, found: Audit) -> None:
        referee = self._referee = found.referee
        self._playbacks: dict[int | None, Playback] = {}
        self.verdict: str = found.verdict.value
        """`complete`, `decided`, `unfinished`, `cheating`, `corrupt` or `unsupported`."""
        self.reason: str = found.reason
        self.culprit: int | None = found.culprit
        self.winners: tuple[int, ...] = found.winners
        self.match: str | None = referee.agreement.match.hex() if referee else None
        """The match's id. If the header cannot be read, this and all that follow are empty."""
        self.game: str | None = referee.agreement.game.name if referee else None
        self.state_hash: str | None = referee.state_hash.hex() if referee else None
        self.options: dict[str, bool | int | str] = (
            dict(referee.agreement.setup.options) if referee else {}
        )
        self.started: int | None = referee.agreement.header.started if referee else None
        """Seconds since 1970 by the host's clock."""
        seats = referee.agreement.header.seats if referee else ()
        self.players: dict[int, Player] = {
            number: _player(seat) for number, seat in enumerate(seats, 1)
        }

    def events(self, seat: int | None = None) -> list[str]:
        """The match in sentences: as one seat knew it, or with every card that the log gives."""
        return [text for _, text in self._playback(seat).moments] if self._referee else []

    def view(self, event: int = -1, seat: int | None = None) -> dict[str, Any]:
        """The table as plain data, just after `events(seat)[event]`. Raises `IndexError`."""
        if self._referee is None:
            raise IndexError("This log has no events.")
        playback = self._playback(seat)
        table = playback.table_at(range(len(playback.moments))[event])
        return self._referee.agreement.game.view(table, playback.known, playback.seats)

    def _playback(self, seat: int | None) -> Playback:
        assert self._referee
        if seat is not None and seat not in self.players:
            raise ValueError(f"The seats are 1 to {len(self.players)}, not {seat!r}.")
        if seat not in self._playbacks:
            names = names_of(self._referee.agreement)
            self._playbacks[seat] = Playback(self._referee, names, seat)
        return self._playbacks[seat]
