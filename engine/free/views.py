"""A free table as data and as a story: what a seat may see, and what the state hash covers."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict

from engine.free.cards import Face
from engine.free.events import Done, Told
from engine.free.flow import action_of
from engine.free.proposals import Change, Create
from engine.free.table import (
    ASIDE,
    CENTRE,
    DISCARDS,
    PILE,
    FreeTable,
    Piece,
    Place,
    Proposal,
    area_of,
    hand_of,
)
from engine.game import Names
from engine.table import Event, Knowledge
from engine.words import listed, printable

Fields = dict[str, Any]


def view(table: FreeTable, known: Knowledge, seats: Sequence[int]) -> Fields:
    """A face shows only once the table says that one of these seats has seen it."""
    layout = table.layout

    def card(piece: Piece) -> Fields:
        key = piece.card
        if isinstance(key, int):
            key = known.faces.get(key, "") if set(seats) & set(piece.seen_by) else ""
        return {
            "id": piece.id,
            "name": None,
            **(_face(table.face(key)) if key else {}),
            "face_down": bool(piece.laid_by),
            "laid_by": piece.laid_by or None,
            "tapped": piece.tapped,
            "counters": dict(piece.counters),
            "seen_by": table.seats if isinstance(piece.card, str) else sorted(piece.seen_by),
        }

    def cards(place: Place) -> list[Fields]:
        return [card(piece) for piece in table.at(place)]

    def seat_fields(seat: int) -> Fields:
        seal = layout.seals.get(seat)
        return {
            "name": table.name(seat),
            "hand": cards(hand_of(seat)),
            "area": cards(area_of(seat)),
            "counters": dict(layout.counters.get(seat, ())),
            "sealed": seal is not None,
            "seal": known.faces.get(seal) if seal and seat in seats else None,
            "gone": seat in table.gone,
        }

    pile, search = table.at(PILE), None
    followed = [card(piece) | {"depth": n} for n, piece in enumerate(pile, 1) if piece.id]
    if layout.searcher:
        found = sorted(cards(PILE), key=lambda each: (each["name"] or "", each["id"]))
        search = {"seat": layout.searcher, "cards": found if layout.searcher in seats else []}
    proposal = table.proposal_for(seats)
    return {
        "turn": table.turn,
        "winners": list(table.winners),
        "pile_size": len(pile),
        "pile": [] if search else followed,
        "search": search,
        "discard": cards(DISCARDS),
        "centre": cards(CENTRE),
        "aside": cards(ASIDE),
        "proposal": proposal and _proposal(table, proposal),
        "proposals": [_proposal(table, each) for each in table.proposals],
        "seats": [seat_fields(seat) for seat in range(1, len(table.names) + 1)],
    }


def narrate(event: Event, names: Names, known: Knowledge) -> str | None:
    """The same line for everyone, but that a seat's own replay adds what it alone saw."""
    if not isinstance(event, Told):
        return None
    if isinstance(event, Done) and known.seat and (pieces := event.sightings(known.seat)):
        faces = ((event.before.face(known.faces[int(each.card)]), each.id) for each in pieces)
        seen = sorted(f"{printable(face.name)} (#{number})" for face, number in faces)
        return f"{event.text} You see {listed(seen)}."
    return event.text or None


def summary(table: FreeTable) -> object:
    """It covers `Layout` field for field, and none of the story's wording."""
    proposals = [(each.number, each.seat, each.move, each.waiting) for each in table.proposals]
    return table.layout, proposals, table.gone, table.over, table.winners


def _face(face: Face) -> Fields:
    """What is blank on a card is left out."""
    fields = asdict(face) | {"copies": None, "lines": [list(line) for line in face.lines]}
    return {name: value for name, value in fields.items() if value}


def _proposal(table: FreeTable, proposal: Proposal) -> Fields:
    action, seat = action_of(proposal.move), proposal.seat
    face = None
    if isinstance(action, Create | Change) and not action.objection(table, seat):
        face = _face(action.face(table, seat))
    return {
        "number": proposal.number,
        "seat": seat,
        "verb": action.spell().partition(" ")[0],
        "text": proposal.text,
        "waiting": list(proposal.waiting),
        "face": face,
    }
