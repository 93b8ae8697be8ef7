"""What the page can ask for in a room: as anyone there, and as its host."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from msgspec import Meta
from msgspec.structs import asdict

from dealerless.failures import Failure
from dealerless.games.pace import read_move
from dealerless.screens.base import RevokeLink, RoomView, ScreenCommand, Seating, SetAuto, ShareLink
from dealerless.screens.typed_commands import read_command
from dealerless.web.actions import Action, Details, bare, taking
from dealerless.web.game_form import FormValues, GameForm, chosen_options, games_on_offer
from dealerless.web.live.questions import Answer
from dealerless.web.live.screen import WebScreen
from dealerless.web.live.session import PageSession
from engine.bots import find_bot
from engine.game import Prompt
from engine.words import fold
from p2p.room.commands import (
    AbandonMatch,
    AddBot,
    ChooseGame,
    Command,
    MovePerson,
    Mute,
    PlayMove,
    ResignMatch,
    Say,
    SetReady,
    SetSeated,
    StartMatch,
    TurnOut,
    VoteRemoval,
)
from p2p.room.state import MatchTerms
from p2p.wire import Clock

D = TypeVar("D", bound=Details)

_TYPED_COMMANDS = ("say", "refuse", "resign", "abandon", "remove")
"""All that `order` takes. Others, such as `bot`, can name code to load, which a page never may."""
_CHANGED = "The next match has just changed. Look again, and then say."


class _Numbered(Details):
    number: int
    move: str = ""


class _Text(Details):
    text: str


class _Auto(Details):
    name: str
    is_on: bool


class _Drawn(Details):
    revision: int | None = None
    """Of the terms that were on the page."""


class _Sequel(_Drawn):
    text: str = ""


class _Seated(Details):
    wants_seat: bool


class _NextGame(Details):
    wanted: FormValues
    clock: Clock | None = None


class _Bot(Details):
    level: str


class _Person(Details):
    key: Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
    seat: int | None = None
    is_muted: bool = True


class RoomActions:
    """Each command is answered once the room has taken it, or with the reason why it did not."""

    def __init__(self, session: PageSession) -> None:
        self._session = session

    @property
    def for_anyone(self) -> dict[str, Action]:
        """They reach this page's own seat, and nothing else."""
        command = self._command
        return {
            "leave": bare(self._session.leave),
            "answer": taking(Answer, lambda answer: self._screen.questions.answer(answer)),
            "move": taking(_Numbered, self._move),
            "auto": command(_Auto, lambda it: SetAuto(it.name, it.is_on)),
            "say": command(_Text, lambda it: Say(it.text)),
            "ready": command(_Drawn, lambda it: SetReady(it.revision)),
            "sit": command(_Seated, lambda it: SetSeated(it.wants_seat)),
            "resign": command(Details, lambda _: ResignMatch()),
            "abandon": command(Details, lambda _: AbandonMatch()),
            "remove": command(Details, lambda _: VoteRemoval()),
        }

    @property
    def for_owner(self) -> dict[str, Action]:
        """For the player whose program this is, who may be the host."""
        command = self._command
        return {
            "hint": taking(_Numbered, self._hint),
            "order": command(_Text, self._read_typed),
            "sequel": taking(_Sequel, self._choose_sequel),
            "link": command(Details, lambda _: ShareLink()),
            "unlink": command(Details, lambda _: RevokeLink()),
            "next": bare(self._next_game_form),
            "game": command(_NextGame, self._choose_game),
            "start": command(_Drawn, self._start),
            "bot": command(_Bot, _add_bot),
            "seat": command(_Person, lambda it: MovePerson(bytes.fromhex(it.key), it.seat)),
            "mute": command(_Person, lambda it: Mute(bytes.fromhex(it.key), it.is_muted)),
            "refuse": command(_Person, lambda it: TurnOut(bytes.fromhex(it.key))),
        }

    @property
    def _screen(self) -> WebScreen:
        if self._session.screen is None:
            raise Failure("You are not at a table.")
        return self._session.screen

    def _view(self, revision: int | None = None) -> RoomView:
        if (view := self._screen.view) is None:
            raise Failure("You are not in the room yet.")
        if revision not in (None, view.state.revision):
            raise Failure(_CHANGED)
        return view

    def _command(self, shape: type[D], read: Callable[[D], ScreenCommand]) -> Action:
        return taking(shape, lambda details: self._screen.submit(read(details)))

    def _asked(self, number: int) -> tuple[Seating, Prompt[Any]]:
        seating, prompt = self._screen.seating, self._screen.prompt
        if not (seating and prompt and prompt.number == number):
            raise Failure("The table has moved on since then.")
        return seating, prompt

    async def _move(self, made: _Numbered) -> None:
        if (seating := self._screen.seating) and seating.agreement.game.is_free:
            return await self._move_freely(seating, made)
        seating, prompt = self._asked(made.number)
        move = read_move(seating.agreement.game, made.move, prompt)
        return await self._screen.submit(PlayMove(prompt.number, move))

    async def _move_freely(self, seating: Seating, made: _Numbered) -> None:
        """No move is ever late here, and the number is the page's own."""
        screen = self._screen
        if (prompt := screen.prompt) is None:
            raise Failure("You cannot act at this table just now.")
        move = seating.agreement.game.read(made.move, prompt)
        screen.sent.add(move, made.number)
        try:
            await screen.submit(PlayMove(prompt.number, move))
        except Failure:
            screen.sent.drop(move, made.number)
            raise

    async def _hint(self, about: _Numbered) -> str:
        seating, prompt = self._asked(about.number)
        if seating.hint is None:
            raise Failure("Hints are for matches on this machine, not against people.")
        return seating.agreement.game.spell(await seating.hint(prompt))

    def _read_typed(self, typed: _Text) -> ScreenCommand:
        view, (word, *_) = self._view(), fold(typed.text).split() or [""]
        if word in _TYPED_COMMANDS and (command := read_command(typed.text, view, False)):
            return command
        raise Failure("That cannot be done at this table.")

    async def _choose_sequel(self, chosen: _Sequel) -> None:
        """From a guest it is a yes, if that is just what the host has chosen."""
        screen, view = self._screen, self._view(chosen.revision)
        if (terms := screen.sequels.get(chosen.text)) is None:
            raise Failure("That is not on offer.")
        if view.is_host:
            await screen.submit(ChooseGame(terms, keeps_bots=True))
            await screen.submit(StartMatch())
        elif terms == view.state.terms:
            await screen.submit(SetReady(view.state.revision))
        else:
            raise Failure("The host has chosen something else.")

    def _next_game_form(self) -> dict[str, Any]:
        """The terms as they stand, for the set-up form to start from."""
        state = self._view().state
        people = sum(it.wants_seat and not (it.bot and it.held_by) for it in state.people)
        form = asdict(state.terms) | {"options": chosen_options(*state.terms.set_up())}
        return form | {"games": games_on_offer(), "people": people}

    def _choose_game(self, chosen: _NextGame) -> Command:
        """Bots stay for other options of the same game, unless they would take a person's seat."""
        form, state = GameForm(chosen.wanted), self._view().state
        terms = MatchTerms.of(form.game, form.setup, chosen.clock)
        all_fit = terms.seats >= len(state.seated)
        return ChooseGame(terms, keeps_bots=terms.game == state.terms.game and all_fit)

    def _start(self, drawn: _Drawn) -> Command:
        self._view(drawn.revision)
        return StartMatch()


def _add_bot(bot: _Bot) -> Command:
    find_bot(bot.level)  # one of ours: a page never names code to load
    return AddBot(bot.level)
