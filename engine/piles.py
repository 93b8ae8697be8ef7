"""Helpers for piles of cards, which are tuples so that copies of a table can share them."""

from collections.abc import Iterable
from typing import TypeVar

Each = TypeVar("Each")


def without(items: tuple[Each, ...], *gone: Each) -> tuple[Each, ...]:
    """One copy fewer of each. Raises `ValueError` if there is none to take."""
    rest = list(items)
    for item in gone:
        rest.remove(item)
    return tuple(rest)


def distinct(items: Iterable[Each]) -> list[Each]:
    """One of each, in the order in which they first come."""
    return list(dict.fromkeys(items))
