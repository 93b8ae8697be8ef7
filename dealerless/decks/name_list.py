"""A deck as a list: `4 Name`, `4x Name` or a bare name on each line.

Any text has lines, so this is where most files that are not decks must be refused.
"""

import re

from dealerless.decks.reading import NotADeck, Reading, note_on
from engine.free.cards import MAX_NAME, Deck, Face
from engine.words import quoted

# "2 of Clubs" is a name.
COUNTED = re.compile(r"(?P<copies>\d{1,9})(?: ?[xX×])?\s+(?!of\s)(?P<name>\S.*)")
_NOT_NAMES = {
    r"[\0-\x1f\x7f]": "holds a tab or another control character. A sheet needs a header row",
    r"\{\{|\}\}|^==": "is wiki markup, but there is no {{card}} template",
    r"^(Thing|Action)( - .*)?$": 'is a card\'s type. A Dvorak page needs its "Card List" line',
    r"^#+[ !]|^\[.*\]$|^[-=_*]{3,}$|:$|^(?i:sideboard|main ?(deck|board))$": (
        "looks like a heading. Put // before it"
    ),
    r"^[\w.-]+ ?= ?\S|[;{}]$|^(import|def|from \S+ import) ": "looks like a setting or code",
    r"^([-*•|]|\d+[.)])\s": 'starts with a bullet or a line number. Write "Name" or "4 Name"',
    r"^-\d+\s|^\d+[.,]\d+x?\s": "does not start with a whole number of copies",
    r"\s[x×]\d+$|\s\d+[x×]$": 'ends with its number of copies. Put that first, as in "4 Name"',
}


def entries(text: str) -> list[tuple[int, str]]:
    """The lines that are not empty or comments, each with its number."""
    lines = enumerate((line.strip() for line in text.split("\n")), 1)
    return [(number, line) for number, line in lines if line and not line.startswith("//")]


def read_list(text: str) -> Reading:
    faces, none, sentences = [], [], []
    for number, line in entries(text):
        found = COUNTED.fullmatch(line)
        copies, name = (int(found["copies"]), found["name"]) if found else (1, line)
        if len(name) > MAX_NAME:
            raise _refusal(number, line, f"is over {MAX_NAME} characters, too long for a name")
        for sign, cause in _NOT_NAMES.items():
            if re.search(sign, name) and not (found and name in ("Thing", "Action")):
                raise _refusal(number, line, cause)
        if not found and _is_sentence(name):
            sentences.append((number, line))
        if copies:
            faces.append(Face(" ".join(name.split()), copies=copies))
        else:
            none.append(f"line {number}")
    if sentences and 3 * len(sentences) >= len(faces):
        raise _refusal(*sentences[0], 'reads as a sentence. If it is a name, put "1 " before it')
    return Reading("list", Deck(tuple(faces)), len(none), note_on("Skipped, as 0 copies", none))


def _is_sentence(line: str) -> bool:
    words = len(line.split())
    return words > 7 or (words > 3 and line[-1] in ".," and not line.endswith(".."))


def _refusal(number: int, line: str, cause: str) -> NotADeck:
    return NotADeck(
        f"That is not a deck. Taken as a list of names, line {number}, {quoted(line)}, {cause}."
    )
