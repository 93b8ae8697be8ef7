"""The tree of choices that leads to each move. The terminal's menu and the page both walk it."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, Literal, NamedTuple, TypedDict

from dealerless.games.pace import Extra, spell_extra
from engine.game import Game, Prompt, T
from engine.moves import PASS, IllegalMove, Move

Path = tuple[str, ...]
"""The labels chosen in the terminal's menu, from the top."""
Weight = Literal["main", "plain", "grave"]

_BUTTON = "say:"


class Step(NamedTuple):
    """One choice on the way to a move: a verb, a card or a target.

    The terminal lists its `label`. In the page its `click` is a card, as "PLACE:NAME", or a button.
    A screen skips a step that has nothing for it.
    """

    label: str
    click: str = ""


def button(text: str, label: str = "") -> Step:
    return Step(label, _BUTTON + text)


def card_at(place: str, name: object, label: str | None = None) -> Step:
    """A card on the table, which the menu lists by name unless it is given another label."""
    return Step(str(name) if label is None else label, f"{place}:{name}")


class Node(TypedDict, total=False):
    """Where some clicks have led: to a legal `move`, to `why` there is none, or on to `next`."""

    move: str
    why: str
    next: dict[str, "Node"]
    ask: str
    tag: str
    weight: Weight


class ChoiceTree(Generic[T]):
    """The ways to answer one prompt. The game's rules alone say which are legal, and why not."""

    def __init__(self, game: Game[T], prompt: Prompt[T]) -> None:
        self.game = game
        self.prompt = prompt
        self.menu_order: Callable[[Path, Move], Any] = lambda path, move: 0
        """A sort key for the menu. Ties keep the order of the prompt's moves."""
        self._legal = {move: place for place, move in enumerate(prompt.moves)}
        self._paths: dict[Path, Move] = {}
        self._extras: dict[Path, Move] = {}
        self._questions: dict[Path, str] = {}
        self._root: Node = {}
        self._hint: dict[str, str] | None = None
        self._response: dict[str, str | None] | None = None

    def allows(self, move: Move) -> bool:
        return move in self._legal

    def add(self, move: Move, *steps: Step, weight: Weight = "main") -> None:
        """These steps make this move. If it is illegal, the page shows the rules' objection."""
        if self.allows(move):
            self._node(steps, weight)["move"] = self.game.spell(move)
            if path := _labels(steps):
                self._paths[path] = move
            return
        try:
            self.game.check(self.prompt, move)
        except IllegalMove as objection:
            self._node(steps)["why"] = str(objection)

    def add_extra(self, extra: Extra) -> None:
        """It comes after all the moves."""
        self._node([button(extra.text)], "plain")["move"] = spell_extra(extra.move)
        self._extras[(extra.text[0].lower() + extra.text[1:],)] = extra.move

    def ask(self, question: str, *steps: Step, weight: Weight = "main", in_menu: str = "") -> None:
        """Set the question after these steps. `in_menu` can add what the page's table shows."""
        if not steps or steps[-1].label:
            self._questions[_labels(steps)] = in_menu or question
        if not steps or steps[-1].click:
            self._node(steps, weight)["ask"] = question

    def tag(self, card: Step, remark: str) -> None:
        """Put a word or two on a card in the page, for what playing it would do."""
        self._node([card])["tag"] = remark

    def hint(self, topic: str, text: str) -> None:
        """Give advice for a first match. The page gives each topic only until it has been used."""
        self._hint = {"topic": topic, "text": text}

    def offer_response(self, add: Callable[[Step], None] | None, text: str, card: Step) -> None:
        """Make this a response window, which one key or click answers.

        If there is a response worth making, `add` adds its moves after a given first step.
        """
        use, passing = button(text), button("Pass", "pass")
        self._response = {"pass": passing.click, "use": use.click if add else None}
        if add:
            add(card)
            add(use)
            self.tag(card, "respond")
        self.add(PASS, passing, weight="plain")
        self.hint("window", "You are asked even with no response, so a pause gives nothing away.")

    def paths(self) -> dict[Path, Move]:
        """For the terminal: each legal move under its labels, in the order to list them."""
        listed = sorted(self._paths.items(), key=lambda each: self._legal[each[1]])
        return dict(sorted(listed, key=lambda each: self.menu_order(*each))) | self._extras

    def question(self, chosen: Path) -> str:
        """For the terminal: what to ask after these labels, or else what was last asked."""
        return self._questions.get(chosen) or (self.question(chosen[:-1]) if chosen else "")

    def for_page(self) -> dict[str, Any]:
        _prune(self._root)
        return {
            "number": self.prompt.number,
            "moves": [self.game.spell(move) for move in self.prompt.moves],
            "tree": self._root,
            "response": self._response,
            "hint": self._hint,
        }

    def _node(self, steps: Sequence[Step], weight: Weight = "main") -> Node:
        node, clicks = self._root, [step.click for step in steps if step.click]
        # A menu names the verb and then its card. In the page the card opens, and shows its verbs.
        is_verb_first = [click.startswith(_BUTTON) for click in clicks[:2]] == [True, False]
        if is_verb_first and not (self._response and clicks[0] == self._response["use"]):
            clicks[:2] = clicks[1], clicks[0]
        for click in clicks:
            node = node.setdefault("next", {}).setdefault(click, {})
        if weight != "main":
            node["weight"] = weight
        return node


def _labels(steps: Sequence[Step]) -> Path:
    return tuple(step.label for step in steps if step.label)


def _prune(node: Node) -> bool:
    """Whether a node leads to a move. A button that leads to none keeps only its first reason."""
    live = "move" in node
    for step, child in list(node.get("next", {}).items()):
        if _prune(child):
            live = True
        elif not (why := _first_reason(child)):
            del node["next"][step]
        elif step.startswith(_BUTTON):
            node["next"][step] = {"why": why}
        else:
            child["why"] = why
    return live


def _first_reason(node: Node) -> str | None:
    reasons = (_first_reason(child) for child in node.get("next", {}).values())
    return node.get("why") or next(filter(None, reasons), None)
