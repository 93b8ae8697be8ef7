"""The `auto` command, which lists and switches the answers that are given for a player."""

from collections.abc import Sequence

from dealerless.screens.base import AutoSwitch, SetAuto
from engine.words import listed
from p2p.room.context import NotAllowed


def read_auto(words: Sequence[str], switches: Sequence[AutoSwitch]) -> list[SetAuto]:
    """The words after `auto`. Raises `NotAllowed`."""
    names = [each.name for each in switches]
    match words:
        case ["off"]:
            return [SetAuto(name, False) for name in names]
        case [name, *state] if name in names and state in ([], ["on"], ["off"]):
            return [SetAuto(name, state != ["off"])]
    raise NotAllowed(f"After auto comes {listed(names, 'or')}, and then on or off.")


def describe_switches(switches: Sequence[AutoSwitch]) -> str:
    rows = (f"  {it.name:<6} {'on' if it.is_on else 'off':<4} {it.text}" for it in switches)
    how = "Type auto NAME on, auto NAME off, or auto off to be asked everything."
    return "\n".join(["# Answers that are given for you", *rows, how])


def describe_change(switch: AutoSwitch) -> str:
    if switch.is_on:
        return f"On: {switch.text}. To stop, type auto {switch.name} off."
    return f"Off: {switch.text}."
