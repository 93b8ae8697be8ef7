"""The terminal's menu between matches. It is made afresh from each state of the room."""

from collections.abc import Sequence
from typing import NamedTuple

from dealerless.screens.base import RoomView
from dealerless.screens.wording import describe_terms
from dealerless.terminal.console import Question
from engine.words import fold, listed
from p2p.room.commands import (
    AddBot,
    ChooseGame,
    CloseRoom,
    Command,
    Leave,
    SetReady,
    SetSeated,
    StartMatch,
)
from p2p.room.state import Person, Phase

ANOTHER_GAME = "another game…"
_YES = ("", "y", "yes", "r", "rematch")
_NO = ("q", "no")


class Choice(NamedTuple):
    label: str
    commands: Sequence[Command] = ()


def is_agreement(command: Command) -> bool:
    """Whether it says yes to the next match."""
    is_ready = isinstance(command, SetReady) and command.revision is not None
    return is_ready or isinstance(command, StartMatch)


class RoomMenu:
    def __init__(self, view: RoomView, is_unchanged: bool) -> None:
        """`is_unchanged` says that the game and its options are still those of the last match."""
        self._view = view
        self._is_unchanged = is_unchanged
        state, me = view.state, view.me
        # A choice that is not on offer keeps its number, so that the others keep theirs.
        choices: list[Choice | None]
        if not view.is_connected:
            self._text, choices = "The host is out of reach. Trying again…", [None, None]
        elif not me:
            self._text, choices = "Waiting for the next match…", []
        elif view.is_host:
            self._text, choices = self._for_host(me)
        else:
            self._text, choices = self._for_guest(me)
        has_company = view.is_host and not view.is_local
        choices.append(
            Choice("close the room", [CloseRoom()]) if has_company else Choice("leave", [Leave()])
        )
        self._choices = {number: each for number, each in enumerate(choices, 1) if each}
        if state.phase in (Phase.AGREEING, Phase.PLAYING) and view.is_connected:
            is_on = state.phase is Phase.PLAYING
            self._text = "Waiting for the others to finish…" if is_on else "Starting the match…"
            self._choices = {}

    def question(self, outcome: str = "") -> Question:
        labels = [each.label for each in self._choices.values()]
        text = f"{outcome} {self._text}".strip()
        return Question(text, labels, urgent=text.endswith("?"), numbers=[*self._choices])

    def choose(self, typed: str) -> Choice | None:
        """By its number, or by the start of its label. After a match, Enter plays again."""
        text, choices = fold(typed), list(self._choices.values())
        if text.isdecimal():
            return self._choices.get(int(text))
        if text in _NO:
            return choices[-1] if choices else None
        if text in _YES and self._view.state.phase is Phase.BETWEEN:
            return next((each for each in choices if any(map(is_agreement, each.commands))), None)
        fitting = [each for each in choices if text and each.label.startswith(text)]
        return fitting[0] if len(fitting) == 1 else None

    def _for_host(self, me: Person) -> tuple[str, list[Choice | None]]:
        view, state = self._view, self._view.state
        free = state.terms.seats - len(state.seated)
        text, first = "What next?", [Choice("start", [StartMatch()])]
        if state.is_starting:
            text, first = self._waiting_text, [Choice("wait", [SetReady(None)])]
        elif state.phase is Phase.GATHERING and me.is_ready:
            text = "The match starts when the seats are full…" if free else self._waiting_text
            first = [Choice("start now", [StartMatch()])]
        elif self._is_unchanged:
            first = [
                Choice(name, [ChooseGame(terms, keeps_bots=True), StartMatch()])
                for name, terms in view.sequels.items()
            ]
        has_room = view.state.terms.takes_bots and bool(free or not view.is_local)
        if view.is_practice:
            return text, [*first]
        bot = [Choice("add a bot", [AddBot("normal")])] * has_room
        return text, [*first, Choice(ANOTHER_GAME), *bot]

    def _for_guest(self, me: Person) -> tuple[str, list[Choice | None]]:
        state, sit_out = self._view.state, Choice("sit out", [SetSeated(False)])
        if not me.wants_seat:
            take_seat = Choice("take a seat", [SetSeated(True)])
            return "You will watch the next match.", [take_seat, None]
        if not me.seat:
            return "Every seat is taken. You will watch, unless one comes free.", [None, sit_out]
        if me.is_ready:
            return self._waiting_text, [Choice("not ready", [SetReady(None)]), sit_out]
        terms = "to play again" if self._is_unchanged else f"for {describe_terms(state.terms)}"
        text = "The host is waiting to start. What next?" if state.is_starting else "What next?"
        return text, [Choice(f"ready {terms}", [SetReady(state.revision)]), sit_out]

    @property
    def _waiting_text(self) -> str:
        view, state = self._view, self._view.state
        guests = [each for each in state.seated if each.key != state.host]
        late = [each.key for each in guests if not (each.is_ready or each.bot)]
        if late:
            return f"Waiting for {listed(map(view.name_of, late))} to be ready…"
        if state.phase is Phase.GATHERING and len(state.seated) < state.terms.seats:
            return "The match starts when the seats are full, or when the host says…"
        is_due = state.is_starting or view.is_host
        return "Starting the match…" if is_due else "Waiting for the host to start…"
