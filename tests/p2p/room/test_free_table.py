"""A free table in real rooms: lost links, restarts, a change of host, and seats that go."""

from engine.free.cards import pack_deck
from p2p.room import outputs as out
from p2p.room.commands import AddBot, PlayMove, ResignMatch, VoteRemoval
from p2p.room.intents import COLLECT_SECONDS
from p2p.room.messages import ForOrderer
from tests.p2p.free.playing import DECK
from tests.p2p.room.wiring import Evening, table, terms

CARDS = {"game": "free", "cards": pack_deck(DECK), "hand": 1}


def act(program, line):
    game = program.disk.last.agreement.game
    program.do(PlayMove(0, game.read(line, program.prompt)))


def latest(program):
    return program.shown(out.ShowUpdate)[-1].update


def hand_sizes(program):
    update = latest(program)
    view = program.disk.last.agreement.game.view(update.table, update.known, [])
    return [len(seat["hand"]) for seat in view["seats"]]


def agree_to_end(first, *others):
    act(first, "win")
    for each in others:
        act(each, "yes")
    assert len({each.log for each in (first, *others)}) == 1
    assert first.audit.verdict == "complete"


def test_everyone_acts_and_a_spectator_follows_knowing_no_card():
    evening, ann, bob, cat, dan = table(4, **CARDS)
    eve = evening.join("Eve", watch=True)
    for each in (dan, ann, bob):
        act(each, "draw")
    assert hand_sizes(eve) == hand_sizes(cat) == [2, 2, 1, 2]
    assert (latest(eve).known.faces, eve.prompt) == ({}, None)
    agree_to_end(cat, ann, bob, dan)


def test_an_action_made_while_cut_off_is_pending_and_then_happens_once():
    _, ann, bob = table(2, **CARDS)
    prompt = bob.prompt
    bob.go_offline()
    bob.do(PlayMove(0, prompt.moves[0]))
    assert [move.verb for move in latest(bob).pending] == ["draw"]
    bob.go_online()
    assert (hand_sizes(ann), latest(bob).pending) == ([1, 2], ())


def test_an_intent_that_a_link_lost_is_sent_again():
    _, ann, bob = table(2, **CARDS)
    bob.link.go_silent()
    act(bob, "draw")
    bob.go_offline()
    bob.go_online()
    assert hand_sizes(ann) == [1, 2]


def test_a_key_switch_that_never_comes_delays_a_draw_but_does_not_stop_it():
    evening, ann, bob, _ = table(3, **CARDS)
    bob.alter = lambda message: None if isinstance(message, ForOrderer) else message
    act(ann, "draw")
    assert hand_sizes(ann) == [1, 1, 1]
    evening.wait(COLLECT_SECONDS + 1)
    assert hand_sizes(ann) == [2, 1, 1]


def test_all_are_killed_in_the_middle_of_a_draw_and_go_on_under_another_host():
    evening, ann, bob, cat, dan = table(4, **CARDS)
    known = latest(cat).known.copy()
    dan.link.go_silent()
    act(cat, "draw")
    for each in (ann, bob, cat, dan):
        each.kill()
    bob = bob.resume(as_host=True)
    ann, cat, dan = (each.resume() for each in (ann, cat, dan))
    evening.wait(2)
    act(dan, "draw")
    act(bob, "draw")
    assert hand_sizes(ann) == [1, 2, 2, 2]
    assert latest(cat).known.faces.items() > known.faces.items()
    agree_to_end(dan, ann, bob, cat)


def test_the_rest_remove_a_vanished_seat_at_a_quiet_table_and_play_on():
    _, ann, bob, cat = table(3, **CARDS)
    cat.kill()
    ann.do(VoteRemoval())
    act(bob, "count me chips +1")
    assert ann.removed == []
    bob.do(VoteRemoval())
    act(bob, "draw")
    assert (ann.removed, hand_sizes(bob)) == ([3], [1, 2, 0])
    agree_to_end(ann, bob)


def test_unattended_programs_stop_waiting_for_a_vanished_seats_yes():
    evening, ann, bob, cat = table(3, wait=20, **CARDS)
    cat.kill()
    act(ann, "win 2")
    act(bob, "yes")
    evening.wait(21)
    assert (ann.removed, bob.audit.winners) == ([3], (2,))


def test_a_vanished_host_is_removed_by_the_one_who_takes_over():
    evening, ann, bob, cat = table(3, **CARDS)
    for each in (ann, bob, cat):
        each.kill()
    cat = cat.resume(as_host=True)
    bob = bob.resume()
    for each in (bob, cat):
        each.do(VoteRemoval())
    evening.wait(2)
    act(cat, "draw")
    assert (bob.removed, hand_sizes(bob)) == ([1], [0, 1, 2])


def test_of_two_one_cannot_remove_the_other():
    _, ann, bob = table(2, **CARDS)
    bob.kill()
    ann.do(VoteRemoval())
    assert "most of the table" in ann.refusal


def test_the_host_resigns_and_goes_on_hosting():
    _, ann, bob, cat = table(3, **CARDS)
    ann.do(ResignMatch())
    act(cat, "draw")
    assert hand_sizes(bob) == [0, 1, 2]
    agree_to_end(bob, cat)


def test_the_clock_stands_still_at_a_quiet_table():
    evening, _, bob = table(2, clock=5, **CARDS)
    evening.wait(30)
    assert bob.status == out.MatchStatus()


def test_no_bot_is_seated():
    evening = Evening(terms(**CARDS))
    evening.host.do(AddBot("greedy"))
    assert "No bot" in evening.host.refusal
    assert "No bot" in str(evening.join("Bob", bot="greedy", stays=False).problem)
    assert evening.join("Cat", bot="greedy").state.people[-1].seat is None
