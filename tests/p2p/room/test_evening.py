"""A room between matches: who sits where, what is played next, and when it starts."""

import pytest
from msgspec.structs import replace

from p2p.room.commands import (
    AddBot,
    ChooseGame,
    CloseRoom,
    Leave,
    MovePerson,
    Mute,
    ResignMatch,
    SetReady,
    SetSeated,
    StartMatch,
    TurnOut,
    VoteRemoval,
)
from p2p.room.host import AWAY_SECONDS
from p2p.room.messages import Ready, RoomUpdate
from p2p.room.outputs import ChooseHero, ShowMatch, ShowNotice, ShowRoom
from p2p.room.state import Phase, Presence
from tests.p2p.room.wiring import Evening, assert_finished, at_move_of, names, table, terms


def after_a_match(seats=2, **settings):
    evening, *players = table(seats, moves=seats, **settings)
    evening.play()
    return evening, *players


# Starting.


def test_the_first_match_starts_when_its_seats_are_full_and_everyone_sees_the_same_room():
    evening = Evening(terms(seats=3, clock=60, cards="Ann's own"))
    ann, bob = evening.host, evening.join("Bob")
    assert bob.state == ann.state
    assert (bob.state.phase, bob.state.terms.cards) == (Phase.GATHERING, "Ann's own")
    cat = evening.join("Cat")
    assert ann.state == bob.state == cat.state
    assert (cat.header.cards, cat.header.clock) == ("Ann's own", 60)
    updates = ann.link_to(bob).sent_of(RoomUpdate)
    assert sum(bool(each.state.terms.cards) for each in updates) == 1


def test_each_later_match_waits_for_the_start_and_for_everyone_seated():
    evening, ann, bob = after_a_match()
    ann.get_ready()
    bob.get_ready()
    assert ann.state.phase is Phase.BETWEEN
    bob.do(SetReady(None))
    ann.do(StartMatch())
    assert (bob.state.phase, bob.state.is_starting) == (Phase.BETWEEN, True)
    bob.get_ready()
    assert_finished(evening, ann, bob)
    assert len(bob.disk.matches) == 2


def test_the_host_starts_short_handed_but_not_with_too_few():
    evening = Evening(terms(seats=5))
    ann = evening.host
    ann.do(StartMatch())
    assert "2 to 8 players, not 1" in ann.refusal
    bob, cat = evening.join("Bob"), evening.join("Cat")
    bob.do(SetSeated(False))
    ann.do(StartMatch())
    assert names(ann.header.seats) == ["Ann", "Cat"]
    assert_finished(evening, ann, bob, cat)


def test_someone_who_is_away_with_no_seat_does_not_make_up_the_numbers():
    evening, ann, bob = after_a_match()
    evening.join("Cat").go_offline()
    bob.do(Leave())
    ann.do(StartMatch())
    assert "cannot start" in ann.refusal


def test_a_start_lapses_when_too_few_are_left():
    _, ann, bob = after_a_match()
    ann.do(StartMatch())
    bob.do(Leave())
    assert ("cannot start" in ann.notices[-1], ann.state.is_starting) == (True, False)


def test_the_first_turn_passes_round_the_table():
    evening, ann, *_ = after_a_match(3)
    for first in (2, 3, 1):
        evening.start_next_match()
        assert ann.header.first == first
        evening.play()


def test_only_the_host_gives_the_hosts_commands():
    _, ann, bob = after_a_match()
    before = ann.state
    commands = ChooseGame(terms()), AddBot("greedy"), MovePerson(bob.key, 1), Mute(ann.key)
    for command in (*commands, TurnOut(ann.key), StartMatch(), CloseRoom()):
        bob.outputs.clear()
        bob.do(command)
        assert (bob.refusal, ann.state) == ("Only the host can do that.", before)


# Consent.


def test_a_yes_lapses_when_the_terms_change():
    _, ann, bob = after_a_match()
    bob.get_ready()
    ann.do(ChooseGame(terms("cardrpg", mode="duel")), StartMatch())
    assert (bob.state.phase, bob.state.person(bob.key).is_ready) == (Phase.BETWEEN, False)


@pytest.mark.parametrize("has_heard", [False, True])
def test_a_yes_to_co_op_starts_no_duel(has_heard):
    _, ann, bob = after_a_match()
    ann.do(ChooseGame(terms("cardrpg", mode="co-op")))
    co_op = bob.state.revision
    ann.do(ChooseGame(terms("cardrpg", mode="duel")), StartMatch())
    if has_heard:
        bob.do(SetReady(co_op))
        assert "has just changed" in bob.refusal
    else:
        bob.link.inject(Ready(co_op, bytes(32), None))
    assert ann.state.phase is Phase.BETWEEN


