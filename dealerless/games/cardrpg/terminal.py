"""CardRPG's board and help in a terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence

from dealerless.games.lines import DECOR, Line, Part, glued, heading, joined, line, row
from engine.cardrpg.cards import ATTACK_DECK, DEAD_PILE, FACES, MONSTER_DECK, PLAYED, Cards, name
from engine.cardrpg.character import Character
from engine.cardrpg.legality import affordable
from engine.cardrpg.narration import in_a_row, monster_name
from engine.cardrpg.table import COOP, PVP, QUEST, SOLO, Monster, RpgTable
from engine.game import Names
from engine.table import Knowledge
from engine.words import counted

HELP = """\
# CardRPG in a minute
Slay monsters for EXP and gold. You strike first, and a card hits for its
number. A monster that lives strikes back with one of the cards that it holds.

  fight            start the next battle
  attack 10        hit with one card
  attack 10 10     a combo: two of one rank, for their sum (not in a duel)
  attack 10 at 2   in a quest, say which monster
  buy 7            take a card from the attack deck for its number in gold
  stop             end the match, between battles

Wounds heal after each battle, but cards stay spent: with none left you draw
one a turn. Dying, or resigning in a battle, costs all your gold and EXP.
"""

_BAR = 10
_TITLES = {SOLO: "solo", QUEST: "quest", COOP: "co-op", PVP: "duel"}


def board(table: RpgTable, names: Names, known: Knowledge, seats: Sequence[int]) -> list[Line]:
    """Hands are open. The viewer's comes last, nearest to the question."""
    me = seats[0] if len(seats) == 1 else None
    lines = [heading("CardRPG", *_facts(table))]
    monsters = [table.waiting] if table.waiting else table.monsters
    labels = [_label(table, number, monster) for number, monster in enumerate(monsters, 1)]
    width = max(map(len, [*names.values(), *labels]))
    for label, monster in zip(labels, monsters, strict=True):
        lines.append(_monster(table, monster, label, width))
    for seat in sorted(table.players, key=lambda seat: seat == me):
        lines += _player(table, seat, names[seat], width)
    lines.append(_shop(table, me or table.turn or 1))
    return lines


def details(table: RpgTable) -> str:
    lines = []
    for pile in (ATTACK_DECK, PLAYED, MONSTER_DECK, DEAD_PILE):
        cards = table.piles[pile]
        faces = " ".join(FACES[rank] for rank in reversed(cards))
        lines += [f"# {pile.capitalize()} ({len(cards)})", f"  {faces or 'none'}"]
    if table.loans:
        lines += ["# Borrowed", *(f"  {loan.rank} from the {loan.pile}" for loan in table.loans)]
    lines.append("# Portraits")
    for seat, player in table.players.items():
        lines.append(f"  Seat {seat}: {name(player.portrait) if player.portrait else 'none yet'}")
    return "\n".join(lines)


def _facts(table: RpgTable) -> Iterator[str]:
    yield f"{'friendly ' * table.friendly}{_TITLES[table.mode]}"
    if table.is_hunt:
        fighting = table.phase == "fighting"
        yield (
            f"battle {table.battles}" if fighting else f"{counted(table.battles, 'battle')} fought"
        )
    if table.round:
        yield f"round {table.round}"
    if table.mode != PVP:
        yield f"monster deck {len(table.piles[MONSTER_DECK])}"


def _health(label: str, width: int, left: int, full: int, style: str) -> list[Part]:
    bar = -(-_BAR * left // max(full, 1))  # rounded up, so that only the dead show none
    return [
        ("strong", label),
        (DECOR, " " * (width - len(label))),
        f"  HP {left}/{full}",
        (DECOR, " " * (6 - len(f"{left}/{full}")) or " "),
        (f"{DECOR}.{style}", "█" * bar),
        (f"{DECOR}.dim", "░" * (_BAR - bar)),
    ]


def _label(table: RpgTable, number: int, monster: Monster) -> str:
    return f"#{number} " * (table.mode == QUEST) + monster_name(monster.rank)


def _monster(table: RpgTable, monster: Monster, label: str, width: int) -> Line:
    state: Part
    if table.waiting:
        state = "waiting for you"
    elif monster.slayer:
        state = ("dim", "slain")
    else:
        state = f"holds {in_a_row(monster.cards) or 'no cards'}"
    health = _health(label, width, monster.hp_left, monster.hp, "bad")
    return line((DECOR, "  "), *health, "  ", state, indent=4)


def _player(table: RpgTable, seat: int, who: str, width: int) -> Iterator[Line]:
    player = table.players[seat]
    sheet = player.character
    facts = [f"level {sheet.level}", f"STR {sheet.strength}", f"gold {sheet.gold}"]
    has_turn = seat == table.turn and len(table.players) > 1 and not table.over
    yield line(
        (f"{DECOR}.turn", "▶ " if has_turn else "  "),
        *_health(who, width, player.hp_left, sheet.hp, "good"),
        "  ",
        *joined([glued(fact)] for fact in facts + ["fallen"] * player.fallen),
        indent=4,
    )
    if seat not in table.throwaways:
        yield row("  Sheet", *joined([glued(fact)] for fact in _progress(sheet)))
    yield row("  Hand", *_hand(player.hand, combos=table.mode != PVP))


def _progress(sheet: Character) -> Iterator[str]:
    yield f"EXP {sheet.exp}" + (f"/{sheet.exp_to_leave}" if sheet.exp_to_leave else "")
    yield counted(sheet.kills, "kill")
    if sheet.quests:
        yield f"{counted(sheet.quests, 'quest')} earned"
    else:
        yield f"quest in {sheet.kills_to_quest}"
    yield counted(sheet.deaths, "death")
    yield counted(sheet.pks, "PK")


def _stacks(cards: Cards) -> list[tuple[int, int]]:
    return sorted(Counter(cards).items(), reverse=True)


def _stack(rank: int, copies: int) -> str:
    return f"{rank}×{copies}" if copies > 1 else str(rank)


def _hand(hand: Cards, combos: bool) -> Iterator[Part]:
    if not hand:
        yield "empty: one card is drawn for each attack"
    stacks = _stacks(hand)
    yield from joined(([("strong", _stack(*stack))] for stack in stacks), "  ")
    if combos and (sums := [str(2 * rank) for rank, copies in stacks if copies > 1]):
        yield ("dim", " · ")
        yield glued(f"{'combos' if len(sums) > 1 else 'combo'} {', '.join(sums)}")


def _shop(table: RpgTable, seat: int) -> Line:
    """The attack deck, split at what this seat's gold can buy."""
    within = affordable(table, seat)
    stacks = _stacks(table.piles[ATTACK_DECK])
    groups: list[list[Part]] = []
    if cheap := [_stack(*stack) for stack in stacks if stack[0] in within]:
        groups.append(["can buy ", ("thing", "  ".join(cheap))])
    if dear := [_stack(*stack) for stack in stacks if stack[0] not in within]:
        groups.append([("dim", f"too dear {'  '.join(dear)}")])
    return row("  Deck", *joined(groups or [["empty"]]))
