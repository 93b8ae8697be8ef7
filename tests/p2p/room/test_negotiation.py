"""Agreeing a match: its header, its heroes and their careers."""

import pytest
from msgspec.structs import replace

from p2p.errors import CalledOff
from p2p.match.header import decode_header, sign_header
from p2p.room import careers
from p2p.room.commands import AddBot, ChooseGame, Leave, SetReady, StartMatch
from p2p.room.inputs import MatchDeclined, PlayersAccepted, Received
from p2p.room.messages import (
    Accept,
    Append,
    Begin,
    CallOff,
    CareerPart,
    HeroClaim,
    Proposal,
    RoomUpdate,
    Stored,
    Withdraw,
)
from p2p.room.outputs import CheckPlayers, ChooseHero, ShowMatch
from p2p.room.state import Phase
from p2p.room.sync import LEASE_SECONDS
from p2p.wire import MAX_BODY, encode
from tests.p2p.room.wiring import Evening, assert_finished, terms
from tests.p2p.tables import NAMES, in_format_1


def gathered(game="cardhack2", seats=3, stays=True, **options):
    """A full table that waits only for its host's word."""
    evening = Evening(terms(game, seats, **options))
    evening.host.do(SetReady(None))
    for name in NAMES[1:seats]:
        evening.join(name, stays=stays)
    return evening, *evening.programs


def rewriting(kind, change):
    return lambda message: change(message) if isinstance(message, kind) else message


def with_seat(header, number, **fields):
    seats = list(header.seats)
    seats[number - 1] = replace(seats[number - 1], **fields)
    return replace(header, seats=tuple(seats))


OTHER_HEADERS = {
    "picks who starts": lambda header: replace(header, first=1),
    "changes an option": lambda header: replace(header, options=header.options | {"moves": 1}),
    "adds a clock": lambda header: replace(header, clock=1),
    "brings its own cards": lambda header: replace(header, cards="mine"),
    "picks the guest's nonce": lambda header: with_seat(header, 2, nonce=bytes(32)),
    "renames the guest": lambda header: with_seat(header, 2, name="Fool"),
    "calls the guest a bot": lambda header: with_seat(header, 2, bot="search"),
    "claims to hold the guest": lambda header: with_seat(header, 2, held_by=header.host.key),
    "swaps the seats": lambda header: replace(header, seats=header.seats[::-1]),
    "says that it is local": lambda header: replace(header, local=True),
    "adds a field": lambda header: replace(header, extras={"later": b""}),
    "goes back to format 1": in_format_1,
}


@pytest.mark.parametrize("change", OTHER_HEADERS.values(), ids=OTHER_HEADERS)
def test_a_host_cannot_slip_in_another_header(change):
    _, ann, bob = gathered("laps", 2, stays=False)

    def propose_another(proposal):
        header = change(decode_header(proposal.header.body))
        return replace(proposal, header=sign_header(header, ann.me))

    ann.link_to(bob).alter = rewriting(Proposal, propose_another)
    ann.do(StartMatch())
    assert "other than the one that it offered" in str(bob.problem)
    assert (bob.disk.matches, ann.disk.matches, ann.is_running) == ({}, {}, True)


def test_a_host_cannot_say_that_a_guest_holds_a_seat():
    evening = Evening(terms(seats=3))
    ann, bob = evening.host, evening.join("Bob", stays=False)
    ann.do(SetReady(None), AddBot("greedy"))
    member = ann.room._roster.members[evening.programs[-1].key]
    member.held_by, member.bot = bob.key, None
    ann.do(StartMatch())
    assert "your program holds" in str(bob.problem)
    assert bob.disk.matches == {}


def test_a_header_that_was_never_agreed_gets_no_signature():
    _, ann, bob = gathered("laps", 2)
    ann.link_to(bob).alter = rewriting(Proposal, lambda proposal: Begin(proposal.header))
    ann.do(StartMatch())
    assert bob.link.sent_of(Withdraw) and not bob.shown(ShowMatch)
    assert (bob.link.sent_of(Append | Stored), bob.disk.matches) == ([], {})


