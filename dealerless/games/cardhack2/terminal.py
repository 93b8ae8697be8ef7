"""CardHack 2's board and help in a terminal."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from dealerless.games.cardhack.terminal import (
    WIDTH,
    condition,
    credit,
    fits,
    flowing,
    padded,
    pointer,
    seat_label,
)
from dealerless.games.lines import DECOR, Line, Part, glued, heading, joined, line, row
from engine.cardhack.party import FULL_BACKPACK
from engine.cardhack.two.cards import KEYWORDS, STARTING_GOLD
from engine.cardhack.two.table import HackTwoTable, Hero, Piece
from engine.game import Names
from engine.moves import Card
from engine.piles import distinct
from engine.table import Knowledge
from engine.words import counted

HELP = """\
# CardHack 2 in a minute
Clear the final location, and half of them all. Each item beats one challenge
that shares a keyword with it, and is then tapped for the whole adventure.
Beside each challenge are your answers, then the other seats that hold one.

  tap ITEM [for CHALLENGE]   beat a challenge
  swap useless|tapped|all    put those under your backpack and refill: a hit
  stow ITEM [on top]         swap item by item, then draw or refill: a hit
  run                        leave this location, and rejoin at the next
  buy ITEM, sell ITEM, pass  in the store

Three hits at one location knock you out. Hits clear when the party moves on,
so an early swap is a cheap way to be rid of tapped items.
The start of a name is enough: tap long for orc.
"""


def board(table: HackTwoTable, names: Names, known: Knowledge, seats: Sequence[int]) -> list[Line]:
    """Everything is public, so someone with no seat looks over the shoulder of whoever is due."""
    me = seats[0] if len(seats) == 1 else table.turn or table.first
    scene = {"packing": _outfitting, "shopping": _store, "adventuring": _location}
    show = scene.get(table.phase, _treasure)
    roomy = show(table, names, me, True)
    return roomy if fits(roomy) else show(table, names, me, False)


def details(table: HackTwoTable) -> str:
    def entries(cards: Iterable[Card]) -> Iterator[str]:
        for card in distinct(cards):
            item = table.cards.items[card]
            yield f"  {card}, {item.price} gold: {', '.join(item.keywords)}"
            yield from credit(item.by, item.flavour)

    lines: list[str] = []
    offered = table.cards.items if table.phase == "packing" else table.store + table.loot
    if offered:
        lines += ["# On offer", *entries(sorted(offered))]
    for seat, hero in table.heroes.items():
        lines.append(f"# Seat {seat}, with {hero.gold} gold")
        places = [("held", piece) for piece in hero.held]
        places += [("backpack", piece) for piece in hero.backpack if piece]
        places += [("unseen", Piece(card)) for card in sorted(hero.unseen)]
        on_the_road = table.phase == "adventuring"
        for where, piece in places if on_the_road else [("owns", Piece(c)) for c in hero.owns]:
            lines.append(f"  {where} {piece}: {', '.join(table.cards.items[piece.card].keywords)}")
    return "\n".join(lines)


def _described(table: HackTwoTable, cards: Iterable[Card], priced: bool = False) -> list[Part]:
    def parts(card: Card, copies: int) -> list[Part]:
        item = table.cards.items[card]
        name = card + (f" ×{copies}" if copies > 1 else "") + (f" {item.price}" if priced else "")
        return [("thing", glued(name)), ("dim", glued(f" ({' '.join(item.keywords)})"))]

    return list(joined((parts(*each) for each in Counter(cards).items()), ", ")) or ["nothing"]


def _belongings(table: HackTwoTable, hero: Hero, roomy: bool) -> Iterator[Line]:
    load = f"{len(hero.owns)} of {FULL_BACKPACK} items"
    items = [": ", *flowing(sorted(hero.owns))] if roomy else []
    yield row("Backpack", f"{hero.gold} gold, {load}", *items)
    has = {keyword for card in hero.owns for keyword in table.cards.items[card].keywords}
    if lacking := [keyword for keyword in KEYWORDS if keyword not in has]:
        yield row("Lacking", ", ".join(lacking))


def _outfitting(table: HackTwoTable, names: Names, me: int, roomy: bool) -> list[Line]:
    hero = table.heroes[me]
    if hero.owns:
        lines = [heading("Your hero"), *_belongings(table, hero, not roomy)]
        return [*lines, row("Items", *_described(table, hero.owns))] if roomy else lines
    lines = [heading("A new hero", f"{STARTING_GOLD} gold", "type table for the catalogue")]
    for name, kit in table.cards.kits.items():
        items = [" ", *flowing(kit.items, "dim")] if roomy else []
        lines.append(line(("thing", name), f" ({kit.price}): {kit.flavour}", *items, indent=4))
    return lines


def _store(table: HackTwoTable, names: Names, me: int, roomy: bool) -> list[Line]:
    ahead = f"{counted(table.length, 'location')} ahead"
    owned = sum(len(table.heroes[seat].owns) for seat in table.staying)
    budget = f"about {table.likely_taps} taps for {counted(owned, 'item')}" if table.staying else ""
    return [
        heading("The store", table.difficulty, ahead, budget),
        line(*_described(table, table.store, priced=True)),
        *_belongings(table, table.heroes[me], roomy),
    ]


def _treasure(table: HackTwoTable, names: Names, me: int, roomy: bool) -> list[Line]:
    lines = [
        heading("The treasure", f"{table.cleared} of {counted(table.length, 'location')} cleared")
    ]
    if table.phase == "drafting" or not table.loot:
        loot = [line(*_described(table, sorted(table.loot)))]
        lines += loot if table.loot and fits(loot, 4) else []  # the menu lists it all, too
        return [*lines, *_belongings(table, table.heroes[me], True)]
    for seat in table.sharers:
        share = table.heroes[seat].share
        cards = _described(table, share) if roomy else flowing(share, "thing")
        lines.append(line(("strong", seat_label(names, seat)), ": ", *cards, indent=2))
    return lines


def _location(table: HackTwoTable, names: Names, me: int, roomy: bool) -> list[Line]:
    hero = table.heroes[me]
    lines = [_whereabouts(table)]
    labels = {card: card + (f" ×{n}" if n > 1 else "") for card, n in Counter(table.open).items()}
    width = max(map(len, labels.values()), default=0)
    lines += [_challenge(table, me, card, label, width) for card, label in labels.items()]
    if hero.dealt and not hero.out:
        fresh = [piece.card for piece in hero.held if not piece.tapped]
        tapped = [("dim", glued(f", {len(hero.held) - len(fresh)} tapped"))]
        hand = _described(table, fresh) if roomy else flowing(fresh, "thing")
        hand += tapped if len(fresh) < len(hero.held) else []
        lines.append(row("Hand", *(hand if fresh else [("dim", "all tapped")])))
        lines.append(row("Backpack", _backpack(hero)))
    party = [_companion(table, names, seat) for seat in table.heroes]
    if not roomy or len(party) > 3:
        return [*lines, line(*joined(party, " "))]
    for seat, parts in zip(table.heroes, party, strict=True):
        held = [piece.card for piece in table.heroes[seat].held if not piece.tapped]
        shown = seat != me and not table.heroes[seat].out
        lines.append(
            line(*parts, *([" · holds ", *flowing(held, "dim")] if shown else []), indent=4)
        )
    return lines


def _whereabouts(table: HackTwoTable) -> Line:
    score = f"cleared {table.cleared}, need {table.must_clear}" if table.length > 2 else ""
    if not table.arrived:
        return heading("On the road", score, f"cache {table.cache}")
    place = table.cards.locations[table.visited[-1]]
    twists = [f"{place.helps} beats all"] * bool(place.helps)
    twists += [f"{place.fails} fails"] * bool(place.fails)
    title = table.visited[-1] + (f" ({', '.join(twists)})" if twists else "")
    stage = "final" if table.at_final else f"{len(table.visited)} of {table.length}"
    return heading(title, stage, score, f"cache {table.cache}")


def _challenge(table: HackTwoTable, me: int, card: Card, label: str, width: int) -> Line:
    def answers(pieces: Iterable[Piece | None]) -> list[Card]:
        fresh = (piece.card for piece in pieces if piece and not piece.tapped)
        return distinct(item for item in fresh if table.answer(item, card))

    hero, helps = table.heroes[me], table.cards.locations[table.visited[-1]].helps
    keywords = " ".join(keyword for keyword in table.keywords(card) if keyword != helps)
    mine = answers(hero.held) if me in table.present else []
    packed = me in table.present and answers([*hero.backpack, *map(Piece, hero.unseen)])
    friends = [seat for seat in table.present if seat != me and answers(table.heroes[seat].held)]
    others = f" [{_seats(friends, len(table.present) - (me in table.present))}]" if friends else ""
    gap = max(26 - len(keywords), 0)
    room = WIDTH - width - len(keywords) - len(others) - 5
    yours = ", ".join(mine) or ("in your backpack" if packed else "")
    if len(yours) > room - gap and len(mine) > 1:
        yours = f"{mine[0]}, {len(mine) - 1} more"
    spacer: list[Part] = [(DECOR, " " * min(gap, max(room - len(yours), 0))), ("dim", " · ")]
    answer: list[Part] = [("thing" if mine else "dim", yours), others if yours else others.strip()]
    tail = [*spacer, *answer] if yours or others else []
    return line(*padded(label, width, "mod"), keywords, *tail, indent=width + 2)


def _seats(seats: Sequence[int], out_of: int) -> str:
    if len(seats) == 1:
        return f"seat {seats[0]}"
    return "all others" if len(seats) == out_of else f"seats {' '.join(map(str, seats))}"


def _backpack(hero: Hero) -> str:
    """Top first, with runs of like cards counted."""
    runs, few_ready = [], sum(not piece.tapped for piece in hero.backpack if piece) <= 2
    for kind, run in groupby(hero.backpack, lambda piece: piece and piece.tapped):
        pieces = list(run)
        if kind is False and few_ready:
            runs += [str(piece) for piece in pieces]
        else:
            runs.append(
                f"{len(pieces)} {'unseen' if kind is None else 'tapped' if kind else 'ready'}"
            )
    return f"from the top: {', '.join(runs)}" if runs else "empty"


def _companion(table: HackTwoTable, names: Names, seat: int) -> list[Part]:
    hero = table.heroes[seat]
    state = ("dim", "ran") if hero.ran and not hero.out else condition(table, seat)
    return [pointer(table, seat), ("strong", glued(seat_label(names, seat))), glued(": "), state]
