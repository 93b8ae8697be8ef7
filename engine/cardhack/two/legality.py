"""Which moves are allowed, and why the others are not."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from engine.cardhack.party import FULL_BACKPACK
from engine.cardhack.two.table import BOTTOM, TOP, HackTwoTable, Piece
from engine.cardhack.two.travel import BUNDLES, bundle
from engine.moves import PASS, Card, Move
from engine.needs import Choose
from engine.words import listed

READY, RUN, PROPOSE, AGREE, DRAFT = map(Move, ("ready", "run", "propose", "agree", "draft"))
TAPPED = "tapped"

_EXPECTED = {
    "outfit": "Take a kit, or pick items and then say ready.",
    "shop": "Buy, sell or pass.",
    "act": "Tap an item, swap, stow or run.",
    "stow": "You are swapping: stow another item, draw, or refill.",
    "draw": "You have started to draw: draw or refill, from the top or the bottom.",
    "propose": "Propose this division, give an item to someone else, or draft.",
    "vote": "Agree to the division, or say draft.",
    "draft": "Take an item of the treasure.",
}


def objection(table: HackTwoTable, need: Choose, move: Move) -> str | None:
    if move.cards:
        return "Nobody has hidden cards in this game."
    seat, hero = need.seat, table.heroes[need.seat]
    match need.about, move.verb, move.words:
        case "outfit", "kit", (name,) if name in table.cards.kits:
            return "You have started to pick items one by one." if hero.owns else None
        case "outfit", "pick", (card,) if card in table.cards.items:
            return _to_pay_for(table, seat, card)
        case "outfit", "ready", ():
            return None if hero.owns else "Pick at least one item, or take a kit."
        case "shop", "buy", (card,):
            stocked = card in table.store
            return _to_pay_for(table, seat, card) if stocked else f"The store has no {card}."
        case "shop", "sell", (card,):
            if card not in hero.owns:
                return f"You do not own {card}."
            return "You cannot sell your last item." if len(hero.owns) == 1 else None
        case "act", "tap", (card, challenge):
            return _to_tap(table, seat, card, challenge)
        case "act", "swap", (which,) if which in BUNDLES:
            empty = which != "nothing" and not bundle(table, seat, which)
            return "You hold no such items." if empty else None
        case (("act" | "stow"), "stow", (card, "top" | "bottom", *tapped)) if tapped in (
            [],
            [TAPPED],
        ):
            piece = Piece(card, bool(tapped))
            return None if piece in hero.held else f"You do not hold {piece}."
        case (("stow" | "draw"), ("draw" | "refill"), ("top" | "bottom",)):
            return None
        case "propose", "give", (card, giver, taker):
            return _to_give(table, card, giver, taker)
        case "draft", "take", (card,):
            return None if card in table.loot else f"{card} is not among the treasure."
        case ("shop", "pass", ()) | ("act", "run", ()):
            return None
        case ("propose", "propose" | "draft", ()) | ("vote", "agree" | "draft", ()):
            return None
    return _EXPECTED[need.about]


def _to_pay_for(table: HackTwoTable, seat: int, card: Card) -> str | None:
    hero, price = table.heroes[seat], table.cards.items[card].price
    if len(hero.owns) >= FULL_BACKPACK:
        return f"Your backpack is full, with {FULL_BACKPACK} items."
    return f"{card} costs {price} gold, and you have {hero.gold}." if price > hero.gold else None


def _to_tap(table: HackTwoTable, seat: int, card: Card, challenge: Card) -> str | None:
    held = table.heroes[seat].held
    if Piece(card) not in held:
        return f"{card} is tapped already." if Piece(card, True) in held else f"You hold no {card}."
    if challenge not in table.open:
        return f"{challenge} is not an open challenge."
    if not table.answer(card, challenge):
        return f"{card} is not {listed(table.keywords(challenge), 'or')}."
    return None


def _to_give(table: HackTwoTable, card: Card, giver: str, taker: str) -> str | None:
    if giver == taker or not {giver, taker} <= set(map(str, table.sharers)):
        return "An item goes from one seat with a share to another."
    if card not in table.heroes[int(giver)].share:
        return f"{card} is not in seat {giver}'s share."
    return None if table.changes_left else "That is enough changes: propose, or draft."


def stowing(piece: Piece, end: str) -> Move:
    return Move("stow", (piece.card, end, TAPPED) if piece.tapped else (piece.card, end))


def candidates(table: HackTwoTable, need: Choose, hand: Sequence[Card]) -> Iterator[Move]:
    hero, ends = table.heroes[need.seat], (TOP, BOTTOM)
    match need.about:
        case "outfit":
            yield from (Move("kit", (name,)) for name in table.cards.kits)
            yield READY
            yield from (Move("pick", (card,)) for card in sorted(table.cards.items))
        case "shop":
            yield PASS
            yield from (Move("buy", (card,)) for card in table.store)
            yield from (Move("sell", (card,)) for card in sorted(hero.owns))
        case "act":
            for piece in hero.held:
                yield from (Move("tap", (piece.card, each)) for each in table.answered_by(piece))
            yield from (Move("swap", (which,)) for which in BUNDLES)
            yield from (stowing(piece, end) for piece in hero.held for end in ends)
            yield RUN
        case "stow" | "draw":
            yield from (Move(verb, (end,)) for verb in ("refill", "draw") for end in ends)
            yield from (stowing(piece, end) for piece in hero.held for end in ends)
        case "propose":
            yield from (PROPOSE, DRAFT)
            for giver, taker in permutations(table.sharers, 2):
                for card in table.heroes[giver].share:
                    yield Move("give", (card, str(giver), str(taker)))
        case "vote":
            yield from (AGREE, DRAFT)
        case "draft":
            yield from (Move("take", (card,)) for card in sorted(table.loot))
