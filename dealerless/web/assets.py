"""The page's scripts and styles: its own, and those in each game's folder."""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from dealerless.games.display import GAMES

STATIC = Path(__file__).with_name("static")
IMPORT_MAP = '{ "imports": { "@/": "./" } }'
"""As in index.html. Scripts import each other as "@/PATH", which an offline page can map too."""


def read_text(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def policy_hash(text: str) -> str:
    """The source that allows this inline script or style in a Content-Security-Policy."""
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


def scripts() -> dict[str, str]:
    """Each module by its path, with those that gather the games' boards and posters."""
    return _texts("*.js") | {f"games/every-{it}.js": _index(it) for it in ("board", "poster")}


def stylesheet() -> str:
    """Every style in one sheet, with the base first and the games' last."""
    sheets = _texts("*.css")
    return "\n".join([sheets.pop("styles/base.css"), *sheets.values()])


def served_files(entry: str = "main.js") -> dict[str, tuple[bytes, bytes]]:
    """Each file's type and content, by its address. No request ever becomes a path."""
    # Stated here, since Windows takes types from its registry and often gets JavaScript's wrong.
    files = {name: ("text/javascript", text) for name, text in scripts().items()} | {
        "": ("text/html", read_text("index.html").replace("main.js", entry)),
        "style.css": ("text/css", stylesheet()),
        "icon.svg": ("image/svg+xml", read_text("icon.svg")),
    }
    return {
        name: (f"{kind}; charset=utf-8".encode(), text.encode())
        for name, (kind, text) in files.items()
    }


def _texts(pattern: str) -> dict[str, str]:
    return {
        prefix + path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8")
        for prefix, folder in (("", STATIC), ("games/", GAMES))
        for path in sorted(folder.rglob(pattern))
    }


def _index(script: str) -> str:
    """A module whose default export holds this script of each game that has one."""
    games = sorted(path.parent.name for path in GAMES.glob(f"*/{script}.js"))
    imports = "".join(f'import * as {game} from "@/games/{game}/{script}.js";\n' for game in games)
    return f"{imports}export default {{ {', '.join(games)} }};\n"
