"""A match told as lines, with nothing read. It is how a bot's seat looks."""

from collections.abc import Callable, Mapping

from dealerless.output import say
from dealerless.screen import Remark, Screen, Seating
from dealerless.terminal.console import Console, PlainConsole
from engine.words import counted, listed
from p2p.advice import Notice, for_command_line
from p2p.identity import fingerprint
from p2p.match.referee import Referee
from p2p.match.replica import Update
from p2p.net.lobby import Knock
from p2p.net.vigil import Status
from p2p.routes.invite import Invite

RECAP = 12
"""Lines of the story so far that a plain terminal repeats when a match is resumed."""


class Narrator(Screen):
    _seating: Seating

    def __init__(self, console: Console | None = None) -> None:
        self._console = console or PlainConsole()
        self._needs_recap = False
        self._invites: list[str] = []
        self._status = Status(), ""

    def listening(self, invite: Invite, watch_invite: Invite, port: int) -> None:
        self._invites = [
            "A friend joins with:",
            f"dealerless join {invite}",
            "Someone who should only watch uses:",
            f"dealerless watch {watch_invite}",
        ]
        places = (
            f"through the relay {each.place}" if each.channel else f"at {each.place}"
            for each in invite.addresses
        )
        say(f"Your table is open {listed(places)}.")
        for text in (*self._invites, "Ctrl-C closes the table."):
            say()
            say(text)

    def notice(self, text: Notice) -> None:
        self._console.tell(for_command_line(text))

    async def approve(self, knock: Knock, warning: str) -> bool:
        self.notice(f"{knock.name} was refused: with nobody to ask, joining needs the invite.")
        return False

    def started(self, seating: Seating) -> None:
        self._seating = seating
        self._needs_recap = seating.is_underway and not self._console.redraws
        for remark in seating.remarks:
            self._remark(remark)
        if clock := seating.agreement.header.clock:
            self.notice(f"Each move has a clock of {counted(clock, 'second')}.")

    def show(self, update: Update) -> None:
        story = self._seating.told(update)
        if self._needs_recap:
            self._needs_recap, story = False, story[-RECAP:]
            self.notice("This is where the match had got to:")
        for event, text in story:
            self._console.tell(text, event.tone)

    def status(self, status: Status, text: Notice) -> None:
        text = for_command_line(text)
        last, told = self._status
        if text and text != told:
            self.notice(text)
        elif not text and (last.no_host or last.away or last.catching_up):
            self.notice("Everyone is here.")
        self._status = status, text

    def chat(self, seat: int, name: str, text: str) -> None:
        self._console.tell(f"{name} says: “{text}”", "chat")

    def audience(self, names: Mapping[bytes, str], refuse: Callable[[bytes], None]) -> None:
        watching = [f"{name} ({fingerprint(key)})" for key, name in names.items()]
        self.notice(f"Watching: {listed(watching or ['nobody'])}.")

    def finished(self, referee: Referee) -> None:
        for text in self._summary(referee):
            self._console.tell(text)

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
