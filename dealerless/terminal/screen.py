"""A seat for a person at a terminal."""

from collections.abc import Sequence

from twisted.internet.defer import Deferred, DeferredLock
from twisted.internet.interfaces import IDelayedCall

from dealerless.games.display import display_for
from dealerless.output import say
from dealerless.reports import rules_text
from dealerless.runtime import Runtime
from dealerless.screens.base import HeroOffer, Remark, Seating
from dealerless.screens.typed_commands import read_command
from dealerless.terminal.console import Console, Question
from dealerless.terminal.dialogue import Dialogue
from dealerless.terminal.menu import MoveMenu
from dealerless.terminal.narrator import Narrator
from engine.moves import MoveError
from engine.words import counted, fold, listed
from p2p.advice import Advice, Fix, Notice, Problem, for_command_line
from p2p.identity import fingerprint
from p2p.match.header import Agreement
from p2p.match.referee import Referee
from p2p.match.replica import Update
from p2p.room.commands import ChooseGame, Leave, PlayMove, ResignMatch, SetReady, StartMatch
from p2p.room.context import NotAllowed
from p2p.room.outputs import Knock, MatchStatus

LAST_SECONDS = 15
_HELP = """
# At any time
Type a choice's number, or the move itself, then Enter.
  help, rules, table   this page, the rules in full, the cards in sight
  resign, quit         give up the match, or save it to resume later
  hint                 what the hard bot would do, in a match on this machine
  say TEXT             talk to the other players
  abandon, remove      if someone is away: close the match, or vote to play on
  invite, refuse NAME  for the host: show the invites, or turn a spectator away
"""


def _ways_out(status: MatchStatus, seats: int) -> str:
    ways = ["remove to vote to play on without them"] * status.can_remove
    if status.can_abandon:
        ways += ["quit to save and go", "abandon to close the match"]
    advice = f" You can wait, or type {listed(ways, 'or')}." if ways else ""
    if status.no_host and status.trouble and seats > 2:
        advice += f" {for_command_line(Advice(Fix.TAKE_OVER_HOSTING))}"
    return advice


