"""The options that a game offers, and the set-up that a table agrees on."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from engine.words import fold, listed, suggestion

Value = bool | int | str
Sheet = dict[str, Any]
"""A saved hero: whole numbers, text, booleans and lists of them, the same in JSON and msgpack."""

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class SetupError(ValueError):
    """A game, option or position that cannot be played. The message says why."""


class Option(Struct, frozen=True):
    name: str
    default: Value
    values: range | tuple[Value, ...]
    meaning: str
    synonyms: dict[str, str] = {}
    labels: dict[Value, str] = {}
    """For the page, where a value is not a plain word."""
    is_later: bool = False
    """Newer than its rules' version. A set-up names it only when it is not at its default."""

    @property
    def allowed(self) -> str:
        if isinstance(self.values, range):
            return f"{self.values[0]} to {self.values[-1]}"
        return listed(map(spelled, self.values), "or")

    def read(self, given: object) -> Value:
        """The value meant by text from a command line, or by a value from a file."""
        text = fold(str(given))
        text = self.synonyms.get(text, text)
        if isinstance(self.default, bool):
            text = spelled(_TRUTH.get(text, text))
        for value in self.values:
            if spelled(value) == text:
                return value
        raise SetupError(f'The option {self.name} takes {self.allowed}, not "{given}".')


class Setup(Struct, frozen=True):
    """All that a match starts from, besides its game."""

    seats: int
    options: dict[str, Value]
    first: int | None = None
    """Who starts, if an earlier match settled that. Otherwise the rules decide."""
    sheets: dict[int, Sheet] = {}
    """Of the seats that bring a hero who has played before."""
    cards: str | None = None
    """The text of the host's own card set, for a game that takes one."""
    names: tuple[str, ...] = ()
    """The players', for a free table, where a move can name a seat and a card has an author."""


def spelled(value: Value) -> str:
    return str(value).lower()


def settle(offered: Sequence[Option], given: Mapping[str, object]) -> dict[str, Value]:
    """Every option's value: the one given, or else its default."""
    by_name = {option.name: option for option in offered}
    values = {option.name: option.default for option in offered}
    for key, value in given.items():
        name = fold(key).replace("_", "-")
        if name not in by_name:
            hint = suggestion(name, by_name) or f" The options are {listed(by_name)}."
            raise SetupError(f'There is no option "{key}".{hint}')
        values[name] = by_name[name].read(value)
    return {
        name: value
        for name, value in values.items()
        if not (by_name[name].is_later and value == by_name[name].default)
    }
