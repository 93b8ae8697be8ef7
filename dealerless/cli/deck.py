"""The `deck` commands, for the free table's deck files."""

from collections.abc import Sequence

import click

from dealerless.cli import options
from dealerless.cli.inputs import read_deck_file
from dealerless.decks.export import write_sheet
from dealerless.decks.grown import grown_deck
from dealerless.failures import Failure
from dealerless.output import emit, say
from dealerless.store.files import typed_path
from dealerless.store.home import open_store
from engine.free.cards import Face
from engine.words import counted
from p2p.advice import Problem
from replays.saved_page import log_in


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


@deck.command()
@click.argument("log")
@click.argument("file")
@options.as_json
def export(log: str, file: str, as_json: bool) -> None:
    """Write a match's deck as it stood at the end, as a sheet that --cards reads."""
    store, path = open_store(), typed_path(file)
    grown = grown_deck(log_in(store.read(store.find(log))))
    if store.read_if_there(path, 1):
        try:
            read_deck_file(file, ())
        except Problem as error:
            raise Failure(f"{file} is there already, and is not a deck. Name another.") from error
    sheet = write_sheet(grown, "\t" if path.suffix.lower() == ".tsv" else ",")
    store.write(path, sheet.encode("utf-8-sig"))  # the mark tells a spreadsheet that it is UTF-8
    if as_json:
        emit(file=str(path), total=grown.total)
    else:
        say(f"Wrote {counted(grown.total, 'card')} to {file}.")


def _described(face: Face) -> list[str]:
    kind = ", ".join(filter(None, (face.type, face.corner)))
    labelled = (("Flavour", face.flavour), *face.lines, ("By", face.author))
    details = [face.text, *(f"{label}: {value}" for label, value in labelled if value)]
    heading = f"{face.copies:3} {face.name}" + f" ({kind})" * bool(kind)
    return [heading, *(f"      {line}" for each in details for line in each.splitlines())]
