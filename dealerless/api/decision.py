"""What a bot is asked, and what a bot is."""

from random import Random
from typing import Any, Protocol

from msgspec.structs import replace

from engine.bots import find_bot
from engine.game import Game, Prompt
from engine.table import Knowledge


class Decision:
    """A choice that one seat must make, with all that the seat may know and nothing more."""

    def __init__(self, game: Game[Any], prompt: Prompt[Any], chance: Random) -> None:
        self._game, self._prompt = game, replace(prompt, table=prompt.table.copy())
        self.game: str = game.name
        self.seat: int = prompt.need.seat
        self.moves: list[str] = [game.spell(move) for move in prompt.moves]
        """Every legal move, as a player would type it."""
        self.chance: Random = chance
        """A bot that takes its randomness from here repeats from a seed."""

    @property
    def view(self) -> dict[str, Any]:
        """The table as plain data, as in a `--json` prompt."""
        table = self._prompt.table
        known = Knowledge(dict(zip(table.hand(self.seat), self._prompt.hand, strict=True)))
        return self._game.view(table, known, [self.seat])


class Bot(Protocol):
    """Any class with this method is a bot. An instance plays one seat."""

    def choose(self, decision: Decision) -> str:
        """One of `decision.moves`."""


def make_bot(name: str) -> Bot:
    """`random`, `greedy` or `search`, also called `easy`, `normal` and `hard`."""
    return _BuiltIn(name)


class _BuiltIn:
    def __init__(self, name: str) -> None:
        self._bot = find_bot(name)

    def choose(self, decision: Decision) -> str:
        game = decision._game
        return game.spell(self._bot(game, decision._prompt, decision.chance))
