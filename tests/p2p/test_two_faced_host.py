"""A host that runs two honest replicas of its own seat, and shows each guest a different one."""

from itertools import permutations

import pytest

from p2p.match.entries import LinkStep, MoveStep, Removal
from p2p.match.referee import Foul, Unsound
from replays.audit import audit, compare
from tests.p2p.tables import reach, steps_of


def host_has_a_choice(peers):
    prompt = peers.due.seat == 1 and peers.prompt()
    return prompt and prompt.need.about == "act" and len(prompt.moves) > 1


def split(seats=3):
    """Seat 2 is shown one move, and the last seat another."""
    peers = reach(host_has_a_choice, game="cardhack1", seats=seats)
    prompt, faces = peers.prompt(), [peers.restarted(1), peers.restarted(1)]
    for face, move in zip(faces, (prompt.moves[0], prompt.moves[-1]), strict=True):
        face.choose(prompt.number, move)
    guests = [peers.replicas[seat] for seat in range(2, seats + 1)]
    sides = [faces[0], *guests[:-1]], [faces[1], guests[-1]]
    for side in sides:
        play_among(peers, side)
    return peers, sides


def play_among(peers, side):
    """Play on for as long as the due seat is on this side."""
    by_seat = {replica.seat: replica for replica in side}
    speaker = side[0]
    while speaker:
        speaker.speak()
        for replica in side:
            for signed in speaker.entries[replica.referee.position :]:
                replica.hear(signed)
        due = side[0].referee.due
        speaker = due and by_seat.get(due.seat)
        if speaker and (prompt := speaker.take_update().prompt):
            speaker.choose(prompt.number, peers.bot(peers.agreement.game, prompt, peers.chance))


def compared(peers, *seats):
    return compare([audit(peers.log(seat)).referee.chain for seat in seats])


@pytest.mark.parametrize("seats", [3, 5])
def test_two_guests_logs_name_the_host_though_each_alone_is_sound(seats):
    peers, _ = split(seats)
    assert {audit(peers.log(seat)).verdict for seat in (2, seats)} == {"unfinished"}
    for order in permutations((1, 2, seats)):
        fork = compared(peers, *order)
        assert (fork.relation, fork.culprit) == ("forked", 1)


def test_no_roll_is_ever_made_on_either_side_of_a_fork():
    peers, sides = split()
    before = peers.restarted(1).referee.dealer.dice.released
    for (face, guest), missing in zip(sides, (3, 2), strict=True):
        assert face.referee.due.seat == guest.referee.due.seat == missing
        assert face.referee.dealer.dice.released[missing] == before[missing]
        assert not face.referee.dealer.dice.seeded


def test_what_a_guest_signed_on_one_side_is_worthless_on_the_other():
    peers, ((face, guest), (other_face, other_guest)) = split()
    fork = len(peers.entries())
    replies = guest.entries[fork + 1 :]
    assert replies
    for signed in replies:
        with pytest.raises(Unsound):
            other_guest.hear(signed)
    for signed, victim in ((face.entries[fork], other_guest), (other_face.entries[fork], guest)):
        with pytest.raises(Foul, match="two different entries") as caught:
            victim.hear(signed)
        assert caught.value.seat == 1


def test_a_host_that_collects_links_on_both_sides_still_cannot_foresee_a_roll():
    """Each side removes the other's guest. A guest's link in a roll is one that it had kept."""
    peers, sides = split()
    for (face, guest), missing in zip(sides, (3, 2), strict=True):
        seen = {step.link for each in face.entries for step in steps_of(each) if is_link(step)}
        start = face.referee.position
        face.enter_removal(
            Removal((missing,), (face.vote((missing,), 1), guest.vote((missing,), 1)))
        )
        play_among(peers, [face, guest])
        later = [step for each in guest.entries[start:] for step in steps_of(each) if is_link(step)]
        assert later
        assert not seen & {step.link for step in later}
    assert compared(peers, 2, 3).culprit == 1


def is_link(step):
    return isinstance(step, LinkStep)


def removed_behind_its_back():
    """Seat 2 speaks, but the host tells seat 3 that it did not."""
    peers = reach(lambda p: p.due[:2] == (2, MoveStep), game="cardhack2", seats=3)
    face, prompt = peers.restarted(1), peers.prompt()
    peers.replicas[2].choose(prompt.number, peers.bot(peers.agreement.game, prompt, None))
    peers.replicas[2].speak()
    face.hear(peers.replicas[2].entries[-1])
    peers.remove(2)
    return peers, face


def test_a_removal_against_a_late_entry_alone_blames_nobody():
    peers, _ = removed_behind_its_back()
    fork = compared(peers, 2, 3)
    assert (fork.relation, fork.culprit) == ("forked", None)


def test_a_host_that_plays_on_with_the_removed_guest_as_well_is_named():
    peers, face = removed_behind_its_back()
    guest, at = peers.replicas[2], face.referee.position - 1
    play_among(peers, [face, guest])
    face.enter_removal(Removal((3,), (face.vote((3,), 1), guest.vote((3,), 1))))
    guest.hear(face.entries[guest.referee.position])
    assert compared(peers, 2, 3).culprit == 1
    with pytest.raises(Foul, match="two different histories") as caught:
        guest.hear(peers.entries(3)[at])
    assert caught.value.seat == audit(peers.log(2)).culprit == 1
