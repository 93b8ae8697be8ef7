"""Faults that the simulator has found, each at its exact moment and with no luck needed."""

import pytest
from p2p.net.muster import Play
from p2p.net.party import Wish

from dealerless.store.heroes import HeroStore
from p2p.room.messages import Append, Resign, Stored, read_message
from tests.simulation.table import table_for

DUEL = {"game": "cardrpg", "mode": "pvp"}


def name_heroes(table):
    for person in table.people:
        person.flags = {"hero": person.name}


def on_frame(table, person, kind, action):
    """Act once, just before this person first sends such a message."""

    def before_frame(transport, frame):
        if transport.process.name == person.name and isinstance(read_message(frame[4:]), kind):
            table.world.before_frame = lambda transport, frame: None
            action(transport)

    table.world.before_frame = before_frame


def on_write(table, person, number, action):
    writes = []

    def before_write(process):
        writes.append(process.name)
        if process.name == person.name and writes.count(person.name) == number:
            action()

    table.world.before_write = before_write


def sit_down_and_wait(table):
    name_heroes(table)
    table.sit_down()
    table.world.run(30)


def assert_left_no_trace(person):
    assert person.store.logs() == []
    assert person.store.disk.list(person.store.home / "secrets") == []
    for hero in HeroStore(person.store).survey()[0]:
        assert (hero.pending, hero.matches) == (None, [])


@pytest.mark.parametrize("write", [1, 2])
def test_the_host_saves_nothing_until_every_guest_has(write):
    with table_for("fps", frags=1) as table:
        host, guest = table.people
        on_write(table, guest, write, guest.crash)
        sit_down_and_wait(table)
        assert (host.is_running, host.is_playing) == (True, False)
        assert_left_no_trace(host)


def test_a_guest_that_is_cut_off_as_the_host_begins_comes_back_and_plays():
    with table_for("fps", frags=1) as table:
        on_frame(table, table.people[0], Stored, lambda transport: transport.cut(noticed=False))
        sit_down_and_wait(table)
        table.play()
        assert {each.audit(table.match).verdict for each in table.people} == {"complete"}


def test_a_match_that_is_called_off_is_forgotten_by_a_guest_that_had_saved_it():
    with table_for("cardhack2", 3) as table:
        _, stays, goes = table.people
        on_frame(table, goes, Stored, lambda transport: goes.crash())
        sit_down_and_wait(table)
        assert table.match and stays.is_running
        assert_left_no_trace(stays)
        goes.resume(table.match)
        assert table.world.run(5, lambda: not goes.is_running)
        assert_left_no_trace(goes)
        goes.join(table.people[0].window.invite)
        assert table.world.run(5, lambda: table.mover)


@pytest.mark.parametrize("way_out", ["new table", "abandon", "resume --abandon"])
def test_a_duel_that_the_host_never_saved_leaves_no_mark_on_the_guest(way_out):
    with table_for(**DUEL) as table:
        host, guest = table.people
        on_write(table, host, 1, host.crash)
        sit_down_and_wait(table)
        assert guest.has_resume_state(table.match)
        if way_out == "new table":
            host.host(table.game, table.setup)
        elif way_out == "abandon":
            guest.window.post(Wish.ABANDON)
        else:
            guest.crash()
            guest.abandon(table.match)
        assert table.world.run(5, lambda: not guest.is_running)
        assert_left_no_trace(guest)


@pytest.mark.parametrize("then", ["resume", "resume --abandon"])
def test_a_crash_does_not_take_back_a_resignation(then):
    with table_for("fps", frags=1) as table:
        sit_down_and_wait(table)
        quitter = next(each for each in table.people if each is not table.mover)
        winner = table.mover.window.seating.seat
        on_frame(table, quitter, Resign, lambda transport: quitter.crash())
        quitter.window.post(Wish.RESIGN)
        table.world.run(1)
        (quitter.resume if then == "resume" else quitter.abandon)(table.match)
        table.world.run(30)
        assert quitter.audit(table.match).winners == (winner,)


