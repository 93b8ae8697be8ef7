"""A seat's choices in a log, graded on every core, for the command line and the page."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from dealerless.failures import BadUsage, Failure
from dealerless.parallel import work_through
from engine.bots.grading import Opinion, grade, is_real_choice
from engine.game import Game
from engine.words import counted
from p2p.match.referee import Referee
from replays.audit import Verdict
from replays.review import Choice, SeatChoices, choices_of


def read_choices(log: bytes, seat: int) -> tuple[Referee, SeatChoices]:
    """A seat's choices, if a bot can take them up."""
    read = choices_of(log, seat)
    referee = read.audit.referee
    if referee is None or read.audit.verdict is Verdict.CORRUPT:
        raise Failure(f"That log cannot be used. {read.audit.reason}")
    game, seats = referee.agreement.game, referee.agreement.setup.seats
    if not 1 <= seat <= seats:
        raise BadUsage(f"This match has {counted(seats, 'seat')}, and no seat {seat}.")
    if not game.has_bots:
        raise Failure(f"{game.title} has no bots, since its players keep the rules.")
    return referee, read


class Review:
    """One seat's real choices. Reading `decisions` does the work of grading them."""

    def __init__(self, log: bytes, seat: int) -> None:
        self.referee, read = read_choices(log, seat)
        self.game = self.referee.agreement.game
        self.choices = [it for it in read.choices if is_real_choice(self.game, it.prompt, it.move)]
        self.note = "This is the hard bot's opinion, from what that seat knew. It can be wrong."
        if read.hidden_at:
            self.note += (
                f" It leaves out {counted(len(read.hidden_at), 'decision')}, "
                "where the log does not show the whole hand."
            )

    def decisions(self) -> Iterator[tuple[Choice, dict[str, Any]]]:
        game = self.game
        opinions = work_through(partial(_grade, game), self.choices, "Grading choices")
        for opinion, choice in zip(opinions, self.choices, strict=True):
            fields = {
                "turn": choice.prompt.table.turns,
                "move": game.spell(choice.move),
                "best": game.spell(opinion.best),
                "loss": round(opinion.loss, 4),
                "cost": game.heuristics.scale(choice.prompt.table).wording.format(opinion.loss),
                "grade": opinion.grade,
            }
            yield choice, fields


def _grade(game: Game[Any], choice: Choice) -> Opinion:
    return grade(game, choice.prompt, choice.move)
