"""Finding a bot by name: one of ours, or someone's own class."""

import sys
from functools import partial
from importlib import import_module
from pathlib import Path
from random import Random
from traceback import extract_tb
from typing import Any

from dealerless.api.decision import Bot, Decision
from dealerless.failures import Failure
from dealerless.store.files import typed_path
from engine import bots
from engine.game import Game, Prompt
from engine.moves import RESIGN, Move, MoveError
from engine.options import SetupError
from engine.words import fold


class BotFailed(Failure):
    """Someone's own bot raised an error, or gave no legal move."""


def load_bot(name: str) -> bots.Bot:
    """A bot for one seat, by its name, its level or `module:Class`. Raises `SetupError`."""
    if ":" not in name:
        return bots.find_bot(name)
    return partial(_ask, name.strip(), _make(name.strip()))


def _make(name: str) -> Bot:
    source, _, class_name = (part.strip() for part in name.rpartition(":"))
    path = typed_path(source)
    folder, module_name = (path.parent, path.stem) if path.suffix == ".py" else (Path(), source)
    if not all(part.isidentifier() for part in (*module_name.split("."), class_name)):
        raise SetupError(f'A bot of your own is named module:Class or file.py:Class, not "{name}".')
    if str(folder.resolve()) not in sys.path:
        sys.path.append(str(folder.resolve()))  # last, so that it can stand in for no package
    try:
        module = import_module(module_name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ImportError) and f"{module_name}.".startswith(f"{error.name}."):
            raise SetupError(
                f'There is no module "{module_name}" in {folder.resolve()}.'
            ) from error
        raise SetupError(f"The bot {name} did not load: {_described(error)}") from error
    where = getattr(module, "__file__", None) or module_name
    if path.suffix == ".py" and Path(where).resolve() != path.resolve():
        raise SetupError(f"{path} has the name of another module, {where}. Rename it.")
    kind = getattr(module, class_name, None)
    if not isinstance(kind, type):
        raise SetupError(f'There is no class "{class_name}" in {where}.')
    if not callable(getattr(kind, "choose", None)):
        raise SetupError(f"{name} is not a bot: it needs a method choose(self, decision).")
    try:
        bot: Bot = kind()
    except (Exception, SystemExit) as error:
        raise SetupError(f"{class_name}() failed: {_described(error)}") from error
    return bot


def _ask(name: str, bot: Bot, game: Game[Any], prompt: Prompt[Any], chance: Random) -> Move:
    if last := game.last_move(prompt):
        return last
    try:
        answer: object = bot.choose(Decision(game, prompt, chance))
    except (Exception, SystemExit) as error:
        raise BotFailed(f"The bot {name} failed: {_described(error)}") from error
    if not isinstance(answer, str) or fold(answer) == RESIGN:
        raise BotFailed(f"The bot {name} must return one of decision.moves, not {answer!r:.80}.")
    try:
        return game.read(answer, prompt)
    except MoveError as error:
        raise BotFailed(f'The bot {name} chose "{answer:.80}": {error}') from error


def _described(error: BaseException) -> str:
    """An error in someone's own code, and the line that raised it."""
    text = f"{type(error).__name__}: {error}".rstrip(":. ")
    last = extract_tb(error.__traceback__)[-1]
    if isinstance(error, SyntaxError) or last.filename == __file__:
        return f"{text}."
    return f"{text} ({Path(last.filename).name}, line {last.lineno})."
