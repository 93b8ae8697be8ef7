"""The page's own files."""

from pathlib import Path

STATIC = Path(__file__).with_name("static")

# Stated here, since Windows takes them from its registry and often gets JavaScript's wrong.
_TYPES = {
    ".html": b"text/html; charset=utf-8",
    ".css": b"text/css; charset=utf-8",
    ".js": b"text/javascript; charset=utf-8",
    ".svg": b"image/svg+xml",
}


def read_text(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def stylesheet() -> str:
    """Every style in one sheet, with the base first."""
    names = [path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*.css")]
    return "\n".join(map(read_text, sorted(names, key=lambda n: (n != "styles/base.css", n))))


def served_files() -> dict[str, tuple[bytes, bytes]]:
    """Each file's type and content, by its address. No request ever becomes a path."""
    files = {
        path.relative_to(STATIC).as_posix(): (_TYPES[path.suffix], path.read_bytes())
        for path in STATIC.rglob("*")
        if path.suffix in (".js", ".svg")
    }
    return files | {
        "": (_TYPES[".html"], read_text("index.html").encode()),
        "style.css": (_TYPES[".css"], stylesheet().encode()),
    }
