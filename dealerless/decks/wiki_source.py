"""The source of a deck's page on the Dvorak wiki, where each `{{card}}` template is a card."""

import re
from importlib.util import find_spec
from itertools import pairwise
from typing import TYPE_CHECKING

from dealerless.decks.reading import NotADeck, Reading, note_on
from engine.free.cards import Deck, Face
from engine.words import fold, quoted

if TYPE_CHECKING:
    from mwparserfromhell.nodes import Node, Template
    from mwparserfromhell.wikicode import Wikicode

MAX_TEMPLATES = 2000
MAX_PARSING = 10_000_000
"""Marks that open markup, times characters, summed over the cards.

The parser searches to the end of its text for the close of each mark. So it is given one card at
a time, and this bounds the time that it takes.
"""

_FIELDS = {
    "title": "name",
    "type": "type",
    "text": "text",
    "flavortext": "flavour",
    "cornervalue": "corner",
    "bgcolor": "colour",
    "creator": "author",
}
_LAYOUT = {"image", "imgback", "longtext", "longtitle", "minicard"}
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_EXAMPLE_OR_CARD = re.compile(
    r"<(nowiki|pre)>.*?(?:</\1>|\Z)|(?P<card>\{\{\s*+(?:template:)?card\s*+(?:\||\}\}|\Z))",
    re.DOTALL | re.IGNORECASE,
)


def read_source(text: str) -> Reading | None:
    """Nothing if the text has no card template."""
    text = _COMMENT.sub(lambda comment: "\0" * comment[0].count("\n"), text)  # for line numbers
    starts = [found.start() for found in _EXAMPLE_OR_CARD.finditer(text) if found["card"]]
    if not starts:
        return None
    if not find_spec("mwparserfromhell"):
        raise NotADeck(
            'Reading wiki source needs a package that your Python lacks. Run "pip install '
            'mwparserfromhell" where Dealerless is installed, or use Python 3.13.'
        )
    parts = [text[start:end] for start, end in pairwise([0, *starts, len(text)])]
    _check_limits(parts)
    line, faces, nameless = 1, [], []
    between: list[Node] = []
    for index, part in enumerate(parts):
        code = _parse(part.replace("\0", ""))
        if index:
            first = next(code.ifilter_templates(recursive=False), None)
            if first is None or first is not code.nodes[0]:
                raise NotADeck(f"The card at line {line} is not closed with }}}} before the next.")
            face = _face(first)
            faces.append(face) if face.name else nameless.append(f"line {line}")
        between += code.nodes[bool(index) :]
        line += part.count("\n") + part.count("\0")
    notes = note_on("Skipped, with no title", nameless)
    notes += note_on(
        "Not read, since their cards are on other pages",
        (quoted(each.get("page", "")) for each in _templates(between, "subpage")),
    )
    box = next((_values(each) for each in _templates(between, "infobox")), {})
    deck = Deck(tuple(faces), box.get("title", ""), box.get("designer", ""), _rules(between))
    return Reading("wiki", deck, len(nameless), notes)


def _check_limits(parts: list[str]) -> None:
    if len(parts) > MAX_TEMPLATES + 1:
        raise NotADeck(
            f"That has over {MAX_TEMPLATES:,} card templates, far more than a table takes."
        )
    marks = (len(re.findall(r"\{[{|]|\[\[?|<|^=", part, re.MULTILINE)) for part in parts)
    if sum(count * len(part) for count, part in zip(marks, parts, strict=True)) > MAX_PARSING:
        raise NotADeck("That has too much wiki markup to read. Keep only the cards and the rules.")


def _parse(text: str) -> "Wikicode":
    from mwparserfromhell import parse
    from mwparserfromhell.parser import ParserError

    try:
        # One unpaired '' would otherwise swallow the bars and braces after it.
        return parse(text, skip_style_tags=True)
    except (ParserError, RecursionError) as error:
        raise NotADeck("That wiki markup is nested too deeply to read.") from error


def _templates(nodes: list["Node"], name: str) -> list["Template"]:
    from mwparserfromhell.nodes import Template

    found = (node for node in nodes if isinstance(node, Template))
    return [each for each in found if fold(str(each.name)).removeprefix("template:") == name]


def _values(template: "Template") -> dict[str, str]:
    named = (each for each in template.params if each.showkey)
    return {fold(str(each.name)): _tidy(_plain(each.value.nodes)) for each in named}


def _face(template: "Template") -> Face:
    values = _values(template)
    fields = {field: values.pop(name, "") for name, field in _FIELDS.items()}
    fields["name"] = " ".join(fields["name"].split())
    lines = sorted(each for each in values.items() if all(each) and each[0] not in _LAYOUT)
    return Face(**fields, lines=tuple(lines), copies=1)


def _rules(nodes: list["Node"]) -> str:
    """What stands under the heading Special Rules, up to the next of its rank."""
    from mwparserfromhell.nodes import Heading

    level, kept = 0, []
    for node in nodes:
        if isinstance(node, Heading):
            title = fold(_plain(node.title.nodes))
            if node.level <= level or title == "card list":
                level = 0
            if title == "special rules":
                level = node.level
                continue
        if level:
            kept.append(node)
    return _tidy(_plain(kept))


def _plain(nodes: list["Node"]) -> str:
    """The text that a browser would show, without pictures."""
    from mwparserfromhell.nodes import Heading, Tag, Text, Wikilink

    def shown(node: "Node") -> str:
        match node:
            case Text():
                return re.sub(r"'''''|'''|''", "", node.value)
            case Heading():
                return _plain(node.title.nodes)
            case Wikilink() if re.match(r"(file|image|category):", fold(str(node.title))):
                return ""
            case Wikilink():
                return _plain((node.text or node.title).nodes)
            case Tag() if (tag := fold(str(node.tag))) in ("br", "p", "hr", "div"):
                return f"\n{_plain(node.contents.nodes)}" + "\n" * (tag != "br")
            case Tag() if fold(str(node.tag)) == "li":
                return f"• {_plain(node.contents.nodes)}"
            case Tag() if fold(str(node.tag)) != "nowiki":
                return _plain(node.contents.nodes)
        return str(node.__strip__(normalize=True, keep_template_params=False) or "")

    return "".join(map(shown, nodes))


def _tidy(text: str) -> str:
    text = re.sub(r"[\0\ud800-\udfff]", "\ufffd", text)  # an entity can name any code point
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))
