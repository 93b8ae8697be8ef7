"""What a game tells the screens about its pace, and the prompts that the screens add to."""

from collections.abc import Callable
from typing import Any, NamedTuple

from engine.game import Game, Prompt, T
from engine.moves import IllegalMove, Move
from engine.words import fold


class StandingAnswer(NamedTuple):
    """A way of answering one kind of prompt, which a player can switch on and off.

    Among people it must answer by public facts alone whether to answer, whatever the hand holds.
    """

    name: str
    """What the player types after `auto`."""
    text: str
    answer: Callable[[Prompt[Any]], Move | None]
    offer: str = ""
    """The button that switches it on, at a prompt that it could answer."""
    lasts: bool = True
    """From one match of a room to the next."""


class Extra(NamedTuple):
    """A choice that is made like a move, but belongs to the screen and never reaches the rules."""

    move: Move
    text: str


class ScreenPrompt(Prompt[T], frozen=True, gc=False):
    extras: tuple[Extra, ...] = ()
    confirms: str = ""
    """A question to ask in place of the game's. The one move then stands for yes."""


def read_move(game: Game[Any], text: str, prompt: Prompt[Any]) -> Move:
    """Like `Game.read`, with a screen's own choices too."""
    if isinstance(prompt, ScreenPrompt):
        own = [*(each.move for each in prompt.extras), *(prompt.moves if prompt.confirms else ())]
        for move in own:
            if fold(text) == spell_extra(move):
                return move
        if prompt.confirms:
            raise IllegalMove(f"Say {' or '.join(map(spell_extra, reversed(own)))}.")
    return game.read(text, prompt)


def spell_extra(move: Move) -> str:
    return " ".join((move.verb, *move.words))
