"""A match told as lines, with nothing read. It is how a bot's seat looks."""

from collections.abc import Collection, Iterator

from dealerless.reports import Remark
from dealerless.runtime import Runtime
from dealerless.screens.answers import Answers
from dealerless.screens.base import ChatLine, Post, RoomView, Screen, Seating, SeatLink
from dealerless.screens.qr import describe_link
from dealerless.screens.stdin import read_line
from dealerless.screens.typed_commands import read_command
from dealerless.screens.wording import StatusNews, describe_score, room_news
from dealerless.terminal.console import Console, PlainConsole
from engine.words import counted, listed
from p2p.advice import Notice, for_command_line
from p2p.match.referee import Referee
from p2p.match.replica import Update
from p2p.room.context import NotAllowed
from p2p.room.outputs import MatchStatus
from p2p.routes.invite import Invite

RECAP = 12
"""Lines of the story so far that a plain terminal repeats when a match is resumed."""


class Narrator(Screen):
    _post: Post
    _seating: Seating

    def __init__(self, console: Console | None = None, runtime: Runtime | None = None) -> None:
        """With a runtime, it reads the room's commands from standard input."""
        self._commands = runtime and Answers(runtime, read_line, False, self._obey, lambda: None)
        self._view: RoomView | None = None
        self._console = console or PlainConsole()
        self._needs_recap = False
        self._invites: list[str] = []
        self._status = StatusNews()
        self._gone: Collection[int] = ()

    def listening(self, invite: Invite, watch_invite: Invite, port: int) -> None:
        self._invites = [
            "",
            "A friend joins with:",
            f"dealerless join {invite}",
            "",
            "Someone who should only watch uses:",
            f"dealerless watch {watch_invite}",
            "",
        ]
        places = (
            f"through the relay {each.place}" if each.channel else f"at {each.place}"
            for each in invite.addresses
        )
        beyond = [f"across the internet through {invite.iroh.place}"] if invite.iroh else []
        opening = f"Your room is open {listed([*places, *beyond])}. Ctrl-C closes it."
        self._console.print_whole([opening, *self._invites])

    def entered(self, post: Post) -> None:
        self._post = post

    def room(self, view: RoomView) -> None:
        old, self._view = self._view, view
        for text in self._news(old, view):
            self._console.tell(text)
        if self._commands and not old:
            self._commands.listen()

    def notice(self, text: Notice) -> None:
        self._console.tell(for_command_line(text))

    def started(self, seating: Seating) -> None:
        self._seating, self._status, self._gone = seating, StatusNews(), ()
        self._needs_recap = seating.is_underway and not self._console.redraws
        for remark in seating.remarks:
            self._remark(remark)
        if seating.agreement.header.cards and not seating.is_host:
            self._console.tell("This match is played with the host's own card set.")
        if clock := seating.agreement.header.clock:
            self._console.tell(f"Each move has a clock of {counted(clock, 'second')}.")

    def show(self, update: Update) -> None:
        self._gone, story = update.table.gone, self._seating.told(update)
        if self._needs_recap:
            self._needs_recap, story = False, story[-RECAP:]
            self._console.tell("This is where the match had got to:")
        for event, text in story:
            self._console.tell(text, event.tone)

    def status(self, status: MatchStatus, text: Notice) -> None:
        if news := self._status.take(status, for_command_line(text), self._gone):
            self._console.tell(news)

    def link(self, link: SeatLink) -> None:
        self._console.print_whole(describe_link(link))

    def chat(self, line: ChatLine) -> None:
        self._console.tell(f"{line.name} says: “{line.text}”", "chat")

    def finished(self, referee: Referee) -> None:
        for text in self._summary(referee):
            self._console.tell(text)

    def _news(self, old: RoomView | None, view: RoomView) -> Iterator[str]:
        yield from room_news(old, view)
        if old and old.state.scores != view.state.scores:
            yield from self._score()

    def _score(self) -> Iterator[str]:
        """After one match, its result says it all."""
        if self._view and any(each.played > 1 for each in self._view.state.scores):
            yield f"Score: {describe_score(self._view)}."

    def _obey(self, line: str) -> bool:
        try:
            if self._view and (command := read_command(line, self._view, is_playing=False)):
                self._post(command)
            elif line:
                self.refused(f'"{line}" is not a command.')
        except NotAllowed as error:
            self.refused(error.advice)
        return True

    def _remark(self, remark: Remark) -> None:
        self._console.tell(remark.text, "complaint" if remark.is_warning else "plain")

    def _summary(self, referee: Referee) -> list[str]:
        match = referee.agreement.match.hex()[:8]
        took = f"That took {counted(referee.table.turns, 'turn')}."
        if self._seating.seat in referee.dealer.removed:
            end = "The others removed you for being away, and played on."
        elif not referee.table.over:
            end = "You are out of this match, and the others play on."
        elif referee.due is None:
            end = f"{took} Everyone signed the result."
        else:
            end = f"{took} It is decided, but not countersigned."
        return [
            end,
            f"Watch it again with: dealerless replay {match} --step",
            f"Check it with: dealerless audit {match}",
        ]
