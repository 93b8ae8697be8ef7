"""The choices that both versions of CardHack share."""

from collections.abc import Callable, Iterable
from typing import Any

from dealerless.games.choices import ChoiceTree, Step, button, card_at
from engine.game import Names
from engine.moves import Card


def offered(tree: ChoiceTree[Any], verb: str) -> list[Card]:
    return [move.words[0] for move in tree.prompt.moves if move.verb == verb]


def menu_page(card: Card, cards: Iterable[Card], size: int = 10) -> Step:
    """A menu heading such as "Anchor to Boots", if there are too many cards to list at once."""
    cards = sorted(cards)
    if len(cards) <= size or card not in cards:
        return Step("")
    first, *rest = cards[cards.index(card) // size * size :][:size]
    return Step(f"{first} to {rest[-1]}" if rest else first)


def offer_draft(tree: ChoiceTree[Any], label: Callable[[Card], str] = str) -> None:
    tree.ask("Take one card for your backpack.")
    for move in tree.prompt.moves:
        (card,) = move.words
        page = menu_page(card, offered(tree, "take"), 8)
        tree.add(move, button("Take it"), page, card_at("loot", card, label(card)))
    tree.hint("draft", "Your hero keeps what you take, for every later adventure.")


def who(names: Names, seat: str) -> str:
    """A seat's name on a button. Two players may have one name, and two buttons may not."""
    name = names[int(seat)]
    return name if list(names.values()).count(name) == 1 else f"{name} (seat {seat})"
