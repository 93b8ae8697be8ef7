"""Choices that a player is asked once."""

from pathlib import Path

from dealerless.store.files import Saved
from dealerless.store.folder import Store


class Preferences(Saved):
    map_port: bool | None = None


def port_mapping_choice(store: Store) -> bool | None:
    """Whether to ask the router for a port when hosting, or None if they have never said."""
    path = _path(store)
    return store.load(path, Preferences).map_port if store.disk.exists(path) else None


def remember_port_mapping(store: Store, choice: bool) -> None:
    with store.lock("preferences", "Another Dealerless is changing your preferences.", wait=10):
        if choice != port_mapping_choice(store):
            store.save(_path(store), Preferences(map_port=choice))


def _path(store: Store) -> Path:
    return store.home / "preferences.json"
