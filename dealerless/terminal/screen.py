"""A seat for a person at a terminal."""

from collections.abc import Callable

from twisted.internet.defer import Deferred, DeferredLock

from dealerless.answers import Answers
from dealerless.output import say
from dealerless.reports import rules_text
from dealerless.runtime import Runtime
from dealerless.screen import Screen, Seating
from dealerless.terminal.board import board_for
from dealerless.terminal.console import Console, PlainConsole, Question
from dealerless.terminal.menu import MoveMenu
from engine.moves import RESIGN, MoveError
from engine.words import counted, fold, listed
from p2p.identity import fingerprint
from p2p.net.invite import Invite
from p2p.net.lobby import Knock
from p2p.net.party import Wish
from p2p.net.session import Choice
from p2p.referee import Referee
from p2p.replica import Update

_HELP = """
# At any time
Type a choice's number, or the move itself, then Enter.
  help, rules, table   this page, the rules in full, the cards in sight
  resign, quit         lose the match now, or leave it unfinished
"""


class LineScreen(Screen):
    """Tells a match as lines, and reads nothing. It is how a bot's seat looks."""

    _seating: Seating

    def __init__(self, console: Console | None = None) -> None:
        self._console = console or PlainConsole()

    def listening(self, invite: Invite, port: int) -> None:
        say(f"Your table is open at {listed(invite.addresses)}. Your friend joins with:")
        say()
        say(f"dealerless join {invite}")
        say()
        say("Waiting for them. Ctrl-C closes the table.")

    def notice(self, text: str) -> None:
        self._console.tell(text)

    def started(self, seating: Seating) -> None:
        self._seating = seating
        for number, seat in enumerate(seating.agreement.header.seats, 1):
            if number != seating.seat:
                self.notice(f"Seat {number} is {seat.name}, with the key {fingerprint(seat.key)}.")

    def show(self, update: Update) -> None:
        for event, text in self._seating.told(update):
            self._console.tell(text, event.tone)

    def finished(self, referee: Referee) -> None:
        for text in self._summary(referee):
            self._console.tell(text)

    def _summary(self, referee: Referee) -> list[str]:
        match = referee.agreement.match.hex()[:8]
        signed = "Everyone signed the result" if referee.due is None else "It is not countersigned"
        return [
            f"That took {counted(referee.table.turns, 'turn')}. {signed}.",
            f"Watch it again with: dealerless replay {match} --step",
            f"Check it with: dealerless audit {match}",
        ]


