"""Reading the log out of a replay that was saved as a web page."""

import gzip
import zlib
from base64 import b64decode
from html.parser import HTMLParser
from io import BytesIO
from string import ascii_letters, digits

from msgspec import Struct, json

from replays.logfile import MAX_LOG

MAX_UNPACKED = 2 * MAX_LOG
MAX_MARKUP = 2**18
"""Bytes other than letters, digits and "+". Parsing costs time and memory for each of them."""


class _Film(Struct):
    log: bytes


class _Viewer(Struct):
    film: _Film


class _Parcel(Struct):
    """The part of a page's data that every release must keep in the same place."""

    viewer: _Viewer


class _ParcelFinder(HTMLParser):
    parcel = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.parcel = self.parcel or dict(attrs).get("data-parcel") or ""


def log_in(file: bytes) -> bytes:
    """The log inside a saved page. Any other file comes back as it is, for the audit to judge."""
    if not file[:100].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
        return file
    if len(file.translate(None, f"{ascii_letters}{digits}+".encode())) > MAX_MARKUP:
        return file
    finder = _ParcelFinder()
    try:
        finder.feed(file.decode("latin-1"))  # it asserts, at some broken declarations
        unpacked = gzip.GzipFile(fileobj=BytesIO(b64decode(finder.parcel))).read(MAX_UNPACKED)
        return json.decode(unpacked, type=_Parcel).viewer.film.log
    except (AssertionError, EOFError, OSError, RecursionError, ValueError, zlib.error):
        return file
