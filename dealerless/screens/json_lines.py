"""A screen for a script: JSON lines out, and moves and commands in."""

from collections.abc import Collection, Sequence
from typing import Any

from twisted.internet.defer import Deferred

from dealerless.output import emit, warn
from dealerless.reports import Remark, event_fields, result_fields, seat_fields
from dealerless.runtime import Runtime
from dealerless.screens.answers import Answers
from dealerless.screens.base import ChatLine, Post, RoomView, Screen, Seating, SeatLink
from dealerless.screens.json_free_table import FreeTablePrompts
from dealerless.screens.stdin import read_line
from dealerless.screens.typed_commands import read_command
from dealerless.screens.wording import StatusNews, room_news
from engine.game import Prompt
from engine.match import Match
from engine.moves import MoveError
from engine.table import Knowledge
from engine.words import fold
from p2p.advice import Notice, Problem, for_command_line
from p2p.identity import fingerprint
from p2p.match.dealer import state_hash
from p2p.match.header import Agreement
from p2p.match.referee import Referee
from p2p.match.replica import Update
from p2p.room.commands import Leave, PlayMove, ResignMatch
from p2p.room.context import NotAllowed
from p2p.room.outputs import MatchStatus
from p2p.room.state import Phase, Presence
from p2p.routes.invite import Invite


class JsonScreen(Screen):
    """With `stays`, it prints the room, and reads commands even if a bot makes the moves."""

    _post: Post
    _seating: Seating

    def __init__(self, runtime: Runtime, has_bot: bool, stays: bool = False) -> None:
        self._has_bot = has_bot
        self._stays = stays
        self._answers = Answers(runtime, read_line, True, self._at_any_time, self._input_ended)
        self._view: RoomView | None = None
        self._room_fields: dict[str, Any] = {}
        self._phrase: str | None = None
        self._consent: Deferred[bool] | None = None
        self._is_playing = self._has_resigned = False
        self._status = StatusNews()
        self._gone: Collection[int] = ()

    def listening(self, invite: Invite, watch_invite: Invite, port: int) -> None:
        emit(type="listening", invite=str(invite), watch_invite=str(watch_invite), port=port)

    def link(self, link: SeatLink) -> None:
        emit(type="link", url=link.urls[0], urls=link.urls, port=link.port)

    def entered(self, post: Post) -> None:
        self._post = post

    def room(self, view: RoomView) -> None:
        for text in room_news(self._view, view):
            warn(text)
        self._view = view
        if self._stays:
            if (fields := room_fields(view)) != self._room_fields:
                self._room_fields = fields
                emit(type="room", **fields)
            self._answers.listen()

    def notice(self, text: Notice) -> None:
        warn(for_command_line(text))

    def refused(self, reason: Notice) -> None:
        self.notice(reason)
        if self._stays:
            emit(type="refused", text=for_command_line(reason))

    def chat(self, line: ChatLine) -> None:
        key = fingerprint(line.key)
        emit(type="chat", seat=line.seat, name=line.name, text=line.text, fingerprint=key)

    def safety_phrase(self, phrase: str) -> None:
        self._phrase = phrase
        super().safety_phrase(phrase)

    async def consent(self, agreement: Agreement, remarks: Sequence[Remark]) -> bool:
        if self._has_bot:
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
        self._seating, self._has_resigned = seating, False
        self._status, self._gone = StatusNews(), ()
        self._is_playing = bool(seating.seat) and not self._has_bot
        self._free_table = FreeTablePrompts(seating, self._answers, self._post)
        agreement = seating.agreement
        for remark in seating.remarks:
            warn(remark.text)
        emit(
            type="started",
            match=seating.log and agreement.match.hex(),
            log=seating.log and str(seating.log),
            seat=seating.seat,
            game=agreement.game.name,
            options=agreement.setup.options,
            seats=seat_fields(agreement.header),
            phrase=self._phrase,
            own_cards=agreement.header.cards is not None,
            clock=agreement.header.clock,
        )

    def show(self, update: Update) -> None:
        self._gone = update.table.gone
        for event, text in self._seating.told(update):
            emit(**event_fields(event, text))
        if self._stays and (update.table.over or self._seating.seat in update.table.gone):
            self._stop_playing()
        if self._seating.agreement.game.is_free:
            self._free_table.show(update, self._is_playing and not self._has_resigned)
        elif update.prompt and not self._has_resigned:
            self._ask(update.prompt, update.known)
        elif self._is_playing:
            self._answers.ask(None)

    def status(self, status: MatchStatus, text: Notice) -> None:
        self._free_table.set_held_up(bool(status.away or status.left or status.no_host))
        if news := self._status.take(status, for_command_line(text), self._gone):
            warn(news)

    def finished(self, referee: Referee) -> None:
        assert self._seating.log
        emit(**result_fields(referee, self._seating.log))
        self._stop_playing()

    def practice_ended(self, match: Match[Any]) -> None:
        emit(
            type="result",
            match=None,
            log=None,
            winners=list(match.table.winners),
            state_hash=state_hash(match).hex(),
            turns=match.table.turns,
        )
        self._stop_playing()

    def stopped(self, problem: Problem) -> None:
        super().stopped(problem)
        self._stop_playing()

    def _stop_playing(self) -> None:
        if self._is_playing and self._stays:
            self._answers.drop_waiting_line()
        self._is_playing = False

    def _ask(self, prompt: Prompt[Any], known: Knowledge, refusal: str | None = None) -> None:
        game = self._seating.agreement.game

        def answer(line: str) -> None:
            try:
                self._post(PlayMove(prompt.number, game.read(line, prompt)))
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
            command = read_command(line, self._view, self._is_playing)
        except NotAllowed as error:
            self.refused(error.advice)
            return True
        if command:
            self._post(command)
            if isinstance(command, ResignMatch) and self._is_playing:
                self._has_resigned = True
                self._answers.ask(None)
        elif line and self._stays and not (self._is_playing or self._consent):
            self.refused(f'"{line}" is not a command, and no move is due.')
            return True
        return bool(command) or not line

    def _input_ended(self) -> None:
        """A script's end is heard only when it is asked something."""
        warn("Standard input ended before the match did.")
        if self._consent:
            self._consent.callback(False)
        else:
            self._post(Leave())


def room_fields(view: RoomView) -> dict[str, Any]:
    state = view.state
    scores = {score.key: score for score in state.scores}
    people = [
        {
            "name": each.name,
            "fingerprint": fingerprint(each.key),
            "seat": each.seat,
            "ready": each.is_ready or bool(each.bot and state.phase is Phase.PLAYING),
            "bot": each.bot,
            "held_by": each.held_by and fingerprint(each.held_by),
            "connected": each.presence is Presence.HERE,
            "muted": each.is_muted,
            "played": scores[each.key].played if each.key in scores else 0,
            "won": scores[each.key].won if each.key in scores else 0,
        }
        for each in state.people
        if each.presence is not Presence.LEFT
    ]
    return {
        "playing": state.phase is Phase.PLAYING,
        "game": state.terms.game,
        "options": state.terms.options,
        "seats": state.terms.seats,
        "clock": state.terms.clock,
        "own_cards": state.terms.cards is not None,
        "host": fingerprint(state.host),
        "starting": state.is_starting or state.phase is Phase.AGREEING,
        "people": people,
        "spectators": [each.name for each in state.spectators],
        "away": state.attendance.away if state.attendance else (),
        "left": state.attendance.left if state.attendance else (),
    }