def test_a_host_cannot_change_the_terms_under_a_yes():
    _, ann, bob = after_a_match()
    bob.get_ready()
    lie = replace(ann.state, terms=terms("cardrpg", mode="duel"), phase=Phase.AGREEING, attempt=9)
    ann.link_to(bob).inject(RoomUpdate(lie))
    assert (bob.shown(ChooseHero), ann.state.person(bob.key).is_ready) == ([], False)


def test_terms_that_cannot_be_played_are_refused_and_cost_no_guest():
    _, ann, bob = after_a_match()
    ann.do(ChooseGame(replace(terms("cardrpg"), seats=5)))
    assert ("not 5" in ann.refusal, bob.is_running) == (True, True)


# Seats.


def test_reordering_the_seats_ends_every_yes_and_heroes_are_asked_for_only_after_it():
    _, ann, bob, cat = after_a_match(3)
    ann.do(ChooseGame(terms("cardhack1", 3)))
    bob.get_ready()
    ann.do(MovePerson(ann.key, 3), MovePerson(ann.key, 4))
    assert "no seat 4" in ann.refusal
    assert (names(bob.state.seated), bob.state.person(bob.key).is_ready) == (
        ["Cat", "Bob", "Ann"],
        False,
    )
    ann.evening.start_next_match()
    assert [each.shown(ChooseHero)[0].seat for each in (cat, bob, ann)] == [1, 2, 3]


def test_a_new_game_unseats_the_bots_and_the_rest_close_up_before_newcomers():
    evening = Evening(terms(seats=4, moves=4))
    ann = evening.host
    ann.do(AddBot("greedy"))
    evening.join("Bob")
    evening.join("Cat")
    evening.join("Dan")
    evening.play()
    ann.do(ChooseGame(terms(seats=4)))
    assert names(ann.state.seated) == names(ann.state.people) == ["Ann", "Bob", "Cat", "Dan"]
    ann.do(ChooseGame(terms("fps")))
    assert (names(ann.state.seated), len(ann.state.people)) == (["Ann", "Bob"], 4)


def test_someone_who_stands_gives_their_seat_to_whoever_waits_and_can_sit_again():
    evening, ann, bob = after_a_match()
    cat = evening.join("Cat")
    bob.do(SetSeated(False), SetSeated(True))
    assert names(ann.state.seated) == ["Ann", "Cat"]
    ann.do(MovePerson(cat.key, None))
    assert names(ann.state.seated) == ["Ann", "Bob"]


def test_a_late_arrival_watches_and_takes_a_free_seat_in_the_next_match():
    evening = Evening(terms(seats=3))
    ann, bob = evening.host, evening.join("Bob")
    ann.do(StartMatch())
    cat = evening.join("Cat")
    assert cat.state.person(cat.key).seat is None
    assert_finished(evening, ann, bob, cat)
    evening.start_next_match()
    assert [each.seat for each in cat.shown(ShowMatch)] == [None, 3]


def test_someone_who_resigns_watches_the_rest_and_plays_the_next():
    evening, ann, bob, cat = at_move_of(1)
    cat.do(ResignMatch())
    assert_finished(evening, ann, bob, cat)
    evening.start_next_match()
    assert (cat.shown(ShowMatch)[-1].seat, len(cat.disk.matches)) == (3, 2)


def test_a_host_with_no_seat_runs_the_match_and_enters_a_removal():
    evening = Evening(terms(seats=3))
    ann = evening.host
    ann.do(SetSeated(False))
    bob, cat, dan = map(evening.join, ("Bob", "Cat", "Dan"))
    bob.kill()
    cat.do(VoteRemoval())
    dan.do(VoteRemoval())
    assert_finished(evening, ann, cat, dan)
    assert (dan.removed, 0 in {it.seat for it in dan.audit.referee.chain}) == ([1], True)


# Coming and going.


def test_a_link_cut_while_the_table_fills_costs_neither_the_seat_nor_a_word_of_blame():
    evening = Evening(terms(seats=3))
    ann, bob = evening.host, evening.join("Bob")
    bob.go_offline()
    cat = evening.join("Cat")
    assert cat.state.person(bob.key).presence is Presence.AWAY
    assert not bob.shown(ShowRoom)[-1].is_connected
    bob.go_online()
    assert (names(ann.header.seats), bob.shown(ShowNotice)) == (["Ann", "Bob", "Cat"], [])


def test_someone_who_stays_away_loses_their_place_and_may_still_come_back():
    evening, ann, bob = after_a_match()
    bob.go_offline()
    evening.wait(AWAY_SECONDS - 1)
    assert names(ann.state.people) == ["Ann", "Bob"]
    evening.wait(1)
    assert names(ann.state.people) == ["Ann"]
    bob.go_online()
    assert names(ann.state.seated) == ["Ann", "Bob"]


