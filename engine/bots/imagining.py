"""Matches that a seat can imagine from its own view, and how they might go on."""

from random import Random
from typing import Any

from msgspec.structs import replace

from engine.game import Game, Prompt
from engine.match import Match
from engine.moves import PASS, Move
from engine.needs import Choose, Played, Reveal, Show
from engine.plain import PlainDealer


class World:
    """The match of a prompt, with a guess at every hidden card and at all the luck to come."""

    def __init__(self, game: Game[Any], prompt: Prompt[Any], chance: Random) -> None:
        self._game, self._prompt = game, prompt
        self._guess = game.heuristics.guess(prompt, chance)
        self._luck = chance.getrandbits(32)
        self._laid = self._guess_laid_cards()

    def deal(self) -> tuple[Match[Any], PlainDealer]:
        """The match at the prompt, and a dealer who holds the guessed cards."""
        dealer = PlainDealer(Random(self._luck), self._guess)
        for seat, seal, handle in self._laid:
            dealer.known[seat].laid[seal] = handle
        return Match.resumed(self._game, self._prompt.action, self._prompt.number), dealer

    def try_move(self, move: Move) -> float:
        """What a move is worth here, if everyone then plays greedily. All meet the same luck."""
        game, start, heuristics = self._game, self._prompt, self._game.heuristics
        match, dealer = self.deal()
        need: Choose | None = start.need
        while need:
            dealer.make(match, move)
            need = dealer.next_choice(match)
            if need is None or heuristics.far_enough(start.table, match.table):
                break
            move = PASS if need.idle else game.greedy(match.quick_prompt(dealer.faces))
        return heuristics.worth(match.table, start.need.seat, dealer.faces)

    def _guess_laid_cards(self) -> list[tuple[int, int, int]]:
        """Each (seat, seal, handle), supposing that a seat lays the card that seems its best."""
        game, action, faces = self._game, self._prompt.action, self._guess.faces
        match = Match(game, action.table.copy())
        sealed: dict[tuple[int, int], tuple[Match[Any], Played]] = {}
        for answer in action.answers:
            match match.need:
                case Choose(seat):
                    faces.update(zip(answer.handles, answer.move.shows, strict=True))
                    if answer.seal is not None:
                        sealed[seat, answer.seal] = match.copy(), answer
                case Reveal(laid):
                    faces.update((shown.handle, shown.card) for shown in answer)
                    sealed = {key: each for key, each in sealed.items() if key not in laid}
                case Show(_, handles):
                    faces.update(zip(handles, answer, strict=True))
            match.answer(answer)
        return [(seat, seal, self._best_laid(*then)) for (seat, seal), then in sealed.items()]

    def _best_laid(self, match: Match[Any], played: Played) -> int:
        faces = self._guess.faces
        theirs = match.quick_prompt(faces)
        alike = [move for move in theirs.moves if move.in_public() == played.move]
        card = self._game.greedy(replace(theirs, moves=alike)).lays
        held: tuple[int, ...] = self._prompt.table.hand(theirs.need.seat)
        return next(handle for handle in held if faces[handle] == card)
