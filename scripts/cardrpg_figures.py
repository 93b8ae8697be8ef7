"""Simulate whole CardRPG careers and duels, and print their figures beside the expected ones.

Run from the repository's root: python -m scripts.cardrpg_figures [CAREERS]
"""

from argparse import ArgumentParser
from collections.abc import Iterator
from math import sqrt
from random import Random
from statistics import fmean, median
from typing import NamedTuple

from msgspec.structs import replace

from engine.bots import find_bot
from engine.cardrpg import events
from engine.cardrpg.character import KILLS_PER_QUEST, TOP_LEVEL
from engine.cardrpg.game import CardRPG
from engine.cardrpg.heroes import Characters
from engine.cardrpg.notation import STOP
from engine.cardrpg.table import RpgTable
from engine.match import Match
from engine.options import Setup, Sheet
from engine.plain import PlainDealer

GAME = CardRPG()
HEROES = Characters(GAME)
MOST_DECISIONS = 10_000
MOST_MATCHES = 100


class Career(NamedTuple):
    won_first_battle: bool
    battles_to_top_level: int | None
    battles_to_quest: int
    quest_level: int
    won_quest: bool


def play(setup: Setup, bot: str, seed: str, battles: int | None = None) -> RpgTable:
    """One match. A hunt stops early once a quest is earned, or after so many battles."""
    dealer, chance = PlainDealer(Random(f"dealer {seed}")), Random(f"bots {seed}")
    match = Match(GAME, GAME.new_table(setup))
    table = match.table
    while prompt := dealer.next_prompt(match):
        if prompt.number > MOST_DECISIONS:
            raise RuntimeError(f"The match with seed {seed} does not end.")
        done = STOP in prompt.moves and (table.character(1).quests or table.battles == battles)
        dealer.play(match, prompt, STOP if done else find_bot(bot)(GAME, prompt, chance))
    return table


def seated(mode: str, sheet: Sheet | None) -> Setup:
    setup = GAME.set_up(1, {"mode": mode})
    if reason := HEROES.objection(setup, 1, sheet):
        raise RuntimeError(f"A sheet from play was refused: {reason}")
    return replace(setup, sheets={1: sheet} if sheet else {})


def career(bot: str, seed: int) -> Career:
    """Solo matches, each continuing the last one's sheet, up to 52 kills. Then the quest."""
    sheet: Sheet | None = None
    battles, won_first, top_level_at = 0, False, None
    for number in range(MOST_MATCHES):
        table = play(seated("solo", sheet), bot, f"{seed}/{number}")
        for event in table.news:
            battles += isinstance(event, events.BattleBegan)
            won_first |= battles == 1 and isinstance(event, events.Slain)
            if isinstance(event, events.LevelGained) and event.after.level == TOP_LEVEL:
                top_level_at = battles
        sheet = HEROES.sheet_after(table, 1)
        if table.character(1).quests:
            quest = play(seated("quest", sheet), bot, f"{seed}/quest")
            seated("solo", HEROES.sheet_after(quest, 1))
            level = table.character(1).level
            return Career(won_first, top_level_at, battles, level, bool(quest.winners))
    raise RuntimeError(f"The career with seed {seed} never reaches {KILLS_PER_QUEST} kills.")


def wins_first_battle(bot: str, seed: int) -> bool:
    return play(seated("solo", None), bot, f"{seed}/0", battles=1).character(1).kills == 1


def first_striker_wins(seed: int) -> bool:
    table = play(GAME.set_up(2, {"mode": "pvp"}), "greedy", f"{seed}/duel")
    first = next(event.seat for event in table.news if isinstance(event, events.RoundBegan))
    return first in table.winners


def share(outcomes: list[bool]) -> str:
    """A percentage, with its 95% margin of error."""
    rate = fmean(outcomes)
    return f"{rate:.1%} ± {196 * sqrt(rate * (1 - rate) / len(outcomes)):.1f}"


def figures(count: int) -> Iterator[tuple[str, str, object]]:
    seeds = range(count)
    careers = [career("greedy", seed) for seed in seeds]
    to_top = [each.battles_to_top_level or float("inf") for each in careers]
    quests = [each.won_quest for each in careers if each.quest_level == TOP_LEVEL]
    yield "First battle won", "78%", share([each.won_first_battle for each in careers])
    yield "  by random play", "46%", share([wins_first_battle("random", seed) for seed in seeds])
    yield "Median battles to level 10", "33", median(to_top)
    yield "Median battles to 52 kills", "57", median(each.battles_to_quest for each in careers)
    yield "Level-10 quest won", "21%", share(quests) if quests else "none played"
    yield "Level-1 duel won by first blow", "94%", share(list(map(first_striker_wins, seeds)))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("careers", nargs="?", type=int, default=1000)
    count = parser.parse_args().careers
    if count < 1:
        parser.error("simulate at least one career")
    rows = [("", "Expected", "Simulated"), *figures(count)]
    print(f"{count} simulated careers of the greedy bot reached 52 kills and finished a quest.")
    for row in rows:
        print("{:<32}{:>10}{!s:>16}".format(*row))


if __name__ == "__main__":
    main()
