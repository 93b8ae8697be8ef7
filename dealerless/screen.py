"""What a table needs of whoever sits at it: a person, a script or a bot."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from engine.game import Game, Names, Prompt
from engine.moves import Move
from engine.options import Value
from engine.table import Event
from p2p.advice import Notice
from p2p.match.header import Agreement
from p2p.match.referee import Referee
from p2p.match.replica import Update
from p2p.net.lobby import Knock
from p2p.net.vigil import Status
from p2p.routes.invite import Invite

Sequels = Mapping[str, dict[str, Value]]


class Remark(NamedTuple):
    """Something to know about the other players. It holds their names, so it is only text."""

    text: str
    is_warning: bool = False


class Seating(NamedTuple):
    """This player's place in one match."""

    agreement: Agreement
    seat: int | None
    """None for a spectator."""
    names: Names
    log: Path
    post: Callable[[object], None]
    """Takes a `Choice`, a `Wish`, or a `Play` once a sequel is offered."""
    remarks: Sequence[Remark] = ()
    is_host: bool = False
    is_underway: bool = False
    """The first update tells the whole story so far."""
    say: Callable[[str], None] | None = None
    """Chat, if there is anyone to talk to. Raises `CannotSay`."""
    hint: Callable[[Prompt[Any]], Awaitable[Move]] | None = None
    """Only in a match on this machine."""

    @property
    def hands(self) -> list[int]:
        """The seats whose hands this player sees."""
        return [self.seat] if self.seat else []

    def told(self, update: Update) -> list[tuple[Event, str]]:
        narrate = self.agreement.game.narrate
        texts = ((event, narrate(event, self.names, update.known)) for event in update.events)
        return [(event, text) for event, text in texts if text]


class HeroOffer(NamedTuple):
    game: Game[Any]
    saved: Mapping[str, str]
    """The heroes who can play, each with a line about them."""
    new_name: str
    """A name that no hero has."""
    complaint: Notice = ""
    """Why the last answer would not do."""


class Screen:
    """By itself it shows nothing and asks nothing. Any question may be cancelled while open."""

    is_watched = False
    """Whether a person is following along, for whom bots should slow down."""

    def listening(self, invite: Invite, watch_invite: Invite, port: int) -> None:
        pass

    def notice(self, text: Notice) -> None:
        pass

    def safety_phrase(self, phrase: str) -> None:
        self.notice(f"Safety phrase: {phrase}. Check that your friend sees the same words.")

    async def approve(self, knock: Knock, warning: str) -> bool:
        """The warning, if not empty, says that this name has come with another key before."""
        return False

    async def choose_hero(self, offer: HeroOffer) -> str:
        """The name of a saved hero, or of a new one."""
        return offer.new_name

    async def consent(self, agreement: Agreement, remarks: Sequence[Remark]) -> bool:
        """Whether to play a duel, or beside a hero whose career could not be checked."""
        for remark in remarks:
            self.notice(remark.text)
        return True

    def started(self, seating: Seating) -> None:
        pass

    def show(self, update: Update) -> None:
        pass

    def status(self, status: Status, text: Notice) -> None:
        """What holds the match up, and that in words. The text is empty once nothing does."""

    def chat(self, seat: int, name: str, text: str) -> None:
        pass

    def audience(self, names: Mapping[bytes, str], refuse: Callable[[bytes], None]) -> None:
        """Tells the host who is watching now, by key."""

    def finished(self, referee: Referee) -> None:
        """The match is over, or else this seat is out of it and the others play on."""

    def offer_sequel(self, sequels: Sequels) -> bool:
        """Whether a `Play` with one of these changes, or `Wish.LEAVE`, will be posted."""
        return False

    def close(self) -> None:
        pass
