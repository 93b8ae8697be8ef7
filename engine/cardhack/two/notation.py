"""Parsing moves, and writing them as text."""

import re

from engine.cardhack.notation import cut, find_seat, find_word
from engine.cardhack.two.legality import stowing
from engine.cardhack.two.table import BOTTOM, TOP, HackTwoTable, Piece
from engine.cardhack.two.travel import BUNDLES
from engine.game import Prompt
from engine.moves import AmbiguousMove, IllegalMove, MalformedMove, Move, UnfinishedMove
from engine.notation import not_a_move
from engine.words import find_card, listed

FORMS = {
    "kit": "kit NAME",
    "pick": "pick ITEM",
    "ready": "ready",
    "buy": "buy ITEM",
    "sell": "sell ITEM",
    "pass": "pass",
    "tap": "tap ITEM [for CHALLENGE]",
    "swap": f"swap {'|'.join(BUNDLES)}",
    "stow": "stow ITEM [on top|bottom]",
    "draw": "draw [from top|bottom]",
    "refill": "refill [from top|bottom]",
    "run": "run",
    "give": "give ITEM [from SEAT] to SEAT",
    "propose": "propose",
    "agree": "agree",
    "draft": "draft",
    "take": "take ITEM",
}


def spell(move: Move) -> str:
    match move.verb, move.words:
        case "tap", (card, challenge):
            return f"tap {card} for {challenge}"
        case "stow", (card, end, *tapped):
            return f"stow {Piece(card, bool(tapped))} on {end}"
        case (("draw" | "refill") as verb, (end,)):
            return f"{verb} from {end}"
        case "give", (card, giver, taker):
            return f"give {card} from {giver} to {taker}"
    return " ".join((move.verb, *move.words))


def parse_short(typed: str, prompt: Prompt[HackTwoTable]) -> Move:
    cards = prompt.table.cards
    verb, _, rest = typed.partition(" ")
    match verb, rest:
        case (("ready" | "pass" | "run" | "propose" | "agree" | "draft"), "") | ("run", "away"):
            return Move(verb)
        case (("draw" | "refill"), _):
            end = rest.removeprefix("from ").removeprefix("the ") or TOP
            return Move(verb, (find_word(end, (TOP, BOTTOM), "an end"),))
        case _, "":
            pass
        case "kit", _:
            return Move(verb, (find_card(rest, cards.kits),))
        case (("pick" | "buy" | "sell" | "take"), _):
            likely = [move.words[0] for move in prompt.moves if move.verb == verb]
            return Move(verb, (find_card(rest, cards.items, likely),))
        case "tap", _:
            return _tap(rest, prompt)
        case "swap", _:
            if rest not in BUNDLES:
                raise MalformedMove(f"Say {FORMS[verb]}, or choose each item: {FORMS['stow']}.")
            return Move(verb, (rest,))
        case "stow", _:
            return _stow(rest, prompt)
        case "give", _:
            return _give(rest, prompt.table)
    raise not_a_move(verb, FORMS)


def _tap(rest: str, prompt: Prompt[HackTwoTable]) -> Move:
    table, cards = prompt.table, prompt.table.cards
    name, aim = cut(rest, "for", cards.items)
    if not aim:
        name, aim = cut(rest, "on", cards.items)
    held = [piece.card for piece in table.heroes[prompt.need.seat].held]
    card = find_card(name, cards.items, held)
    answered = table.answered_by(Piece(card))
    if aim:
        return Move("tap", (card, find_card(aim, cards.challenges, table.open)))
    if not answered:
        raise IllegalMove(f"{card} beats no open challenge.")
    move = Move("tap", (card, answered[0]))
    if len(answered) > 1 and move in prompt.moves:
        raise UnfinishedMove(
            f"{card} beats {listed(answered, 'or')}: say which.", Move("tap", (card,))
        )
    return move


def _stow(rest: str, prompt: Prompt[HackTwoTable]) -> Move:
    parts = re.fullmatch(r"(.*?)( \(tapped\))?(?: (?:on )?(?:the )?(top|bottom))?", rest)
    assert parts
    held = prompt.table.heroes[prompt.need.seat].held
    card = find_card(parts[1], prompt.table.cards.items, [piece.card for piece in held])
    tapped = bool(parts[2]) or (Piece(card) not in held and Piece(card, True) in held)
    return stowing(Piece(card, tapped), parts[3] or BOTTOM)


def _give(rest: str, table: HackTwoTable) -> Move:
    parts = re.fullmatch(r"(.*?)(?: from ((?:seat )?\d+))? to ((?:seat )?\d+)", rest)
    if not parts:
        raise not_a_move("give", FORMS)
    card, taker = (
        find_card(parts[1], table.cards.items, table.loot),
        find_seat(parts[3], table.heroes),
    )
    if parts[2]:
        return Move("give", (card, find_seat(parts[2], table.heroes), taker))
    holders = (str(seat) for seat in table.sharers if card in table.heroes[seat].share)
    givers = [seat for seat in holders if seat != taker]
    if not givers:
        raise IllegalMove(f"Nobody else's share has {card}.")
    if len(givers) > 1:
        raise AmbiguousMove(f"Seats {listed(givers)} have one. Say: {FORMS['give']}.")
    return Move("give", (card, givers[0], taker))
