"""The current log format: what its votes and resignations sign, and what its secrets depend on."""

from p2p.fair.hashing import digest
from p2p.match.entries import ResignationNote

LOG_FORMAT = 2
"""Of new matches. It is independent of the wire protocol and of each game's rules."""


class LogFormat:
    """All that differs between formats. An older one overrides it, in a module of its own."""

    number = LOG_FORMAT
    binds_resignations = True
    """A resignation names the history that its signer had seen."""
    binds_votes = True
    """A vote names the seat that enters the removal."""
    settles_early = True
    """A result that is certain stands, even if the steps that follow it are never given."""
    allows_copies = True
    """A hero of a home-made card set can start with another hero's sheet."""
    audit_blames_outsiders = False
    """A bad entry from someone who is out of the game makes the log one of cheating."""

    def vote_message(self, match: bytes, head: bytes, seats: bytes, entered_by: int) -> bytes:
        return digest("removal", match, head, seats, entered_by)

    def resignation_message(self, match: bytes, note: ResignationNote) -> bytes:
        return digest("resignation", match, note.seat, note.position, note.head or b"")

    def secret_inputs(self, *history: bytes | int) -> tuple[bytes | int, ...]:
        """What a dice link or a salt is derived from, besides the seat's seed and its number."""
        return history
