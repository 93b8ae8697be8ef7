"""Cues, which say how the page animates an event. They repeat public facts, and may be skipped."""

from collections.abc import Sequence
from typing import Any, TypedDict

Term = tuple[str, int, str]
"""Part of a sum: its sign, its number, and what the number is."""


class Cue(TypedDict, total=False):
    scene: bool
    """What was shown of earlier events is cleared away."""
    title: str
    """Puts the event in the recap, under these words."""
    card: str
    keyword: str
    dice: Sequence[Sequence[int]]
    """Every throw of each die. The last one counts."""
    sum: Sequence[Term]
    at: str
    """Who or what `change` floats over: "seat:1", "monster:2" or "foe"."""
    change: int
    banner: str
    answered: bool
    """The defender has chosen, perhaps to lay no card."""
    clash: dict[str, Any]
    loot: tuple[int, Sequence[str]]
    """A seat, and the cards that it keeps for good."""


def loss(title: str, at: str, before: int, unit: str, *blows: tuple[int, str]) -> Cue:
    """Such as 9 HP − 4 card = 5 left."""
    taken = sum(amount for amount, _ in blows)
    left = before - taken
    terms = [("−" if amount >= 0 else "+", abs(amount), why) for amount, why in blows]
    return {
        "title": title,
        "at": at,
        "change": -taken,
        "sum": [("", before, unit), *terms, ("=", left, "left" if left > 0 else "down")],
    }
