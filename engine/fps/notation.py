"""Parsing moves, and writing them as text."""

import re

from msgspec.structs import replace

from engine.fps.cards import DEFAULT, FACES, HARD_TO_REACH
from engine.fps.legality import is_shot
from engine.fps.table import FpsTable
from engine.game import Prompt
from engine.moves import Card, MalformedMove, Move, UnfinishedMove
from engine.notation import not_a_move
from engine.words import find_card, fold, listed

FORMS = {
    "attack": "attack [CARD] [at SEAT]",
    "defend": "defend [CARD]",
    "take": "take THING with CARD[, CARD]",
    "stash": "stash WEAPON with CARD[, CARD]",
    "wield": "wield WEAPON|default",
    "play": "play CARD [on THING | with CARD] [at SEAT]",
    "pass": "pass",
    "end": "end",
    "discard": "discard CARD",
}
_TARGET = re.compile(r" at(?: seat)?(?: (\S+)|$)")


def spell(move: Move) -> str:
    if move.words and is_shot(move):
        return f"{spell(replace(move, words=()))} at {move.words[0]}"
    if move.verb in ("take", "stash"):
        payment = f" with {', '.join(move.shows)}" if move.shows else ""
        return f"{move.verb} {move.words[0]}{payment}"
    if move.verb == "play":
        target = f" on {move.words[0]}" if move.words else ""
        laid = f" with {move.lays}" if move.lays else ""
        return f"play {move.shows[0]}{target}{laid}"
    return " ".join((move.verb, *move.words, *move.cards))


def parse(text: str, prompt: Prompt[FpsTable]) -> Move:
    named = _TARGET.search(text := fold(text))
    move = _parse_unaimed(_TARGET.sub("", text, count=1), prompt)
    if not is_shot(move):
        if named:
            raise MalformedMove(f'Leave out "at": {spell(move)} has no target.')
        return move
    target, opponents = named and named[1], [*map(str, prompt.table.opponents(prompt.need.seat))]
    if len(opponents) == 1 and target in (None, *opponents):
        return move
    if not target:
        seats = listed(sorted(opponents), "or")
        raise UnfinishedMove(f"Say at which seat: {spell(move)} at {seats}.", move)
    return replace(move, words=(target,))


def _parse_unaimed(text: str, prompt: Prompt[FpsTable]) -> Move:
    def held(name: str) -> Card:
        return find_card(name, FACES, prompt.hand)

    def in_centre(name: str) -> Card:
        return find_card(name, FACES, prompt.table.centre)

    verb, _, rest = text.partition(" ")
    match verb, *_split(rest):
        case (("pass" | "end"), ""):
            return Move(verb)
        case (("attack" | "defend"), ""):
            return Move(verb)
        case (("attack" | "defend"), card) | (("attack" | "defend"), "", "with", card):
            return Move(verb, lays=held(card))
        case (("take" | "stash"), thing, "with", cards) if thing:
            paid = sorted(held(card) for card in re.split(r",| and ", cards))
            return Move(verb, (in_centre(thing),), tuple(paid))
        case (("take" | "stash"), thing) if thing:
            start = Move(verb, (in_centre(thing),))
            raise UnfinishedMove(f"Say how you pay: {spell(start)} with CARD.", start)
        case "wield", weapon if weapon:
            owned = (DEFAULT, *prompt.table.players[prompt.need.seat].weapons)
            return Move(verb, (find_card(weapon, (DEFAULT, *FACES), owned),))
        case "play", card, "on", thing if card:
            move = Move(verb, shows=(held(card),))
            if is_shot(move):
                raise MalformedMove(f"{move.shows[0]} is not played on anything, but at a seat.")
            return replace(move, words=(in_centre(thing),))
        case "play", card, "with", laid if card:
            return Move(verb, shows=(held(card),), lays=held(laid))
        case (("play" | "discard"), card) if card:
            move = Move(verb, shows=(held(card),))
            if move == Move("play", shows=(HARD_TO_REACH,)):
                raise UnfinishedMove(f"Say where it goes: {spell(move)} on THING.", move)
            return move
    raise not_a_move(verb, FORMS)


def _split(rest: str) -> list[str]:
    """The words before and after "with" or "on", neither of which is part of any card's name."""
    return [part.strip() for part in re.split(r"\b(with|on)\b", rest, maxsplit=1)]
