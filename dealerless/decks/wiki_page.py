"""A deck's page on the Dvorak wiki, as a browser copies it: plain lines, with no markup."""

import re
from itertools import pairwise, takewhile

from dealerless.decks.reading import NotADeck, Reading, note_on
from engine.free.cards import Deck, Face
from engine.words import fold, quoted

_TYPE = re.compile(r"(thing|action)(\s*[-–\u2014/+(].{0,80})?", re.IGNORECASE)
# A name or a text may start like this too, so it counts only where no plainer type is near.
_POSSIBLE_TYPE = re.compile(r"(Thing|Action)\b.{0,30}(?<![.!?])")
_FOOTER = re.compile(r'Retrieved from "|Categor(y|ies) ?:|Navigation menu$|This page was last ')


def read_page(text: str) -> Reading | None:
    """Nothing if the text has no line `Card List`."""
    lines = [" ".join(line.split()) for line in text.split("\n")]
    start = _last_heading(lines, "card list")
    if start is None:
        return None
    above = lines[:start]
    below = list(takewhile(lambda line: not _FOOTER.match(line), filter(None, lines[start + 1 :])))
    rules_at = _last_heading(above, "special rules")
    rules = [] if rules_at is None else above[rules_at + 1 :]
    types = _type_lines(below)
    if not types:
        raise NotADeck('No card under "Card List" has a type that starts with Thing or Action.')
    if (later := _last_heading(below, "special rules")) is not None and later > types[-1]:
        below, rules = below[:later], below[later + 1 :]
    ends = [at - 1 for at in types[1:]] + [len(below)]
    faces = [_face(below[at - 1 : end]) for at, end in zip(types, ends, strict=True)]
    notes = note_on("Skipped, before the first card", map(quoted, below[: types[0] - 1]))
    notes += note_on(
        "Check these, whose text has several lines",
        (quoted(face.name) for face in faces if "\n" in face.text),
    )
    deck = Deck(tuple(faces), *_credits(above), "\n".join(filter(None, rules)))
    return Reading("page", deck, types[0] - 1, notes)


def _last_heading(lines: list[str], heading: str) -> int | None:
    """The last, since a table of contents may come first."""
    bare = (fold(line).replace("[edit]", "").strip() for line in lines)
    return max((at for at, line in enumerate(bare) if line == heading), default=None)


def _type_lines(lines: list[str]) -> list[int]:
    plain = {at for at, line in enumerate(lines) if at and _TYPE.fullmatch(line)}
    found: list[int] = []
    for at, line in enumerate(lines):
        if at in plain and at - 1 in plain:
            raise NotADeck(
                f"{quoted(lines[at - 1])} and {quoted(line)} both look like types, so it is not "
                "plain where that card starts. Use the page's source instead."
            )
        follows_name = at > 0 and found[-1:] != [at - 1] and not lines[at - 1].endswith(".")
        if at in plain or (follows_name and at + 1 not in plain and _POSSIBLE_TYPE.fullmatch(line)):
            found.append(at)
    return found


def _face(lines: list[str]) -> Face:
    name, kind, *text = lines
    for first, second in pairwise(text):
        if all(len(line) < 40 and line[-1].isalpha() for line in (first, second)):
            raise NotADeck(
                f"{quoted(first)} may be a card, but the next line, {quoted(second)}, does not "
                "start with Thing or Action. Use the page's source instead."
            )
    return Face(name, kind, "\n".join(text))


def _credits(lines: list[str]) -> tuple[str, str]:
    """The title and the designer, from the box at the top of the page."""
    for title, line in pairwise(["", *filter(None, lines)]):
        if found := re.fullmatch(r"Designers?:? (.{1,100})", line):
            return title[:100], found[1]
    return "", ""
