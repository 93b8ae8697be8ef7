"""Who is let into a room. What needs real sockets is in `tests/p2p/net`."""

import pytest
from msgspec.structs import replace

from p2p.room import admission, guest, host
from p2p.room.admission import GREETING_SECONDS, MAX_WAITING
from p2p.room.commands import Leave, SetSeated, TurnOut
from p2p.room.dialling import REPLY_SECONDS
from p2p.room.host import MAX_BURST
from p2p.room.inputs import KnockAnswered
from p2p.room.messages import Have, Hello, Nonce, NotReady, Refusal, RoomUpdate
from p2p.room.outputs import Knock, ShowPhrase
from p2p.room.state import MAX_PEOPLE, Person, Phase
from p2p.wire import PROTOCOL
from tests.p2p.room.wiring import Evening, assert_finished, names, table, terms


@pytest.fixture
def evening():
    return Evening(terms())


def answer_knock(evening, is_admitted):
    evening.host.do(KnockAnswered(evening.host.questions.pop().peer, is_admitted))


def stranger(evening, name="Hal"):
    """The end of a link on which nothing has been said."""
    evening.host.is_online = False
    program = evening.join(name)
    evening.host.is_online = True
    evening.connect(program, ())
    evening.settle()
    return program.link


def test_an_invite_needs_no_approval(evening):
    bob = evening.join("Bob")
    assert (bob.state.phase, evening.host.shown(Knock)) == (Phase.PLAYING, [])


def test_a_join_by_address_shows_both_sides_one_phrase(evening):
    bob = evening.join("Bob", secret=None)
    (knock,), (shown,) = evening.host.questions, bob.shown(ShowPhrase)
    assert (knock.name, knock.peer.key, knock.phrase) == ("Bob", bob.key, shown.phrase)
    evening.wait(600)
    answer_knock(evening, True)
    assert bob.state.phase is Phase.PLAYING


def test_a_guest_awaiting_approval_holds_no_seat_and_its_knock_goes_when_the_table_fills(evening):
    cat = evening.join("Cat", secret=None, stays=False)
    assert names(evening.host.state.people) == ["Ann"]
    evening.join("Bob")
    assert ("full" in str(cat.problem), evening.host.questions) == (True, [])


def test_a_knock_goes_with_its_guest(evening):
    evening.join("Cat", secret=None).do(Leave())
    assert evening.host.questions == []


def test_a_guest_who_was_approved_is_not_asked_about_again_after_a_cut():
    evening = Evening(terms(seats=3))
    bob = evening.join("Bob", secret=None)
    answer_knock(evening, True)
    bob.go_offline()
    evening.wait(600)
    bob.go_online()
    assert (names(bob.state.seated), len(evening.host.shown(Knock))) == (["Ann", "Bob"], 1)


def test_other_rules_or_another_protocol_are_explained_on_both_sides(evening, monkeypatch):
    monkeypatch.setattr(guest, "ALL_VERSIONS", [])
    assert "version 1 of the rules" in str(evening.join("Bob").problem)
    monkeypatch.setattr(admission, "PROTOCOL", PROTOCOL - 1)
    assert "The host needs a newer version" in str(evening.join("Bob").problem)
    rules, protocol = evening.host.notices
    assert ("of the rules" in rules, "of Dealerless" in protocol) == (True, True)


def test_strangers_cannot_fill_the_hosts_screen(evening):
    for _ in range(50):
        evening.join("Hal", secret=bytes(16))
    assert 0 < len(evening.host.notices) < 10
    evening.join("Bob")
    evening.wait(60)
    before = evening.host.notices
    evening.join("Hal", secret=bytes(16))
    assert evening.host.notices == before


def test_a_nonce_other_than_the_committed_one_gets_no_phrase(evening):
    link = stranger(evening)
    link.inject(Hello(PROTOCOL, "Hal", (("laps", 1),), None, bytes(32)), Nonce(bytes(32)))
    assert (link.far.sent[-1].reason, evening.host.shown(Knock)) == ("declined", [])


