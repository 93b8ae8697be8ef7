"""The decks that come with the free table."""

from engine.fps import cards as fps
from engine.free.cards import Deck, Face

PLAYING_CARD = "Playing card"
"""The type of a standard card. Its corner is its rank and suit, such as "10♥"."""

_SUITS = {"Spades": "♠", "Hearts": "♥", "Diamonds": "♦", "Clubs": "♣"}
_RANKS = ("Ace", *map(str, range(2, 11)), "Jack", "Queen", "King")
_STANDARD = tuple(
    Face(
        f"{rank} of {suit}",
        PLAYING_CARD,
        corner=(rank if rank.isdecimal() else rank[0]) + symbol,
        colour="red" if symbol in "♥♦" else "black",
    )
    for suit, symbol in _SUITS.items()
    for rank in _RANKS
)
_JOKERS = tuple(
    Face(f"{colour.title()} Joker", PLAYING_CARD, corner="★", colour=colour)
    for colour in ("red", "black")
)
_FPS = tuple(
    Face(name, face.kind, fps.RULES.get(name, ""), corner=str(face.av or ""), copies=face.copies)
    for name, face in fps.FACES.items()
)

BUILT_IN = {
    "standard": Deck(_STANDARD, "Playing cards"),
    "jokers": Deck(_STANDARD + _JOKERS, "Playing cards with jokers"),
    "fps": Deck(
        _FPS,
        "First-Person Shooter",
        "Alistair",
        "The rules are those of the game First-Person Shooter, in its manual.",
    ),
    "blank": Deck((), "Dvorak"),
}
