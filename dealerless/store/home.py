"""Opening this player's data folder, and loading their identity."""

import getpass
import os

from platformdirs import user_data_path

from dealerless.failures import BadUsage
from dealerless.store.files import typed_path
from dealerless.store.folder import Store
from p2p.identity import Identity, tidy_name


def open_store() -> Store:
    chosen = os.environ.get("DEALERLESS_HOME")
    return Store(typed_path(chosen) if chosen else user_data_path("dealerless", False))


def account_name() -> str:
    try:
        return tidy_name(getpass.getuser())
    except (OSError, KeyError, ValueError):  # a container's user may have no name
        return "Player"


def checked_name(typed: str) -> str:
    try:
        return tidy_name(typed)
    except ValueError as error:
        raise BadUsage(str(error)) from error


def saved_key(store: Store) -> bytes | None:
    """The player's public key, without making one if there is none."""
    profile = store.saved_profile()
    return profile.key if profile else None


def load_identity(store: Store, name: str | None = None, keep_name: bool = False) -> Identity:
    name = None if name is None else checked_name(name)
    profile = store.profile(account_name(), name if keep_name else None)
    return Identity(bytes.fromhex(profile.seed), name or profile.name)
