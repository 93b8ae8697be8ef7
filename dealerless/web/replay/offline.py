"""The replay viewer as one file that needs no program and no network."""

import gzip
import posixpath
import re
from base64 import b64encode
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template
from typing import Any

import msgspec

from dealerless.failures import BadUsage
from dealerless.store.files import CannotOpen
from dealerless.store.logs import LOG_SUFFIX
from dealerless.web.assets import read_text, stylesheet
from dealerless.web.replay.frames import replay_frames

_ENTRY = "replay/alone.js"
_IMPORT = re.compile(r'(?<=\bfrom)\s*"(\.{1,2}/[\w./-]+\.js)"(?=;)')  # not a comment's @import


def write_page(log: bytes, file: str, seat: int | None, moment: int) -> None:
    """The page opens with this seat's view of this moment. It holds the whole log all the same."""
    if Path(file).suffix.lower() == LOG_SUFFIX:
        raise BadUsage(f"{file} is a log's name. Give the page one that ends in .html.")
    page = offline_page(replay_frames(log), seat, moment)
    try:
        Path(file).write_bytes(page.encode())
    except OSError as error:
        raise CannotOpen(f"Cannot write {file}: {error.strerror}.") from error


def offline_page(replay: dict[str, Any], seat: int | None = None, moment: int = 0) -> str:
    """Modules and film travel as one compressed parcel, which a short script unpacks."""
    modules: dict[str, str] = {}
    _gather(_ENTRY, modules)
    viewer = {"film": replay, "seat": seat, "moment": moment}
    parcel = msgspec.json.encode({"modules": list(modules.items()), "viewer": viewer})
    script, style = read_text("replay/unpack.js"), stylesheet()
    licences = (read_text(f"vendor/{name}") for name in ("NOTICE", "preact.LICENSE"))
    return Template(read_text("replay/offline.html")).substitute(
        policy=(
            f"default-src 'none'; script-src {_pinned(script)} blob:; style-src {_pinned(style)}; "
            "img-src data:; base-uri 'none'; form-action 'none'"
        ),
        title=escape(f"{replay['title']}: {', '.join(replay['players'].values())}"),
        icon=b64encode(read_text("icon.svg").encode()).decode(),
        licences="\n".join(licences),
        style=style,
        script=script,
        parcel=b64encode(gzip.compress(parcel, mtime=0)).decode(),
    )


def _gather(name: str, modules: dict[str, str]) -> None:
    """Add a module after all that it imports, with each import renamed "module:PATH"."""

    def rename(found: re.Match[str]) -> str:
        imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), found[1]))
        _gather(imported, modules)
        return f'"module:{imported}"'

    if name not in modules:
        modules[name] = _IMPORT.sub(rename, read_text(name))


def _pinned(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
