"""One match at a terminal: its board, its clock, what holds it up, and the player's moves."""

from twisted.internet.interfaces import IDelayedCall

from dealerless.games.display import display_for
from dealerless.runtime import Runtime
from dealerless.screens.base import Post, Seating
from dealerless.terminal.console import Console
from dealerless.terminal.dialogue import Dialogue
from dealerless.terminal.free_moves import FreeMoves, shuffle_progress
from dealerless.terminal.menu import MoveMenu
from engine.moves import MoveError
from engine.words import counted, listed
from p2p.advice import Advice, Fix, for_command_line
from p2p.match.replica import Update
from p2p.room.commands import PlayMove, ResignMatch
from p2p.room.context import NotAllowed
from p2p.room.outputs import MatchStatus

LAST_SECONDS = 15


class MatchPanel:
    def __init__(
        self, runtime: Runtime, console: Console, dialogue: Dialogue, seating: Seating, post: Post
    ) -> None:
        self._runtime = runtime
        self._console = console
        self._dialogue = dialogue
        self._seating = seating
        self._post = post
        self._update: Update | None = None
        self._has_resigned = False
        self._reminder: IDelayedCall | None = None
        self.game = seating.agreement.game
        self._free_moves = (
            FreeMoves(console, dialogue, seating, post) if self.game.is_free else None
        )
        self.is_on = True
        self.can_claim = False
        dialogue.wait("Catching up…" if seating.is_underway else "Shuffling and dealing…")

    @property
    def is_playing(self) -> bool:
        """Whether our player still has a seat in it."""
        seat, update = self._seating.seat, self._update
        return self.is_on and bool(seat) and not (update and seat in update.table.gone)

    def show(self, update: Update) -> None:
        last, self._update = self._update, update
        prompt = None if self._has_resigned else update.prompt
        free = self._free_moves
        is_due = prompt and (free.is_news(prompt) if free else not prompt.need.response)
        is_still_asked = prompt and last and prompt is last.prompt and not free  # as others pack
        if self._console.redraws or (is_due and not is_still_asked):
            self._draw_board(update)
        if is_still_asked:
            return
        if prompt and free:
            free.ask(update, prompt)
        elif prompt:
            self._ask_move(MoveMenu(self.game, prompt, self._seating.names))
        elif update.shuffling:
            self._dialogue.wait(shuffle_progress(update.shuffling))
        elif update.waiting_for and update.waiting_for == self._seating.seat:
            self._dialogue.wait("…")
        elif update.waiting_for:
            self._dialogue.wait(f"Waiting for {self._seating.names[update.waiting_for]}…")
        else:
            self._dialogue.wait("Signing the result…" if update.table.over or not free else "…")

    def set_deadline(self, deadline: float | None) -> None:
        self._console.set_deadline(deadline)
        if self._reminder and self._reminder.active():
            self._reminder.cancel()
        if deadline:
            reactor, clock = self._runtime.reactor, self._seating.agreement.header.clock or 0
            left = round(deadline - reactor.seconds())
            if (last := min(left, clock // 3, LAST_SECONDS)) > 0:
                self._reminder = reactor.callLater(left - last, self._remind, last)

    def show_status(self, status: MatchStatus, text: str) -> None:
        self.can_claim = status.can_claim
        ways = ["remove to vote to play on without them"]
        ways *= status.can_remove and not status.unwanted
        closing = "claim to take your win" if status.can_claim else "abandon to close the match"
        ways += ["quit to save and go", closing] * status.can_abandon
        if self._seating.is_host and not self.is_playing and (status.away or status.left):
            ways.append("abandon to put the match aside and go on to the next")
        if text and ways:
            text += f" You can wait, or type {listed(ways, 'or')}."
        is_host_gone = status.no_host and (status.trouble or status.host_left)
        if is_host_gone and self.is_playing and len(self._seating.names) > 2:
            text += f" {for_command_line(Advice(Fix.TAKE_OVER_HOSTING))}"
        self._console.pin("status", text)

    @property
    def cost_of_resigning(self) -> str:
        return self._seating.cost_of_resigning(self._update) if self._update else ""

    def resign(self) -> None:
        self._has_resigned = True
        self._dialogue.wait("Resigning…")
        self._post(ResignMatch())

    def end(self) -> None:
        self.is_on = self.can_claim = False
        self.set_deadline(None)
        self._console.pin("status", "")

    def show_table(self) -> None:
        if update := self._update:
            if not self._console.redraws:
                self._draw_board(update)
            self._console.page(display_for(self.game).details(update.table))

    def hint(self) -> None:
        hint, update = self._seating.hint, self._update
        if not hint:
            raise NotAllowed("Hints are for matches on this machine, not against people.")
        if not (self.is_on and update and (prompt := update.prompt)):
            raise NotAllowed("It is not your move.")

        async def tell() -> None:
            move = self.game.spell(await hint(prompt))
            if self._update is update:
                self._console.tell(f"Hint: {move}", "question")

        self._runtime.spawn(tell())

    def _remind(self, seconds: int) -> None:
        if self._update and self._update.waiting_for == self._seating.seat:
            self._console.tell(f"{counted(seconds, 'second')} left for this move.", "complaint")

    def _ask_move(self, menu: MoveMenu, complaint: str = "") -> None:
        def answer(line: str) -> None:
            try:
                move = menu.answer(line, by_hand=not self._console.scripted)
            except MoveError as error:
                self._ask_move(menu, str(error))
                return
            if move is None:
                self._ask_move(menu)
                return
            if not menu.prompt.need.response:
                self._console.mark_read()
            self._dialogue.wait("…")
            self._post(PlayMove(menu.prompt.number, move))

        self._dialogue.ask(menu.question(), answer, complaint)

    def _draw_board(self, update: Update) -> None:
        seating = self._seating
        names = {n: f"{it} (you)" if n == seating.seat else it for n, it in seating.names.items()}
        display = display_for(self.game)
        self._console.set_board(display.board(update.table, names, update.known, seating.hands))