@pytest.mark.parametrize("seats", [2, 3])
def test_a_guest_who_leaves_after_a_match_and_rejoins_plays_the_next(seats):
    evening, *others, leaver = after_a_match(seats)
    leaver.do(Leave())
    assert (leaver.problem, len(others[0].state.people)) == (None, seats - 1)
    back = evening.join(leaver.me.name)
    evening.start_next_match()
    assert_finished(evening, *others, back)
    assert [each.notices for each in (*others, back)] == [[]] * seats


@pytest.mark.parametrize("command", [Leave(), CloseRoom()])
def test_when_the_host_goes_between_matches_the_rest_are_told_how_to_go_on(command):
    _, ann, bob = after_a_match()
    ann.do(command)
    assert (ann.problem, bob.problem) == (None, None)
    assert "host" in bob.notices[-1].removeprefix("The host has left, so the room is closed.")


def test_closing_the_room_in_a_match_leaves_it_to_be_resumed():
    evening, ann, bob = at_move_of(1, seats=2)
    ann.do(CloseRoom())
    assert "The match is saved" in str(bob.problem)
    assert_finished(evening, ann.resume(as_host=True), bob.resume())


def test_the_score_counts_each_finished_match_and_remembers_those_who_left():
    evening, ann, bob = after_a_match()
    evening.start_next_match()
    evening.play()
    evening.start_next_match()
    ann.do(ResignMatch())
    bob.do(Leave())
    scores = evening.join("Cat").state.scores
    assert [(it.name, it.played, it.won) for it in scores] == [("Ann", 3, 1), ("Bob", 3, 2)]


# Bots.


def test_every_screen_and_the_header_say_which_seats_are_bots_and_who_holds_them():
    evening = Evening(terms(seats=4))
    ann = evening.host
    ann.do(AddBot("greedy"), AddBot("greedy"))
    bob = evening.join("Bob", bot="search")
    expected = [
        ("Ann", None, None),
        ("Greedy bot", "greedy", ann.key),
        ("Greedy bot 2", "greedy", ann.key),
        ("Bob", "search", None),
    ]
    for people in (bob.state.seated, bob.header.seats):
        assert [(it.name, it.bot, it.held_by) for it in people] == expected


def test_a_bot_stays_for_a_rematch_is_always_ready_and_can_be_turned_out():
    evening = Evening(terms(moves=2))
    ann = evening.host
    ann.do(AddBot("greedy"))
    evening.play()
    ann.do(ChooseGame(terms(moves=4), keeps_bots=True), StartMatch())
    evening.play()
    assert [each.played for each in ann.state.scores] == [2, 2]
    ann.do(TurnOut(ann.state.seated[1].key))
    assert (names(ann.state.people), len(evening.awake)) == (["Ann"], 1)


def test_a_bot_at_a_full_table_gets_a_new_seat_if_the_game_has_one():
    _, ann, _ = after_a_match()
    ann.do(AddBot("greedy"))
    assert (ann.state.terms.seats, len(ann.state.seated)) == (3, 3)
    ann.do(ChooseGame(terms("cardrpg")), AddBot("greedy"))
    assert "Every seat is taken" in ann.refusal


def test_a_bot_never_delays_a_vote_and_never_starts_one():
    evening = Evening(terms(seats=4))
    ann, bob, cat = evening.host, evening.join("Bob"), evening.join("Cat")
    ann.do(AddBot("greedy"))
    ann.move()
    bob.kill()
    assert ann.status.voted == ()
    ann.do(VoteRemoval())
    cat.do(VoteRemoval())
    assert_finished(evening, ann, cat)


def test_a_host_and_its_bots_are_offered_no_vote_on_a_lone_guest():
    evening = Evening(terms(seats=4), wait=10)
    ann, bob = evening.host, evening.join("Bob")
    ann.do(AddBot("greedy"), AddBot("greedy"))
    ann.move()
    bob.kill()
    ann.do(VoteRemoval())
    evening.wait(60)
    assert ("most of the table" in ann.refusal, ann.removed) == (True, [])


def test_a_guest_who_comes_back_to_a_match_under_a_new_name_can_play_the_next():
    evening, ann, bob = table(moves=2)
    bob.kill()
    bob.me.name = "Robert"
    bob = bob.resume()
    evening.play()
    evening.start_next_match()
    assert names(ann.header.seats) == names(bob.header.seats) == ["Ann", "Robert"]
    assert len(bob.disk.matches) == 2
