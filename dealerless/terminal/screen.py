"""A person's place in a room, at a terminal."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from twisted.internet.defer import CancelledError, Deferred, DeferredLock

from dealerless.games.display import display_for
from dealerless.output import say
from dealerless.reports import Remark, rules_text
from dealerless.runtime import Runtime
from dealerless.screens.base import AutoSwitch, ChatLine, HeroOffer, LinkCommand, RoomView, Seating
from dealerless.screens.typed_commands import read_command
from dealerless.screens.wording import describe_terms, news_of_people
from dealerless.terminal.auto import describe_change, describe_switches, read_auto
from dealerless.terminal.console import Console
from dealerless.terminal.dialogue import NO, YES, Dialogue, NoReply
from dealerless.terminal.help import help_page
from dealerless.terminal.match_panel import MatchPanel
from dealerless.terminal.narrator import Narrator
from dealerless.terminal.room_panel import RoomPanel
from engine.match import Match
from engine.table import Table
from engine.words import fold, listed
from p2p.advice import Notice, Problem, for_command_line
from p2p.identity import fingerprint
from p2p.match.header import Agreement
from p2p.match.referee import Referee
from p2p.match.replica import Update
from p2p.room.commands import AbandonMatch, CloseRoom, Command, Leave, ResignMatch
from p2p.room.context import NotAllowed
from p2p.room.outputs import Knock, MatchStatus
from p2p.room.state import Phase, Presence

_KEPT_CHAT = 5
"""Lines that stay on a full screen when a new match clears the story."""


class TerminalScreen(Narrator):
    def __init__(self, runtime: Runtime, console: Console) -> None:
        super().__init__(console)
        self.is_watched = not console.scripted
        self._runtime = runtime
        self._dialogue = Dialogue(runtime, console, self._at_any_time, partial(self._go, Leave()))
        self._room: RoomPanel | None = None
        self._match: MatchPanel | None = None
        """The one that is on, or else the last."""
        self._knock: Deferred[bool] | None = None
        self._one_knock = DeferredLock()
        self._recent_chat: deque[ChatLine] = deque(maxlen=_KEPT_CHAT)
        self._switches: Sequence[AutoSwitch] = ()
        self._last_summary: list[str] = []
        self._last_notices: list[str] = []

    @property
    def _is_in_match(self) -> bool:
        return bool(self._match and self._match.is_on)

    # The room.

    def room(self, view: RoomView) -> None:
        super().room(view)
        self._last_notices.clear()
        if not self._room:
            self._room = RoomPanel(self._console, self._dialogue, view, self._post)
            if self._is_in_match:
                self._room.hide()
            elif view.me and not view.is_local and view.state.phase is not Phase.PLAYING:
                self._console.tell("Type say and some words to chat, or help for the rest.")
        self._room.update(view)

    def _news(self, old: RoomView | None, view: RoomView) -> Iterator[str]:
        if not self._console.redraws:
            yield from super()._news(old, view)
        elif old and not view.is_local:
            yield from news_of_people(old, view)
            if old.state.terms != view.state.terms:
                yield f"Next: {describe_terms(view.state.terms)}."
            if old.state.scores != view.state.scores:
                yield from self._score()

    def notice(self, text: Notice) -> None:
        super().notice(text)
        if self._view or self._match:
            self._last_notices.append(for_command_line(text))

    def refused(self, reason: Notice) -> None:
        if not self._console.redraws:
            self._console.tell(for_command_line(reason))
        if self._room:
            self._room.refused()
        if self._console.redraws:
            self._dialogue.ask_again(for_command_line(reason))

    def chat(self, line: ChatLine) -> None:
        super().chat(line)
        self._recent_chat.append(line)

    def close(self) -> None:
        self._console.close()
        if self._console.redraws:  # it takes the story with it
            for text in (*self._last_summary, *self._score(), *self._last_notices):
                say(text)

    # Questions.

    async def approve(self, knock: Knock, warning: str) -> bool:
        """One at a time, so that an answer is always for the phrase that was shown last."""
        asks = (
            f"{knock.name}, with the key {fingerprint(knock.peer.key)}, asks to "
            f"{'watch' if knock.only_to_watch else 'join'}. Their screen should say "
            f'"{knock.phrase}". {warning}'
        ).strip()
        async with self._one_knock:
            try:
                if self._console.scripted and not (self._match or self._dialogue.is_open):
                    return await self._dialogue.confirm(f"{asks} Let them in?")
                # It must not take the place of the question that is open.
                self._console.pin("knock", f"{asks} Type admit or deny.")
                self._knock = Deferred[bool]()
                return await self._knock
            except CancelledError:
                self._console.tell(f"{knock.name} is no longer asking to come in.")
                raise
            finally:
                self._knock = None
                self._console.pin("knock", "")

    async def choose_hero(self, offer: HeroOffer) -> str:
        self._dialogue.drop_follow_up()
        try:
            return await self._dialogue.choose_hero(offer)
        except NoReply:
            if self._room:
                self._post(Leave())
            raise

    async def consent(self, agreement: Agreement, remarks: Sequence[Remark]) -> bool:
        self._dialogue.drop_follow_up()
        self._console.fill_screen()  # what is at stake needs the rows
        if self._room and self._console.redraws:
            self._room.show_board()
        self._console.mark_read()
        for remark in remarks:
            self._remark(remark)
        return await self._dialogue.confirm("Play this match?")

    # A match.

    def started(self, seating: Seating) -> None:
        console, is_first = self._console, not self._match
        self._last_summary, self._switches = [], ()
        if self._room:
            self._room.hide()
        if self._match:  # it may start again, with the others' log in place of ours
            self._match.end()
        console.fill_screen()
        self._match = MatchPanel(self._runtime, console, self._dialogue, seating, self._post)
        self._dialogue.drop_follow_up()
        if console.redraws:
            console.retell((), 0)
            for line in self._recent_chat:
                super().chat(line)
        super().started(seating)
        if console.redraws and not seating.log:  # the story so far would push its remark away
            console.pin("practice", "Practice: nothing is saved. Type start to try again.")
        if is_first:
            console.tell("Type help at any time.")
        if seating.is_underway and self._invites:
            console.tell("If the others do not find you by themselves, type invite and send it.")

    def show(self, update: Update) -> None:
        assert self._match
        super().show(update)
        self._match.show(update)
        is_watching = self._view and self._view.me and not self._match.is_playing
        text = f"You are {'out of' if self._seating.seat else 'watching'} this match"
        text += ". The others play through you, so please stay." if self._has_guests else "."
        self._console.pin("seat", text if is_watching and not update.table.over else "")

    def switches(self, switches: Sequence[AutoSwitch]) -> None:
        # A new match mentions those that are still on, apart from the first, which usually is.
        old = self._switches or [*switches[:1], *(it._replace(is_on=False) for it in switches)]
        self._switches = switches
        for switch in switches:
            if switch not in old:
                self._console.tell(describe_change(switch), "question")

    def clock(self, deadline: float | None) -> None:
        assert self._match
        self._match.set_deadline(deadline)

    def status(self, status: MatchStatus, text: Notice) -> None:
        assert self._match
        self._match.show_status(status, text := for_command_line(text))
        if (news := self._status.take(status, text, self._gone)) and not text:
            self._console.tell(news)

    def finished(self, referee: Referee) -> None:
        if not self._console.redraws:
            super().finished(referee)
        self._show_result(referee.table, self._summary(referee))

    def practice_ended(self, match: Match[Any]) -> None:
        self._show_result(match.table, [])

    def _show_result(self, table: Table, summary: list[str]) -> None:
        winners = [self._seating.names[seat] for seat in table.winners]
        game, setup = self._seating.agreement.game, self._seating.agreement.setup
        lost = self._seating.seat in game.losers(table, setup)
        no_winner = "You lost this one." if lost else "The match is over."
        outcome = f"{listed(winners)} won." if winners else no_winner
        self._last_summary = [outcome] * table.over + summary
        self._end_match("You win!" if self._seating.seat in table.winners else outcome)

    def stopped(self, problem: Problem) -> None:
        self._console.tell(str(problem), "complaint")
        self._last_summary = [str(problem)]
        self._end_match("The match has stopped.")

    def _end_match(self, outcome: str) -> None:
        assert self._match
        self._match.end()
        self._console.pin("seat", "")
        self._dialogue.wait(outcome)
        self._dialogue.drop_follow_up()  # what it warned of is past
        if self._room:
            self._room.show_after(self._seating.agreement.header, outcome)

    # What can be typed at any time.

    def _at_any_time(self, line: str) -> bool:
        """Deal with a line that answers no question, and say whether it was one."""
        text, console, complaint = fold(line), self._console, ""
        if console.scripted and self._is_early(text):
            return False
        if text in ("quit", "exit"):
            self._dialogue.end()
            return True
        if self._knock and (is_admitted := self._read_admission(text)) is not None:
            self._knock.callback(is_admitted)
            return True
        try:
            if self._look_up(text):
                pass
            elif command := self._read_command(line):
                self._obey_typed(command)
                if not console.redraws:
                    return True
            elif self._dialogue.is_open or console.scripted:
                return False
            elif text:
                complaint = "It is not your move. To chat, start with say. Help lists the rest."
        except NotAllowed as error:
            complaint = str(error)
        self._dialogue.ask_again(complaint)
        return True

    def _is_early(self, text: str) -> bool:
        """A script may write all its lines at once, before the match that they are for."""
        is_waiting = self._room and self._room.awaits_match and not self._is_in_match
        is_move = text == "ready" and bool(self._view and self._view.is_local)
        is_for_match = is_move or text in ("resign", "quit", "exit", "table", "hint")
        return bool(is_waiting) and is_for_match and not self._dialogue.is_open

    def _read_admission(self, text: str) -> bool | None:
        """Before any match, a plain yes or no can be meant for nothing else."""
        takes_yes = not (self._match or self._dialogue.is_interrupted)
        if text in ("admit", "deny", *(YES + NO) * takes_yes):
            return text in ("admit", *YES)
        return None

    def _read_command(self, line: str) -> Command | LinkCommand | None:
        if fold(line) == "claim" and self._match and self._match.can_claim:
            return AbandonMatch()
        return read_command(line, self._view, bool(self._match and self._match.is_playing))

    def _obey_typed(self, command: Command | LinkCommand) -> None:
        if isinstance(command, ResignMatch) and self._match and self._match.is_playing:
            asks = f"Resign this match? That cannot be undone. {self._match.cost_of_resigning}"
            self._confirm(asks.strip(), self._match.resign)
        elif isinstance(command, Leave | CloseRoom):
            self._go(command)
        elif self._room and not isinstance(command, LinkCommand):
            self._room.send(command)
        else:
            self._post(command)

    def _go(self, command: Leave | CloseRoom) -> None:
        go = partial(self._post, command) if self._view or self._match else self._runtime.interrupt
        if self._has_guests and self._is_in_match:
            warning = "The others play through you. If you go, they must wait until you resume."
            self._confirm(f"{warning} Leave?", go, if_no_reply=True)
        elif self._has_guests and isinstance(command, Leave):
            self._confirm("That closes the room for everyone. Leave?", go, if_no_reply=True)
        elif isinstance(command, Leave) and (lent := self._lent_to):
            self._confirm(f"That cuts off {listed(lent)} too. Leave?", go, if_no_reply=True)
        else:
            go()

    @property
    def _lent_to(self) -> list[str]:
        if not (view := self._view):
            return []
        held = [each for each in view.state.people if each.held_by == view.key and not each.bot]
        return [view.name_of(each.key) for each in held if each.presence is Presence.HERE]

    @property
    def _has_guests(self) -> bool:
        """Whether other people would lose the room if we left."""
        if not (view := self._view) or not view.is_host:
            return False
        here = [each for each in view.state.people if each.presence is Presence.HERE]
        return any(view.key not in (each.key, each.bot and each.held_by) for each in here)

    def _confirm(self, text: str, act: Callable[[], object], if_no_reply: bool = False) -> None:
        """Ask a person first, but not a script. With `if_no_reply`, a second Ctrl-C is a yes."""

        async def ask() -> None:
            if await self._dialogue.confirm(text, if_no_reply, then="…"):
                act()

        if self._console.scripted:
            act()
        else:
            self._dialogue.follow_up(ask())

    def _look_up(self, text: str) -> bool:
        console, view, match, room = self._console, self._view, self._match, self._room
        game = match.game if match and match.is_on else view and view.state.terms.set_up()[0]
        if text in ("help", "?"):
            console.page(help_page(view, display_for(game).help if game and match else ""))
        elif text == "rules" and game:
            console.page(rules_text(game))
        elif text == "invite" and self._invites:
            console.print_whole(self._invites)
        elif text == "room" and room:
            room.show_board()
        elif text in ("game", "games") and room and view and view.is_host:
            self._dialogue.follow_up(room.choose_game())
        elif text == "auto" and self._switches:
            console.page(describe_switches(self._switches))
        elif text.startswith("auto ") and self._switches:
            for command in read_auto(text.split()[1:], self._switches):
                self._post(command)
        elif text == "hint" and match:
            match.hint()
        elif text == "table" and match:
            match.show_table()
        else:
            return False
        return True
