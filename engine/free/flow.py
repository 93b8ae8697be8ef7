"""The course of a free table: each move is refused, put to the others or carried out."""

from functools import lru_cache

import msgspec
from msgspec.structs import replace

from engine.free import card_actions as cards
from engine.free import pile_actions as pile
from engine.free import proposals, table_actions
from engine.free.action import Action, sentence, shuffle_pile
from engine.free.events import Begun, Changed, Finished, Left, LogFilled, Polled, Rekeyed, Told
from engine.free.proposals import Answer, Undo, Win, end_match
from engine.free.table import (
    CENTRE,
    PILE,
    FreeTable,
    Piece,
    Proposal,
    Task,
    UndoPoint,
    area_of,
    hand_of,
)
from engine.moves import Move
from engine.needs import EVERYONE, LOG_FULL, Acted, Choose, Rekey, Steps
from engine.words import printable

MAX_PROPOSALS = 10
"""That one seat may have open."""
LOG_WARNING, LOG_CLOSING = 70, 85
"""Percent."""

_ANY_ACTION = (
    (pile.Draw | pile.Deal | pile.Turn | pile.Peek | pile.Search | pile.TakeNone)
    | (pile.Shuffle | pile.ShuffleDiscards | pile.ShuffleAll | cards.ShuffleHand | cards.Steal)
    | (cards.Play | cards.Discard | cards.SetAside | cards.Take | cards.Give | cards.Put)
    | (cards.PeekAt | cards.Flip | cards.Tap | cards.Show)
    | (table_actions.CountSeat | table_actions.CountCard | table_actions.RollDice)
    | (table_actions.Seal | table_actions.Unseal | table_actions.EndTurn)
    | (proposals.Create | proposals.Change | proposals.Repeal | Undo | Win | Answer)
)


@lru_cache(maxsize=128)
def read_action(move: Move) -> Action | None:
    """Nothing for a move that no honest program would make."""
    try:
        action: Action = msgspec.convert([move.verb, *move.words], _ANY_ACTION, strict=False)
    except msgspec.ValidationError:
        return None
    return action if action.move() == move.in_public() else None


def action_of(move: Move) -> Action:
    action = read_action(move)
    assert action is not None
    return action


def objection(table: FreeTable, seat: int, move: Move) -> str | None:
    if (action := read_action(move)) is None:
        return "That is not an action at this table."
    if table.log_percent >= LOG_CLOSING and not isinstance(action, Win | Answer):
        return 'The log is full, so all that is left is to end the match with "win".'
    if reason := action.objection(table, seat):
        return reason
    if not action.asks(table, seat):
        return None
    own = [each.move for each in table.proposals if each.seat == seat]
    if move in own and not isinstance(action, proposals.Create | cards.Steal):
        return f"{table.name(seat)} has already asked for that."
    if len(own) >= MAX_PROPOSALS:
        return f'{table.name(seat)} has {MAX_PROPOSALS} proposals open. "no" withdraws one.'
    return None


def next_action(table: FreeTable) -> Steps:
    if table.needs_rekey:
        yield from _rekey(table)
    elif table.task:
        yield from _carry_out(table, table.task)
    elif not _settle_a_proposal(table):
        acted: Acted = yield Choose(EVERYONE, "any action")
        _consider(table, acted.seat, acted.move)
        if table.task:  # at once, since a seal's commitment comes with its move
            yield from _carry_out(table, table.task)
        _watch_log(table, acted.log_percent)


def leave(table: FreeTable, seat: int, deed: str) -> None:
    """Its hand and face-down cards go into the pile, and the rest of its area to the centre."""
    layout, rest, why = table.layout, table.others(seat), f"{table.name(seat)} {deed}."
    if len(rest) < 2:
        end_match(table, why, rest)
        return
    returned = [*table.at(hand_of(seat)), *(p for _, p in layout.pieces() if p.laid_by == seat)]
    places = {
        place: tuple(piece for piece in pieces if piece.laid_by != seat)
        for place, pieces in layout.places.items()
    }
    places[PILE] += tuple(piece.cleared() for piece in returned)
    places[CENTRE] += places[area_of(seat)]
    layout = replace(
        layout,
        places=places | {hand_of(seat): (), area_of(seat): ()},
        turn=rest[0] if layout.turn == seat else layout.turn,
        seals={each: seal for each, seal in layout.seals.items() if each != seat},
    )
    table.record(Left(seat, "left", why, layout, (*table.gone, seat)))


