"""How a table is reached, saved so that a resumed match is where its guests left it."""

from typing import Annotated

from msgspec import Meta, Struct


class Door(Struct, frozen=True, forbid_unknown_fields=True):
    port: Annotated[int, Meta(ge=0, le=65535)]
    listen: str | None = None
    advertise: tuple[str, ...] = ()
    is_open: bool = False
    """Joins by address are admitted without asking."""
    spectators: bool = True
    secret: Annotated[str, Meta(pattern=r"^([0-9a-f]{32})?\Z")] = ""
    """The invite's, once the door has been opened."""
