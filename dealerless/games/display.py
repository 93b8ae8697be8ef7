"""The interface through which every screen shows a game, and how a game's own is found."""

from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, Generic

from dealerless.games.choices import ChoiceTree, button
from dealerless.games.cues import Cue
from dealerless.games.lines import Line, line
from dealerless.games.luck import Chance, HiddenPiles
from dealerless.games.pace import ScreenPrompt, StandingAnswer
from engine.game import Game, Names, Prompt, T
from engine.moves import Move
from engine.options import Setup
from engine.table import Event, Knowledge

GAMES = Path(__file__).parent


class PlainDisplay(Generic[T]):
    """Shows any game from its rules alone. A game's own `Display` overrides what it does better."""

    help = ""
    """The game in a minute, for the terminal."""
    clicking = (
        "When it is your move, what you can use is lit. Click or tap a card, and then choose what "
        "to do with it. Moves that need no card are buttons under your hand. The same tap enlarges "
        "any card's text. By keyboard, the arrows move between cards, Enter "
        "chooses, and Escape goes back a step. Options are in the form that starts a game."
    )
    """How to play it in the page."""

    def __init__(self, game: Game[T]) -> None:
        self.game = game

    def board(self, table: T, names: Names, known: Knowledge, seats: Sequence[int]) -> list[Line]:
        """The table in a terminal, with the hands of the given seats."""
        facts = self.game.view(table, known, seats)
        return [line(("strong", self.game.title)), *_outline(facts)]

    def details(self, table: T) -> str:
        """The public facts for which the terminal's board has no room."""
        return "The board shows all that is in sight."

    def awaits(self, prompt: Prompt[T]) -> bool:
        """Whether the page calls the player to this prompt. At a free table there is always one."""
        return True

    def offer(self, tree: ChoiceTree[T], names: Names) -> None:
        """Ask the question, and add the steps to each move that a player might try."""
        tree.ask("Your move.")
        verbs = [move.verb for move in tree.prompt.moves]
        for move in tree.prompt.moves:
            texts = [move.verb] * (verbs.count(move.verb) > 1) + [self.game.spell(move)]
            tree.add(move, *(button(text, text) for text in texts))

    def obvious_move(self, prompt: Prompt[T]) -> Move | None:
        """The only sensible answer, if there is one. A person need not then be asked."""
        return prompt.moves[0] if len(prompt.moves) == 1 else None

    def standing_answers(self, setup: Setup, seat: int, is_alone: bool) -> list[StandingAnswer]:
        """Those that this seat can switch on. `is_alone` says that no other person can see."""
        return []

    def role(self, setup: Setup, seat: int) -> str:
        """For the room's list of seats: a word for what this one does that the others do not."""
        return ""

    def catalogue(self, setup: Setup) -> dict[str, Any]:
        """For the page: what is printed on the cards, and as `vital` what `vitals` counts."""
        return {}

    def extend_view(self, view: dict[str, Any], table: T) -> None:
        """For the page: add to the game's own view what only the rules could work out."""

    def cue(self, event: Event, names: Names) -> Cue | None:
        """How the page animates an event, if it does."""
        return None

    def is_highlight(self, event: Event) -> bool:
        """Whether a replay marks this event: a kill, or what stands for one in this game."""
        return False

    def vitals(self, table: T) -> dict[int, int]:
        """For a replay's graph: how far each seat is from falling. A seat may have no entry."""
        return {}

    def chances(self, event: Event, table: T, piles: HiddenPiles) -> Iterable[Chance]:
        """For the luck report: the draws and rolls behind an event, given the table before it."""
        return ()

    def choices(self, prompt: Prompt[T], names: Names) -> ChoiceTree[T]:
        tree = ChoiceTree(self.game, prompt)
        if isinstance(prompt, ScreenPrompt) and prompt.confirms:
            tree.ask(prompt.confirms)
            tree.add(prompt.moves[0], button("Confirm", "confirm"))
        else:
            self.offer(tree, names)
        for extra in prompt.extras if isinstance(prompt, ScreenPrompt) else ():
            tree.add_extra(extra)
        return tree


def display_for(game: Game[T]) -> PlainDisplay[T]:
    """The `Display` in the folder of the game's name, or the plain one if there is none."""
    kind: type[PlainDisplay[T]] = PlainDisplay
    if (GAMES / game.name / "display.py").exists():
        kind = import_module(f"{__package__}.{game.name}.display").Display
    return kind(game)


def _outline(facts: dict[Any, Any], indent: str = "") -> Iterator[Line]:
    """A line for each fact, with nested ones indented."""
    for key, value in facts.items():
        label = ("dim", f"{indent}{str(key).replace('_', ' ').capitalize()}: ")
        if isinstance(value, list | tuple) and any(isinstance(each, dict) for each in value):
            value = dict(enumerate(value, 1))
        if isinstance(value, dict):
            yield line(label)
            yield from _outline(value, indent + "  ")
        else:
            yield line(label, _worded(value), indent=len(indent) + 2)


def _worded(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join("?" if each is None else _worded(each) for each in value) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)