@pytest.mark.parametrize(
    "change",
    [
        lambda state: replace(state, host=bytes(32)),
        lambda state: replace(state, people=state.people[1:]),
        lambda state: replace(state, people=state.people * 2),
        lambda state: replace(state, people=[replace(it, seat=1) for it in state.people]),
        lambda state: replace(state, people=[state.people[0], replace(state.people[1], seat=8)]),
        lambda state: replace(state, people=state.people[:1]),
        lambda state: replace(state, phase=Phase.PLAYING),
        lambda state: replace(state, terms=replace(state.terms, game="snap")),
    ],
    ids=[
        "another host",
        "no host",
        "twins",
        "one seat",
        "no such seat",
        "no guest",
        "no match",
        "no such game",
    ],
)
def test_no_screen_is_shown_a_room_that_cannot_be(change):
    _, ann, bob = gathered("laps", 2)
    before = bob.state
    ann.link_to(bob).inject(RoomUpdate(change(ann.state)))
    assert (bob.state, "cannot be" in str(bob.problem)) == (before, True)


def test_every_seat_sees_every_other_career_whole_or_is_told_that_it_is_too_long():
    _, *players = gathered()
    brought = {1: [b"a" * MAX_BODY, b"b" * MAX_BODY], 2: [], 3: None}
    for seat, player in enumerate(players, 1):
        player.career = brought[seat]
    players[0].do(StartMatch())
    for seat, player in enumerate(players, 1):
        (check,) = player.shown(CheckPlayers)
        assert check.careers == {other: logs for other, logs in brought.items() if other != seat}
        assert player.state.phase is Phase.PLAYING


@pytest.mark.parametrize("refuser", [0, 2])
def test_one_refusal_calls_the_match_off_for_all_with_its_reason_and_closes_no_room(refuser):
    evening, *players = gathered()
    players[refuser].answers = ChooseHero
    players[0].do(StartMatch())
    players[refuser].do(MatchDeclined(players[refuser].questions[0].attempt, "Too risky."))
    for player in players:
        assert player.notices == [f"The match is off. {NAMES[refuser]}: Too risky."]
        assert (player.state.phase, player.disk.matches) == (Phase.GATHERING, {})
    players[refuser].answers = ChooseHero | CheckPlayers
    evening.start_next_match()
    assert players[0].state.phase is Phase.PLAYING


def test_a_false_career_costs_its_owner_the_seat_and_not_the_guest_who_saw_it_first():
    _, ann, bob, cat = gathered(stays=False)
    ann.answers = bob.answers = ChooseHero
    ann.do(StartMatch())
    for judge in (bob, ann):
        judge.do(MatchDeclined(judge.questions[0].attempt, "The sheet is edited.", seat=3))
    assert (type(cat.problem), bob.is_running) == (CalledOff, True)


@pytest.mark.parametrize("has_claimed", [False, True])
def test_a_false_accusation_calls_the_match_off_against_the_accuser(has_claimed):
    _, ann, bob, cat = gathered(stays=False)
    ann.answers, bob.answers = ChooseHero, ChooseHero if has_claimed else ()
    ann.do(StartMatch())
    bob.link.inject(CallOff(ann.state.attempt, "Cat cheats.", cat.key))
    ann.do(*map(ann.answer_to, ann.questions))
    assert (type(bob.problem), cat.is_running) == (CalledOff, True)


def test_a_career_past_the_limit_is_refused_unread(monkeypatch):
    monkeypatch.setattr(careers, "MAX_CAREER", 100)
    _, ann, bob = gathered(seats=2)
    bob.career = [bytes(2 * MAX_BODY)]
    ann.do(StartMatch())
    assert ("too large" in ann.notices[0], ann.shown(CheckPlayers)) == (True, [])


