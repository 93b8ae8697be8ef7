"""Print how often a party wins CardHack, by its size, its strategy and the difficulty.

Run from the repository's root: python -m scripts.cardhack_figures [ADVENTURES]
"""

from argparse import ArgumentParser
from collections.abc import Callable
from random import Random
from typing import Any

from msgspec.structs import replace

from engine.bots import BOTS, Bot
from engine.game import Game, Prompt
from engine.moves import Move
from engine.options import Setup, Sheet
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


STRATEGIES: dict[str, dict[str, Bot]] = {
    "cardhack1": {
        **BOTS,
        "always wound": insisting(wounding),
        "never block": insisting(saying("pass")),
        "always discard": insisting(saying("discard")),
    },
    "cardhack2": {
        **BOTS,
        "always run": insisting(saying("run")),
        "run to the last": insisting(lambda table, move: move.verb == "run" and not table.at_final),
        "run from half": insisting(dodging_half),
        "never swap": insisting(saying("tap"), saying("run")),
    },
}


def grown(game: Game[Any], seats: int, adventures: int, seed: int) -> dict[int, Sheet]:
    """The sheets of a greedy party after some adventures with the usual options."""
    assert game.heroes
    sheets: dict[int, Sheet] = {}
    for number in range(adventures):
        setup = replace(game.set_up(seats, {}), sheets=sheets)
        table = play_out(game, setup, [BOTS["greedy"]] * seats, f"career {seed}/{number}").table
        sheets = {seat: game.heroes.sheet_after(table, seat) or {} for seat in range(1, seats + 1)}
    return sheets


def win_rate(game: Game[Any], setups: list[Setup], bot: Bot, adventures: int) -> float:
    """The adventures are shared out among the set-ups. A player who deals is greedy."""
    wins = 0
    for seed in range(adventures):
        setup = setups[seed % len(setups)]
        last = BOTS["greedy"] if setup.options.get("dealer") == "player" else bot
        wins += 1 in play_out(game, setup, [*[bot] * (setup.seats - 1), last], seed).table.winners
    return wins / adventures


def report(name: str, sizes: range, levels: list[dict[str, Any]], adventures: int) -> None:
    def row(label: str, bot: Bot, options: dict[str, Any], parties: dict[int, Any]) -> None:
        rates = []
        for size in sizes:
            setup = game.set_up(size + ("dealer" in options), options)
            setups = [replace(setup, sheets=sheets) for sheets in parties.get(size, [{}])]
            rates.append(f"{win_rate(game, setups, bot, adventures):.0%}")
        settings = [f"`{key}={value}`" for key, value in options.items()]
        print("|", " | ".join([", ".join([label, *settings]), *rates]), "|", flush=True)

    game = find_game(name)
    print(f"\n| {game.title}: adventurers | {' | '.join(map(str, sizes))} |")
    print("|---" * (len(sizes) + 1) + "|")
    for label, bot in STRATEGIES[name].items():
        row(label, bot, {}, {})
    for options in levels:
        row("greedy", BOTS["greedy"], options, {})
    careers = range(max(adventures // 10, 1))
    veterans = {size: [grown(game, size, 3, seed) for seed in careers] for size in sizes}
    for options in ({}, *levels):
        row("greedy, fourth adventure", BOTS["greedy"], options, veterans)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("adventures", nargs="?", type=int, default=400, help="for each figure")
    adventures = parser.parse_args().adventures
    if adventures < 1:
        parser.error("simulate at least one adventure")
    print(f"The party's wins in {adventures} simulated adventures for each figure.")
    report("cardhack1", range(1, 6), [{"challenges": 5}, {"dealer": "player"}], adventures)
    report("cardhack2", range(1, 7), [{"difficulty": "hard"}, {"difficulty": "heroic"}], adventures)


if __name__ == "__main__":
    main()
