"""The one table that the page is at: sitting down, what the player does there, and leaving."""

from collections.abc import Callable, Coroutine
from dataclasses import replace
from pathlib import Path
from typing import Any

from twisted.internet.defer import CancelledError, Deferred

from dealerless.failures import Failure, explain
from dealerless.rooms.player import Player
from dealerless.screens.base import Seating
from dealerless.screens.typed_commands import read_command
from dealerless.store.heroes import InAnotherMatch
from dealerless.web.actions import Action, Details, bare, taking
from dealerless.web.feed import Feed
from dealerless.web.live.questions import Answer
from dealerless.web.live.screen import NO_TABLE, WebScreen
from engine.game import Prompt
from p2p.advice import for_page
from p2p.errors import Cheated
from p2p.match.header import Agreement
from p2p.room.commands import ChooseGame, Command, Leave, PlayMove, SetReady, StartMatch

Table = Callable[[Player], Coroutine[Any, Any, None]]


class _Numbered(Details):
    number: int
    move: str = ""


class _Text(Details):
    text: str


class Seat:
    def __init__(self, player: Player, feed: Feed) -> None:
        """The player's own screen goes on printing whatever the command would."""
        self.player = player
        self._feed = feed
        self._screen: WebScreen | None = None
        self._running: Deferred[None] | None = None
        self._leaving: list[Deferred[None]] = []
        feed.publish(**NO_TABLE)

    @property
    def actions(self) -> dict[str, Action]:
        return {
            "leave": bare(self.leave),
            "answer": taking(Answer, lambda answer: self._at_table().questions.answer(answer)),
            "move": taking(_Numbered, self._move),
            "hint": taking(_Numbered, self._hint),
            "order": taking(_Text, self._order),
            "sequel": taking(_Text, self._choose_sequel),
        }

    def sit(self, title: str, table: Table, hero: str | None = None) -> Deferred[Exception | None]:
        """Start a table. What it gives, once the table is over, is whatever error ended it."""
        if self._screen:
            raise Failure("You are already at a table. Leave it first.")
        player = self.player
        screen = self._screen = WebScreen(
            self._feed, player.screen, bool(player.bot), self._is_first
        )
        self._feed.publish(**NO_TABLE | {"sitting": {"title": title, "isOver": False}})
        self._running = Deferred.fromCoroutine(table(replace(player, screen=screen, hero=hero)))
        return Deferred.fromCoroutine(self._see_out(title, screen, self._running))

    @property
    def has_a_match(self) -> bool:
        return self._feed.state["match"] is not None

    def is_playing(self, log: Path) -> bool:
        seating = self._screen.seating if self._screen else None
        return seating is not None and seating.log == log

    async def leave(self) -> None:
        """Back to the lobby. An unfinished match stays saved."""
        if (screen := self._screen) and self._running:
            self._leaving.append(left := Deferred[None]())
            if screen.is_playing and screen.seating and len(self._leaving) == 1:
                self._post(Leave())
            else:
                self._running.cancel()
            await left
        else:
            self._feed.publish(**NO_TABLE)

    async def _see_out(
        self, title: str, screen: WebScreen, running: Deferred[None]
    ) -> Exception | None:
        error = ending = None
        try:
            await running
        except Exception as failure:
            if not self._leaving and not isinstance(failure, CancelledError):
                error, ending = failure, self._explain(failure, screen.seating)
        leaving, self._leaving, self._screen = self._leaving, [], None
        over = {"sitting": {"title": title, "isOver": True}, "ending": ending}
        closed: dict[str, Any] = {"sequels": None, "holdUp": None, "door": None, "spectators": []}
        self._feed.publish(**NO_TABLE if leaving else over | closed)
        for left in leaving:
            left.callback(None)
        return error

    def _explain(self, error: Exception, seating: Seating | None) -> dict[str, Any]:
        """Without the terminal's advice on what to type next, since the page has buttons for it."""
        store = self.player.store
        text = for_page(explain(error))
        if isinstance(error, InAnotherMatch):
            return {"text": text, "isCheat": False, "resumes": error.match}
        is_saved = seating and store.disk.exists(store.resume_state_path(seating.log))
        resumes = seating.agreement.match.hex() if seating and is_saved else None
        return {"text": text, "isCheat": isinstance(error, Cheated), "resumes": resumes}

    def _is_first(self, agreement: Agreement) -> bool:
        """Whether this is the player's first match of its game, which comes with hints."""
        headers = self.player.store.headers_of(self.player.me.key)
        return all(each.game != agreement.game.name or each == agreement.header for each in headers)

    def _at_table(self) -> WebScreen:
        if self._screen is None:
            raise Failure("You are not at a table.")
        return self._screen

    def _asked(self, number: int) -> tuple[Seating, Prompt[Any]]:
        screen = self._at_table()
        seating, prompt = screen.seating, screen.prompt
        if not (seating and prompt and prompt.number == number):
            raise Failure("The table has moved on since then.")
        return seating, prompt

    def _move(self, made: _Numbered) -> None:
        seating, prompt = self._asked(made.number)
        self._post(PlayMove(prompt.number, seating.agreement.game.read(made.move, prompt)))

    async def _hint(self, about: _Numbered) -> str:
        seating, prompt = self._asked(about.number)
        if seating.hint is None:
            raise Failure("Hints are for matches on this machine, not against people.")
        return seating.agreement.game.spell(await seating.hint(prompt))

    def _order(self, order: _Text) -> None:
        """The same lines that a terminal takes: say, refuse, resign, abandon and remove."""
        screen = self._at_table()
        if not (screen.view and (command := read_command(order.text, screen.view, False))):
            raise Failure("That cannot be done at this table.")
        self._post(command)

    def _choose_sequel(self, chosen: _Text) -> None:
        if not (view := self._at_table().view):
            raise Failure("That is not on offer.")
        self._feed.publish(sequels=self._feed.state["sequels"] | {"chosen": chosen.text})
        if not view.is_host:
            self._post(SetReady(view.state.revision))
        elif chosen.text in view.sequels:
            self._post(ChooseGame(view.sequels[chosen.text], keeps_bots=True))
            self._post(StartMatch())

    def _post(self, command: Command) -> None:
        if post := self._at_table().post:
            post(command)
