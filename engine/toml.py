"""The TOML that players write: scenarios and card sets."""

import re
import tomllib
from typing import Any

from engine.options import SetupError


def read_toml(text: str, what: str) -> dict[str, Any]:
    lines = re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))
    try:
        return tomllib.loads("\n".join(lines))
    except ValueError as error:
        at = re.search(r"\(at line (\d+), column \d+\)$", str(error))
        shown = f" The line is: {lines[int(at[1]) - 1].strip()[:100]}" if at else ""
        raise SetupError(f"{what} is not valid TOML: {str(error)[:200]}.{shown}") from error
    except RecursionError as error:
        raise SetupError(f"{what} is nested too deeply.") from error
