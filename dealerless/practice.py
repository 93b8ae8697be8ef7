"""The point in a log from which a practice match starts."""

from typing import NamedTuple

from dealerless.failures import BadUsage, Failure
from dealerless.reports import names_of
from dealerless.review import read_choices
from engine.words import counted
from p2p.match.referee import Referee
from replays.playback import Playback
from replays.review import Choice


class PracticeStart(NamedTuple):
    referee: Referee
    """Of the whole log."""
    choice: Choice
    """The first that the seat had to make."""


def find_start(log: bytes, seat: int, turn: int = 0, moment: int | None = None) -> PracticeStart:
    """From the start of a turn, or else from just after a moment of the replay."""
    referee, read = read_choices(log, seat)
    names, turns = names_of(referee.agreement), referee.table.turns
    if turn > turns:
        raise BadUsage(f"This match has only {counted(turns, 'turn')}.")
    playback = Playback(referee, names)
    event = playback.events_by_turn(turn) if moment is None else playback.events_by(moment)
    choice = read.first_from(event)
    hidden = next((each for each in read.hidden_at if each >= event), None)
    who = f"{names[seat]} (seat {seat})"
    if hidden is not None and (choice is None or hidden < choice.event):
        earlier = [it.prompt.table.turns for it in read.choices if it.event < event]
        raise Failure(
            f"The log does not show the hand that {who} then held, so nobody can play it.",
            "A card stays hidden if it was never played and its holder never gave up their key.",
            f"The last turn before that with the whole hand is {earlier[-1]}."
            if earlier
            else "Try another seat.",
        )
    if choice is None:
        raise Failure(f"{who} had nothing more to decide from there. Go back, or try another seat.")
    return PracticeStart(referee, choice)
