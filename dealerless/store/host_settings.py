"""How a table is reached, saved so that a resumed match is where its guests left it."""

from typing import Annotated

from msgspec import Meta, Struct

Port = Annotated[int, Meta(ge=0, le=65535)]


class HostSettings(Struct, frozen=True, forbid_unknown_fields=True):
    port: Port
    listen: str | None = None
    advertise: tuple[str, ...] = ()
    is_open: bool = False
    """Joins by address are admitted without asking."""
    spectators: bool = True
    announce: bool = True
    map_port: bool | None = None
    """A new choice, which opening the door remembers. With none, the last one stands."""
    relay: str | None = None
    secret: Annotated[str, Meta(pattern=r"^([0-9a-f]{32})?\Z")] = ""
    """The invite's, once the door has been opened."""
    mapped_port: Port = 0
    """The one that the router last gave."""
    channel: Annotated[str, Meta(pattern=r"^([0-9a-f]{24})?\Z")] = ""
    """The table's at its relay."""
    internet: bool | None = None
    """A new choice, which is remembered as `map_port` is."""
    internet_relays: tuple[str, ...] = ()
    """Part of that choice: relays in place of the public ones. Giving any chooses the route."""
    invite_relays: tuple[str, ...] | None = None
    """Those that the invite names, if it has the iroh route. They outlast a change of choice."""
