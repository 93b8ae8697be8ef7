"""The room at a terminal while no match is on: who is there, and the question of what next."""

from dealerless.screens.base import Post, RoomView
from dealerless.screens.typed_commands import read_terms
from dealerless.terminal.console import Console, Question
from dealerless.terminal.dialogue import Dialogue
from dealerless.terminal.room_board import room_board
from dealerless.terminal.room_menu import ANOTHER_GAME, RoomMenu, is_agreement
from engine.bots import BOTS, LEVELS
from engine.options import SetupError
from engine.registry import current_games
from engine.words import fold
from p2p.match.header import Header
from p2p.room.commands import AddBot, ChooseGame, Command, Leave, SetReady
from p2p.room.context import NotAllowed
from p2p.room.state import MatchTerms, Phase


class RoomPanel:
    def __init__(self, console: Console, dialogue: Dialogue, view: RoomView, post: Post) -> None:
        self._console = console
        self._dialogue = dialogue
        self._view = view
        self._post = post
        self._is_hidden = False
        self._last: Header | None = None
        self._outcome = ""
        """Of the last match, for as long as its table stays in sight."""
        self._asked: Question | None = None
        self._wanted: MatchTerms | None = None
        """A guest has named these, and is ready if the host offers exactly them."""
        self.awaits_match = view.state.phase is not Phase.BETWEEN
        """Our player has said yes. A script's next lines are then moves, and no answer to us."""

    def update(self, view: RoomView) -> None:
        old, self._view = self._view, view
        if old.state.revision != view.state.revision:
            self._clear_table()
            self.awaits_match &= view.is_host
        if old.me and view.me and old.me.is_ready > view.me.is_ready:
            self.awaits_match = view.state.phase is Phase.PLAYING
        if old.state.terms != view.state.terms:
            wanted, self._wanted = self._wanted, None
            if wanted == view.state.terms:
                self.send(SetReady(view.state.revision))
        self.show()

    def hide(self) -> None:
        self._is_hidden, self._asked, self._wanted = True, None, None

    def show_after(self, match: Header, outcome: str) -> None:
        self._is_hidden, self._last, self._outcome = False, match, outcome
        self.awaits_match = False
        self.show()

    def show_board(self) -> None:
        """Even in place of the last match's table."""
        if self._console.redraws and not self._is_hidden:
            self._clear_table()
            self.show()
        else:
            self._console.page("\n".join(each.plain() for each in room_board(self._view)))

    def show(self, complaint: str = "") -> None:
        view, console = self._view, self._console
        if self._is_hidden or (view.is_local and self.awaits_match):
            return
        if console.redraws and not self._outcome:
            console.set_board(room_board(view))
        question = self._menu().question(self._outcome)
        is_yes_on_its_way = view.is_connected and view.me and view.me.seat and not view.me.is_ready
        if (self.awaits_match and (console.scripted or is_yes_on_its_way)) or (
            console.scripted and not question.choices
        ):
            self._wait()
        elif complaint or question != self._asked:
            is_repeat = self._asked and self._asked.choices == question.choices
            self._asked = question
            if is_repeat and not (console.redraws or complaint):
                console.tell(question.text)
            else:
                self._dialogue.ask(question, self._answer, complaint)

    def refused(self) -> None:
        """The last command changed nothing, so no new state will follow it."""
        self.awaits_match &= self._view.state.phase is not Phase.BETWEEN
        self.show()

    def send(self, command: Command) -> None:
        self._post(command)
        if isinstance(command, ChooseGame) and self._view.is_local and not command.keeps_bots:
            declared = [each.bot for each in self._view.state.people if each.bot]
            bots = [each for each in declared if each in BOTS or each in LEVELS] or ["normal"]
            for _ in range(command.terms.seats - 1):
                self._post(AddBot(bots[0]))
        elif is_agreement(command) and not self._is_hidden:
            self.awaits_match = True
            if self._console.scripted:
                self._wait()

    async def choose_game(self) -> None:
        games, complaint = current_games(), ""
        question = Question(
            "Which game? Options can follow, as in: 1 frags=3 (Enter goes back.)",
            [f"{game.title} ({name})" for name, game in games.items()],
        )
        while typed := await self._dialogue.reply_to(question, complaint):
            first, _, rest = typed.partition(" ")
            name = dict(zip(question.numbered, games, strict=True)).get(first, first)
            try:
                return self.send(ChooseGame(read_terms(f"{name} {rest}", self._view)))
            except (NotAllowed, SetupError) as error:
                complaint = str(error)
        return None

    def _menu(self) -> RoomMenu:
        terms, last = self._view.state.terms, self._last
        played = last and (last.game, last.options, last.cards)
        return RoomMenu(self._view, played == (terms.game, terms.options, terms.cards))

    def _ask_for(self, terms: MatchTerms) -> None:
        if terms == self._view.state.terms:
            self.send(SetReady(self._view.state.revision))
        else:
            self._wanted, self.awaits_match = terms, self._console.scripted
            self._console.tell("The host chooses. If they choose that, you are ready.")
        self.show()

    def _clear_table(self) -> None:
        if self._outcome:
            self._outcome = ""
            self._console.mark_read()

    def _wait(self) -> None:
        self._asked = None
        self._dialogue.wait("…")

    def _answer(self, line: str) -> None:
        is_scripted = self._console.scripted
        # A script's numbers are spare moves. On a full screen, Enter alone only shows the room.
        is_no_answer = line.isdecimal() if is_scripted else self._console.redraws and not line
        choice = None if is_no_answer else self._menu().choose(line)
        self._asked = None
        self._clear_table()
        if choice and choice.label == ANOTHER_GAME:
            self._dialogue.follow_up(self.choose_game())
            self.show()
        elif not (choice or self._view.is_host) and fold(line) in self._view.sequels:
            self._ask_for(self._view.sequels[fold(line)])
        elif choice or is_scripted:
            self._wait()
            for command in choice.commands if choice else [Leave()]:
                self.send(command)
        else:
            self.show(line and "That is no choice. To chat, start with say. Help lists the rest.")