def _rekey(table: FreeTable) -> Steps:
    outside = [piece.card for place, piece in table.layout.pieces() if place != PILE]
    known = {card for card in outside if isinstance(card, str)}
    unknown = tuple(card for card in table.faces() if card not in known)
    handles = yield Rekey(unknown, tuple(card for card in outside if isinstance(card, int)))
    layout = replace(table.layout.with_place(PILE, map(Piece, handles)), searcher=0)
    text = "Their hidden cards are shuffled into the pile. Every other hand stays secret."
    table.record(Rekeyed(None, "shuffled", text, layout))


def _consider(table: FreeTable, seat: int, move: Move) -> None:
    if reason := objection(table, seat, move):
        _refuse(table, seat, move, reason)
    elif isinstance(action := action_of(move), Answer):
        action.record(table, seat)
    elif asked := tuple(sorted(action.asks(table, seat))):
        text = sentence(f"{table.name(seat)} asks to {printable(action.wish(table))}")
        proposal = Proposal(table.last_proposal + 1, seat, move, text, asked, asked)
        table.record(Polled(seat, "proposal", text, (*table.proposals, proposal)))
    else:
        _begin(table, seat, move)


def _begin(table: FreeTable, seat: int, move: Move, proposal: int = 0) -> None:
    point = table.undo_point
    if not isinstance(action_of(move), Undo):
        point = UndoPoint(table.actions + 1, _named(table, seat, move), table.layout)
    table.record(Begun(Task(seat, move, proposal), point))


def _carry_out(table: FreeTable, task: Task) -> Steps:
    if not task.seat:
        if any(isinstance(piece.card, str) for piece in table.at(PILE)):
            layout = yield from shuffle_pile(table, table.layout)
            table.record(Changed(None, "shuffled", "The deck is shuffled.", layout))
        yield from pile.deal(table, 0, int(task.move.words[0]))
    elif task.seat in table.gone:
        why = "They left before it was finished, and may have seen what it would show."
        _refuse(table, task.seat, task.move, why)
    elif reason := (action := action_of(task.move)).objection(table, task.seat):
        _refuse(table, task.seat, task.move, reason)  # someone else left midway
    else:
        yield from action.steps(table, task.seat)
    table.record(Finished(task.proposal))


def _settle_a_proposal(table: FreeTable) -> bool:
    """Deal with the oldest proposal that has lapsed or has every yes, and say if there was one."""
    for proposal in table.proposals:
        rest = tuple(each for each in table.proposals if each is not proposal)
        waiting = tuple(seat for seat in proposal.waiting if seat not in table.gone)
        if reason := _lapse(table, proposal):
            text = f"{_named(table, proposal.seat, proposal.move)} lapses. {reason}"
            table.record(Polled(proposal.seat, "lapsed", text, rest))
        elif not proposal.waiting:
            _begin(table, proposal.seat, proposal.move, proposal.number)
        elif waiting != proposal.waiting:
            updated = replace(proposal, waiting=waiting)
            kept = tuple(updated if each is proposal else each for each in table.proposals)
            table.record(Polled(proposal.seat, "left", "", kept))
        else:
            continue
        return True
    return False


def _lapse(table: FreeTable, proposal: Proposal) -> str | None:
    action, seat = action_of(proposal.move), proposal.seat
    if seat in table.gone:
        return "They have left the table."
    if reason := action.objection(table, seat):
        return reason
    is_covered = set(action.asks(table, seat)) <= set(proposal.asked)
    return None if is_covered else "Someone else has laid that card face down since."


def _refuse(table: FreeTable, seat: int, move: Move, reason: str) -> None:
    table.record(Told(seat, "refused", f"{_named(table, seat, move)} is refused. {reason}"))


def _named(table: FreeTable, seat: int, move: Move) -> str:
    action = read_action(move)
    typed = f'"{printable(action.spell().partition(" |")[0])}"' if action else "move"
    return f"{table.name(seat)}'s {typed}"


def _watch_log(table: FreeTable, percent: int) -> None:
    if table.over:
        return
    if percent >= LOG_FULL:
        end_match(table, "The log has reached its size limit, so the match is over.", ())
    elif percent >= LOG_CLOSING > table.log_percent:
        text = 'The log is nearly full. All that is left is to end the match with "win".'
        table.record(LogFilled(None, "log", text, percent))
    elif percent >= LOG_WARNING > table.log_percent:
        text = (
            f"The log is {percent}% full, mostly from shuffles, and play stops at {LOG_CLOSING}%. "
            "End this match soon, and take its deck on to a new one."
        )
        table.record(LogFilled(None, "log", text, percent))
