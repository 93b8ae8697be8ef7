"""The terminal's menu of moves. A move is chosen by numbers, a level at a time, or by typing it."""

import re
from itertools import chain, count
from typing import Any

from dealerless.games.display import display_for
from dealerless.games.pace import read_move
from dealerless.terminal.console import Question
from engine.game import Game, Names, Prompt
from engine.moves import MalformedMove, Move, UnfinishedMove
from engine.words import fold

_VERB_AND_NUMBER = re.compile(r"[a-z]+ (\d\d?)(?:$|:| \()")


def _numbers(labels: list[str]) -> list[int]:
    """A choice such as "attack 7" is number 7, and then no other has a card's number."""
    own = [int(each[1]) if each else 0 for each in map(_VERB_AND_NUMBER.match, labels)]
    taken = [number for number in own if number]
    if not taken or len(set(taken)) < len(taken):
        return []
    spare = (number for number in chain([1], count(11)) if number not in taken)
    return [number or next(spare) for number in own]


class MoveMenu:
    def __init__(self, game: Game[Any], prompt: Prompt[Any], names: Names) -> None:
        self.prompt = prompt
        self._game = game
        self._tree = display_for(game).choices(prompt, names)
        self._moves = self._tree.paths()
        self._chosen: tuple[str, ...] = ()
        if len(labels := self._labels()) == 1 and tuple(labels) not in self._moves:
            self._chosen = tuple(labels)  # one heading is no choice
        self._top = self._chosen

    def question(self) -> Question:
        text = self._tree.question(self._chosen)
        if self._chosen != self._top:
            text += " (Enter goes back.)"
        elif len(self.prompt.moves) == 1:
            text += " (Press Enter.)"
        choices = [
            label if (*self._chosen, label) in self._moves else f"{label}…"
            for label in self._labels()
        ]
        return Question(text, choices, numbers=_numbers(self._labels()))

    def answer(self, typed: str, by_hand: bool) -> Move | None:
        """A legal move, or nothing if there is more to ask. Raises `MoveError`."""
        text, labels = fold(typed), self._labels()
        if text in ("", "back"):
            sure = not text and len(self.prompt.moves) == 1 and self._chosen == self._top
            self._chosen = self._chosen[: max(len(self._chosen) - 1, len(self._top))]
            return self.prompt.moves[0] if sure else None
        if text.isdecimal():
            numbers = dict(zip(self.question().numbered, labels, strict=True))
            if (label := ({"1": labels[0]} | numbers).get(text)) is None:
                raise MalformedMove(f"There is no choice {text}.")
            return self._choose(label)
        # Someone who types a heading such as "attack" wants its choices, not a move with no card.
        is_heading = any(len(path) > 1 and path[0] == text for path in self._moves)
        if by_hand and is_heading and self._chosen != (text,):
            self._chosen = (text,)
            return None
        try:
            return read_move(self._game, typed, self.prompt)
        except UnfinishedMove as unfinished:
            self._open(unfinished)
            return None
        except MalformedMove:
            fitting = [label for label in labels if fold(label).startswith(text)]
            if len(fitting) != 1 or not self._chosen:
                raise
            return self._choose(fitting[0])

    def _labels(self) -> list[str]:
        depth = len(self._chosen)
        below = (path[depth] for path in self._moves if path[:depth] == self._chosen)
        return list(dict.fromkeys(below))

    def _choose(self, label: str) -> Move | None:
        if move := self._moves.get((*self._chosen, label)):
            return move
        self._chosen += (label,)
        return None

    def _open(self, unfinished: UnfinishedMove) -> None:
        start = unfinished.start
        # One that lacks only its target comes before any that would add a card.
        for path, move in sorted(
            self._moves.items(), key=lambda each: each[1].cards != start.cards
        ):
            if move.verb == start.verb and {*start.words, *start.cards} <= {
                *move.words,
                *move.cards,
            }:
                self._chosen = path[:-1]
                return
        self._game.check(self.prompt, start)  # it says why no such move is open
        raise unfinished