def test_abandoning_does_not_take_back_a_resignation():
    with table_for("fps", frags=1) as table:
        sit_down_and_wait(table)
        quitter, winner = (
            next(each for each in table.people if each is not table.mover),
            table.mover,
        )
        seat = winner.window.seating.seat
        winner.crash()
        table.world.run(1)
        for wish in (Wish.RESIGN, Wish.ABANDON):
            quitter.window.post(wish)
        table.world.run(1)
        assert quitter.audit(table.match).winners == (seat,)


@pytest.mark.parametrize("mishap", ["none", "cut", "silent cut", "host is killed"])
def test_a_guest_that_resigns_does_not_leave_with_the_only_copy_of_that_entry(mishap):
    with table_for("cardhack2") as table:
        host, guest = table.people
        sit_down_and_wait(table)
        table.play(until=lambda: table.mover is guest)
        mishaps = {
            "none": lambda transport: None,
            "cut": lambda transport: transport.cut(noticed=True),
            "silent cut": lambda transport: transport.cut(noticed=False),
            "host is killed": lambda transport: host.crash(),
        }
        on_frame(table, guest, Append, mishaps[mishap])
        guest.window.post(Wish.RESIGN)
        assert table.world.run(1 if mishap == "none" else 30, lambda: not guest.is_running)
        is_in_doubt = "may not have heard" in guest.window.notices[-1]
        assert is_in_doubt == guest.has_resume_state(table.match) == (mishap not in ("none", "cut"))
        for person in table.people:
            if not person.is_running and person.has_resume_state(table.match):
                person.resume(table.match)
        table.play()
        assert host.audit(table.match).verdict == "complete"
        assert not guest.has_resume_state(table.match)


def test_a_resignation_that_ends_the_game_reaches_the_host_after_a_crash():
    with table_for("cardhack1", dealer="player") as table:
        host, guest = table.people
        sit_down_and_wait(table)
        table.play(until=lambda: table.mover is guest)
        on_frame(table, guest, Append, lambda transport: guest.crash())
        guest.window.post(Wish.RESIGN)
        table.world.run(1)
        guest.resume(table.match)
        table.world.run(30)
        assert host.audit(table.match).verdict == "complete"


@pytest.mark.parametrize("host_chooses_first", [False, True])
def test_someone_who_joins_between_matches_plays_the_sequel_that_the_host_chose(host_chooses_first):
    with table_for("cardhack2") as table:
        host, guest = table.people
        newcomer = table.newcomer(2)
        newcomer.flags = {"hero": "Three"}
        for person in table.people:
            person.offered_sequel = lambda window, sequels: True
        sit_down_and_wait(table)
        table.play()
        assert (host.is_running, host.is_playing) == (True, False)
        harder = Play({"difficulty": "hard"})
        steps = [lambda: newcomer.join(host.window.invite), lambda: host.window.post(harder)]
        for step in steps[:: -1 if host_chooses_first else 1]:
            step()
            table.world.run(2)
        guest.window.post(harder)
        assert table.world.run(5, lambda: newcomer.is_playing)
        assert newcomer.window.seating.agreement.setup.options["difficulty"] == "hard"
        assert "One has chosen: harder adventure." in newcomer.window.notices


def test_a_rivals_finished_log_settles_a_hero_that_came_from_an_old_backup():
    with table_for(**DUEL) as table:
        host, guest = table.people
        backup = {}
        on_frame(table, guest, Append, lambda transport: backup.update(guest.drive.files))
        sit_down_and_wait(table)
        table.play()
        heroes = HeroStore(guest.store)
        settled = heroes.find(guest.name)
        guest.drive.files = backup | {guest.log_path(table.match): host.log(table.match)}
        assert heroes.find(guest.name).pending
        with heroes.hold(settled) as hero:
            assert (hero, hero.matches) == (settled, [table.match.hex()])
