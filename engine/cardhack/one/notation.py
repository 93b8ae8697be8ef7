"""Parsing moves, and writing them as text."""

import re

from engine.cardhack.notation import cut, find_seat, find_word
from engine.cardhack.one.cards import KEYWORDS
from engine.cardhack.one.table import HackOneTable
from engine.game import Prompt
from engine.moves import MalformedMove, Move
from engine.notation import not_a_move
from engine.words import find_card

FORMS = {
    "pick": "pick ITEM, ITEM",
    "drop": "drop ITEM",
    "ready": "ready",
    "use": "use ITEM [for KEYWORD | with ITEM] [on SEAT]",
    "discard": "discard ITEM",
    "block": "block with ITEM",
    "pass": "pass",
    "take": "take ITEM",
    "send": "send CHALLENGE",
    "attack": "attack with KEYWORD",
}


def spell(move: Move) -> str:
    if move.verb == "use":
        aims = (f"{'on' if word.isdecimal() else 'for'} {word}" for word in move.words)
        return " ".join(("use", " with ".join(move.shows), *aims))
    verb = f"{move.verb} with" if move.verb in ("block", "attack") else move.verb
    return f"{verb} {', '.join((*move.words, *move.shows))}".strip()


def parse_short(typed: str, prompt: Prompt[HackOneTable]) -> Move:
    table, items = prompt.table, prompt.table.cards.items
    verb, _, rest = typed.partition(" ")
    match verb, bool(rest):
        case (("pass" | "ready"), False):
            return Move(verb)
        case "pick", True:
            names = rest.split(",") if "," in rest else re.split(" and ", rest)
            likely = table.cards.starters(prompt.need.about)
            return Move(verb, tuple(sorted(find_card(name, items, likely) for name in names)))
        case (("drop" | "take"), True):
            likely = [card for move in prompt.moves for card in move.words]
            return Move(verb, (find_card(rest, items, likely),))
        case (("discard" | "block"), True):
            return Move(verb, shows=(find_card(rest.removeprefix("with "), items, prompt.hand),))
        case "send", True:
            return Move(verb, shows=(find_card(rest, table.cards.challenges, prompt.hand),))
        case "attack", True:
            return Move(verb, (find_word(rest.removeprefix("with "), KEYWORDS, "a keyword"),))
        case "use", True:
            return _use(rest, prompt)
    raise not_a_move(verb, FORMS)


def _use(rest: str, prompt: Prompt[HackOneTable]) -> Move:
    table, items = prompt.table, prompt.table.cards.items
    aimed = re.fullmatch(r"(.*) on ((?:seat )?\d+)", rest)
    rest, seats = (aimed[1], (find_seat(aimed[2], table.heroes),)) if aimed else (rest, ())
    rest, keyword = cut(rest, "for", items)
    name, lent = cut(rest, "with", items)
    card = find_card(name, items, prompt.hand)
    shows = (card, find_card(lent, items, prompt.hand)) if lent else (card,)
    if keyword:
        return Move("use", (find_word(keyword, KEYWORDS, "a keyword"), *seats), shows)
    if not items[card].keywords or not table.foe or card not in prompt.hand:
        return Move("use", seats, shows)
    # With no keyword named, the player means the one that does something.
    wanted = ("heal",) if seats else table.foe.weaknesses
    for keyword in items[card].keywords:
        if keyword in wanted:
            return Move("use", (keyword, *seats), shows)
    raise MalformedMove(
        f"{card} would do nothing here. Discard it, or name a keyword: use {card} for KEYWORD."
    )
