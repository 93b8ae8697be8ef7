"""CardHack 1's board and help in a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from dealerless.games.cardhack.terminal import (
    condition,
    credit,
    fits,
    flowing,
    padded,
    pointer,
    seat_label,
)
from dealerless.games.lines import DECOR, Line, Part, heading, joined, line, row
from engine.cardhack.one.cards import DEFENSIVE, EFFECTS, HEAL, OFFENSIVE, Item, briefly
from engine.cardhack.one.table import PATIENCE, STARTING_ITEMS, HackOneTable
from engine.cardhack.one.views import hand_faces
from engine.game import Names
from engine.moves import Card
from engine.piles import distinct
from engine.table import Knowledge
from engine.words import counted, listed

HELP = """\
# CardHack 1 in a minute
Beat every challenge by using items on its weaknesses. After each of your
turns it attacks you: block, or take a hit. Three hits knock you out.

Whatever you use or block with goes under your backpack, and you draw the top
card. So try not to wound with the only item that would block the reply.

  use ITEM               wound it; add "for KEYWORD" or "on SEAT" if need be
  discard ITEM           do nothing but draw, and keep your blockers
  block ITEM, pass       stop an attack, or take the hit
  take ITEM              draft a reward after a win
  send CHALLENGE         if you deal; then attack KEYWORD

