"""Reading `--set KEY=VALUE`, and the text files that players name."""

from collections.abc import Sequence

from dealerless.failures import BadUsage, Failure
from dealerless.store.files import typed_path
from dealerless.store.home import open_store

MAX_TEXT_FILE = 4 * 2**20


def parse_settings(settings: Sequence[str]) -> dict[str, str]:
    values = {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals:
            raise BadUsage(f'--set takes KEY=VALUE, such as frags=3, not "{setting}".')
        values[key] = value
    return values


def read_text(file: str) -> str:
    data = open_store().read(typed_path(file), MAX_TEXT_FILE)
    if len(data) > MAX_TEXT_FILE:
        raise Failure(f"{file} is over {MAX_TEXT_FILE >> 20} MB, the limit for such a file.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Failure(f"{file} is not UTF-8 text. Save it again as UTF-8.") from error


def read_cards(file: str | None) -> str | None:
    return None if file is None else read_text(file)
