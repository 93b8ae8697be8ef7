"""The replay viewer as one file that needs no program and no network."""

import gzip
from base64 import b64encode
from html import escape
from pathlib import Path
from string import Template
from typing import Any

import msgspec

from dealerless.failures import BadUsage
from dealerless.store.files import CannotOpen
from dealerless.store.logs import LOG_SUFFIX
from dealerless.web.assets import policy_hash, read_text, scripts, stylesheet
from dealerless.web.replay.frames import replay_frames


def write_page(log: bytes, file: str, seat: int | None, moment: int) -> None:
    """Save a replay that opens at this seat's view of this moment, yet holds the whole log."""
    if Path(file).suffix.lower() == LOG_SUFFIX:
        raise BadUsage(f"{file} is a log's name. Give the page one that ends in .html.")
    page = offline_page(replay_frames(log), seat, moment)
    try:
        Path(file).write_bytes(page.encode())
    except OSError as error:
        raise CannotOpen(f"Cannot write {file}: {error.strerror}.") from error


def offline_page(replay: dict[str, Any], seat: int | None = None, moment: int = 0) -> str:
    """A page whose scripts are data: URLs in an import map, and whose replay is zipped JSON."""
    urls = {
        f"@/{name}": f"data:text/javascript;base64,{b64encode(text.encode()).decode()}"
        for name, text in scripts().items()
        if not name.startswith(("guest/", "live/", "lobby/"))
    }
    imports, style = msgspec.json.encode({"imports": urls}).decode(), stylesheet()
    # Logs are read back from saved pages, so these keys must stay.
    parcel = msgspec.json.encode({"viewer": {"film": replay, "seat": seat, "moment": moment}})
    licences = (read_text(f"vendor/{name}") for name in ("NOTICE", "preact.LICENSE"))
    return Template(read_text("replay/offline.html")).substitute(
        policy=(
            f"default-src 'none'; script-src {policy_hash(imports)} data:; "
            f"style-src {policy_hash(style)}; img-src data:; base-uri 'none'; form-action 'none'"
        ),
        title=escape(f"{replay['title']}: {', '.join(replay['players'].values())}"),
        icon=b64encode(read_text("icon.svg").encode()).decode(),
        licences="\n".join(licences),
        style=style,
        imports=imports,
        start=urls["@/replay/offline.js"],
        parcel=b64encode(gzip.compress(parcel, mtime=0)).decode(),
    )
