"""CardHack 1's standing answer."""

from dealerless.games.pace import StandingAnswer
from engine.cardhack.one import greedy
from engine.cardhack.one.table import HackOneTable
from engine.game import Prompt
from engine.moves import PASS, Move
from engine.options import Setup


def standing_answers(setup: Setup, seat: int, is_alone: bool) -> list[StandingAnswer]:
    """Among people it answers every attack, or a pause would show that two items could block."""
    if setup.options["dealer"] == "player" and seat == setup.seats:
        return []
    if is_alone:
        text, offer = "Block when just one of my items can", "Always block when just one item can"
        return [StandingAnswer("block", text, _only_block, offer)]
    text = "Block whenever I can, for friends too, with the item that I need least"
    return [StandingAnswer("block", text, _any_block, "Always block for me")]


def _only_block(prompt: Prompt[HackOneTable]) -> Move | None:
    blocks = [move for move in prompt.moves if move != PASS]
    return blocks[0] if prompt.need.about == "block" and len(blocks) == 1 else None


def _any_block(prompt: Prompt[HackOneTable]) -> Move | None:
    return greedy.choose(prompt) if prompt.need.about in ("block", "guard") else None
