"""A seat for a script: JSON lines out, and moves in."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from twisted.internet.defer import Deferred

from dealerless.answers import Answers
from dealerless.orders import NotNow, Orders
from dealerless.output import emit, warn
from dealerless.reports import event_fields, result_fields, seat_fields
from dealerless.runtime import Runtime
from dealerless.screen import Remark, Screen, Seating
from dealerless.stdin import read_line
from engine.game import Prompt
from engine.moves import RESIGN, MoveError
from engine.table import Knowledge
from engine.words import fold, listed
from p2p.advice import Notice, for_command_line
from p2p.identity import fingerprint
from p2p.match.header import Agreement
from p2p.match.referee import Referee
from p2p.match.replica import Update
from p2p.net.lobby import Knock
from p2p.net.party import Wish
from p2p.net.session import Choice
from p2p.net.vigil import Status
from p2p.routes.invite import Invite


class JsonScreen(Screen):
    _seating: Seating

    def __init__(self, runtime: Runtime, reads_input: bool) -> None:
        self._phrase: str | None = None
        self._reads_input = reads_input
        self._orders = Orders()
        self._answers = Answers(runtime, read_line, True, self._at_any_time, self._input_ended)
        self._consent: Deferred[bool] | None = None

    def listening(self, invite: Invite, watch_invite: Invite, port: int) -> None:
        emit(type="listening", invite=str(invite), watch_invite=str(watch_invite), port=port)

    def notice(self, text: Notice) -> None:
        warn(for_command_line(text))

    def safety_phrase(self, phrase: str) -> None:
        self._phrase = phrase
        super().safety_phrase(phrase)

    async def approve(self, knock: Knock, warning: str) -> bool:
        warn(f"{knock.name} was refused: with nobody to ask, joining needs the invite.")
        return False

    async def consent(self, agreement: Agreement, remarks: Sequence[Remark]) -> bool:
        if not self._reads_input:
            return await super().consent(agreement, remarks)
        game, moves = agreement.game, ["accept", "decline"]
        view = game.view(game.new_table(agreement.setup), Knowledge(), [])
        decision = self._consent = Deferred()

        def ask(refusal: str | None) -> None:
            text = " ".join(remark.text for remark in remarks)
            emit(type="prompt", moves=moves, view=view, error=refusal, text=text)
            self._answers.ask(answer)

        def answer(line: str) -> None:
            if fold(line) in moves:
                decision.callback(fold(line) == "accept")
            else:
                ask("Answer accept or decline.")

        ask(None)
        try:
            return await decision
        finally:
            self._consent = None
            self._answers.withdraw(answer)

    def started(self, seating: Seating) -> None:
        self._seating = self._orders.seating = seating
        agreement = seating.agreement
        for remark in seating.remarks:
            warn(remark.text)
        emit(
            type="started",
            match=agreement.match.hex(),
            log=str(seating.log),
            seat=seating.seat,
            game=agreement.game.name,
            options=agreement.setup.options,
            seats=seat_fields(agreement.header),
            phrase=self._phrase,
        )

    def show(self, update: Update) -> None:
        for event, text in self._seating.told(update):
            emit(**event_fields(event, text))
        if update.prompt and not self._orders.has_resigned:
            self._ask(update.prompt, update.known)
        elif self._reads_input and self._seating.seat:
            self._answers.ask(None)

    def status(self, status: Status, text: Notice) -> None:
        self._orders.status = status
        warn(for_command_line(text) or "Everyone is here.")

    def chat(self, seat: int, name: str, text: str) -> None:
        emit(type="chat", seat=seat, name=name, text=text)

    def audience(self, names: Mapping[bytes, str], refuse: Callable[[bytes], None]) -> None:
        self._orders.spectators, self._orders.refuse = names, refuse
        watching = [f"{name} ({fingerprint(key)})" for key, name in names.items()]
        warn(f"Watching: {listed(watching or ['nobody'])}.")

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
            view=game.view(prompt.table, known, self._seating.hands),
            error=refusal,
        )
        self._answers.ask(answer)

    def _at_any_time(self, line: str) -> bool:
        try:
            obeyed = self._orders.obey(line)
        except NotNow as error:
            warn(str(error))
            return True
        if obeyed and fold(line) == RESIGN:
            self._answers.ask(None)
        return obeyed or not line

    def _input_ended(self) -> None:
        warn("Standard input ended before the match did.")
        if self._consent:
            self._consent.callback(False)
        else:
            self._seating.post(Wish.LEAVE)
