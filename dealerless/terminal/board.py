"""What a game provides so that it can be played in a terminal."""

from collections.abc import Sequence
from typing import Any, Protocol

from dealerless.terminal import cardhack1, cardhack2, cardrpg, fps
from dealerless.terminal.lines import Line
from engine.game import Game, Names, Prompt
from engine.moves import Move
from engine.table import Knowledge


class Board(Protocol):
    HELP: str

    def draw(self, table: Any, names: Names, known: Knowledge, seats: Sequence[int]) -> list[Line]:
        """The table, with the hands of the given seats."""

    def details(self, table: Any) -> str:
        """The public facts for which the board has no room."""

    def paths(self, prompt: Prompt[Any]) -> dict[tuple[str, ...], Move]:
        """Each legal move under the menu choices that lead to it, in the order to show them."""

    def question(self, prompt: Prompt[Any], names: Names, chosen: tuple[str, ...]) -> str:
        """What to ask, once these menu choices have been made."""


_BOARDS: dict[str, Board] = {
    "fps": fps,
    "cardrpg": cardrpg,
    "cardhack1": cardhack1,
    "cardhack2": cardhack2,
}


def board_for(game: Game[Any]) -> Board:
    return _BOARDS[game.name]