class TerminalScreen(Narrator):
    def __init__(self, runtime: Runtime, console: Console) -> None:
        super().__init__(console)
        self.is_watched = not console.scripted
        self._runtime = runtime
        self._dialogue = Dialogue(runtime, console, self._at_any_time, self._leave)
        self._has_started = self._has_resigned = False
        self._update: Update | None = None
        self._held_up = ""
        self._playing = False
        self._reminder: IDelayedCall | None = None
        self._knock: Deferred[bool] | None = None
        self._one_knock = DeferredLock()
        self._last_words: list[str] = []

    def notice(self, text: Notice) -> None:
        super().notice(text)
        if not self._playing and self._last_words:
            self._last_words.append(for_command_line(text))

    async def approve(self, knock: Knock, warning: str) -> bool:
        """One at a time, so that an answer is always for the phrase that was shown last."""
        async with self._one_knock:
            return await self._ask_about(knock, warning)

    async def _ask_about(self, knock: Knock, warning: str) -> bool:
        asks = (
            f"{knock.name}, with the key {fingerprint(knock.peer.key)}, asks to "
            f"{'watch' if knock.only_to_watch else 'join'}. Their screen should say "
            f'"{knock.phrase}". {warning}'
        ).strip()
        if not (self._has_started or self._dialogue.is_open):
            try:
                return await self._dialogue.confirm(f"{asks} Let them in?")
            finally:
                self._step_back()
        # It must not take the place of the question that is open.
        self._console.tell(f"{asks} Type admit or deny.", "question")
        self._knock = Deferred[bool]()
        try:
            return await self._knock
        finally:
            self._knock = None

    async def choose_hero(self, offer: HeroOffer) -> str:
        try:
            return await self._dialogue.choose_hero(offer)
        finally:
            self._step_back()

    async def consent(self, agreement: Agreement, remarks: Sequence[Remark]) -> bool:
        self._dialogue.wait("…")
        if self._console.redraws:
            self._console.set_board(())
        self._console.mark_read()
        for remark in remarks:
            self._remark(remark)
        if accepted := await self._dialogue.confirm("Play this match?"):
            self._dialogue.wait("Waiting for the others to accept…")
        return accepted

    def started(self, seating: Seating) -> None:
        is_first = not self._has_started
        self._has_started, self._has_resigned = True, False
        self._playing, self._update, self._held_up, self._last_words = True, None, "", []
        if not is_first:
            self._console.retell((), 0)
        self._console.mark_read()
        self._dialogue.wait("Catching up…" if seating.is_underway else "Shuffling and dealing…")
        super().started(seating)
        if is_first:
            self.notice("Type help at any time.")
        if seating.is_underway and self._invites:
            self.notice("If the others do not find you by themselves, type invite and send it.")

    def show(self, update: Update) -> None:
        super().show(update)
        self._update = update
        prompt = None if self._has_resigned else update.prompt
        self._watch_the_clock(update)
        if self._console.redraws or (prompt and not prompt.need.response):
            self._draw_board(update)
        if prompt:
            self._ask_move(MoveMenu(self._seating.agreement.game, prompt, self._seating.names))
        else:
            self._say_what_is_awaited()

    def status(self, status: MatchStatus, text: Notice) -> None:
        text = for_command_line(text)
        text = self._held_up = text and f"{text}{_ways_out(status, len(self._seating.names))}"
        # On a full screen, the line that says what is awaited can hold it, and spare the story.
        if not text or self._dialogue.is_open or not self._console.redraws:
            super().status(status, text)
        if not self._dialogue.is_open:
            self._say_what_is_awaited()

    def finished(self, referee: Referee) -> None:
        self._playing = False
        winners = [self._seating.names[seat] for seat in referee.table.winners]
        game, setup = referee.agreement.game, referee.agreement.setup
        lost = self._seating.seat in game.losers(referee.table, setup)
        no_winner = "You lost this one." if lost else "The match is over."
        outcome = f"{listed(winners)} won." if winners else no_winner
        self._last_words = [outcome] * referee.table.over + self._summary(referee)
        if not self._console.redraws:
            super().finished(referee)
        won = self._seating.seat in referee.table.winners
        self._offer_next("You win!" if won else outcome)

    def stopped(self, problem: Problem) -> None:
        self._playing = False
        super().stopped(problem)
        self._offer_next("The match has stopped.")

    def _offer_next(self, outcome: str) -> None:
        if not (view := self._view) or not view.me:
            self._dialogue.wait(f"{outcome} Stay for their next match, or type quit.")
            return
        sequels = view.sequels if view.is_host else {"ready": view.state.terms}
        names = list(sequels)
        question = Question(
            f"{outcome} What next?", [*names, "leave"], hotkeys={"r": "1", "q": "leave"}
        )

        def answer(line: str) -> None:
            text = fold(line)
            if text in ("y", "yes") or not (text or self._console.redraws):
                text = names[0]
            if not self._console.scripted:  # a script's numbers may be spare moves
                text = question.numbered.get(text, text)
            if chosen := [name for name in names if text and name.startswith(text)]:
                self._dialogue.wait("Waiting for the others…")
                if view.is_host:
                    self._post(ChooseGame(sequels[chosen[0]], keeps_bots=True))
                    self._post(StartMatch())
                elif self._view:
                    self._post(SetReady(self._view.state.revision))
            elif text in ("q", "no", "leave") or self._console.scripted:
                self._leave()
            else:
                self._dialogue.ask(question, answer)

        self._dialogue.ask(question, answer)

    def close(self) -> None:
        self._console.close()
        if self._console.redraws:  # the full screen takes the story with it
            for text in self._last_words:
                say(text)

    def _watch_the_clock(self, update: Update) -> None:
        if self._reminder and self._reminder.active():
            self._reminder.cancel()
        if update.prompt and (clock := self._seating.agreement.header.clock or 0) > 2:
            left = min(clock // 3, LAST_SECONDS)
            text = f"{counted(left, 'second')} left for this move."
            later = self._runtime.reactor.callLater
            self._reminder = later(clock - left, self._console.tell, text, "complaint")

    def _step_back(self) -> None:
        """Until a match starts, the invite and the lobby's news are on the ordinary screen."""
        if not (self._has_started or self._dialogue.is_open):
            self._console.close()

    def _say_what_is_awaited(self) -> None:
        update, seating = self._update, self._seating
        if self._held_up or not update:
            text = self._held_up or "Shuffling and dealing…"
        elif not update.waiting_for:
            text = "Signing the result…"
        elif (
            seating.is_host
            and seating.seat in update.table.gone
            and not seating.agreement.header.local
        ):
            text = "You are out, but the others play through your table. Please leave it open."
        else:
            text = f"Waiting for {seating.names[update.waiting_for]}…"
        self._dialogue.wait(text)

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
        display = display_for(seating.agreement.game)
        self._console.set_board(display.board(update.table, names, update.known, seating.hands))

    def _at_any_time(self, line: str) -> bool:
        """Deal with a line that answers no question, and say whether it was one."""
        text, complaint = fold(line), ""
        if text in ("quit", "exit"):
            self._dialogue.end()
            return True
        if text in ("admit", "deny") and self._knock:
            self._knock.callback(text == "admit")
            return True
        if not (self._has_started and self._view):
            return False
        try:
            if command := read_command(line, self._view, self._playing):
                self._post(command)
                if isinstance(command, ResignMatch) and self._playing:
                    self._has_resigned = True
                    self._dialogue.wait("Resigning…")
            elif not self._look_up(text):
                if self._dialogue.is_open or self._console.scripted:
                    return False
                complaint = "It is not your move. Type help to see what you can do." if text else ""
        except NotAllowed as error:
            complaint = str(error)
        self._dialogue.ask_again(complaint)
        return True

    def _look_up(self, text: str) -> bool:
        game, update = self._seating.agreement.game, self._update
        if text in ("help", "?"):
            self._console.page(display_for(game).help + _HELP)
        elif text == "rules":
            self._console.page(rules_text(game))
        elif text == "invite" and self._invites:
            self._console.page("\n\n".join(self._invites))
        elif text == "hint":
            self._hint()
        elif text == "table" and update:
            if not self._console.redraws:
                self._draw_board(update)
            self._console.page(display_for(game).details(update.table))
        else:
            return False
        return True

    def _hint(self) -> None:
        hint, update = self._seating.hint, self._update
        if not hint:
            raise NotAllowed("Hints are for matches on this machine, not against people.")
        if not (update and (prompt := update.prompt) and self._dialogue.is_open):
            raise NotAllowed("It is not your move.")

        async def tell() -> None:
            move = self._seating.agreement.game.spell(await hint(prompt))
            if self._update is update:
                self._console.tell(f"Hint: {move}", "question")

        self._runtime.spawn(tell())

    def _leave(self) -> None:
        if self._has_started:
            self._post(Leave())
        else:
            self._runtime.interrupt()
