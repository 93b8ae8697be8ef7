"""Parsing moves, and writing them as text. Every card is open, so a move is all words."""

import re

from engine.cardrpg.cards import FACES, NUMBER_RANKS, Cards, Rank
from engine.cardrpg.table import RpgTable
from engine.game import Prompt
from engine.moves import AmbiguousMove, MalformedMove, Move
from engine.notation import not_a_move
from engine.words import fold, listed

FORMS = {
    "fight": "fight",
    "attack": "attack CARD [CARD] [at MONSTER]",
    "buy": "buy CARD",
    "stop": "stop",
}
FIGHT, STOP = Move("fight"), Move("stop")
NUMBER_WORDS = {FACES[rank]: rank for rank in NUMBER_RANKS}


def buy(rank: Rank) -> Move:
    return Move("buy", (FACES[rank],))


def attack(table: RpgTable, cards: Cards, number: int = 1) -> Move:
    """It names its monster only in a battle that began with several."""
    target = ("at", str(number)) if len(table.monsters) > 1 else ()
    return Move("attack", (*[FACES[rank] for rank in cards], *target))


def split_attack(move: Move) -> tuple[tuple[str, ...], str | None]:
    """An attack's words: those for its cards, and the one for its monster."""
    if move.words[-2:-1] == ("at",):
        return move.words[:-2], move.words[-1]
    return move.words, None


def read_attack(move: Move) -> tuple[Cards, int]:
    """A legal attack's cards, and its monster's number."""
    cards, target = split_attack(move)
    return tuple(map(int, cards)), int(target or 1)


def spell(move: Move) -> str:
    return " ".join((move.verb, *move.words))


def parse(text: str, prompt: Prompt[RpgTable]) -> Move:
    verb, _, rest = fold(text).partition(" ")
    words = re.findall(r"[^ ,+#]+", rest)
    match verb, *words:
        case [("fight" | "stop")]:
            return Move(verb)
        case "buy", card:
            return buy(_rank(card))
        case "attack", *cards, "at", target if cards:
            return _aimed(prompt, cards, target)
        case "attack", *cards if cards and "at" not in cards:
            return _aimed(prompt, cards, None)
    raise not_a_move(verb, FORMS)


def _rank(word: str) -> Rank:
    if word not in NUMBER_WORDS:
        raise MalformedMove(f'"{word}" is not an attack card. They run from 2 to 10.')
    return NUMBER_WORDS[word]


def _aimed(prompt: Prompt[RpgTable], words: list[str], target: str | None) -> Move:
    table, cards = prompt.table, tuple(map(_rank, words))
    living = list(table.living)
    if target is None and len(living) > 1:
        choices = listed((f"at {number}" for number in living), "or")
        raise AmbiguousMove(f"Say which monster: add {choices}.")
    if target is None:
        return attack(table, cards, *living)
    if not target.isdecimal():
        raise MalformedMove(f'Name a monster by its place, such as "at 1", not "at {target}".')
    if target == "1" and len(table.monsters) == 1:
        return attack(table, cards)
    return Move("attack", (*words, "at", target))
