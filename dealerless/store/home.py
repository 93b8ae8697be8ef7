"""Opening this player's data folder, and loading their identity and their own files."""

import getpass
import os
import sys
from contextlib import suppress
from pathlib import Path
from shutil import copytree, ignore_patterns
from tempfile import TemporaryDirectory

from platformdirs import user_data_path

from dealerless.failures import BadUsage, Failure
from dealerless.store.files import typed_path
from dealerless.store.folder import Store
from p2p.identity import Identity, tidy_name

_STORE_PYTHON = "PythonSoftwareFoundation."
"""How the names of the Microsoft Store's Python packages start."""
MAX_TEXT_FILE = 4 * 2**20


def open_store() -> Store:
    chosen = os.environ.get("DEALERLESS_HOME")
    return Store(typed_path(chosen) if chosen else _default_home())


def _default_home() -> Path:
    usual = user_data_path("dealerless", False)
    if sys.platform == "win32":
        return windows_home(usual, Path.home(), _STORE_PYTHON in sys.base_prefix)
    return usual


def windows_home(usual: Path, profile: Path, is_store_python: bool) -> Path:
    """The usual folder, unless the Microsoft Store's Python is or was in use.

    Windows redirects what that Python writes in AppData to a folder of its own version, which no
    other Python sees and which goes when it is uninstalled. So its data is kept in the user's
    profile instead, and what it saved before is copied there.
    """
    lasting = profile / ".dealerless"
    if lasting.exists():
        return lasting
    hidden = usual.parent.glob(f"Packages/{_STORE_PYTHON}*/LocalCache/Local/{usual.name}")
    earlier = usual if usual.exists() else max(hidden, key=os.path.getmtime, default=None)
    if not is_store_python and earlier in (usual, None):
        return usual
    if earlier:
        with TemporaryDirectory(dir=profile) as drafts:
            draft = copytree(earlier, Path(drafts, "copy"), ignore=ignore_patterns("locks"))
            with suppress(FileExistsError):  # another window has just done the same
                Path(draft).rename(lasting)
    return lasting


def read_text(file: str) -> str:
    """A text file that the player names."""
    data = open_store().read(typed_path(file), MAX_TEXT_FILE)
    if len(data) > MAX_TEXT_FILE:
        raise Failure(f"{file} is over {MAX_TEXT_FILE >> 20} MB, the limit for such a file.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Failure(f"{file} is not UTF-8 text. Save it again as UTF-8.") from error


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