def test_a_host_that_skips_the_phrase_is_not_trusted(evening):
    evening.host.alter = lambda message: None
    bob = evening.join("Bob", secret=None)
    state = evening.host.state
    bob.link.far.inject(RoomUpdate(replace(state, people=(*state.people, Person("Bob", bob.key)))))
    assert "skipped the safety phrase" in str(bob.problem)


def test_a_host_that_takes_the_call_and_says_nothing_is_given_up_on(evening):
    evening.host.alter = lambda message: None
    bob = evening.join("Bob", secret=None)
    evening.host.is_asleep = True
    evening.wait(REPLY_SECONDS)
    assert "said nothing" in str(bob.problem)


def test_guesses_at_the_phrase_run_out_but_the_invite_still_works(evening, monkeypatch):
    monkeypatch.setattr(admission, "MAX_PHRASES", 1)
    first = evening.join("Bob", secret=None)
    answer_knock(evening, False)
    for refused in (first, evening.join("Bob", secret=None)):
        assert "did not let you in" in str(refused.problem)
    assert (len(evening.host.shown(Knock)), evening.join("Bob").is_running) == (1, True)


@pytest.mark.parametrize("claim", [{"is_redial": True}, {"resume": bytes(32)}])
def test_a_stranger_gets_nothing_by_claiming_to_be_back(evening, claim):
    link = stranger(evening)
    link.inject(Hello(PROTOCOL, "Hal", (("laps", 1),), **claim))
    assert [type(each) for each in link.far.sent] == [Refusal]


def test_idlers_time_out_and_cannot_block_the_door(evening):
    idlers = [stranger(evening) for _ in range(MAX_WAITING + 1)]
    assert [link.is_open for link in idlers] == [False] + [True] * MAX_WAITING
    assert evening.join("Bob").is_running
    evening.wait(GREETING_SECONDS)
    assert not any(link.is_open for link in idlers)


@pytest.mark.parametrize("watch", [False, True])
@pytest.mark.parametrize(
    "message", [NotReady(), Have(bytes(32), 0, bytes(32))], ids=["mind", "have"]
)
def test_a_guest_who_keeps_changing_its_mind_or_asking_for_nothing_is_cut_off(message, watch):
    evening = Evening(terms(seats=3))
    link = evening.join("Bob", watch=watch).link
    evening.wait(1)
    link.inject(*[message] * MAX_BURST)
    assert link.is_open
    link.inject(message, message)
    assert not link.is_open
    assert ["too quickly" in each for each in evening.host.notices] == [True] * (not watch)


def test_no_honest_guest_is_too_quick_though_no_time_passes(monkeypatch):
    monkeypatch.setattr(host, "MAX_BURST", 12)
    evening, *_ = table(3)
    evening.join("Hal", watch=True)
    evening.play()
    evening.start_next_match()
    assert_finished(evening, *evening.programs)
    assert all(end.is_open for end in evening.host.ends)


def test_a_room_holds_16_people(evening):
    guests = [evening.join(f"Guest {number}") for number in range(1, MAX_PEOPLE)]
    assert "holds 16 people" in str(evening.join("Hal").problem)
    guests[-1].do(SetSeated(False), Leave())
    assert len(evening.join("Hal").state.people) == 16


def test_a_program_that_plays_one_match_is_refused_when_there_is_no_seat():
    evening, *_ = table()
    assert "full" in str(evening.join("Cat", stays=False).problem)


def test_someone_who_is_turned_out_cannot_come_back():
    evening = Evening(terms(seats=3))
    bob = evening.join("Bob")
    evening.host.do(TurnOut(bob.key))
    assert "no longer letting you" in str(bob.problem)
    assert "not letting you" in str(evening.join("Bob").problem)
    assert names(evening.host.state.people) == ["Ann"]


def test_the_host_cannot_turn_out_itself_or_a_seat_that_is_playing():
    _, ann, bob = table()
    for key, why in ((ann.key, "close the room"), (bob.key, "in this match")):
        ann.do(TurnOut(key))
        assert why in ann.refusal
    assert bob.is_running
