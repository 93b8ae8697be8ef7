"""The greedy bot: wound when that is safe enough, and always block."""

from collections.abc import Iterable, Sequence

from engine.cardhack.one.cards import HEAL, CardSet, Item
from engine.cardhack.one.legality import READY
from engine.cardhack.one.table import HackOneTable
from engine.cardhack.one.views import hand_faces
from engine.cardhack.party import FULL_BACKPACK, KNOCK_OUT
from engine.game import Prompt
from engine.moves import PASS, Card, Move
from engine.piles import without

_WOUND, _HIT = 10, 30


def choose(prompt: Prompt[HackOneTable]) -> Move:
    table, seat, moves = prompt.table, prompt.need.seat, prompt.moves
    match prompt.need.about:
        case "act":
            return max(moves, key=lambda move: _gain(prompt, move) - _risk(prompt, move))
        case "block" | "guard":
            blocks = [move for move in moves if move != PASS]
            return min(blocks, key=lambda move: _missed(table, move.shows[0]), default=PASS)
        case "send":
            return max(moves, key=lambda move: _menace(table, move.shows[0]))
        case "attack":
            return min(moves, key=lambda move: _likely_blocks(table, move.words[0]))
        case "lighten":  # it may be minding someone's hero, so it only makes room for rewards
            has_room = len(table.heroes[seat].owns) + table.length <= FULL_BACKPACK
            return READY if has_room else best_drop(prompt)
    owns = table.heroes[seat].owns
    return max(moves, key=lambda move: _strength(table.cards, owns + move.words))


def best_drop(prompt: Prompt[HackOneTable]) -> Move:
    cards, owns = prompt.table.cards, prompt.table.heroes[prompt.need.seat].owns
    drops = [move for move in prompt.moves if move != READY]
    return max(drops, key=lambda move: _strength(cards, without(owns, *move.words)))


def _items(table: HackOneTable, cards: Iterable[Card | None]) -> list[Item]:
    return [table.cards.items[card] for card in cards if card]


def _wounds(item: Item, weaknesses: Sequence[str]) -> bool:
    return any(keyword in weaknesses for keyword in item.keywords)


def _strength(cards: CardSet, backpack: Sequence[Card]) -> int:
    """How well a backpack meets the set's challenges. A second answer counts for less."""
    items = [cards.items[card] for card in backpack]
    score = sum(len(cards.challenges) for item in items if item.effect or HEAL in item.attacks)
    for challenge in cards.challenges.values():
        score += (0, 8, 12, 14)[min(sum(_wounds(it, challenge.weaknesses) for it in items), 3)]
        for keyword in challenge.attacks:
            blockers = sum(keyword in item.blocks for item in items)
            score += (0, 8, 12, 14)[min(blockers, 3)] // len(challenge.attacks)
    return score


def _gain(prompt: Prompt[HackOneTable], move: Move) -> int:
    table, foe = prompt.table, prompt.table.facing
    hero, item = table.heroes[prompt.need.seat], table.cards.items[move.shows[0]]
    left = foe.toughness - foe.wounds
    if move.verb == "discard":
        return 0
    match item.effect:
        case "blast":
            return _WOUND * min(left, 3) - _HIT * hero.hits // 4
        case "stun":
            return 0 if foe.stunned else _WOUND * len(table.conscious) // 2
        case "revive":
            return _HIT * (table.heroes[int(move.words[0])].hits - 1)
        case "expose":
            owned = [card for seat in table.conscious for card in table.heroes[seat].owns]
            idle = [it for it in _items(table, owned) if not _wounds(it, foe.weaknesses)]
            return _WOUND * sum(move.words[0] in it.keywords for it in idle) if left > 2 else -1
        case "lend":
            return -1
    # The longer it has gone unwounded, the nearer it is to being enraged.
    wound = _WOUND * hero.quiet_turns if move.words[0] in foe.weaknesses else -1
    return wound + sum(_WOUND * (1 + table.heroes[int(seat)].hits) for seat in move.words[1:])


def _risk(prompt: Prompt[HackOneTable], move: Move) -> int:
    """The likely cost of the attack that follows."""
    table, foe = prompt.table, prompt.table.facing
    hero, used = table.heroes[prompt.need.seat], move.verb == "use"
    wounds = used and bool(move.words) and move.words[0] in foe.weaknesses
    stuns = used and table.cards.items[move.shows[0]].effect == "stun"
    if foe.stunned or stuns or (wounds and foe.toughness - foe.wounds == 1):
        return 0
    cost = _HIT * (2 if hero.hits == KNOCK_OUT - 1 else 1)
    if table.enraged and not wounds:
        return cost
    kept = _items(table, without(prompt.hand, *move.shows))
    draws = _items(table, _possible_draws(prompt) or move.shows[:1])
    open_to = [each for each in foe.attacks if not any(it.stops(each, False) for it in kept)]
    hits = sum(not item.stops(keyword, False) for keyword in open_to for item in draws)
    return cost * hits // (len(foe.attacks) * len(draws))


def _possible_draws(prompt: Prompt[HackOneTable]) -> Sequence[Card]:
    table, hero = prompt.table, prompt.table.heroes[prompt.need.seat]
    if not hero.undrawn:
        return [table.seen[handle] for handle in hero.under[:1]]
    held = zip(hero.hand, prompt.hand, strict=True)
    return without(hero.unshown, *(card for handle, card in held if handle not in table.seen))


def _missed(table: HackOneTable, card: Card) -> int:
    """How much an item would be missed on the next turn."""
    item = table.cards.items[card]
    return -1 if item.effect == "reflect" else _wounds(item, table.facing.weaknesses)


def _menace(table: HackOneTable, card: Card) -> int:
    challenge, openings = table.cards.challenges[card], 1
    for seat in table.conscious:
        items = _items(table, table.heroes[seat].owns)
        safe = [item for item in items if not _wounds(item, challenge.weaknesses)]
        openings += any(all(each not in it.blocks for it in safe) for each in challenge.attacks)
        openings += any(all(each not in it.blocks for it in items) for each in challenge.attacks)
    return openings * challenge.toughness


def _likely_blocks(table: HackOneTable, keyword: str) -> int:
    seen = _items(table, hand_faces(table, table.turn, None))
    possible = _items(table, table.may_hold(table.turn))
    return sum(item.stops(keyword, False) for item in [*seen, *seen, *possible])