def test_a_guest_cannot_send_a_career_for_another_seat():
    _, ann, bob, cat = gathered()
    cat.career = [b"true"]
    cat.link.alter = rewriting(CareerPart, lambda part: None)
    ann.do(StartMatch())
    bob.link.inject(CareerPart(ann.state.attempt, 3, encode([b"forged"]), True))
    cat.link.inject(*cat.link.sent_of(CareerPart))
    assert ann.shown(CheckPlayers)[0].careers[3] == [b"true"]


def test_a_career_cannot_come_in_endless_scraps():
    _, ann, bob = gathered(seats=2)
    bob.link.alter = rewriting(CareerPart, lambda part: replace(part, is_last=False))
    ann.do(StartMatch())
    assert "damaged" in ann.notices[0]


def test_a_host_cannot_escape_the_check_of_its_career_by_damaging_it():
    _, ann, bob, _ = gathered()
    damage = rewriting(CareerPart, lambda it: replace(it, data=b"\xc1") if it.seat == 1 else it)
    ann.link_to(bob).alter = damage
    bob.link.alter = rewriting(CallOff, lambda off: None)
    ann.do(StartMatch())
    ann.link_to(bob).inject(Accept(ann.state.attempt))
    assert (bob.shown(CheckPlayers), bob.disk.matches) == ([], {})


def test_a_host_cannot_take_one_matchs_yes_for_another():
    _, ann, bob = gathered("cardrpg", 2, mode="co-op")
    bob.answers = ChooseHero
    ann.do(StartMatch())
    yes_to_co_op = PlayersAccepted(bob.questions[0].attempt)
    ann.do(ChooseGame(terms("cardrpg", 2, mode="duel")))
    ann.room._attempt -= 1
    bob.get_ready()
    assert ann.state.attempt == yes_to_co_op.attempt
    bob.do(yes_to_co_op)
    assert (bob.link.sent_of(Accept), bob.disk.matches) == ([], {})


def test_a_hero_that_is_not_the_guests_to_bring_calls_the_match_off():
    _, ann, bob, cat = gathered()
    cat.link.alter = rewriting(HeroClaim, lambda own: bob.link.sent_of(HeroClaim)[0])
    ann.do(StartMatch())
    assert "not signed with that hero's key" in ann.notices[0]
    assert [each.is_ready for each in ann.state.people] == [True, True, False]


def test_a_guest_who_leaves_while_the_others_decide_takes_their_questions_away():
    _, ann, bob, cat = gathered()
    ann.answers = bob.answers = ChooseHero
    ann.do(StartMatch())
    cat.do(Leave())
    assert "Cat has left" in bob.notices[0]
    assert [each.agreement.setup.seats for each in (*ann.questions, *bob.questions)] == [2, 2]


def test_the_host_saves_last_so_a_match_that_one_guest_missed_is_discarded_and_tried_again():
    evening, ann, bob, cat = gathered("laps")
    cat.link.alter = rewriting(Stored, lambda stored: None)
    ann.do(StartMatch())
    assert [len(each.disk.matches) for each in (ann, bob, cat)] == [0, 1, 1]
    cat.go_offline()
    cat.go_online()
    assert_finished(evening, ann, bob, cat)
    assert [len(each.disk.matches) for each in (ann, bob, cat)] == [1, 1, 1]


def test_a_guest_who_is_cut_off_before_it_hears_that_the_match_began_plays_it():
    evening, ann, bob = gathered("laps", 2)
    to_bob = ann.link_to(bob)
    to_bob.alter = lambda message: None if to_bob.sent_of(Begin) else message
    ann.do(StartMatch())
    bob.go_offline()
    bob.go_online()
    assert_finished(evening, ann, bob)


def test_a_match_is_not_both_called_off_and_begun():
    evening, ann, bob, cat = gathered("laps")
    bob.link.alter = rewriting(Stored, lambda stored: None)
    ann.do(StartMatch())
    ann.link_to(cat).go_silent()
    cat.resume()
    evening.now += LEASE_SECONDS
    ann.inbox.append(Received(ann.link_to(bob), bob.link.sent_of(Stored)[0]))
    evening.settle()
    assert_finished(evening, ann, bob)
