"""How bots play: when they stop, the greedy move, and the search bot's heuristics."""

from collections.abc import Sequence

from engine.cardrpg.legality import affordable, blows
from engine.cardrpg.notation import FIGHT, STOP, attack, buy
from engine.cardrpg.table import PVP, RpgTable, other
from engine.game import Faces, Heuristics, Prompt, Scale
from engine.moves import Move

BOT_BATTLES = 20


def last_move(prompt: Prompt[RpgTable]) -> Move | None:
    return STOP if prompt.need.about == "rest" and prompt.table.battles >= BOT_BATTLES else None


def bot_moves(prompt: Prompt[RpgTable]) -> Sequence[Move]:
    if last_move(prompt):
        return [STOP]
    return [move for move in prompt.moves if move != STOP]


def choose(prompt: Prompt[RpgTable]) -> Move:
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


def _target(table: RpgTable, seat: int) -> tuple[int, int]:
    """A number and the HP left: of the rival, or of the weakest monster that can still attack."""
    if table.mode == PVP:
        return 1, table.players[other(seat)].hp_left
    living = table.living
    number = min(living, key=lambda number: (not living[number].cards, living[number].hp_left))
    return number, living[number].hp_left


class RpgHeuristics(Heuristics[RpgTable]):
    playouts = 400
    caution = 1.5

    def far_enough(self, start: RpgTable, now: RpgTable) -> bool:
        """To the end of the next battle, which shows what this one has used up."""
        return now.phase == "resting" and now.battles > start.battles

    def worth(self, table: RpgTable, seat: int, faces: Faces) -> float:
        if not table.is_hunt:
            return seat in table.winners
        total = 0.0
        for player in table.players.values():  # a partner's progress counts as one's own
            sheet = player.character
            levels = sheet.level + sheet.exp / (sheet.exp_to_leave or float("inf"))
            total += sheet.kills - sheet.deaths + levels + (sheet.gold + sum(player.hand)) / 30
        return total

    def scale(self, table: RpgTable) -> Scale:
        return Scale(0.25, "the worth of {:.2f} kills") if table.is_hunt else super().scale(table)
