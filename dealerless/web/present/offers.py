"""A decision as a tree of clicks. The game alone says which of its leaves are legal, and why."""

from collections.abc import Sequence
from typing import Any, Generic, Literal, TypedDict

from engine.game import Game, Prompt, T
from engine.moves import IllegalMove, Move

Step = str
"""A card to click, as "PLACE:NAME", or a button to press, as "say:LABEL"."""
Weight = Literal["main", "plain", "grave"]


class Node(TypedDict, total=False):
    """Where some clicks have led: to a legal `move`, to `why` there is none, or on to `next`."""

    move: str
    why: str
    next: dict[Step, "Node"]
    ask: str
    tag: str
    weight: Weight


def say(label: str) -> Step:
    return f"say:{label}"


class Offers(Generic[T]):
    def __init__(self, game: Game[T], prompt: Prompt[T]) -> None:
        self.game = game
        self.prompt = prompt
        self._legal = set(prompt.moves)
        self._root: Node = {}
        self._hint: dict[str, str] | None = None
        self._response: dict[str, str | None] | None = None

    def allows(self, move: Move) -> bool:
        return move in self._legal

    def add(self, move: Move, *steps: Step, weight: Weight = "main") -> None:
        """These clicks make this move, or else show the game's objection to it."""
        if self.allows(move):
            self._node(steps)["move"] = self.game.spell(move)
            if weight != "main":
                self._node(steps)["weight"] = weight
            return
        try:
            self.game.check(self.prompt, move)
        except IllegalMove as objection:
            self._node(steps)["why"] = str(objection)

    def ask(self, question: str, *steps: Step, weight: Weight = "main") -> None:
        """What to ask once these clicks have been made."""
        self._node(steps)["ask"] = question
        if weight != "main":
            self._node(steps)["weight"] = weight

    def tag(self, card: Step, remark: str) -> None:
        """A word or two on a card, for what playing it would do."""
        self._node([card])["tag"] = remark

    def hint(self, topic: str, text: str) -> None:
        """Advice for a first match. The page gives each topic only until it has been used."""
        self._hint = {"topic": topic, "text": text}

    def open_window(self, passing: Move, response: Move | None, label: str, card: Step) -> None:
        """Make this a response window, which one key or click answers."""
        if response:
            self.add(response, card)
            self.add(response, say(label))
            self.tag(card, "respond")
        self.add(passing, say("Pass"), weight="plain")
        self._response = {"pass": say("Pass"), "use": say(label) if response else None}

    def as_data(self) -> dict[str, Any]:
        _prune(self._root)
        return {
            "number": self.prompt.number,
            "moves": [self.game.spell(move) for move in self.prompt.moves],
            "tree": self._root,
            "response": self._response,
            "hint": self._hint,
        }

    def _node(self, steps: Sequence[Step]) -> Node:
        node = self._root
        for step in steps:
            node = node.setdefault("next", {}).setdefault(step, {})
        return node


def _prune(node: Node) -> bool:
    """Whether a node leads to a move. A button that leads to none keeps only its first reason."""
    live = "move" in node
    for step, child in list(node.get("next", {}).items()):
        if _prune(child):
            live = True
        elif not (why := _first_reason(child)):
            del node["next"][step]
        elif step.startswith(say("")):
            node["next"][step] = {"why": why}
        else:
            child["why"] = why
    return live


def _first_reason(node: Node) -> str | None:
    reasons = (_first_reason(child) for child in node.get("next", {}).values())
    return node.get("why") or next(filter(None, reasons), None)
