"""Who plays what: the part of a match that never changes, for a live table and a replay alike."""

from typing import Any

from dealerless.reports import names_of, players_of, seat_fields
from dealerless.web.manual import manual
from dealerless.web.present import catalogue
from p2p.match.header import Agreement


def billing(agreement: Agreement) -> dict[str, Any]:
    game, seats = agreement.game, enumerate(seat_fields(agreement.header), 1)
    return {
        "id": agreement.match.hex(),
        "game": game.name,
        "title": game.title,
        "local": agreement.header.local,
        "names": names_of(agreement),
        "players": players_of(agreement),
        "fingerprints": {seat: fields["fingerprint"] for seat, fields in seats},
        "catalogue": catalogue(game, agreement.setup),
        "manual": manual(game),
    }
