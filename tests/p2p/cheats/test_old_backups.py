"""Cheats on a player who restores an old backup, by a peer who has seen the entries that it lacks.

Log format 1 is the released code, in which each of them works.
"""

import pytest

from engine.moves import Move
from p2p.fair.seals import seal
from p2p.match.entries import LinkStep, MoveStep, OpeningStep
from tests.p2p.cheats.tools import acting
from tests.p2p.tables import owes, reach, steps_of


def go_back(peers, length):
    """Every seat goes on from an earlier position."""
    peers.replicas = {n: peers.restarted(n, peers.entries()[:length]) for n in peers.replicas}
    peers.records = {n: records[:length] for n, records in peers.records.items()}


def steps_by(peers, seat, start, kind):
    pairs = zip(peers.referee.chain[start:], peers.entries()[start:], strict=True)
    steps = (step for logged, signed in pairs if logged.seat == seat for step in steps_of(signed))
    return [step for step in steps if type(step) is kind]


@pytest.mark.parametrize(("log_format", "known"), [(1, 6), (2, 1)])
def test_only_the_link_already_promised_is_known_in_another_history(log_format, known):
    peers = reach(acting, frags=50, log_format=log_format)
    seat, backup, links = peers.due.seat, peers.referee.position, []
    for first_move in (Move("end"), Move("attack")):
        go_back(peers, backup)
        peers.step(first_move)
        peers.play_until(lambda p: len(steps_by(p, seat, backup, LinkStep)) >= 6)
        links.append({step.link for step in steps_by(peers, seat, backup, LinkStep)[:6]})
    assert len(links[0] & links[1]) == known


@pytest.mark.parametrize(("log_format", "works"), [(1, True), (2, False)])
def test_an_opening_does_not_give_away_another_card_laid_in_its_place(log_format, works):
    peers = reach(lambda p: acting(p) and len(attacks(p)) > 1, log_format=log_format)
    seat, backup, number = peers.due.seat, peers.referee.position, peers.prompt().number
    first, second, *_ = attacks(peers)
    hand = peers.referee.table.hand(seat)
    peers.step(first)
    peers.play_until(lambda p: steps_by(p, seat, backup, OpeningStep))
    salt = steps_by(peers, seat, backup, OpeningStep)[0].salt
    go_back(peers, backup)
    peers.step(second)
    laid = steps_by(peers, seat, backup, MoveStep)[0].seal
    guesses = {seal(peers.agreement.match, number, seat, handle, salt) for handle in hand}
    assert (laid in guesses) == works


def attacks(peers):
    return [move for move in peers.prompt().moves if move.verb == "attack" and move.lays]


def test_a_saved_resignation_is_not_signed_again_at_an_older_position():
    peers = reach(owes(MoveStep))
    seat, backup = peers.due.seat, peers.referee.position
    peers.play_until(lambda p: p.referee.position > backup + 5 and p.due[:2] == (seat, MoveStep))
    note, old = peers.replicas[seat].resign(), peers.restarted(seat, peers.entries()[:backup])
    assert old.hear_resignation(note)
    assert old.resign() == note
    old.speak()
    old.give_up_waiting()
    assert (old.take_records(), old.resignations, old.take_update().prompt) == ([], [], None)
    for signed in peers.entries()[backup:]:
        old.hear(signed)
    old.speak()
    assert old.referee.table.winners == (3 - seat,)
