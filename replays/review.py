"""The choices that a seat made in a logged match, each with only what that seat knew."""

from bisect import bisect_left
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.game import Action, Prompt
from engine.match import Match
from engine.moves import Move
from engine.needs import Choose, Played
from p2p.match.referee import Referee
from replays.audit import Audit, audit


class Choice(NamedTuple):
    prompt: Prompt[Any]
    move: Move
    event: int
    """How many events came before it."""


class _Decision(NamedTuple):
    number: int
    action: Action[Any]
    played: Played
    event: int


class SeatChoices(NamedTuple):
    audit: Audit
    choices: list[Choice]
    hidden_at: list[int]
    """The `event` of each decision that is left out, since the log does not show the whole hand."""

    def first_from(self, event: int) -> Choice | None:
        at = bisect_left(self.choices, event, key=lambda choice: choice.event)
        return self.choices[at] if at < len(self.choices) else None


def choices_of(log: bytes, seat: int) -> SeatChoices:
    decisions: list[_Decision] = []

    def note(referee: Referee, played: Played) -> None:
        match = referee.dealer.match
        if isinstance(match.need, Choose) and match.need.seat == seat:
            event = referee.move_starts[-1]
            decisions.append(_Decision(match.decisions, match.action, played, event))

    found = audit(log, note)
    if found.referee is None:
        return SeatChoices(found, [], [])
    game, known = found.referee.agreement.game, found.referee.dealer.shown[seat]
    choices, hidden_at = [], []
    for number, action, played, event in decisions:
        match = Match.resumed(game, action, number)
        laid = None if played.seal is None else known.under(played.seal)
        is_hand_known = all(handle in known.faces for handle in match.table.hand(seat))
        if is_hand_known and (laid or played.seal is None):
            choices.append(Choice(match.prompt(known), replace(played.move, lays=laid), event))
        else:
            hidden_at.append(event)
    return SeatChoices(found, choices, hidden_at)
