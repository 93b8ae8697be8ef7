"""Choices that a player is asked once."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace

from dealerless.store.files import Saved
from dealerless.store.folder import Store


class Preferences(Saved):
    """A choice is None until the player has made it."""

    map_port: bool | None = None
    """Whether to ask the router for a port when hosting."""
    internet: bool | None = None
    """Whether to add the iroh route when hosting."""
    internet_relays: tuple[str, ...] = ()
    """In place of iroh's public ones."""


def load_preferences(store: Store) -> Preferences:
    path = _path(store)
    return store.load(path, Preferences) if store.disk.exists(path) else Preferences()


def remember(store: Store, **choices: Any) -> bool:
    """Save some fields of the preferences, and say whether any changed."""
    with store.lock("preferences", "Another Dealerless is changing your preferences.", wait=10):
        before = load_preferences(store)
        if (after := replace(before, **choices)) != before:
            store.save(_path(store), after)
    return after != before


def _path(store: Store) -> Path:
    return store.home / "preferences.json"
