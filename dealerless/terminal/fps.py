"""First-Person Shooter in a terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence

from dealerless.terminal.lines import DECOR, Line, Part, Span, glued, joined, line
from engine.fps.attack import AIM_BONUS, card_modifiers
from engine.fps.cards import (
    ARMOUR,
    CAREFUL_AIM,
    FACES,
    FULL_HEALTH,
    HAND_SIZE,
    HARD_TO_REACH,
    INSTA_GIB,
    RIGHT_OUT,
    SWEET_MOVE,
    WEAPONS,
)
from engine.fps.narration import arithmetic, weapon_name
from engine.fps.notation import spell
from engine.fps.table import Arena, other
from engine.fps.views import hand_faces, hand_size
from engine.game import Names, Prompt
from engine.moves import Card, Move
from engine.table import Knowledge
from engine.words import counted

HELP = """\
# First-Person Shooter in a minute
Kill your opponent to score a frag. Each turn you draw a card, then do any
of these. The number on a card is its strength in attack or defence.

  attack CARD            once a turn; it hits if it beats their card
  take THING with CARD   pick up a Thing from the centre, paying any card
  stash WEAPON with CARD the same, but keep your active weapon
  wield WEAPON           change weapon, once a turn
  play CARD              use a card for the effect written beside it
  end                    finish your turn, and discard down to five

