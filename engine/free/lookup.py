"""Finding the card or the seat that a player means, from what they typed."""

import re

from engine.free.cards import Face
from engine.free.decks import PLAYING_CARD
from engine.free.table import (
    ASIDE,
    DISCARDS,
    PILE,
    FreeTable,
    Piece,
    Place,
    area_of,
    hand_of,
)
from engine.game import Prompt
from engine.moves import AmbiguousMove, IllegalMove, MalformedMove
from engine.words import fold, listed, quoted, suggestion

_SUIT_LETTERS = str.maketrans("♠♥♦♣", "shdc")
_Seen = tuple[Place, Piece, Face]


class Lookup:
    """What one seat can name: any card by its id, and by name those that it can see."""

    def __init__(self, prompt: Prompt[FreeTable]) -> None:
        self.table = table = prompt.table
        self.seat = seat = prompt.need.seat
        faces = dict(zip(table.hand(seat), prompt.hand, strict=True))
        self._seen: list[_Seen] = [
            (
                place,
                piece,
                table.face(piece.card if isinstance(piece.card, str) else faces[piece.card]),
            )
            for place, piece in table.layout.pieces()
            if piece.id and piece.is_seen_by(seat)
        ]

    def is_full_name(self, typed: str) -> bool:
        return any(fold(face.name) == fold(typed) for _, _, face in self._seen)

    def card(self, typed: str, hand_first: bool = True) -> tuple[Place, Piece]:
        """A full name wins, then an id, then the start of a name."""
        if not (text := fold(typed)):
            raise MalformedMove("A card is missing: give its name, or its id, such as #17.")
        number = re.fullmatch(r"(#? ?)([0-9]{1,9})", text)
        if number and (number[1] or not self.is_full_name(text)):
            if not int(number[2]) or not (found := self.table.layout.find(int(number[2]))):
                raise IllegalMove(f"There is no card #{number[2]}. A shuffle gives cards new ids.")
            return found
        fitting = [each for each in self._seen if text in _names(each[2])]
        fitting = fitting or [each for each in self._seen if fold(each[2].name).startswith(text)]
        if not fitting:
            hint = suggestion(text, (face.name for _, _, face in self._seen))
            raise MalformedMove(f"You can see no card called {quoted(typed.strip())}.{hint}")
        nearest = min(self._distance(place, hand_first) for place, _, _ in fitting)
        fitting = [each for each in fitting if self._distance(each[0], hand_first) == nearest]
        unlike = {(at, face, p.laid_by, p.tapped, p.counters): p for at, p, face in fitting}
        if len(unlike) > 1:
            choices = [f"{key[1].name} (#{piece.id})" for key, piece in unlike.items()]
            choices[6:] = ["others"] * (len(choices) > 6)
            raise AmbiguousMove(f"{quoted(typed.strip())} could be {listed(choices, 'or')}.")
        return fitting[-1][:2]

    def find_seat(self, typed: str, in_full: bool = False) -> int | None:
        """By number, as "me", or by a name or its start."""
        text, table = fold(typed), self.table
        if number := re.fullmatch(r"(?:seat )?([0-9])", text):
            return int(number[1]) if 1 <= int(number[1]) <= len(table.names) else None
        names = {seat: fold(table.name(seat)) for seat in table.seats}
        exact = [seat for seat, name in names.items() if name == text] or [self.seat] * (
            text == "me"
        )
        started = [seat for seat, name in names.items() if text and name.startswith(text)]
        found = exact or ([] if in_full else started)
        return found[0] if len(found) == 1 else None

    def other_seat(self, typed: str) -> int:
        if (seat := self.find_seat(typed)) is None:
            seats = listed((f"{each} ({self.table.name(each)})" for each in self.table.seats), "or")
            raise MalformedMove(f"{quoted(typed.strip())} does not name one seat. Say {seats}.")
        return seat

    def _distance(self, place: Place, hand_first: bool) -> int:
        """Of cards with one name, the nearest is meant."""
        if place == hand_of(self.seat):
            return 0 if hand_first else 5
        if place == PILE and self.table.layout.searcher == self.seat:
            return 1
        if place == PILE or place.startswith("hand"):
            return 6
        return {area_of(self.seat): 2, DISCARDS: 4, ASIDE: 4}.get(place, 3)


def _names(face: Face) -> list[str]:
    """A playing card also answers to its corner, as "Q♠" or "qs"."""
    corner = fold(face.corner) if face.type == PLAYING_CARD else ""
    return [fold(face.name), corner, corner.translate(_SUIT_LETTERS)]
