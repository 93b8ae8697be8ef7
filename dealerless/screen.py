"""What a table needs of whoever sits at it: a person, a script or a bot."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from twisted.internet.defer import Deferred, succeed

from engine.game import Names
from engine.table import Event
from p2p.header import Agreement
from p2p.net.invite import Invite
from p2p.net.lobby import Knock
from p2p.referee import Referee
from p2p.replica import Update


class Seating(NamedTuple):
    """This player's place in one match."""

    agreement: Agreement
    seat: int
    names: Names
    log: Path
    post: Callable[[object], None]
    """Takes a `Choice` or a `Wish`."""

    def told(self, update: Update) -> list[tuple[Event, str]]:
        narrate = self.agreement.game.narrate
        texts = ((event, narrate(event, self.names, update.known)) for event in update.events)
        return [(event, text) for event, text in texts if text]


class Screen:
    """By itself it shows nothing and asks nothing, which is all that a bot opponent needs."""

    is_watched = False
    """Whether a person is following along, for whom bots should slow down."""

    def listening(self, invite: Invite, port: int) -> None:
        pass

    def notice(self, text: str) -> None:
        pass

    def safety_phrase(self, phrase: str) -> None:
        self.notice(f"Safety phrase: {phrase}. Check that your friend sees the same words.")

    def approve(self, knock: Knock) -> Deferred[bool]:
        self.notice(f"{knock.name} was refused: with nobody to ask, joining needs the invite.")
        return succeed(False)

    def started(self, seating: Seating) -> None:
        pass

    def show(self, update: Update) -> None:
        pass

    def finished(self, referee: Referee) -> None:
        pass

    def offer_rematch(self) -> bool:
        """Whether a `Wish` to play again or to leave will be posted."""
        return False

    def close(self) -> None:
        pass
