"""A script's prompts at a free table, where it may move at any time."""

from typing import Any

from dealerless.output import emit, warn
from dealerless.screens.answers import Answers
from dealerless.screens.base import Post, Seating
from engine.game import Prompt
from engine.moves import MoveError
from p2p.match.replica import Update
from p2p.room.commands import PlayMove


class FreeTablePrompts:
    """A prompt comes when the view changes, and when each of the script's lines is dealt with.

    A line is read only once the one before it is done, so that it can name a card just drawn.
    """

    _prompt: Prompt[Any]

    def __init__(self, seating: Seating, answers: Answers, post: Post) -> None:
        self._seating = seating
        self._game = seating.agreement.game
        self._answers = answers
        self._post = post
        self._view: dict[str, Any] = {}
        self._moves_pending = 0
        self._can_move = self._is_held_up = False
        self._shuffling: tuple[int, int] | None = None

    def show(self, update: Update, is_playing: bool) -> None:
        if update.shuffling and update.shuffling != self._shuffling:
            emit(type="progress", shuffler=update.shuffling[0], shufflers=update.shuffling[1])
        self._shuffling = update.shuffling
        if not is_playing:
            self._can_move = False
            return
        # With --web, some were made in the page.
        self._moves_pending = max(0, self._moves_pending - len(update.settled))
        if update.prompt:
            view = self._game.view(update.table, update.known, self._seating.hands)
            is_news, self._view, self._prompt = view != self._view, view, update.prompt
            for refusal in [each.refusal for each in update.settled] or [None] * is_news:
                self._emit(refusal)
        self._can_move = update.prompt is not None
        self._listen()

    def set_held_up(self, is_held_up: bool) -> None:
        """While someone is away, no line may wait, or a command behind it would never be read."""
        self._is_held_up = is_held_up
        if self._can_move:
            self._listen()

    def _listen(self) -> None:
        is_ready = self._can_move and (self._is_held_up or not self._moves_pending)
        self._answers.ask(self._answer if is_ready else None)

    def _emit(self, refusal: str | None) -> None:
        if refusal:
            warn(refusal)
        moves = [self._game.spell(move) for move in self._prompt.moves]
        emit(type="prompt", moves=moves, view=self._view, error=refusal)

    def _answer(self, line: str) -> None:
        try:
            self._post(PlayMove(self._prompt.number, self._game.read(line, self._prompt)))
            self._moves_pending += 1
        except MoveError as error:
            self._emit(str(error))
        self._listen()