The start of a name is enough: use sw.
"""


def board(table: HackOneTable, names: Names, known: Knowledge, seats: Sequence[int]) -> list[Line]:
    me = seats[0] if len(seats) == 1 else None
    if table.phase == "packing":
        return _packing(table, names, me)
    if table.won:
        return _rewards(table, names, me)
    stage = f"challenge {min(len(table.beaten) + 1, table.length)} of {table.length}"
    dealer = f"dealer {seat_label(names, table.dealer)}" if table.dealer else ""
    lines = [heading("CardHack 1", stage, counted(len(table.loot), "reward"), dealer), *_foe(table)]
    width = max(len(seat_label(names, seat)) for seat in table.heroes)
    for seat in table.heroes:
        label = padded(seat_label(names, seat), width, "strong")
        holding = _holding(table, seat, known if seat in seats else None, seat == me)
        lines.append(line(pointer(table, seat), *label, condition(table, seat), *holding, indent=4))
    if table.dealer in seats:
        lines += _dealer_hand(table, filter(None, hand_faces(table, table.dealer, known)))
    elif me and not table.heroes[me].out:
        lines += _hand(table, list(filter(None, hand_faces(table, me, known))))
    return lines


def details(table: HackOneTable) -> str:
    def entries(cards: Iterable[Card]) -> Iterator[str]:
        for card in distinct(cards):
            item = table.cards.items[card]
            yield f"  {card}: {_text(item)}"
            yield from credit(item.by, item.flavour)

    lines = ["# Rewards so far", *(list(entries(table.loot)) or ["  none"])]
    for seat, hero in table.heroes.items():
        lines += [f"# Seat {seat}'s items", *entries(sorted(hero.owns))]
        lines += [f"  Spent: {listed(hero.spent)}"] if hero.spent else []
    return "\n".join((*lines, "# Challenges beaten", f"  {', '.join(table.beaten) or 'none'}"))


def _text(item: Item) -> str:
    if item.effect:
        return EFFECTS[item.effect]
    blocks = ", ".join(briefly(item.blocks)) or "nothing"
    return f"{', '.join(item.attacks) or 'no attack'} · blocks {blocks}"


def _catalogue(table: HackOneTable, cards: Iterable[Card]) -> list[Line]:
    cards = distinct(cards)
    width = max(map(len, cards), default=0)
    texts = (_text(table.cards.items[card]) for card in cards)
    return [
        line("  ", *padded(card, width, "thing"), text, indent=4)
        for card, text in zip(cards, texts, strict=True)
    ]


def _packing(table: HackOneTable, names: Names, me: int | None) -> list[Line]:
    hero = table.heroes.get(me or 0)
    if hero and len(hero.owns) >= STARTING_ITEMS:
        lines = [heading("Your backpack", counted(len(hero.owns), "item"))]
        lines += _catalogue(table, hero.owns)
        if fits(lines):
            return lines
        return [lines[0], row("Items", *flowing(hero.owns)), row("", "Type table to read them.")]
    starters = [*table.cards.starters(OFFENSIVE), *table.cards.starters(DEFENSIVE)]
    lines = [heading("Starting gear", "two offensive cards and two defensive")]
    lines += _catalogue(table, starters)
    for seat, each in table.heroes.items():
        gear = flowing(each.owns) if len(each.owns) <= STARTING_ITEMS else ["a grown backpack"]
        lines.append(line(("strong", seat_label(names, seat)), " has ", *gear, indent=4))
    if table.dealer:
        lines.append(line(("strong", seat_label(names, table.dealer)), " deals the challenges"))
    return lines


def _rewards(table: HackOneTable, names: Names, me: int | None) -> list[Line]:
    lines = [heading("The party has won", "rewards are drafted" if table.loot else "")]
    lines += _catalogue(table, table.loot or _gains(table, me))
    for seat, hero in table.heroes.items():
        if seat == me or me not in table.heroes:
            lines.append(line(("strong", seat_label(names, seat)), " has ", *flowing(hero.owns)))
    return lines


def _gains(table: HackOneTable, me: int | None) -> Sequence[Card]:
    """The rewards that a player took. They come last, after all that was carried."""
    hero = table.heroes.get(me or 0)
    return hero.owns[hero.carried :] if hero else ()


def _foe(table: HackOneTable) -> Iterator[Line]:
    if not (foe := table.foe):
        return
    left = max(foe.toughness - foe.wounds, 0)
    quiet = max(hero.quiet_turns for hero in table.heroes.values())
    mood = " · last round before it is enraged" if quiet == PATIENCE else ""
    mood = " · enraged: no blocks or heals" if table.enraged else mood
    mood = f" · will miss {counted(foe.stunned, 'attack')}" if foe.stunned else mood
    bar: list[Part] = [(f"{DECOR}.bad", " " + "█" * left), (f"{DECOR}.dim", "░" * foe.wounds)]
    to_go = f": {counted(left, 'wound')} to go"
    yield line(("mod", foe.card), to_go, *([("blow", mood)] if mood else bar), indent=4)
    weak, attacks = ", ".join(foe.weaknesses), listed(foe.attacks, "or")
    yield line("  weak to ", ("thing", weak), " · attacks with ", ("blow", attacks), indent=4)


def _holding(table: HackOneTable, seat: int, known: Knowledge | None, mine: bool) -> list[Part]:
    hero = table.heroes[seat]
    if hero.out:
        return []
    if mine:
        if hero.undrawn:
            return [f" · backpack: {hero.undrawn} unseen, then {len(hero.under)} discarded"]
        coming = [table.seen[handle] for handle in hero.under]
        return [f" · you draw next: {', then '.join(coming[:2]) or 'what you discard'}"]
    faces = hand_faces(table, seat, known)
    unseen = [f"{faces.count(None)} unseen"] if None in faces else []
    held = [*filter(None, faces), *unseen]
    text = ", ".join(held) if len("".join(held)) < 42 else ", ".join(each[:10] for each in held)
    return [("dim", f" · {text or 'no items'}")]


def _hand(table: HackOneTable, hand: Sequence[Card]) -> Iterator[Line]:
    foe = table.foe
    width = max(map(len, hand), default=0)
    for index, card in enumerate(hand):
        item = table.cards.items[card]
        uses: list[list[Part]] = []
        if foe and not item.effect:
            if wounds := [keyword for keyword in item.attacks if keyword in foe.weaknesses]:
                uses.append([("thing", f"wounds with {listed(wounds, 'or')}")])
            if blocks := [keyword for keyword in foe.attacks if keyword in item.blocks]:
                uses.append([("turn", f"blocks {listed(blocks)}")])
            if HEAL in item.attacks:
                uses.append(["heals"])
        idle: Part = ("dim", "no use here") if foe and not item.effect else _text(item)
        label = ("dim", "      " if index else "Hand  ")
        yield line(label, *padded(card, width, "strong"), *joined(uses or [[idle]]), indent=8)


def _dealer_hand(table: HackOneTable, hand: Iterable[Card]) -> list[Line]:
    cards = list(hand)
    if table.foe:
        return [row("Hand", *flowing(cards))]
    width, lines = max(map(len, cards), default=0), []
    for card in cards:
        face = table.cards.challenges[card]
        text = f"{face.toughness} each by {' '.join(face.weaknesses)} · "
        attacks = ("blow", listed(face.attacks, "or"))
        lines.append(line(*padded(card, width, "mod"), text, attacks, indent=4))
    return lines
