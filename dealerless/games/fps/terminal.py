"""First-Person Shooter's board and help in a terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from dealerless.games.lines import DECOR, Line, Part, Span, glued, heading, joined, line, row
from engine.fps.cards import (
    ARMOUR,
    CABLE_MODEM,
    DEFAULT,
    FACES,
    FULL_HEALTH,
    INSTA_GIB,
    J_FORCE,
    WEAPONS,
)
from engine.fps.narration import weapon_name
from engine.fps.table import FpsTable
from engine.fps.views import hand_faces, hand_size
from engine.game import Names
from engine.moves import Card
from engine.table import Knowledge
from engine.words import counted

HELP = """\
# First-Person Shooter in a minute
Kill an opponent to score a frag. Each turn you draw a card, then do any
of these. The number on a card is its strength in attack or defence.

  attack CARD            once a turn; it hits if it beats their card
  take THING with CARD   pick up a Thing from the centre, paying any card
  stash WEAPON with CARD the same, but keep your active weapon
  wield WEAPON           change weapon, once a turn
  play CARD              use a card for the effect written beside it
  end                    finish your turn, and discard down to five

With several opponents, name one by seat: attack CARD at 3.
When attacked, defend CARD, or just defend to lay none. You are asked about
responses even when you hold none, so that a pause gives nothing away.
The start of a name is enough: take rock with good.
"""

_SHORT_NAMES = {J_FORCE: "J-Force", CABLE_MODEM: "Modem"}
_row = partial(row, margin=8)


def board(table: FpsTable, names: Names, known: Knowledge, seats: Sequence[int]) -> list[Line]:
    me = seats[0] if len(seats) == 1 else None
    facts = (
        f"first to {counted(table.frag_limit, 'frag')}",
        f"turn {table.turns}",
        f"pile {len(table.pile_things) + table.pile_hidden}",
        f"discards {len(table.discard)}",
    )
    lines = [heading("First-Person Shooter", *facts)]
    name_width = max(map(len, names.values()))
    for seat in (*table.opponents(me), me) if me else table.players:
        number = f"{seat} " if len(table.players) > 2 else ""
        is_brief = bool(number) and seat != me
        lines += _player(table, seat, number + names[seat], len(number) + name_width, is_brief)
    lines.append(
        _row("Centre", *joined(_centre(table))) if table.centre else _row("Centre", "empty")
    )
    if table.mod:
        lines.append(_row("Mod", ("mod", table.mod), f": {FACES[table.mod].text}"))
    for seat in (each for each in seats if each not in table.gone):
        lines += _hand("Hand" if me else f"Hand {seat}", hand_faces(table, seat, known))
    return lines


def details(table: FpsTable) -> str:
    def listing(cards: Sequence[Card]) -> list[str]:
        return [f"  {card}" for card in sorted(cards)] or ["  none"]

    piles = ("# Discards", *listing(table.discard), "# Game Things still in the pile")
    lines = [*piles, *listing(table.pile_things)]
    for seat, player in table.players.items() if len(table.players) > 2 else ():
        lines += [f"# In front of seat {seat}", *listing(player.things)]
    return "\n".join(lines)


def _player(table: FpsTable, seat: int, name: str, width: int, is_brief: bool) -> Iterator[Line]:
    """A brief player takes one line, so that six leave room for the story on a small screen."""
    if seat in table.gone:
        yield line((DECOR, "  "), ("dim", f"{name} has left"), indent=4)
        return
    player, weapon = table.players[seat], table.weapon(seat)
    health = max(player.health, 0)
    full, tone = min(health, FULL_HEALTH), "good" if health > 3 else "bad"
    bar = [(f"{DECOR}.{tone}", "█" * full), (f"{DECOR}.dim", "░" * (FULL_HEALTH - full) + " ")]
    standing: list[Part] = [
        (f"{DECOR}.turn", "▶ " if seat == table.turn else "  "),
        ("strong", name),
        (DECOR, " " * (width - len(name))),
        f"  health {health:<2} ",
        *(bar if len(table.players) == 2 else ()),
        f" armour {player.armour:<2}",
        f"  frags {player.frags}  cards {hand_size(table, seat)}",
    ]
    if is_brief:
        gear: list[list[Part]] = [[("thing", glued(weapon))]] * (weapon != DEFAULT)
        gear += [[short] for card, short in _SHORT_NAMES.items() if card in player.things]
        yield line(*standing, "  " * bool(gear), *joined(gear), indent=4)
        return
    yield line(*standing, indent=4)
    text = FACES[weapon].text if weapon in FACES else f"damage {WEAPONS[weapon].damage}"
    parts: list[list[Part]] = [[("thing", weapon_name(weapon)), f" ({text})"]]
    dormant = table.mod == INSTA_GIB
    if spare := [each for each in player.weapons if dormant or each != weapon]:
        parts.append([f"{'dormant' if dormant else 'spare'}: {', '.join(spare)}"])
    parts += [[card] for card in player.things if card not in WEAPONS and card not in ARMOUR]
    yield line("    ", *joined(parts), indent=4)


def _centre(table: FpsTable) -> Iterator[list[Part]]:
    things = Counter(table.centre)
    is_crowded = len(table.players) > 2 and len(things) > 4
    for thing, copies in things.items():
        notes = [] if is_crowded else [FACES[thing].text]
        if thing in table.hard_to_reach:
            notes.append("one costs 2 cards" if 1 in table.prices(thing) else "costs 2 cards")
        yield [
            ("thing", glued(thing if copies == 1 else f"{thing} ×{copies}")),
            glued(f" ({', '.join(notes)})" if notes else ""),
        ]


def _hand(label: str, faces: Sequence[Card | None]) -> Iterator[Line]:
    cards = sorted((card for card in faces if card), key=lambda card: (-FACES[card].av, card))
    rows: list[list[Part]] = []
    # Cards with no text share a line, which leaves more of a small screen for the story.
    if blank := [card for card in cards if not FACES[card].text]:
        rows.append(list(joined((_value(card), glued(f" {card}")) for card in blank)))
    for card in cards:
        if text := FACES[card].text:
            kind = "Mod: " if FACES[card].kind == "Mod" else ""
            rows.append([_value(card), f" {card}", ("dim", " · "), kind + text])
    if None in faces:
        rows.append([counted(faces.count(None), "unseen card")])
    if not rows:
        rows.append(["empty"])
    for index, parts in enumerate(rows):
        yield _row("" if index else label, *parts)


def _value(card: Card) -> Span:
    return ("strong", glued(f"{FACES[card].av:>2}"))
