"""The `deck` commands, for the free table's deck files."""

from collections.abc import Sequence

import click

from dealerless.cli import options
from dealerless.cli.inputs import read_deck_file
from dealerless.output import emit, say
from engine.free.cards import Face


@click.group()
def deck() -> None:
    """Check a deck file for the free table, or write out a match's deck."""


@deck.command()
@click.argument("file")
@options.columns
@options.as_json
def show(file: str, columns: Sequence[str], as_json: bool) -> None:
    """Say what is read from a deck file."""
    reading = read_deck_file(file, columns)
    if as_json:
        emit(**reading.as_data())
        return
    for face in reading.deck.cards:
        for line in _described(face):
            say(line)
    if reading.deck.rules:
        for line in ("", "Special rules", *reading.deck.rules.splitlines()):
            say(line)
    for line in ("", reading.summary, *reading.notes):
        say(line)


def _described(face: Face) -> list[str]:
    kind = ", ".join(filter(None, (face.type, face.corner)))
    labelled = (("Flavour", face.flavour), *face.lines, ("By", face.author))
    details = [face.text, *(f"{label}: {value}" for label, value in labelled if value)]
    heading = f"{face.copies:3} {face.name}" + f" ({kind})" * bool(kind)
    return [heading, *(f"      {line}" for each in details for line in each.splitlines())]
