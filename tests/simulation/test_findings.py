"""Faults that the simulator has found, each at its exact moment and with no luck needed."""

from unittest.mock import patch

import pytest

from dealerless.store.heroes import HeroStore
from p2p.match.replica import Replica
from p2p.room.commands import AbandonMatch, ChooseGame, ResignMatch, SetReady, StartMatch
from p2p.room.host import AWAY_SECONDS
from p2p.room.messages import Append, Begin, Resign, Stored, read_message
from p2p.room.state import MatchTerms
from p2p.room.status import PATIENCE_SECONDS
from tests.simulation.cluster import cluster_for

DUEL = {"game": "cardrpg", "mode": "pvp"}


def name_heroes(cluster):
    for person in cluster.people:
        person.flags["hero"] = person.name


def begin_with_a_bot(cluster):
    cluster.stay_between_matches()
    cluster.sit_down(bots=1)
    assert cluster.world.run(5, lambda: cluster.mover)


def on_frame(cluster, person, kind, action):
    """Act once, just before this person first sends such a message."""

    def before_frame(transport, frame):
        if transport.process.owner is person and isinstance(read_message(frame[4:]), kind):
            cluster.world.before_frame = lambda transport, frame: None
            action(transport)

    cluster.world.before_frame = before_frame


def on_write(cluster, person, number, action):
    writes = []

    def before_write(process):
        writes.append(process.owner)
        if process.owner is person and writes.count(person) == number:
            action()

    cluster.world.before_write = before_write


def sit_down_and_wait(cluster):
    name_heroes(cluster)
    cluster.sit_down()
    cluster.world.run(30)


def assert_left_no_trace(person):
    assert person.store.logs() == []
    assert person.store.disk.list(person.store.home / "secrets") == []
    for hero in HeroStore(person.store).survey()[0]:
        assert (hero.pending, hero.matches) == (None, [])


@pytest.mark.parametrize("write", [1, 2])
def test_the_host_saves_nothing_until_every_guest_has(write):
    with cluster_for("fps", frags=1) as cluster:
        host, guest = cluster.people
        on_write(cluster, guest, write, guest.crash)
        sit_down_and_wait(cluster)
        assert (host.is_running, host.is_playing) == (True, False)
        assert_left_no_trace(host)


def test_a_guest_that_is_cut_off_as_the_host_begins_comes_back_and_plays():
    with cluster_for("fps", frags=1) as cluster:
        on_frame(cluster, cluster.people[0], Begin, lambda transport: transport.cut(noticed=False))
        sit_down_and_wait(cluster)
        cluster.play()
        assert {each.audit(cluster.match).verdict for each in cluster.people} == {"complete"}


def test_a_match_that_is_called_off_is_forgotten_by_a_guest_that_had_saved_it():
    with cluster_for("cardhack2", 3) as cluster:
        _, stays, goes = cluster.people
        on_frame(cluster, goes, Stored, lambda transport: goes.crash())
        sit_down_and_wait(cluster)
        assert cluster.match and stays.is_running
        assert_left_no_trace(stays)
        cluster.world.run(AWAY_SECONDS)
        goes.resume(cluster.match)
        assert cluster.world.run(5, lambda: not goes.is_running)
        assert_left_no_trace(goes)
        goes.join(cluster.people[0].screen.invite)
        assert cluster.world.run(5, lambda: cluster.mover)


@pytest.mark.parametrize("way_out", ["new table", "abandon", "resume --abandon"])
def test_a_duel_that_the_host_never_saved_leaves_no_mark_on_the_guest(way_out):
    with cluster_for(**DUEL) as cluster:
        host, guest = cluster.people
        on_write(cluster, host, 1, host.crash)
        sit_down_and_wait(cluster)
        assert guest.has_resume_state(cluster.match)
        if way_out == "new table":
            host.host(cluster.game, cluster.setup)
        elif way_out == "abandon":
            guest.screen.post(AbandonMatch())
        else:
            guest.crash()
            guest.abandon(cluster.match)
        assert cluster.world.run(5, lambda: not guest.is_running)
        assert_left_no_trace(guest)


