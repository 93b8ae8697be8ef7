"""What the page can ask of the program. Each request is checked against a typed shape."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct
from msgspec.json import decode

S = TypeVar("S")

Action = Callable[[bytes], object]
"""Takes a POST's body, and gives plain data or a promise of it. An error becomes a sentence."""

MatchId = Annotated[str, Meta(pattern=r"^[0-9a-f]{16,64}\Z")]


class Details(Struct, rename="camel"):
    """The base of every shape."""


def taking(shape: type[S], handler: Callable[[S], object]) -> Action:
    return lambda body: handler(decode(body, type=shape))


def bare(handler: Callable[[], Any]) -> Action:
    return taking(Details, lambda _: handler())
