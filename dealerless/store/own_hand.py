"""What the player's own seat knew in a match whose secret is still on this machine."""

from contextlib import suppress

from dealerless.store.files import StoreError
from dealerless.store.folder import Store
from dealerless.store.journal import ResumeState
from engine.table import Knowledge
from p2p.identity import Identity
from p2p.match.entries import RecordKind
from p2p.match.free_replica import new_replica
from p2p.match.referee import Foul, Referee, Unsound
from replays.logfile import Log


def own_hand(store: Store, log: bytes, audited: Referee) -> dict[int, Knowledge]:
    """By seat, and empty if there is none. A seat held for someone else is never among them."""
    path = store.kept_secret_path if audited.agreement.game.is_free else store.secret_path
    secret = path(audited.agreement.match.hex())
    # A secret from an older backup can disagree with the log, which is then replayed without it.
    with suppress(StoreError, Foul, Unsound):
        if store.disk.exists(secret) and (profile := store.saved_profile()):
            me = Identity(bytes.fromhex(profile.seed), profile.name)
            seed = bytes.fromhex(store.load(secret, ResumeState).seed)
            replica = new_replica(audited.agreement, me, seed)
            records = zip(audited.chain, Log(log).records(), strict=False)
            if replica.seat:
                replica.restore(it.signed for _, it in records if it.kind is RecordKind.ENTRY)
                return {replica.seat: replica.known}
    return {}
