"""The free table's board and help in a terminal, and the cards' texts to read."""

from collections.abc import Iterator, Sequence
from textwrap import shorten

from dealerless.games.lines import DECOR, Line, Part, glued, heading, joined, line, row
from dealerless.output import printable
from engine.free.decks import PLAYING_CARD
from engine.free.table import FreeTable
from engine.free.views import Fields, view
from engine.game import Names
from engine.table import Knowledge
from engine.words import counted, listed

HELP = """\
# The free table in a minute
You keep the rules, and anyone may act at any time. A CARD is its id, such as
#17, the start of its name, or a playing card's corner, such as qs or 10h.

  draw [N], deal N, turn [N]      to your hand, to every hand, to the centre
  play CARD [down] [to centre|SEAT]
  discard, aside, take, flip or tap CARD
  put CARD on top|bottom          give CARD to SEAT
  show CARD|hand [to SEAT]        steal SEAT
  peek [N], peek CARD, search     everyone is told that you looked
  shuffle [discards|all|hand]     roll 2d6
  count CARD|SEAT NAME +N|-N|=N   a counter, such as: count me chips -10
  seal TEXT, unseal               a secret choice, and opening them all
  end                             pass the turn marker

These need everyone's yes. Answer one with yes or no.
  create NAME | TYPE | TEXT       change CARD | NAME | TYPE | TEXT
  repeal CARD, undo, win [SEAT...]

These tell nobody anything.
  read CARD, hand, pile, deck     a card, yours, those seen, the deck's rules
"""

_MOST_TEXTS = 6
"""A larger hand is listed by name alone, to leave room for the story."""
_WIDTH = 69
_RANKS = [*map(str, range(2, 11)), *"JQKA"]


def board(table: FreeTable, names: Names, known: Knowledge, seats: Sequence[int]) -> list[Line]:
    seen = view(table, known, seats)
    discards, aside = seen["discard"], seen["aside"]
    facts = [f"pile {seen['pile_size']}", counted(len(discards), "discard")]
    title = printable(shorten(table.deck.title, 40, placeholder="…")) or "The free table"
    lines = [heading(title, *facts, f"{len(aside)} aside" if aside else "")]
    shared = {
        "Pile:": [card for card in seen["pile"] if card["name"]][:8],
        "Discard:": discards[-1:],
        "Centre:": seen["centre"],
    }
    lines += [row(label, *_listed(cards)) for label, cards in shared.items() if cards]
    for number, seat in enumerate(seen["seats"], 1):
        lines += _seat(seat, number, names[number], table.turn == number, number in seats)
    for number in seats:
        if hand := seen["seats"][number - 1]["hand"]:
            lines += _hand(hand, "Hand:" if len(seats) == 1 else f"Hand {number}:")
    for proposal in [each for each in seen["proposals"] if each["waiting"]][:3]:
        waiting = listed(names[seat] for seat in proposal["waiting"])
        text = shorten(proposal["text"], max(_WIDTH - len(waiting) - 12, 30), placeholder="…")
        lines.append(row(f"Ask {proposal['number']}:", text, ("dim", f" Waits for {waiting}.")))
    return lines


def details(table: FreeTable) -> str:
    seen = view(table, Knowledge(), ())
    places = {f"In front of {seat['name']}": seat["area"] for seat in seen["seats"]}
    places |= {"The centre": seen["centre"], "Discards, from the top": seen["discard"][::-1]}
    places |= {"Set aside": seen["aside"]}
    sections = [in_full(title, cards) for title, cards in places.items() if cards]
    sections += [f"# Proposal {each['number']}\n{each['text']}" for each in seen["proposals"]]
    return "\n\n".join(sections) or "No card is on the table."


def in_full(title: str, cards: Sequence[Fields]) -> str:
    """A page with all that is printed on these cards."""
    rows = [f"# {title}", *["None."] * (not cards)]
    for card in cards:
        kind = (
            "" if _is_playing(card) else ", ".join(card[k] for k in ("type", "corner") if k in card)
        )
        rows.append(f" #{card['id']} {card['name'] or 'Hidden'}" + f" ({kind})" * bool(kind))
        labelled = [*card.get("lines", ()), ("Flavour", card.get("flavour"))]
        labelled += [("By", card.get("author")), ("From the top", card.get("depth"))]
        texts = [card.get("text", ""), *(f"{label}: {it}" for label, it in labelled if it)]
        rows += [f"     {each}" for text in texts for each in text.splitlines()]
    return "\n".join(map(printable, rows))


def _seat(seat: Fields, number: int, name: str, has_turn: bool, is_shown: bool) -> Iterator[Line]:
    hand = seat["hand"]
    facts = ["has left"] if seat["gone"] else [f"{len(hand)} in hand"]
    facts += ["to play"] * has_turn + _counters(seat)
    facts += [f"sealed {printable(seat['seal'] or 'a choice')}"] * seat["sealed"]
    marker = (f"{DECOR}.turn", "▸ " if has_turn else "  ")
    about = ("dim", "".join(f" · {glued(fact)}" for fact in facts))
    area = [("dim", " · in front: "), *_listed(seat["area"])] if seat["area"] else []
    yield line(marker, ("strong", f"{number} {name}"), about, *area, indent=4)
    if not is_shown and (known := [card for card in hand if card["name"]]):
        yield line(("dim", "    In hand: "), *_listed(known), indent=4)


def _hand(cards: list[Fields], label: str) -> list[Line]:
    cards = sorted(cards, key=_sort_key)
    if len(cards) > _MOST_TEXTS or not any("text" in card for card in cards):
        return [row(label, *_listed(cards))]
    lines: list[Line] = []
    for card in cards:
        about = (f"({card['type']}) " if "type" in card else "") + card.get("text", "")
        room = max(_WIDTH - len(f"#{card['id']} {card['name']} "), 10)
        text = printable(shorten(about, room, placeholder="…"))
        lines.append(row("" if lines else label, *_card(card), ("dim", f" {text}")))
    return lines


def _sort_key(card: Fields) -> tuple[int, str]:
    rank = card.get("corner", "")[:-1] if _is_playing(card) else ""
    return _RANKS.index(rank) if rank in _RANKS else len(_RANKS), card["name"] or ""


def _is_playing(card: Fields) -> bool:
    return card.get("type") == PLAYING_CARD


def _counters(holder: Fields) -> list[str]:
    return [f"{printable(name)} {value}" for name, value in holder["counters"].items()]


def _card(card: Fields) -> list[Part]:
    states = ["face down"] * card["face_down"] + ["tapped"] * card["tapped"] + _counters(card)
    style = "blow" if _is_playing(card) and card.get("colour") == "red" else "thing"
    name = glued(f" {printable(card['name'])}") if card["name"] else ""
    after = f" ({', '.join(states)})" if states else ""
    return [("dim", f"#{card['id']}"), (style, name), ("dim", after)]


def _listed(cards: Sequence[Fields]) -> Iterator[Part]:
    return joined(map(_card, cards))
