"""What a seed is to simulate: the games, the players' habits and the kinds of fault."""

from functools import cache
from random import Random
from typing import NamedTuple

from dealerless.screens.wording import describe_terms
from dealerless.store.heroes import HeroStore
from engine.bots import BOTS
from engine.registry import find_game
from engine.words import counted, listed
from p2p.room.state import MatchTerms
from tests.simulation.cluster import cluster_for
from tests.simulation.free_moves import DECK


class PlannedMatch(NamedTuple):
    game: str
    seats: int
    options: dict
    bots: int = 0
    """Seats that the host's program holds."""

    def set_up(self):
        game = find_game(self.game)
        return game, game.set_up(self.seats, self.options, cards=DECK if game.is_free else None)

    def __str__(self):
        held = f", {counted(self.bots, 'bot')} among them" * bool(self.bots)
        return describe_terms(MatchTerms.of(*self.set_up())) + held


class Plan(NamedTuple):
    matches: tuple[PlannedMatch, ...]
    people: int
    is_local: bool
    is_mixed: bool
    """The game changes from match to match, and people come, go and change seats."""
    decisions: int | None
    """After so many, each player resigns. With none, matches are played out."""
    clock: int | None
    has_spectator: bool
    is_hasty: bool
    """The players give up on someone who is only slow, as well as on someone who has gone."""
    faults: tuple[str, ...]

    def __str__(self):
        place = "on one machine" if self.is_local else "over a network"
        end = f"resign after {self.decisions} decisions" if self.decisions else "play to the end"
        lines = [
            f"People: {self.people}, {place}. They {end}.",
            *(f"Match {number}: {match}." for number, match in enumerate(self.matches, 1)),
            f"Faults: {listed(dict.fromkeys(self.faults))}.",
        ]
        return "\n".join(lines)

    @property
    def has_free_table(self):
        return any(each.game == "free" for each in self.matches)

    @property
    def needs_veteran(self):
        return self.matches[0].options.get("mode") == "quest"


_SETUPS = {
    "fps": [
        (2, {"frags": 1}),
        (2, {"frags": 1, "cold-start": True}),
        *((seats, {"frags": 1}) for seats in (2, 3, 3, 4)),
    ],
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
    "free": [
        *((seats, {"hand": 1}) for seats in (1, 2, 2, 3, 3, 3, 4, 5)),
        (3, {"hand": 2, "strict": True}),
    ],
}
GAMES = tuple(_SETUPS)
ON_ONE_MACHINE = (
    "kill",
    "power cut",
    "ctrl-c",
    "full disk",
    "second start",
    "resignation",
    "sleep",
)
OVER_A_NETWORK = (
    *ON_ONE_MACHINE,
    *("all crash", "cut", "silent cut", "outage", "delay", "duplicate"),
    *("old backup", "two machines", "new host", "desertion", "stall"),
)


AT_A_REMOVAL = ("lost entry", "lost removal")
FAULTS = (*OVER_A_NETWORK, *AT_A_REMOVAL)


def plan_for(seed, only=None):
    """With `only`, that is the one kind of fault, in a seed that has it."""
    chance, is_mixed = Random(f"plan {seed}"), seed // len(GAMES) % 2 == 1
    game = GAMES[seed % len(GAMES)]
    if is_mixed:
        people, is_local = chance.randint(2, 5), False
        games = [game, *chance.sample([each for each in GAMES if each != game], 2)]
        matches = tuple(_match_for(people, each, chance) for each in games[: chance.randint(2, 3)])
    else:
        matches = (PlannedMatch(game, *chance.choice(_SETUPS[game])),) * chance.choice([1, 2, 2, 3])
        is_local = matches[0].seats == 1 or (game != "free" and chance.random() < 0.05)
        people = 1 if is_local else matches[0].seats
    kinds = ON_ONE_MACHINE if is_local else OVER_A_NETWORK
    # A few kinds at a time meet each other far more often than all of them would.
    faults = tuple(chance.sample(kinds, chance.randint(2, 6)))
    can_remove = any(min(each.seats - each.bots, people) > 2 for each in matches)
    if is_about_removals := can_remove and chance.random() < 0.4:
        faults = (*AT_A_REMOVAL * 4, *faults[:2])
    # A restored seat is safe only if it hears from all who hold its later entries. It does not hear
    # from someone who only watches, or whom it votes to remove.
    if is_mixed or is_about_removals or (can_remove and "desertion" in faults):
        faults = tuple(each for each in faults if each != "old backup")
    may_remove = not (can_remove and "old backup" in faults)
    if only in faults:
        faults = (only,)
    plan = Plan(
        matches,
        people,
        is_local,
        is_mixed,
        decisions=None if chance.random() < 0.4 else chance.randint(2, 16 + 3 * matches[0].seats),
        clock=30 if "stall" in faults or (not is_local and chance.random() < 0.2) else None,
        has_spectator=not is_local and "old backup" not in faults and chance.random() < 0.25,
        is_hasty=is_about_removals or (chance.random() < 0.3 and may_remove),
        faults=faults,
    )
    return plan._replace(matches=matches[:1]) if plan.needs_veteran else plan


def _match_for(people, game, chance):
    """One that these people can fill, with up to two bots. Some may be left to watch."""
    most_bots = 2 * find_game(game).has_bots
    fitting = [
        (seats, options)
        for seats, options in _SETUPS[game]
        if 2 <= seats <= people + most_bots and options.get("mode") != "quest"
    ]
    seats, options = chance.choice(fitting)
    bots = max(seats - people, most_bots and chance.random() < 0.25)
    return PlannedMatch(game, seats, options, int(bots))


@cache
def veteran_home():
    """The first player's key and files, once their CardRPG hero has earned a quest."""
    with cluster_for("cardrpg", 1, **{"fresh-hand": True}) as cluster:
        (person,) = cluster.people
        person.flags |= {"hero": person.name, "bot": BOTS["greedy"]}
        heroes, quest = HeroStore(person.store), cluster.game.set_up(1, {"mode": "quest"})
        while True:
            person.play(cluster.game, cluster.setup)
            assert cluster.world.run(600, lambda: not person.is_running)
            if not cluster.game.heroes.objection(quest, 1, heroes.find(person.name).sheet):
                return person.me, person.drive.files