When attacked, defend CARD, or just defend to lay none. You are asked about
responses even when you hold none, so that a pause gives nothing away.
The start of a name is enough: take rock with good.
"""

_MARGIN = 8
_FOR_NOTHING = "a card with no effect"
_QUESTIONS: dict[tuple[str, ...], str] = {
    (): "Your turn.",
    ("take",): "Pick up what?",
    ("stash",): "Pick up which weapon, without making it active?",
    ("wield",): "Change to which weapon?",
    ("play",): "Play which card for its effect?",
    ("play", HARD_TO_REACH): "Put it on which Thing?",
    ("play", _FOR_NOTHING): "Throw away which card?",
}


def draw(table: Arena, names: Names, known: Knowledge, seats: Sequence[int]) -> list[Line]:
    me = seats[0] if len(seats) == 1 else None
    facts = (
        f"first to {counted(table.frag_limit, 'frag')}",
        f"turn {table.turns}",
        f"pile {len(table.pile_things) + table.pile_hidden}",
        f"discards {len(table.discard)}",
    )
    lines = [line(("strong", "First-Person Shooter"), ("dim", " · " + " · ".join(facts)))]
    name_width = max(map(len, names.values()))
    for seat in (other(me), me) if me else (1, 2):
        lines += _player(table, seat, names[seat], name_width)
    lines.append(
        _row("Centre", *joined(_centre(table))) if table.centre else _row("Centre", "empty")
    )
    if table.mod:
        lines.append(_row("Mod", ("mod", table.mod), f": {FACES[table.mod].text}"))
    for seat in seats:
        lines += _hand("Hand" if me else f"Hand {seat}", hand_faces(table, seat, known))
    return lines


def details(table: Arena) -> str:
    def listing(cards: Sequence[Card]) -> list[str]:
        return [f"  {card}" for card in sorted(cards)] or ["  none"]

    piles = ("# Discards", *listing(table.discard), "# Game Things still in the pile")
    return "\n".join((*piles, *listing(table.pile_things)))


def _row(label: str, *parts: Part) -> Line:
    return line(("dim", label.ljust(_MARGIN)), *parts, indent=_MARGIN)


def _player(table: Arena, seat: int, name: str, name_width: int) -> Iterator[Line]:
    player = table.players[seat]
    health = max(player.health, 0)
    bar = min(health, FULL_HEALTH)
    yield line(
        (f"{DECOR}.turn", "▶ " if seat == table.turn else "  "),
        ("strong", name),
        (DECOR, " " * (name_width - len(name))),
        f"  health {health:<2} ",
        (f"{DECOR}.{'good' if health > 3 else 'bad'}", "█" * bar),
        (f"{DECOR}.dim", "░" * (FULL_HEALTH - bar) + " "),
        f" armour {player.armour:<2}",
        f"  frags {player.frags}  cards {hand_size(table, seat)}",
        indent=4,
    )
    weapon = table.weapon(seat)
    text = FACES[weapon].text if weapon in FACES else f"damage {WEAPONS[weapon].damage}"
    parts: list[list[Part]] = [[("thing", weapon_name(weapon)), f" ({text})"]]
    dormant = table.mod == INSTA_GIB
    if spare := [each for each in player.weapons if dormant or each != weapon]:
        parts.append([f"{'dormant' if dormant else 'spare'}: {', '.join(spare)}"])
    parts += [[card] for card in player.things if card not in WEAPONS and card not in ARMOUR]
    yield line("    ", *joined(parts), indent=4)


def _centre(table: Arena) -> Iterator[list[Part]]:
    for thing, copies in Counter(table.centre).items():
        text = FACES[thing].text
        if thing == table.hard_to_reach:
            text += ", costs 2 cards" if copies == 1 else ", one costs 2 cards"
        yield [
            ("thing", glued(thing if copies == 1 else f"{thing} ×{copies}")),
            glued(f" ({text})"),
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
    for index, row in enumerate(rows):
        yield _row("" if index else label, *row)


def _value(card: Card) -> Span:
    return ("strong", glued(f"{FACES[card].av:>2}"))


def paths(prompt: Prompt[Arena]) -> dict[tuple[str, ...], Move]:
    verbs = list(dict.fromkeys(move.verb for move in prompt.moves))

    def strongest_first(move: Move) -> tuple[int, tuple[str, ...], int]:
        strength = sum(FACES[card].av for card in move.cards)
        return (verbs.index(move.verb), move.words if move.verb != "play" else (), -strength)

    moves = prompt.moves if prompt.need.response else sorted(prompt.moves, key=strongest_first)
    return {_path(prompt, move): move for move in moves}


def _path(prompt: Prompt[Arena], move: Move) -> tuple[str, ...]:
    if prompt.need.response:
        return (spell(move),)
    if move.verb in ("attack", "defend"):
        return (move.verb, _laying(prompt, move))
    if move.verb != "play":
        cards = [" + ".join(_counting(card, 0) for card in move.shows)] if move.shows else []
        return (move.verb, *move.words, *cards)
    (card,) = move.shows
    if card == CAREFUL_AIM:
        return (move.verb, card, _laying(prompt, move))
    if not FACES[card].text:
        return (move.verb, _FOR_NOTHING, card)
    return (move.verb, card, *move.words)


def _laying(prompt: Prompt[Arena], move: Move) -> str:
    table, seat = prompt.table, prompt.need.seat
    if move.lays is None:
        return "no card"
    if move.verb == "defend" and move.lays == SWEET_MOVE:
        return f"{SWEET_MOVE} (always dodges)"
    weapon = None if move.verb == "defend" else table.weapon(seat)
    change = sum(by for by, _ in card_modifiers(table, seat, weapon))
    return _counting(move.lays, change + (AIM_BONUS if move.shows else 0))


def _counting(card: Card, change: int) -> str:
    av = FACES[card].av
    if change:
        return f"{card} (counts {av + change})"
    return card if card.endswith(f" {av}") else f"{card} ({av})"


def question(prompt: Prompt[Arena], names: Names, chosen: tuple[str, ...]) -> str:
    table, seat = prompt.table, prompt.need.seat
    match prompt.need.about, chosen:
        case "defend", _:
            attack = table.fight
            strike = "a face-down card" if attack.strike.seal is not None else None
            damage = WEAPONS[attack.weapon].damage
            return f"Defend against {strike or arithmetic(attack.strike)} ({damage} damage) with:"
        case "discard", _:
            return f"Discard down to {HAND_SIZE} cards. Which goes?"
        case "lag", _:
            attack = table.fight
            standing = f"{attack.strike.value} against {attack.guard.value}"
            return f"{standing} would {'hit' if attack.hits() else 'miss'}. Any Lag?"
        case "dodge", _:
            return f"A dodge! Any {RIGHT_OUT}?"
        case _, ("attack",) | ("play", "Careful Aim"):
            return f"Fire the {weapon_name(table.weapon(seat))} with which card?"
        case _, ("take" | "stash", thing):
            return f"Pay for {thing} with:"
    return _QUESTIONS[chosen]
