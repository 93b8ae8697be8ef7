"""A seat for a script: JSON lines out, and moves in."""

from typing import Any

from dealerless.answers import Answers
from dealerless.output import emit, warn
from dealerless.reports import event_fields, result_fields, seat_fields
from dealerless.runtime import Runtime
from dealerless.screen import Screen, Seating
from dealerless.stdin import read_line
from engine.game import Prompt
from engine.moves import RESIGN, MoveError
from engine.table import Knowledge
from engine.words import fold
from p2p.net.invite import Invite
from p2p.net.party import Wish
from p2p.net.session import Choice
from p2p.referee import Referee
from p2p.replica import Update


class JsonScreen(Screen):
    _seating: Seating

    def __init__(self, runtime: Runtime, reads_input: bool) -> None:
        self._phrase: str | None = None
        self._reads_input = reads_input
        self._answers = Answers(runtime, read_line, True, self._at_any_time, self._input_ended)

    def listening(self, invite: Invite, port: int) -> None:
        emit(type="listening", invite=str(invite), port=port)

    def notice(self, text: str) -> None:
        warn(text)

    def safety_phrase(self, phrase: str) -> None:
        self._phrase = phrase
        super().safety_phrase(phrase)

    def started(self, seating: Seating) -> None:
        self._seating = seating
        agreement = seating.agreement
        emit(
            type="started",
            match=agreement.match.hex(),
            log=str(seating.log),
            seat=seating.seat,
            game=agreement.game.name,
            options=agreement.setup.options,
            seats=seat_fields(agreement),
            phrase=self._phrase,
        )

    def show(self, update: Update) -> None:
        for event, text in self._seating.told(update):
            emit(**event_fields(event, text))
        if update.prompt:
            self._ask(update.prompt, update.known)
        elif self._reads_input:
            self._answers.ask(None)

    def finished(self, referee: Referee) -> None:
        emit(**result_fields(referee, self._seating.log))

    def _ask(self, prompt: Prompt[Any], known: Knowledge, refusal: str | None = None) -> None:
        game = self._seating.agreement.game

        def answer(line: str) -> None:
            try:
                self._seating.post(Choice(prompt.number, game.read(line, prompt)))
            except MoveError as error:
                warn(str(error))
                self._ask(prompt, known, str(error))

        emit(
            type="prompt",
            moves=[game.spell(move) for move in prompt.moves],
            view=game.view(prompt.table, known, [self._seating.seat]),
            error=refusal,
        )
        self._answers.ask(answer)

    def _at_any_time(self, line: str) -> bool:
        if fold(line) == RESIGN:
            self._answers.ask(None)
            self._seating.post(Wish.RESIGN)
        return fold(line) in (RESIGN, "")

    def _input_ended(self) -> None:
        warn("Standard input ended before the match did.")
        self._seating.post(Wish.LEAVE)
