"""Reading a card set from TOML. The text may be anyone's, so every field is checked."""

import json
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from importlib.resources import files

from engine.options import SetupError
from engine.toml import read_toml
from engine.words import fold, listed, quoted, suggestion

MOST_BYTES = 100_000
MOST_CARDS = 200
"""Of each kind. The fair dealer shuffles up to 256."""
LONGEST_NAME = 30
LONGEST_FLAVOUR = 160

_TELLTALES = {"CardHack 1": "weaknesses", "CardHack 2": "keywords"}
_ON_EVERY_CARD = ("name", "flavour", "by")
_UNPRINTABLE = ("Cc", "Cf", "Co", "Cs", "Zl", "Zp")
_HARMLESS = "\t\n\r\u200c\u200d"  # spacing, and the joiners that some scripts need


def packaged(package: str) -> str:
    return files(package).joinpath("cards.toml").read_text(encoding="utf-8")


class Entry:
    """One card's fields. Each reader returns a sound value, or names the card and the field."""

    def __init__(self, kind: str, number: int, fields: object, allowed: Sequence[str]) -> None:
        self._label = f"{kind.capitalize()} number {number}"
        if not isinstance(fields, dict):
            raise SetupError(f"{self._label} must start with a line that says [[{kind}]].")
        self._fields = {fold(key): value for key, value in fields.items()}
        self.name = self._text("name", LONGEST_NAME)
        if fold(self.name):
            self._label = f'{kind.capitalize()} "{self.name}"'
        known = (*_ON_EVERY_CARD, *allowed)
        written = [fold(key) for key in fields]
        for field in written:
            if field not in known:
                hint = suggestion(field, known) or f" The fields are {listed(known)}."
                raise SetupError(f"{self._label} has an unknown field, {quoted(field)}.{hint}")
            if written.count(field) > 1:
                raise self.fault(field, "it is given twice.")
        if not fold(self.name):
            raise self.fault("name", "it is missing.")
        if set(fold(self.name)) & set(",()"):
            raise self.fault("name", "moves use commas and brackets, so a name cannot.")
        self.flavour = self._text("flavour", LONGEST_FLAVOUR)
        self.by = self._text("by", LONGEST_NAME)

    def __contains__(self, field: str) -> bool:
        return field in self._fields

    def fault(self, field: str, problem: str) -> SetupError:
        return SetupError(f"{self._label}, field {field}: {problem}")

    def number(self, field: str, allowed: range, default: int | None = None) -> int:
        value = self._given(field, default)
        if type(value) is not int or value not in allowed:
            span = f"{allowed[0]} to {allowed[-1]}"
            raise self.fault(field, f"it must be a whole number from {span}, without quotes.")
        return value

    def flag(self, field: str) -> bool:
        value = self._given(field, False)
        if not isinstance(value, bool):
            raise self.fault(field, "it must be true or false, without quotes.")
        return value

    def word(self, field: str, allowed: Collection[str], default: str | None = None) -> str:
        if default is not None and field not in self:
            return default
        return self._one_of(field, self._given(field), allowed)

    def words(
        self, field: str, allowed: Collection[str], count: range, repeats: bool = False
    ) -> tuple[str, ...]:
        given = self._given(field)
        if not isinstance(given, list):
            raise self.fault(field, 'it must be a list, such as ["one", "another"].')
        if len(given) not in count:
            raise self.fault(field, f"it must list {count[0]} to {count[-1]}, not {len(given)}.")
        words = tuple(self._one_of(field, each, allowed) for each in given)
        for word in words:
            if words.count(word) > 1 and not repeats:
                raise self.fault(field, f"{word} is listed twice.")
        return words

    def _given(self, field: str, default: object = None) -> object:
        value = self._fields.get(field, default)
        if value is None:
            raise self.fault(field, "it is missing.")
        return value

    def _one_of(self, field: str, value: object, allowed: Collection[str]) -> str:
        text = self._as_text(field, value)
        if text in allowed:
            return text
        if found := {fold(word): word for word in allowed}.get(fold(text)):
            return found
        choices = f" It takes {listed(allowed, 'or')}." if 0 < len(allowed) <= 25 else ""
        hint = suggestion(text[:LONGEST_NAME], allowed) or choices
        raise self.fault(field, f"{quoted(text)} is not known.{hint}")

    def _text(self, field: str, longest: int) -> str:
        text = self._as_text(field, self._given(field, ""))
        if len(text) > longest:
            raise self.fault(field, f"it has {len(text)} characters, and the limit is {longest}.")
        return text

    def _as_text(self, field: str, value: object) -> str:
        if not isinstance(value, str):
            raise self.fault(field, "it must be text, in quotes.")
        for each in value:
            if unicodedata.category(each) in _UNPRINTABLE and each not in _HARMLESS:
                raise self.fault(field, f"it holds a control character, U+{ord(each):04X}.")
        return " ".join(unicodedata.normalize("NFC", value).split())


def read_entries(text: str, kinds: Mapping[str, Sequence[str]]) -> dict[str, list[Entry]]:
    """The cards of each kind, given the fields that each kind has."""
    found: dict[str, list[Entry]] = {kind: [] for kind in kinds}
    document = _document(text)
    if (game := _game_of(document)) and _TELLTALES[game] not in kinds["challenge"]:
        raise SetupError(f"That is a card set for {game}. The two games' cards do not mix.")
    for heading, cards in document.items():
        kind = fold(heading)
        if kind not in kinds:
            headings = listed(f"[[{each}]]" for each in kinds)
            raise SetupError(f"This game's cards go under {headings}, not {quoted(heading)}.")
        if not isinstance(cards, list):
            raise SetupError(f"Each {kind} must start with [[{kind}]], in double brackets.")
        if len(found[kind]) + len(cards) > MOST_CARDS:
            raise SetupError(f"A card set has at most {MOST_CARDS} of [[{kind}]].")
        for fields in cards:
            found[kind].append(Entry(kind, len(found[kind]) + 1, fields, kinds[kind]))
    _check_names_differ(entry for entries in found.values() for entry in entries)
    return found


def _game_of(document: Mapping[str, object]) -> str | None:
    """The version whose field every challenge has."""
    cards = next((it for heading, it in document.items() if fold(heading) == "challenge"), None)
    if not (isinstance(cards, list) and cards and all(isinstance(it, dict) for it in cards)):
        return None
    games = [
        game for game, field in _TELLTALES.items() if all(field in map(fold, it) for it in cards)
    ]
    return games[0] if len(games) == 1 else None


def _document(text: str) -> dict[str, object]:
    if len(text.encode("utf-8", "replace")) > MOST_BYTES:
        raise SetupError(f"A card set may be at most {MOST_BYTES // 1000} kB.")
    return read_toml(text, "The card set")


def _check_names_differ(entries: Iterable[Entry]) -> None:
    taken = set()
    for entry in entries:
        if fold(entry.name) in taken:
            raise entry.fault("name", "another card has this name.")
        taken.add(fold(entry.name))


def essence(cards: Iterable[Iterable[object]]) -> str:
    """What a set does in play, as text that its layout, order and letter case do not change."""
    return "\n".join(sorted(fold(json.dumps([*card], ensure_ascii=False)) for card in cards))


def require(have: int, need: int, what: str) -> None:
    if have < need:
        raise SetupError(f"The card set needs at least {need} {what}, and has {have}.")