@pytest.mark.parametrize("then", ["resume", "resume --abandon"])
def test_a_crash_does_not_take_back_a_resignation(then):
    with cluster_for("fps", frags=1) as cluster:
        sit_down_and_wait(cluster)
        quitter = next(each for each in cluster.people if each is not cluster.mover)
        winner = cluster.mover.screen.seating.seat
        on_frame(cluster, quitter, Resign, lambda transport: quitter.crash())
        quitter.screen.post(ResignMatch())
        cluster.world.run(1)
        (quitter.resume if then == "resume" else quitter.abandon)(cluster.match)
        cluster.world.run(30)
        assert quitter.audit(cluster.match).winners == (winner,)


def test_abandoning_does_not_take_back_a_resignation():
    with cluster_for("fps", frags=1) as cluster:
        sit_down_and_wait(cluster)
        quitter, winner = (
            next(each for each in cluster.people if each is not cluster.mover),
            cluster.mover,
        )
        seat = winner.screen.seating.seat
        winner.crash()
        cluster.world.run(1)
        for command in (ResignMatch(), AbandonMatch()):
            quitter.screen.post(command)
        cluster.world.run(1)
        assert quitter.audit(cluster.match).winners == (seat,)


@pytest.mark.parametrize("mishap", ["none", "cut", "silent cut", "host is killed"])
def test_a_guest_that_resigns_does_not_leave_with_the_only_copy_of_that_entry(mishap):
    with cluster_for("cardhack2") as cluster:
        host, guest = cluster.people
        sit_down_and_wait(cluster)
        cluster.play(until=lambda: cluster.mover is guest)
        mishaps = {
            "none": lambda transport: None,
            "cut": lambda transport: transport.cut(noticed=True),
            "silent cut": lambda transport: transport.cut(noticed=False),
            "host is killed": lambda transport: host.crash(),
        }
        on_frame(cluster, guest, Append, mishaps[mishap])
        guest.screen.post(ResignMatch())
        assert cluster.world.run(1 if mishap == "none" else 30, lambda: not guest.is_running)
        is_in_doubt = "may not have heard" in guest.screen.notices[-1]
        assert (
            is_in_doubt == guest.has_resume_state(cluster.match) == (mishap not in ("none", "cut"))
        )
        for person in cluster.people:
            if not person.is_running and person.has_resume_state(cluster.match):
                person.resume(cluster.match)
        cluster.play()
        assert host.audit(cluster.match).verdict == "complete"
        assert not guest.has_resume_state(cluster.match)


def test_a_resignation_that_ends_the_game_reaches_the_host_after_a_crash():
    with cluster_for("cardhack1", dealer="player") as cluster:
        host, guest = cluster.people
        sit_down_and_wait(cluster)
        cluster.play(until=lambda: cluster.mover is guest)
        on_frame(cluster, guest, Append, lambda transport: guest.crash())
        guest.screen.post(ResignMatch())
        cluster.world.run(1)
        guest.resume(cluster.match)
        cluster.world.run(30)
        assert host.audit(cluster.match).verdict == "complete"


@pytest.mark.parametrize("host_chooses_first", [False, True])
def test_someone_who_joins_between_matches_plays_the_sequel_that_the_host_chose(host_chooses_first):
    with cluster_for("cardhack2") as cluster:
        host, guest = cluster.people
        newcomer = cluster.newcomer(2)
        newcomer.flags = {"hero": "Three"}
        for person in cluster.people:
            person.flags["stays"] = True
        sit_down_and_wait(cluster)
        cluster.play()
        assert (host.is_running, host.is_playing) == (True, False)
        setup = cluster.game.set_up(3, {"difficulty": "hard"})
        harder = ChooseGame(MatchTerms.of(cluster.game, setup))
        steps = [lambda: newcomer.join(host.screen.invite), lambda: host.screen.post(harder)]
        for step in steps[:: -1 if host_chooses_first else 1]:
            step()
            cluster.world.run(2)
        for person in (guest, newcomer):
            person.screen.post(SetReady(person.screen.view.state.revision))
        host.screen.post(StartMatch())
        assert cluster.world.run(5, lambda: newcomer.is_playing)
        assert newcomer.screen.seating.agreement.setup.options["difficulty"] == "hard"


