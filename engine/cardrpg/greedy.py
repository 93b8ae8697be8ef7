"""How bots play: when they stop, and a sensible move with no lookahead."""

from collections.abc import Sequence

from engine.cardrpg.legality import affordable, blows
from engine.cardrpg.notation import FIGHT, STOP, attack, buy
from engine.cardrpg.table import PVP, Field, other
from engine.game import Prompt
from engine.moves import Move

BOT_BATTLES = 20


def last_move(prompt: Prompt[Field]) -> Move | None:
    return STOP if prompt.need.about == "rest" and prompt.table.battles >= BOT_BATTLES else None


def bot_moves(prompt: Prompt[Field]) -> Sequence[Move]:
    if last_move(prompt):
        return [STOP]
    return [move for move in prompt.moves if move != STOP]


def choose(prompt: Prompt[Field]) -> Move:
    """Kill as cheaply as possible, or else buy a harder blow, or else strike the hardest."""
    table, seat = prompt.table, prompt.need.seat
    if prompt.need.about == "rest":
        return last_move(prompt) or FIGHT
    number, hp_left = _target(table, seat)
    hand = table.players[seat].hand
    held = blows(table, hand)
    if deadly := [cards for cards in held if sum(cards) >= hp_left]:
        return attack(table, min(deadly, key=lambda cards: (len(cards), cards)), number)

    def damage_with(rank: int) -> int:
        return min(sum(blows(table, (*hand, rank))[0]), hp_left)

    best = max(reversed(affordable(table, seat)), key=damage_with, default=None)
    if best and damage_with(best) > sum(held[0]):
        return buy(best)
    return attack(table, held[0], number)


def _target(table: Field, seat: int) -> tuple[int, int]:
    """A number and the HP left: of the rival, or of the weakest monster that can still attack."""
    if table.mode == PVP:
        return 1, table.players[other(seat)].hp_left
    living = table.living
    number = min(living, key=lambda number: (not living[number].cards, living[number].hp_left))
    return number, living[number].hp_left
