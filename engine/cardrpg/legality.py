"""Which moves are legal, and why the others are not."""

from collections.abc import Sequence

from engine.cardrpg.cards import ATTACK_DECK, Cards
from engine.cardrpg.notation import FIGHT, NUMBER_WORDS, STOP, attack, buy, split_attack
from engine.cardrpg.table import PVP, RpgTable
from engine.moves import Card, Move
from engine.needs import Choose
from engine.words import listed


def blows(table: RpgTable, hand: Cards) -> list[Cards]:
    """Each card or combo that this hand can attack with, strongest first."""
    singles: list[Cards] = [(rank,) for rank in sorted(set(hand))]
    combos = [card * 2 for card in singles if table.mode != PVP and hand.count(card[0]) > 1]
    return sorted(singles + combos, key=lambda cards: -sum(cards))


def affordable(table: RpgTable, seat: int) -> list[int]:
    """The ranks that this seat can buy, dearest first."""
    gold = table.character(seat).gold
    return sorted({rank for rank in table.piles[ATTACK_DECK] if rank <= gold}, reverse=True)


def legal_moves(table: RpgTable, need: Choose, hand: Sequence[Card]) -> list[Move]:
    purchases = [buy(rank) for rank in affordable(table, need.seat)]
    if need.about == "rest":
        return [FIGHT, STOP, *purchases]
    targets = list(table.living) or [1]
    held = blows(table, table.players[need.seat].hand)
    return [attack(table, cards, number) for cards in held for number in targets] + purchases


def objection(table: RpgTable, need: Choose, move: Move) -> str | None:
    if move.cards:
        return "No card is hidden in this game."
    resting = need.about == "rest"
    if move == FIGHT:
        return None if resting else "The battle has already begun: attack, or buy a card."
    if move == STOP:
        return None if resting else "There is no fleeing. A match stops only between battles."
    if move.verb == "buy" and len(move.words) == 1:
        return _to_buying(table, need.seat, move.words[0])
    if move.verb == "attack" and resting:
        return "There is nothing to attack between battles. Say fight to start one."
    if move.verb == "attack":
        cards, target = split_attack(move)
        return _to_cards(table, need.seat, cards) or _to_target(table, target)
    return "That is not a move in this game."


def _to_buying(table: RpgTable, seat: int, word: str) -> str | None:
    if word not in NUMBER_WORDS:
        return "Only number cards are for sale."
    rank, gold = NUMBER_WORDS[word], table.character(seat).gold
    if rank not in table.piles[ATTACK_DECK]:
        return f"There is no {rank} in the attack deck."
    return f"The {rank} costs {rank} gold, and you have {gold}." if rank > gold else None


def _to_cards(table: RpgTable, seat: int, words: tuple[str, ...]) -> str | None:
    if not words or any(word not in NUMBER_WORDS for word in words):
        return "An attack is made with number cards."
    if len(words) > 1 and table.mode == PVP:
        return "There are no combos in a duel."
    if len(words) > 2 or words[0] != words[-1]:
        return "A combo is exactly two cards of one rank."
    held = table.players[seat].hand.count(NUMBER_WORDS[words[0]])
    if held < len(words):
        return f"You hold {'only one' if held else 'no'} {words[0]}."
    return None


def _to_target(table: RpgTable, target: str | None) -> str | None:
    if len(table.monsters) < 2:
        lone = "There is only one monster." if table.monsters else "A duel has no monsters."
        return None if target is None else lone
    living = [str(number) for number in table.living]
    return None if target in living else f"Attack a living monster: at {listed(living, 'or')}."
