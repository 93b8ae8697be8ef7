"""Print how often a party wins CardHack, by its size, its strategy and the difficulty.

Run from the repository's root: python -m scripts.cardhack_figures [ADVENTURES]
"""

from argparse import ArgumentParser
from collections.abc import Callable
from functools import cache
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.bots import BOTS, Bot
from engine.cardhack.one.greedy import best_drop
from engine.game import Game, Prompt
from engine.moves import Move
from engine.options import Sheet
from engine.registry import find_game
from engine.simulation import play_out

Liking = Callable[[Any, Move], bool]


def insisting(likes: Liking, otherwise: Liking = lambda table, move: False) -> Bot:
    """Greedy, except that on its turn it makes the first move that it likes."""

    def bot(game: Game[Any], prompt: Prompt[Any], chance: Random) -> Move:
        tests = (likes, otherwise) if prompt.need.about in ("act", "block") else ()
        liked = (move for test in tests for move in prompt.moves if test(prompt.table, move))
        return next(liked, None) or game.greedy(prompt)

    return bot


def saying(verb: str) -> Liking:
    return lambda table, move: move.verb == verb


def wounding(table: Any, move: Move) -> bool:
    return move.verb == "use" and any(word in table.foe.weaknesses for word in move.words)


def dodging_half(table: Any, move: Move) -> bool:
    return move.verb == "run" and len(table.visited) <= table.length - table.must_clear


def thinning(game: Game[Any], prompt: Prompt[Any], chance: Random) -> Move:
    """Greedy, except that it drops every item that it may."""
    return best_drop(prompt) if prompt.need.about == "lighten" else game.greedy(prompt)


class Row(NamedTuple):
    label: str
    bot: Bot = BOTS["greedy"]
    options: dict[str, Any] = {}
    earlier: int = 0
    """How many adventures, with the usual options, the party has had before."""


ROWS = {
    "cardhack1": [
        Row("greedy"),
        Row("random", BOTS["random"]),
        Row("always wound", insisting(wounding)),
        Row("never block", insisting(saying("pass"))),
        Row("always discard", insisting(saying("discard"))),
        Row("greedy", options={"challenges": 5}),
        Row("greedy", options={"dealer": "player"}),
        Row("greedy", earlier=3),
        Row("greedy, dropping to six items", thinning, earlier=3),
    ],
    "cardhack2": [
        Row("greedy"),
        Row("random", BOTS["random"]),
        Row("always run", insisting(saying("run"))),
        Row("run from the first half", insisting(dodging_half)),
        Row("never swap", insisting(saying("tap"), saying("run"))),
        Row("greedy", options={"difficulty": "hard"}),
        Row("greedy", earlier=1),
        Row("greedy", options={"difficulty": "hard"}, earlier=1),
        Row("greedy", options={"difficulty": "hard"}, earlier=3),
        Row("greedy", options={"difficulty": "heroic"}, earlier=3),
        *(Row("greedy", options={"difficulty": "matched"}, earlier=each) for each in (1, 3, 9)),
    ],
}
SIZES = {"cardhack1": range(1, 6), "cardhack2": range(1, 7)}
ADVENTURES_A_PARTY = 5


@cache
def grown(name: str, size: int, bot: Bot, earlier: int, party: int) -> dict[int, Sheet]:
    if not earlier:
        return {}
    game = find_game(name)
    assert game.heroes
    setup = replace(game.set_up(size, {}), sheets=grown(name, size, bot, earlier - 1, party))
    table = play_out(game, setup, [bot] * size, f"career {party}/{earlier}").table
    return {seat: game.heroes.sheet_after(table, seat) or {} for seat in range(1, size + 1)}


def win_rate(name: str, size: int, row: Row, adventures: int) -> float:
    """A player who deals is greedy."""
    game, wins = find_game(name), 0
    bots = [row.bot] * size + [BOTS["greedy"]] * ("dealer" in row.options)
    setup = game.set_up(len(bots), row.options)
    for seed in range(adventures):
        sheets = grown(name, size, row.bot, row.earlier, seed // ADVENTURES_A_PARTY)
        wins += 1 in play_out(game, replace(setup, sheets=sheets), bots, seed).table.winners
    return wins / adventures


def report(name: str, adventures: int) -> None:
    sizes = SIZES[name]
    print(f"\n| {find_game(name).title} | Adventure | {' | '.join(map(str, sizes))} |")
    print("|---" * (len(sizes) + 2) + "|")
    for row in ROWS[name]:
        label = ", ".join([row.label, *(f"`{key}={value}`" for key, value in row.options.items())])
        rates = (f"{win_rate(name, size, row, adventures):.0%}" for size in sizes)
        print(f"| {label} | {row.earlier + 1} | {' | '.join(rates)} |", flush=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("adventures", nargs="?", type=int, default=300, help="for each figure")
    adventures = parser.parse_args().adventures
    if adventures < 1:
        parser.error("simulate at least one adventure")
    print(f"The party's wins in {adventures} simulated adventures for each figure.")
    for name in ROWS:
        report(name, adventures)


if __name__ == "__main__":
    main()
