"""Which moves are allowed, and why the others are not."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from engine.cardhack.one.cards import HEAL, KEYWORDS
from engine.cardhack.one.table import HAND_SIZE, HackOneTable
from engine.moves import PASS, Card, Move
from engine.needs import Choose
from engine.piles import without
from engine.words import listed

READY = Move("ready")

_EXPECTED = {
    "offensive": "Pick two offensive cards: pick ITEM, ITEM.",
    "defensive": "Pick two defensive cards: pick ITEM, ITEM.",
    "lighten": "Drop an item, or say ready.",
    "send": "Send one of your challenges.",
    "act": "Use an item, or discard one.",
    "attack": "Attack with one of the challenge's keywords.",
    "block": "Block with an item, or pass and take the hit.",
    "guard": "Block for your friend, or pass.",
    "draft": "Take one of the rewards.",
}


def objection(table: HackOneTable, need: Choose, move: Move) -> str | None:
    if move.lays is not None:
        return "No card is laid face down in CardHack."
    deck = table.cards.challenges if need.seat == table.dealer else table.cards.items
    if not all(card in deck for card in move.shows):
        return "That is not one of your cards."
    match need.about, move.verb, move.words, move.shows:
        case (("offensive" | "defensive") as type, "pick", (one, other), ()):
            starters = table.cards.starters(type)
            if one == other or one not in starters or other not in starters:
                return f"Pick two different cards from {listed(starters)}."
            return None if one < other else "The two cards go in alphabetical order."
        case "lighten", "drop", (card,), ():
            return None if card in table.heroes[need.seat].owns else f"You do not own {card}."
        case ("lighten", "ready", (), ()) | (("block" | "guard"), "pass", (), ()):
            return None
        case ("send", "send", (), (_,)) | ("act", "discard", (), (_,)):
            return None
        case "act", "use", _, (_, *_):
            return _to_use(table, need.seat, move)
        case "attack", "attack", (keyword,), ():
            foe = table.facing
            choices = listed(foe.attacks, "or")
            return None if keyword in foe.attacks else f"{foe.card} attacks with {choices}."
        case (("block" | "guard") as about, "block", (), (card,)):
            if table.cards.items[card].stops(table.attack, on_friend=about == "guard"):
                return None
            return f"{card} does not block {'for a friend' if about == 'guard' else table.attack}."
        case "draft", "take", (card,), ():
            return None if card in table.loot else f"{card} is not among the rewards."
    return _EXPECTED[need.about]


def _to_use(table: HackOneTable, seat: int, move: Move) -> str | None:
    card, *others = move.shows
    item = table.cards.items[card]
    seats = {str(each): each for each in table.staying}
    match item.effect, move.words, others:
        case _, (keyword, *patients), [] if keyword in item.keywords:
            if not patients:
                return None
            if keyword != HEAL or len(patients) > 1 or patients[0] not in seats:
                return "Only heal is used on someone, and then on one adventurer."
            return _to_heal(table, seats[patients[0]])
        case (("blast" | "stun"), (), []):
            return None
        case "expose", (keyword,), [] if keyword in KEYWORDS:
            return (
                f"{keyword} is a weakness already." if keyword in table.facing.weaknesses else None
            )
        case "revive", (friend,), [] if friend in seats:
            return None if table.heroes[seats[friend]].hits else f"Seat {friend} has no hits."
        case "lend", (friend,), [_] if friend in seats:
            if seats[friend] == seat or seats[friend] not in table.conscious:
                return "Hand it to a conscious friend."
            full = len(table.hand(seats[friend])) > HAND_SIZE
            return f"Seat {friend} has their hands full." if full else None
    if item.keywords:
        return f"{card} is used for {listed(item.keywords, 'or')}."
    return {
        "expose": f"Name the new weakness: use {card} for KEYWORD.",
        "revive": f"Say who needs it: use {card} on SEAT.",
        "lend": f"Say what goes to whom: use {card} with ITEM on SEAT.",
        "blast": f"Just say: use {card}.",
        "stun": f"Just say: use {card}.",
    }.get(item.effect, f"{card} is only for blocking.")


def _to_heal(table: HackOneTable, patient: int) -> str | None:
    if table.enraged:
        return "Heal does nothing while the challenge is enraged."
    if table.heroes[patient].out:
        return "Heal cannot wake someone who is knocked out."
    return None if table.heroes[patient].hits else f"Seat {patient} has no hits."


def candidates(table: HackOneTable, need: Choose, hand: Sequence[Card]) -> Iterator[Move]:
    match need.about:
        case "offensive" | "defensive":
            for pair in combinations(table.cards.starters(need.about), 2):
                yield Move("pick", tuple(sorted(pair)))
        case "lighten":
            yield READY
            yield from (Move("drop", (card,)) for card in table.heroes[need.seat].owns)
        case "send":
            yield from (Move("send", shows=(card,)) for card in hand)
        case "act":
            for card in hand:
                yield from _uses(table, card, without(tuple(hand), card))
            yield from (Move("discard", shows=(card,)) for card in hand)
        case "attack":
            yield from (Move("attack", (keyword,)) for keyword in table.facing.attacks)
        case "block" | "guard":
            yield from (Move("block", shows=(card,)) for card in hand)
            yield PASS
        case "draft":
            yield from (Move("take", (card,)) for card in table.loot)


def _uses(table: HackOneTable, card: Card, others: Sequence[Card]) -> Iterator[Move]:
    item, seats = table.cards.items[card], [str(seat) for seat in table.staying]
    for keyword in KEYWORDS if item.effect == "expose" else item.keywords:
        yield Move("use", (keyword,), (card,))
    if HEAL in item.keywords:
        yield from (Move("use", (HEAL, seat), (card,)) for seat in seats)
    if item.effect == "revive":
        yield from (Move("use", (seat,), (card,)) for seat in seats)
    elif item.effect == "lend":
        yield from (Move("use", (seat,), (card, lent)) for lent in others for seat in seats)
    elif item.effect:
        yield Move("use", shows=(card,))
