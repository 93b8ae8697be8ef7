"""What a seed's evening is to be: the game, the players' habits and the kinds of fault."""

from functools import cache
from random import Random
from typing import NamedTuple

from dealerless.store.heroes import HeroStore
from engine.bots import BOTS
from tests.simulation.table import table_for


class Plan(NamedTuple):
    game: str
    seats: int
    options: dict
    is_local: bool
    matches: int
    decisions: int | None
    """After so many, each player resigns. With none, matches are played out."""
    clock: int | None
    has_spectator: bool
    is_hasty: bool
    """The players give up on someone who is only slow, as well as on someone who has gone."""
    faults: tuple[str, ...]


_TABLES = {
    "fps": [(2, {"frags": 1}), (2, {"frags": 1, "cold-start": True})],
    "cardrpg": [
        (1, {}),
        (1, {"fresh-hand": True}),
        *[(2, {"mode": "coop"}), (2, {"mode": "pvp"})] * 3,
        (2, {"mode": "coop", "fresh-hand": True}),
        (2, {"mode": "pvp", "friendly": True}),
        (2, {"mode": "pvp", "level": 3}),
        (1, {"mode": "quest"}),
        (2, {"mode": "quest"}),
    ],
    "cardhack1": [
        *((seats, {"challenges": 3}) for seats in (1, 2, 3, 3, 3, 4, 5)),
        *((seats, {"challenges": 3, "dealer": "player"}) for seats in (2, 3, 4, 6)),
    ],
    "cardhack2": [
        *((seats, {}) for seats in (1, 2, 3, 3, 3, 4, 5, 6)),
        (2, {"difficulty": "heroic"}),
        (3, {"difficulty": "hard"}),
    ],
}
GAMES = tuple(_TABLES)
ON_ONE_MACHINE = ("kill", "power cut", "ctrl-c", "full disk", "second start", "resignation")
OVER_A_NETWORK = (
    *ON_ONE_MACHINE,
    *("all crash", "cut", "silent cut", "outage", "delay", "duplicate"),
    *("old backup", "new host", "desertion", "stall"),
)


def plan_for(seed):
    chance, game = Random(f"plan {seed}"), GAMES[seed % len(GAMES)]
    seats, options = chance.choice(_TABLES[game])
    is_local = seats == 1 or chance.random() < 0.05
    kinds = ON_ONE_MACHINE if is_local else OVER_A_NETWORK
    # A few kinds at a time meet each other far more often than all of them would.
    faults = tuple(chance.sample(kinds, chance.randint(2, 6)))
    return Plan(
        game,
        seats,
        options,
        is_local,
        matches=chance.choice([1, 2, 2, 3]),
        decisions=None if chance.random() < 0.1 else chance.randint(2, 16 + 3 * seats),
        clock=30 if "stall" in faults or (not is_local and chance.random() < 0.2) else None,
        has_spectator=not is_local and "old backup" not in faults and chance.random() < 0.25,
        is_hasty=chance.random() < 0.3,
        faults=faults,
    )


@cache
def veteran_home():
    """The first player's key and files, once their CardRPG hero has earned a quest."""
    with table_for("cardrpg", 1, **{"fresh-hand": True}) as table:
        (person,) = table.people
        person.flags = {"hero": person.name, "bot": BOTS["greedy"]}
        heroes, quest = HeroStore(person.store), table.game.set_up(1, {"mode": "quest"})
        while True:
            person.play(table.game, table.setup)
            assert table.world.run(600, lambda: not person.is_running)
            if not table.game.heroes.objection(quest, 1, heroes.find(person.name).sheet):
                return person.me, person.drive.files