def test_a_rivals_finished_log_settles_a_hero_that_came_from_an_old_backup():
    with cluster_for(**DUEL) as cluster:
        host, guest = cluster.people
        backup = {}
        on_frame(cluster, guest, Append, lambda transport: backup.update(guest.drive.files))
        sit_down_and_wait(cluster)
        cluster.play()
        heroes = HeroStore(guest.store)
        settled = heroes.find(guest.name)
        guest.drive.files = backup | {guest.log_path(cluster.match): host.log(cluster.match)}
        assert heroes.find(guest.name).pending
        with heroes.hold(settled) as hero:
            assert (hero, hero.matches) == (settled, [cluster.match.hex()])


@pytest.mark.parametrize("loser_does", ["stays connected", "is killed"])
def test_the_winner_of_a_duel_can_claim_it_when_the_loser_withholds_the_last_roll(loser_does):
    real = Replica._take_steps

    def withhold(replica, steps):
        settled = replica.referee.settled_table()
        return [] if settled and replica.seat not in settled.winners else real(replica, steps)

    withholding = patch.object(Replica, "_take_steps", withhold)
    with cluster_for("cardrpg", mode="coop", seed=2) as cluster, withholding:
        sit_down_and_wait(cluster)
        cluster.play()  # for enough EXP that the duel's winner must roll for a level
        cluster.setup = cluster.game.set_up(2, {"mode": "pvp"})
        cluster.sit_down()
        cluster.play(seconds=2)
        found = cluster.people[0].audit(cluster.match)
        loser, winner = sorted(
            cluster.people, key=lambda it: it.screen.seating.seat in found.winners
        )
        assert not (found.referee.table.over or winner.screen.state.can_abandon)
        if loser_does == "is killed":
            loser.crash()
        cluster.world.run(1 if loser_does == "is killed" else PATIENCE_SECONDS)
        assert (winner.screen.state.can_claim, loser.screen.state.can_claim) == (True, False)
        winner.screen.post(AbandonMatch())
        assert cluster.world.run(15, lambda: not winner.is_running)
        assert winner.audit(cluster.match).winners == found.winners
        assert HeroStore(winner.store).find(winner.name).sheet["pks"] == 1


def test_an_earlier_hosts_bot_finishes_its_match_and_takes_no_seat_in_the_next():
    with cluster_for("cardhack2", 3, people=2) as cluster:
        first, second = cluster.people
        begin_with_a_bot(cluster)
        for each in cluster.people:
            each.crash()
        screen = second.resume(cluster.match, take_over=True)
        assert cluster.world.run(1, lambda: screen.invite)
        first.resume(cluster.match, join=screen.invite)
        cluster.play()
        assert {each.audit(cluster.match).verdict for each in cluster.people} == {"complete"}
        assert first.is_running
        assert {each.key for each in screen.view.state.people} == {first.me.key, second.me.key}


def test_a_guest_who_resigned_a_match_that_was_called_off_is_free_for_the_next():
    with cluster_for("cardhack2", 3) as cluster:
        guest = cluster.people[2]
        cluster.stay_between_matches()

        def cut_off(transport):
            cluster.internet.disconnect(guest)
            transport.cut(noticed=True)

        on_frame(cluster, guest, Stored, cut_off)
        cluster.sit_down()
        assert cluster.world.run(5, lambda: guest.is_playing)
        guest.screen.post(ResignMatch())
        cluster.internet.offline.discard(guest)
        assert cluster.world.run(25, lambda: not guest.is_playing)
        assert guest.is_running


def test_the_hosts_bot_is_ready_again_after_the_host_abandons():
    with cluster_for("cardhack2", 3, people=2) as cluster:
        host, guest = cluster.people
        begin_with_a_bot(cluster)
        guest.crash()
        cluster.world.run(2)
        host.screen.post(AbandonMatch())
        cluster.world.run(2)
        assert [each.is_ready for each in host.screen.view.state.people if each.bot] == [True]


def test_a_seat_is_not_overdue_while_the_host_is_too_far_behind_to_let_it_move():
    with cluster_for("cardhack2", 3) as cluster:
        host, gone, due = cluster.people
        cluster.stay_between_matches()
        cluster.sit_down(clock=30)
        cluster.play(until=lambda: cluster.mover is due)
        for each in (gone, due):
            each.crash()
        cluster.world.run(2)
        due.resume(cluster.match)
        cluster.world.run(40)
        assert not due.screen.prompt
        assert (host.screen.state.overdue, host.screen.state.can_remove) == (None, True)
