"""What a player keeps for the friends to whom they lend seats: the link, and a folder for each."""

from hashlib import sha256
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from dealerless.store.files import Saved
from dealerless.store.folder import Store
from dealerless.store.host_settings import Port


class SavedLink(Saved):
    """So that a link still works when the program is started again."""

    code: Annotated[str, Meta(pattern=r"^[a-z0-9]*\Z")] = ""
    """Empty once it has been revoked."""
    port: Port = 0
    listen: str | None = None
    url: str | None = None


def load_link(store: Store) -> SavedLink:
    path = _link_path(store)
    return store.load(path, SavedLink) if store.disk.exists(path) else SavedLink()


def save_link(store: Store, link: SavedLink) -> None:
    store.save(_link_path(store), link)


def guest_store(store: Store, token: bytes) -> Store:
    """A whole data folder, for the browser that holds this token. The token itself is not kept."""
    return Store(store.home / "guests" / sha256(token).hexdigest()[:32], store.disk)


def _link_path(store: Store) -> Path:
    return store.home / "guests" / "link.json"
