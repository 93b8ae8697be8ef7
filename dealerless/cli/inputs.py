"""Reading `--set KEY=VALUE`, and the text files that players name."""

from collections.abc import Sequence
from typing import Any

from dealerless.decks.formats import read_deck
from dealerless.decks.reading import FIELDS, Reading
from dealerless.failures import BadUsage
from dealerless.output import warn
from dealerless.store.home import read_text
from engine.free.cards import pack_deck
from engine.game import Game
from engine.words import fold, listed, quoted


def parse_settings(settings: Sequence[str]) -> dict[str, str]:
    values = {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals:
            raise BadUsage(f'--set takes KEY=VALUE, such as frags=3, not "{setting}".')
        values[key] = value
    return values


def read_deck_file(file: str, columns: Sequence[str]) -> Reading:
    chosen = {}
    for column in columns:
        field, equals, header = column.partition("=")
        if not equals or fold(field) not in FIELDS:
            raise BadUsage(
                f"--column takes FIELD=HEADER, such as name=Title, not {quoted(column)}. "
                f"The fields are {listed(FIELDS)}."
            )
        chosen[fold(field)] = header.strip()
    return read_deck(read_text(file), chosen)


def read_cards(game: Game[Any], file: str | None, columns: Sequence[str] = ()) -> str | None:
    """A set-up's `cards`. What was read from a deck file is said on standard error."""
    if file is not None and game.is_free:
        reading = read_deck_file(file, columns)
        for line in (reading.summary, reading.contents, *reading.notes):
            warn(line)
        return pack_deck(reading.deck)
    if columns:
        raise BadUsage("--column is for a deck that the free table is given with --cards.")
    return None if file is None else read_text(file)
