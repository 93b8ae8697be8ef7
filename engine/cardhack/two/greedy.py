"""The greedy bot: tap if possible, swap if not, and run before falling."""

from collections.abc import Iterable

from engine.cardhack.party import FULL_BACKPACK, KNOCK_OUT
from engine.cardhack.two.cards import CardSet
from engine.cardhack.two.legality import AGREE, DRAFT, PROPOSE, READY, RUN
from engine.cardhack.two.table import HackTwoTable, Piece
from engine.cardhack.two.travel import bundle
from engine.game import Prompt
from engine.moves import PASS, Card, Move
from engine.piles import without


def choose(prompt: Prompt[HackTwoTable]) -> Move:
    match prompt.need.about:
        case "outfit":
            if kits := _of(prompt, "kit"):
                return kits[(prompt.need.seat - 1) % len(kits)]
            return _most_useful(prompt, "pick") or READY
        case "shop":
            return _most_useful(prompt, "buy") or _make_room(prompt) or PASS
        case "act":
            return _act(prompt)
        case "propose":
            return PROPOSE
        case "vote":
            return AGREE if _is_fair(prompt.table, prompt.need.seat) else DRAFT
    return _most_useful(prompt, "take") or prompt.moves[0]


def _is_fair(table: HackTwoTable, seat: int) -> bool:
    """Whether no share beats this one by more than the dearest item, as in a draft."""
    shares = [table.heroes[each].share for each in table.sharers]
    dearest = max((table.cards.items[card].price for it in shares for card in it), default=0)
    return max(map(table.share_price, table.sharers)) - table.share_price(seat) <= dearest


def _of(prompt: Prompt[HackTwoTable], verb: str) -> list[Move]:
    return [move for move in prompt.moves if move.verb == verb]


def _reach(cards: CardSet, card: Card) -> int:
    """How many of the set's challenges an item beats."""
    keywords = set(cards.items[card].keywords)
    return sum(not keywords.isdisjoint(each.keywords) for each in cards.challenges.values())


def _most_useful(prompt: Prompt[HackTwoTable], verb: str) -> Move | None:
    cards, owns = prompt.table.cards, prompt.table.heroes[prompt.need.seat].owns
    covered = {keyword for card in owns for keyword in cards.items[card].keywords}

    def worth(move: Move) -> int:
        item = cards.items[move.words[0]]
        use = _reach(cards, move.words[0]) + 2 * len(set(item.keywords) - covered)
        return use * 1000 // (item.price + 50) if verb == "pick" else use

    return max(_of(prompt, verb), key=worth, default=None)


def _make_room(prompt: Prompt[HackTwoTable]) -> Move | None:
    """With a full backpack, sell the weakest item if the store has a better one."""
    table, hero = prompt.table, prompt.table.heroes[prompt.need.seat]
    if len(hero.owns) < FULL_BACKPACK:
        return None
    weakest = min(hero.owns, key=lambda card: _reach(table.cards, card))
    affordable = [card for card in table.store if table.cards.items[card].price <= hero.gold]
    better = any(_reach(table.cards, card) > _reach(table.cards, weakest) for card in affordable)
    return Move("sell", (weakest,)) if better else None


def _act(prompt: Prompt[HackTwoTable]) -> Move:
    table, seat = prompt.table, prompt.need.seat
    if taps := _of(prompt, "tap"):
        return min(taps, key=lambda move: _waste(table, seat, *move.words))
    # At the final location there is nothing left to save oneself for, and running loses a share.
    if table.heroes[seat].hits == KNOCK_OUT - 1 and not table.at_final:
        return RUN
    return max(_of(prompt, "swap"), key=lambda move: _promise(table, seat, move.words[0]))


def _waste(table: HackTwoTable, seat: int, card: Card, challenge: Card) -> tuple[int, int, int]:
    """Take the challenge that has the fewest answers, with the item that has the fewest uses."""
    held = [piece for each in table.present for piece in table.heroes[each].held]
    answers = sum(not piece.tapped and bool(table.answer(piece.card, challenge)) for piece in held)
    return answers, len(table.answered_by(Piece(card))), _reach(table.cards, card)


def _promise(table: HackTwoTable, seat: int, which: str) -> int:
    """How good the hand is likely to be after a swap."""

    def worth(pieces: Iterable[Piece]) -> int:
        return sum(0 if it.tapped else 500 if table.answered_by(it) else 100 for it in pieces)

    hero, stowed = table.heroes[seat], bundle(table, seat, which)
    drawn = (*hero.backpack, *stowed)[: len(stowed)]
    unseen = drawn.count(None) * worth(map(Piece, hero.unseen)) // max(len(hero.unseen), 1)
    return worth(without(hero.held, *stowed)) + worth(filter(None, drawn)) + unseen
