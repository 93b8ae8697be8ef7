"""Chat among three people, with the host in the middle."""

import pytest
from msgspec.structs import replace

from p2p.room import chat
from p2p.room.chat import BURST
from p2p.room.commands import Mute, Say
from p2p.room.context import RateLimit
from p2p.room.messages import MAX_CHAT, Chat
from tests.p2p.room.wiring import Evening, table, terms


@pytest.fixture
def room():
    return table(3)


def withheld(speaker, text):
    """A line that a guest signed, and that nobody has been sent."""
    honest = speaker.link.alter
    speaker.link.go_silent()
    speaker.do(Say(text))
    speaker.link.alter = honest
    return speaker.link.sent_of(Chat)[-1]


def test_a_line_reaches_everyone_once(room):
    _, ann, bob, cat = room
    bob.do(Say("  good\n luck "))
    assert [each.chat for each in (ann, bob, cat)] == [[("Bob", "good luck")]] * 3


def test_chat_works_before_during_and_after_a_match_and_for_those_with_no_seat():
    evening = Evening(terms(seats=3))
    bob = evening.join("Bob")
    bob.do(Say("before"))
    evening.join("Cat")
    evening.join("Dan").do(Say("during"))
    evening.play()
    evening.host.do(Say("after"))
    assert bob.chat == [("Bob", "before"), ("Dan", "during"), ("Ann", "after")]


@pytest.mark.parametrize("field", ["text", "key", "number", "listeners"])
def test_the_host_cannot_alter_a_line(room, field):
    _, ann, bob, cat = room
    line = withheld(bob, "hello")
    changes = {
        "text": "I resign",
        "key": ann.key,
        "number": line.number + 1,
        "listeners": line.listeners[1:],
    }
    ann.link_to(cat).inject(replace(line, **{field: changes[field]}), line)
    assert cat.chat == [("Bob", "hello")]


def test_the_host_cannot_put_its_own_words_in_another_mouth(room):
    _, ann, bob, cat = room
    ann.link_to(cat).alter = lambda line: replace(line, key=bob.key)
    ann.do(Say("I resign"))
    assert cat.chat == []


def test_a_guest_cannot_pass_on_the_line_of_another(room):
    _, ann, bob, cat = room
    cat.link.inject(withheld(bob, "hello"))
    assert ann.chat == []


def test_a_line_cannot_be_replayed_or_put_after_a_later_one(room):
    _, ann, bob, cat = room
    first, second = withheld(bob, "yes"), withheld(bob, "no")
    ann.link_to(cat).inject(second, second, first)
    assert cat.chat == [("Bob", "no")]


def test_a_line_cannot_be_repeated_to_a_guest_who_has_restarted(room):
    _, ann, bob, cat = room
    bob.do(Say("Remove me, I must go"))
    cat.kill()
    cat = cat.resume()
    ann.link_to(cat).inject(*bob.link.sent_of(Chat))
    bob.do(Say("I am back"))
    assert cat.chat == [("Bob", "I am back")]


def test_a_line_from_another_room_is_dropped(room):
    _, ann, _, cat = room
    _, _, bob_elsewhere, _ = table(3)
    ann.link_to(cat).inject(withheld(bob_elsewhere, "hello"))
    assert cat.chat == []


def test_a_speaker_is_still_heard_after_a_restart(room):
    evening, _, bob, cat = room
    bob.do(Say("one"))
    bob.kill()
    evening.wait(1)
    bob.resume().do(Say("two"))
    assert cat.chat == [("Bob", "one"), ("Bob", "two")]


def test_a_burst_is_allowed_and_then_one_line_a_second(room):
    evening, _, bob, cat = room
    bob.do(*[Say("hi")] * BURST)
    for _ in range(3):
        bob.do(Say("too soon"))
        evening.wait(1)
        bob.do(Say("hi"))
    assert "too much" in bob.refusal
    assert cat.chat == [("Bob", "hi")] * (BURST + 3)


def test_a_program_that_ignores_the_rate_is_cut_short_and_silences_nobody_else(room):
    _, ann, bob, cat = room
    bob.room._chat._own_rate = RateLimit(100)
    bob.do(*[Say("spam")] * 100)
    cat.do(Say("hello"))
    assert ann.chat == [("Bob", "spam")] * 2 * BURST + [("Cat", "hello")]


@pytest.mark.parametrize("typed", ["", " \n", "x" * (MAX_CHAT + 1)])
def test_an_empty_or_long_line_is_refused_with_the_limit(room, typed):
    _, ann, bob, _ = room
    bob.do(Say(typed))
    assert (str(MAX_CHAT) in bob.refusal, ann.chat) == (True, [])


def test_someone_who_is_muted_is_not_heard_whatever_their_program_does(room):
    _, ann, bob, cat = room
    line = withheld(bob, "rude")
    ann.do(Mute(bob.key))
    bob.do(Say("ruder"))
    bob.link.inject(line)
    assert ("muted" in bob.refusal, ann.chat, cat.chat) == (True, [], [])
    ann.do(Mute(bob.key, False))
    bob.do(Say("sorry"))
    assert cat.chat == [("Bob", "sorry")]


def test_leaving_and_coming_back_lifts_no_mute():
    evening = Evening(terms(seats=3))
    bob = evening.join("Bob")
    evening.host.do(Mute(bob.key))
    bob.kill()
    evening.wait(60)
    assert evening.join("Bob").state.person(bob.key).is_muted


def test_a_spectator_neither_chats_nor_is_sent_chat(room):
    evening, ann, bob, _ = room
    dan = evening.join("Dan", watch=True)
    dan.do(Say("hello"))
    bob.do(Say("psst"))
    assert ("cannot chat" in dan.refusal, ann.link_to(dan).sent_of(Chat)) == (True, [])


def test_an_endless_stream_of_speakers_is_not_remembered(room, monkeypatch):
    monkeypatch.setattr(chat, "MAX_SPEAKERS", 2)
    evening, _, bob, cat = room
    for speaker in (bob, evening.join("Dan"), evening.join("Eve"), bob):
        speaker.do(Say("hi"))
    assert [name for name, _ in cat.chat] == ["Bob", "Dan", "Bob"]
