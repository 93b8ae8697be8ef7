"""First-Person Shooter's prompts that have one sensible answer."""

from dealerless.games.pace import StandingAnswer
from engine.fps.attack import lag_turns_it
from engine.fps.cards import DEFAULT, LAG
from engine.fps.legality import END
from engine.fps.table import FpsTable
from engine.game import Prompt
from engine.moves import PASS, Move
from engine.options import Setup


def obvious_move(prompt: Prompt[FpsTable]) -> Move | None:
    need = prompt.need
    if need.about == "lag":
        is_useful = lag_turns_it(prompt.table.fight, need.seat, prompt.hand.count(LAG))
        return None if is_useful else PASS
    return None if any(move.verb == "wield" for move in prompt.moves) else _end_turn(prompt)


def standing_answers(setup: Setup, seat: int, is_alone: bool) -> list[StandingAnswer]:
    """It is the player's to ask for, since putting a weapon away keeps it from their killer."""
    text = "End my turn when I have no cards and no spare weapon"
    return [StandingAnswer("end", text, _end_turn, "Always end with no cards")]


def _end_turn(prompt: Prompt[FpsTable]) -> Move | None:
    """An attack from an empty hand cannot hit."""
    has_spare = any(it.verb == "wield" and it.words != (DEFAULT,) for it in prompt.moves)
    return END if prompt.need.about == "act" and not (prompt.hand or has_spare) else None
