"""A match as the data that the page draws. The page is told everything, and works out nothing."""

from collections.abc import Sequence
from typing import Any

from dealerless.games.display import GAMES, display_for
from dealerless.output import printable
from dealerless.reports import names_of, players_of, seat_fields
from dealerless.web.manual import manual
from engine.game import Game, Names, Prompt
from engine.table import Event, Knowledge, Table
from p2p.identity import fingerprint
from p2p.match.header import Agreement


def match_info(agreement: Agreement) -> dict[str, Any]:
    """The part of a match that never changes, for a live table and a replay alike."""
    game, seats = agreement.game, enumerate(seat_fields(agreement.header), 1)
    return {
        "id": agreement.match.hex(),
        "game": game.name,
        "title": game.title,
        "local": agreement.header.local,
        "names": names_of(agreement),
        "players": players_of(agreement),
        "fingerprints": {seat: fields["fingerprint"] for seat, fields in seats},
        "hasOwnCards": agreement.header.cards is not None and not game.is_free,
        "operators": _operators(agreement),
        "catalogue": display_for(game).catalogue(agreement.setup),
        "manual": manual(game),
    }


def _operators(agreement: Agreement) -> dict[int, dict[str, str | None]]:
    """For each seat of a network match that a bot plays or another's program holds: which."""
    header = agreement.header
    names = {header.host.key: header.host.name} | {seat.key: seat.name for seat in header.seats}
    return {
        number: {
            "bot": seat.bot,
            "heldBy": printable(names.get(key, fingerprint(key)))
            if (key := seat.held_by)
            else None,
        }
        for number, seat in enumerate(() if header.local else header.seats, 1)
        if seat.bot or seat.held_by
    }


def present(
    game: Game[Any],
    table: Table,
    known: Knowledge,
    seats: Sequence[int],
    names: Names,
    prompt: Prompt[Any] | None = None,
) -> dict[str, Any]:
    """The table with the hands of the given seats, and the decision that the viewer has to make."""
    display = display_for(game)
    view = game.view(table, known, seats) | {"over": table.over, "prompt": None}
    display.extend_view(view, table)
    if not (GAMES / game.name / "board.js").exists():  # the page then shows the terminal's
        view["lines"] = [each.plain() for each in display.board(table, names, known, seats)]
    if prompt and display.awaits(prompt):
        view["prompt"] = display.choices(prompt, names).for_page()
    return view


def present_event(
    game: Game[Any], event: Event, names: Names, known: Knowledge
) -> dict[str, Any] | None:
    """An event's sentence, and its animation. One that is not worth a sentence gives None."""
    text = game.narrate(event, names, known)
    if not text:
        return None
    cue = display_for(game).cue(event, names)
    return {"text": text, "tone": event.tone} | ({"cue": cue} if cue else {})
