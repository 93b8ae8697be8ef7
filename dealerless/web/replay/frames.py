"""The data of a replay: a frame for each moment of a log, since the page holds no rules."""

from base64 import b64encode
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from msgspec import to_builtins

from dealerless.failures import Failure
from dealerless.games.display import display_for
from dealerless.reports import names_of
from dealerless.store.folder import Store
from dealerless.store.home import saved_key
from dealerless.store.own_hand import own_hand
from dealerless.web.present import match_info, present, present_event
from dealerless.web.replay.luck import chances, luck_report
from replays.audit import audit
from replays.playback import Playback

EVERY_HAND = 0
Change = list[Any]
"""The keys that lead to a part of a view, and then its new value."""


def replay_frames(log: bytes, store: Store | None = None) -> dict[str, Any]:
    """A log's replay: as seen with every hand, and by each seat if any card was hidden.

    With the player's store it shows their own secret cards too, and so must not be passed on.
    """
    found = audit(log)
    if found.referee is None:
        raise Failure(f"That cannot be replayed. {found.reason}")
    referee, agreement = found.referee, found.referee.agreement
    game, names = agreement.game, names_of(agreement)
    own = own_hand(store, log, referee) if store else {}
    display, whole = display_for(game), Playback(referee, names, own=own)
    events = [event for event, _ in whole.moments]
    tables = [whole.table_at(moment) for moment in range(len(events))]

    def frames(playback: Playback) -> dict[str, Any]:
        known, seats = playback.known, playback.seats
        views = (to_builtins(present(game, table, known, seats, names)) for table in tables)
        return {
            "events": [present_event(game, event, names, known) for event in events],
            "changes": [list(changes(old, new)) for old, new in pairwise([None, *views])],
        }

    by_seat = {EVERY_HAND: frames(whole)}
    if game.is_free:  # no log gives away another seat's view
        by_seat |= {seat: frames(Playback(referee, names, seat, own)) for seat in own}
    elif any(table.hand(seat) for table in tables for seat in names):
        by_seat |= {seat: frames(Playback(referee, names, seat, own)) for seat in names}
    return match_info(agreement) | {
        "isFree": game.is_free,
        "hasBots": game.has_bots,
        "ownSeat": store and (key := saved_key(store)) and agreement.seat_of(key),
        "verdict": found.verdict,
        "reason": found.reason,
        "culprit": found.culprit,
        "winners": found.winners,
        "stateHash": referee.state_hash.hex(),
        "turns": [start for start in whole.turn_starts if start < len(events)],
        "highlights": [at for at, event in enumerate(events) if display.is_highlight(event)],
        "vitals": [display.vitals(table) for table in tables],
        "frames": by_seat,
        "luck": luck_report(chances(game, agreement.setup, referee.news, whole.known), names),
        "log": b64encode(log).decode(),
    }


def changes(old: Any, new: Any, path: tuple[str | int, ...] = ()) -> Iterator[Change]:
    """What turns one view into the next."""
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and list(old) == list(new):
        for key in new:
            yield from changes(old[key], new[key], (*path, key))
    elif isinstance(old, list | tuple) and isinstance(new, list | tuple) and len(old) <= len(new):
        for index, item in enumerate(new):
            if index < len(old):
                yield from changes(old[index], item, (*path, index))
            else:
                yield [*path, index, item]
    else:
        yield [*path, new]
