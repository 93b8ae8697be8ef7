"""A free table with a plain dealer: seeded, and trusted with every card."""

from random import Random

from engine.free.game import FreeGame
from engine.free.table import FreeTable
from engine.game import Prompt
from engine.match import Match
from engine.moves import Card, Move
from engine.needs import (
    EVERYONE,
    Acted,
    Choose,
    Expose,
    Handle,
    Mix,
    Need,
    OpenSeals,
    Rekey,
    Roll,
    TakeSeal,
)
from engine.options import Setup
from engine.table import Knowledge


class PlainTable:
    """For trying the rules and the screens with no cryptography and no network."""

    def __init__(self, setup: Setup, chance: Random) -> None:
        self.game = FreeGame()
        self.match = Match(self.game, self.game.new_table(setup))
        self.known = {seat: Knowledge() for seat in range(1, setup.seats + 1)}
        self.faces: dict[Handle, Card] = {}
        self._chance = chance
        self._sealer, self._seal = 0, ""
        self._run()

    @property
    def table(self) -> FreeTable:
        return self.match.table

    def prompt(self, seat: int) -> Prompt[FreeTable]:
        return self.match.free_prompt(self.table.copy(), seat, self.known[seat])

    def play(self, seat: int, text: str) -> None:
        """Raises `MoveError`."""
        self.make(seat, self.game.read(text, self.prompt(seat)))

    def make(self, seat: int, move: Move, log_percent: int = 0) -> None:
        """As when it arrives over a network: if it no longer makes sense, the story says so."""
        self._sealer, self._seal = seat, move.lays or ""
        self.match.answer(Acted(seat, move.in_public(), log_percent))
        self._run()

    def resign(self, seat: int) -> None:
        self.match.resign(seat)
        self._run()

    def _run(self) -> None:
        while (need := self.match.need) and not isinstance(need, Choose):
            self.match.answer(self._answer(need))

    def _answer(self, need: Need) -> object:
        match need:
            case Roll(sides):
                return self._chance.randint(1, sides)
            case Mix(cards):
                return self._hide([self.faces[c] if isinstance(c, int) else c for c in cards])
            case Rekey(cards, kept):
                held = {self.faces[handle] for handle in kept}
                return self._hide([card for card in cards if card not in held])
            case Expose(views):
                for seat in views.keys() - {EVERYONE}:
                    self.known[seat].faces |= {each: self.faces[each] for each in views[seat]}
                return {handle: self.faces[handle] for handle in views.get(EVERYONE, ())}
            case TakeSeal():
                (handle,) = self._hide([self._seal])
                self.known[self._sealer].faces[handle] = self._seal
                return handle
        assert isinstance(need, OpenSeals)
        return {seat: self.faces[handle] for seat, handle in need.seals.items()}

    def _hide(self, cards: list[Card]) -> tuple[Handle, ...]:
        hidden = dict(enumerate(self._chance.sample(cards, len(cards)), len(self.faces) + 1))
        self.faces |= hidden
        return tuple(hidden)
