"""A match in this process, with the plain dealer."""

from collections.abc import Mapping
from copy import copy
from random import Random
from secrets import randbits
from typing import Any

from dealerless.api.decision import Decision
from engine import match
from engine.game import Prompt
from engine.moves import PASS, RESIGN, IllegalMove
from engine.plain import PlainDealer
from engine.registry import find_game
from engine.simulation import chances
from engine.words import fold


def start(
    game: str,
    *,
    seats: int | None = None,
    options: Mapping[str, bool | int | str] | None = None,
    seed: int | str | None = None,
) -> "Match":
    """Deal a match. The same seed and moves give the same match. Raises `SetupError`."""
    rules, options = find_game(game), options or {}
    rules.require_bots()
    setup = rules.set_up(rules.usual_seats(options) if seats is None else seats, options)
    dealing, choosing = chances(randbits(128) if seed is None else seed)
    state = match.Match(rules, rules.new_table(setup))
    return Match(state, PlainDealer(dealing), choosing, setup.seats)


class Match:
    """Made by `start`. It holds every card, so give a player only a view or a `Decision`."""

    def __init__(
        self, state: match.Match[Any], dealer: PlainDealer, chance: Random, seats: int
    ) -> None:
        self._state, self._dealer, self._chance = state, dealer, chance
        self.game: str = state.game.name
        self.seats: range = range(1, seats + 1)
        self._run_on()

    @property
    def due(self) -> int | None:
        """The seat that must move, or None once the match is over."""
        return self._prompt.need.seat if self._prompt else None

    @property
    def winners(self) -> tuple[int, ...]:
        """Empty until the match is over, and even then if nobody won."""
        winners: tuple[int, ...] = self._state.table.winners
        return winners

    def view(self, seat: int) -> dict[str, Any]:
        """What a seat knows, as plain data."""
        known = self._dealer.knowledge(self._state, self._checked(seat))
        return self._state.game.view(self._state.table, known, [seat])

    def events(self, seat: int) -> list[str]:
        """All that has happened, in sentences, as a seat knows it."""
        known = self._dealer.knowledge(self._state, self._checked(seat))
        names = {each: f"Seat {each}" for each in self.seats}
        told = (self._state.game.narrate(each, names, known) for each in self._state.table.news)
        return [text for text in told if text]

    def moves(self) -> list[str]:
        """The legal moves of the seat that is due."""
        return self.decision().moves if self._prompt else []

    def decision(self) -> Decision:
        """What to give the bot in the seat that is due. Raises `MoveError` once it is over."""
        return Decision(self._state.game, self._open_prompt(), self._chance)

    def play(self, move: str) -> None:
        """Move for the seat that is due, or raise `MoveError` and change nothing."""
        prompt = self._open_prompt()
        if fold(move) == RESIGN:
            self.resign(prompt.need.seat)
            return
        self._dealer.make(self._state, self._state.game.read(move, prompt))
        self._run_on()

    def resign(self, seat: int) -> None:
        """Give up for any seat, whether or not it is due."""
        self._open_prompt()
        if self._checked(seat) in self._state.table.gone:
            raise IllegalMove(f"Seat {seat} has already left.")
        self._state.resign(seat)
        self._run_on()

    def copy(self) -> "Match":
        """An independent twin, with the same hidden cards and the same luck to come."""
        state = self._state.copy()
        state.table.news += self._state.table.news
        return Match(state, self._dealer.copy(), copy(self._chance), len(self.seats))

    def _run_on(self) -> None:
        """To the next decision that could matter."""
        while (need := self._dealer.next_choice(self._state)) and need.idle:
            self._dealer.make(self._state, PASS)
        self._prompt = self._dealer.next_prompt(self._state)

    def _open_prompt(self) -> Prompt[Any]:
        if self._prompt is None:
            raise IllegalMove("The match is already over.")
        return self._prompt

    def _checked(self, seat: int) -> int:
        if seat not in self.seats:
            raise ValueError(f"The seats are 1 to {len(self.seats)}, not {seat!r}.")
        return seat