class TerminalScreen(LineScreen):
    def __init__(self, runtime: Runtime, console: Console) -> None:
        super().__init__(console)
        self.is_watched = not console.scripted
        self._answers = Answers(
            runtime, console.read_line, console.scripted, self._at_any_time, self._leave
        )
        self._question = Question("", urgent=False)
        self._update: Update | None = None
        self._playing = False
        self._one_knock_at_a_time = DeferredLock()
        self._on_leaving: Callable[[], None] = lambda: None
        self._last_words: list[str] = []

    def notice(self, text: str) -> None:
        super().notice(text)
        if not self._playing and self._last_words:
            self._last_words.append(text)

    def approve(self, knock: Knock) -> Deferred[bool]:
        return self._one_knock_at_a_time.run(self._ask_to_admit, knock)

    def started(self, seating: Seating) -> None:
        self._seating, self._playing, self._update = seating, True, None
        self._last_words = []
        self._on_leaving = lambda: seating.post(Wish.LEAVE)
        self._console.mark_read()
        self._wait("Shuffling and dealing…")
        super().started(seating)
        self.notice("Type help at any time.")

    def show(self, update: Update) -> None:
        super().show(update)
        self._update = update
        prompt = update.prompt
        if self._console.redraws or (prompt and not prompt.need.response):
            self._draw_board(update)
        if prompt:
            self._ask_move(MoveMenu(self._seating.agreement.game, prompt, self._seating.names))
        elif update.waiting_for:
            self._wait(f"Waiting for {self._seating.names[update.waiting_for]}…")
        else:
            self._wait("Signing the result…")

    def finished(self, referee: Referee) -> None:
        self._playing = False
        winners = [self._seating.names[seat] for seat in referee.table.winners]
        outcome = f"{listed(winners)} won." if winners else "Nobody won."
        self._last_words = [outcome, *self._summary(referee)]
        if not self._console.redraws:
            super().finished(referee)

    def offer_rematch(self) -> bool:
        won = self._update and self._seating.seat in self._update.table.winners
        outcome = "You win!" if won else self._last_words[0]
        key = "Press r" if self._console.redraws else "Press Enter"
        question = Question(
            f"{outcome} {key} for a rematch, or q to leave.", hotkeys={"r": "r", "q": "q"}
        )

        def answer(line: str) -> None:
            text = fold(line)
            if text in ("r", "rematch", "y", "yes") or not (text or self._console.redraws):
                self._wait("Waiting for the rematch to be accepted…")
                self._seating.post(Wish.PLAY)
            elif text in ("q", "n", "no") or self._console.scripted:
                self._leave()
            else:
                self._ask(question, answer)

        self._ask(question, answer)
        return True

    def close(self) -> None:
        self._console.close()
        if self._console.redraws:  # the full screen takes the story with it
            for text in self._last_words:
                say(text)

    def _ask_to_admit(self, knock: Knock) -> Deferred[bool]:
        def tidy_up(result: object) -> object:
            if not self._playing:
                self._answers.ask(None)
                self._console.close()
            return result

        decision: Deferred[bool] = Deferred()
        self._on_leaving = lambda: None if decision.called else decision.callback(False)
        self._ask(
            Question(
                f"{knock.name}, with the key {fingerprint(knock.key)}, asks to join. Their screen "
                f'should say "{knock.phrase}". Let them in? (yes or no)'
            ),
            lambda line: decision.callback(fold(line) in ("y", "yes")),
        )
        return decision.addBoth(tidy_up)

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
            self._wait("…")
            self._seating.post(Choice(menu.prompt.number, move))

        self._ask(menu.question(), answer, complaint)

    def _ask(
        self, question: Question, answer: Callable[[str], None] | None, complaint: str = ""
    ) -> None:
        self._question = question
        self._console.ask(question, complaint)
        self._answers.ask(answer)

    def _wait(self, text: str) -> None:
        self._ask(Question(text, urgent=False), None)

    def _draw_board(self, update: Update) -> None:
        seating = self._seating
        names = {**seating.names, seating.seat: f"{seating.names[seating.seat]} (you)"}
        board = board_for(seating.agreement.game)
        self._console.set_board(board.draw(update.table, names, update.known, [seating.seat]))

    def _at_any_time(self, line: str) -> bool:
        """Deal with a line that answers no question, and say whether it was one."""
        if not self._playing and not self._last_words:
            return False
        game, text, complaint = self._seating.agreement.game, fold(line), ""
        if text in ("quit", "exit"):
            self._leave()
            return True
        if text == RESIGN and self._playing:
            self._wait("Resigning…")
            self._seating.post(Wish.RESIGN)
            return True
        if text in ("help", "?"):
            self._console.page(board_for(game).HELP + _HELP)
        elif text == "rules":
            self._console.page(rules_text(game))
        elif text == "table" and self._update:
            if not self._console.redraws:
                self._draw_board(self._update)
            self._console.page(board_for(game).details(self._update.table))
        elif self._answers.is_open or self._console.scripted:
            return False
        elif text == "q" and not self._playing:
            self._leave()
        elif text:
            complaint = "It is not your move. You can still type help, rules, table or resign."
        self._console.ask(self._question, complaint)
        return True

    def _leave(self) -> None:
        self._on_leaving()
