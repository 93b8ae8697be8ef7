"""CardRPG's standing answer."""

from dealerless.games.pace import StandingAnswer
from engine.cardrpg.notation import FIGHT
from engine.cardrpg.table import COOP, SOLO
from engine.options import Setup

_FIGHT = StandingAnswer(
    "fight",
    "Go straight on to the next battle",
    lambda prompt: FIGHT if prompt.need.about == "rest" else None,
    offer="Fight, and keep fighting",
    lasts=False,
)


def standing_answers(setup: Setup, seat: int, is_alone: bool) -> list[StandingAnswer]:
    return [_FIGHT] * (setup.options["mode"] in (SOLO, COOP))
