"""A removal that crosses with an entry, and how the copies come to agree again."""

from unittest.mock import patch

import pytest

from dealerless.store.heroes import HeroStore
from p2p.match.entries import Entry, Removal
from p2p.match.replica import Replica
from p2p.room.commands import AbandonMatch, ResignMatch, VoteRemoval
from p2p.room.messages import Append, read_message
from p2p.room.sync import ChainSync
from p2p.wire import decode
from replays.audit import compare
from tests.simulation.cluster import cluster_for


def on_entry(cluster, person, is_wanted, action, seat=None):
    """Act once, just before this person sends such an entry: their own, or else this seat's."""

    def before_frame(transport, frame):
        if transport.process.owner is person and isinstance(it := read_message(frame[4:]), Append):
            entry = decode(it.entries[0].body, Entry)
            if entry.seat == (seat or person.screen.seating.seat) and is_wanted(entry):
                cluster.world.before_frame = lambda transport, frame: None
                action()

    cluster.world.before_frame = before_frame


def lose_an_entry(cluster, person, is_wanted=lambda entry: entry.position > 8):
    cluster.stay_between_matches()
    on_entry(cluster, person, is_wanted, lambda: person.crash(power_lost=True))
    cluster.sit_down()
    cluster.play(seconds=30)
    assert not person.is_running


def is_due_next(cluster, after, person):
    referee = after.audit(cluster.match).referee
    return referee.position > 8 and referee.due.seat == person.screen.seating.seat


def vote(cluster, *people):
    for person in people:
        person.screen.post(VoteRemoval())
    cluster.world.run(2)


def lose_a_removal(cluster, host, voter):
    def is_removal(entry):
        return isinstance(entry.steps[0], Removal)

    on_entry(cluster, host, is_removal, lambda: host.crash(power_lost=True))
    vote(cluster, host, voter)


def relation(cluster, *people):
    found = compare([each.audit(cluster.match).referee.chain for each in people])
    assert found.culprit is None
    return found.relation


def hero_of(person):
    return HeroStore(person.store).find(person.name)


@pytest.mark.parametrize("returns", ["in the match", "after it", "to another player's new room"])
def test_a_removed_player_whose_entry_was_in_flight_takes_the_log_of_the_rest(returns):
    with cluster_for("cardhack2", 3) as cluster:
        host, guest, removed = cluster.people
        lose_an_entry(cluster, removed)
        vote(cluster, host, guest)
        assert relation(cluster, host, removed) == "forked"
        invite = None
        if returns != "in the match":
            cluster.play(seconds=5)
        if returns == "to another player's new room":
            host.crash()
            room = guest.host_in_second_window(cluster.game, cluster.setup)
            invite = cluster.world.run(1, lambda: room.invite) and room.invite
        screen = removed.resume(cluster.match, join=invite)
        cluster.world.run(5)
        assert any("You were removed" in notice for notice in screen.notices)
        cluster.play(seconds=5)
        assert removed.log(cluster.match) == guest.log(cluster.match)
        assert removed.audit(cluster.match).verdict == "complete"
        assert (hero_of(removed).pending, hero_of(removed).matches) == (None, [cluster.match.hex()])
        assert not removed.has_resume_state(cluster.match)


@pytest.mark.parametrize("plays_on", [False, True])
def test_a_hero_gives_back_the_outcome_of_a_last_move_that_never_counted(plays_on):
    with cluster_for("cardhack2", 3) as cluster:
        host, guest, removed = cluster.people
        lose_an_entry(cluster, removed, lambda _: removed.audit(cluster.match).referee.table.over)
        match, heroes = cluster.match, HeroStore(removed.store)
        with heroes.hold(hero_of(removed)) as hero:
            assert hero.matches == [match.hex()]
        vote(cluster, host, guest)
        cluster.play(seconds=5)
        if plays_on:
            removed.flags["stays"] = False
            removed.play(cluster.game, cluster.game.set_up(1, {}))
            cluster.play(seconds=5)
        before = removed.log(match), hero_of(removed)
        screen = removed.resume(match)
        cluster.world.run(5)
        if plays_on:
            assert "has since played on" in str(screen.process.error)
            assert (removed.log(match), hero_of(removed)) == before
        else:
            assert removed.log(match) == host.log(match)
            assert hero_of(removed).sheet == heroes.true_sheet(hero_of(removed)) != before[1].sheet


@pytest.mark.parametrize("host_returns", ["first", "once the others have played on"])
def test_a_host_that_died_with_the_only_copy_of_a_removal(host_returns):
    with cluster_for("cardhack2", 3) as cluster:
        host, absent, heir = cluster.people
        lose_an_entry(cluster, absent)
        lose_a_removal(cluster, host, heir)
        heir.crash()
        room = heir.resume(cluster.match, take_over=True)
        cluster.world.run(1)
        absent.resume(cluster.match, join=room.invite)
        cluster.world.run(2)
        assert relation(cluster, host, heir) == "forked"
        if host_returns != "first":
            vote(cluster, heir)  # so that it stops waiting for what the old host may hold
            cluster.play(seconds=2)
        screen = host.resume(cluster.match, join=room.invite)
        cluster.world.run(5)
        if host_returns != "first":
            assert screen.state.is_forked and screen.state.can_abandon and not screen.prompt
            vote(cluster, heir, absent)
        cluster.play(seconds=5)
        assert len({each.log(cluster.match) for each in cluster.people}) == 1
        found = host.audit(cluster.match)
        assert found.verdict == "complete"
        assert found.referee.dealer.removed == [2 if host_returns == "first" else 1]


@pytest.mark.parametrize("has_signed", [True, False])
def test_a_new_host_keeps_its_branch_until_it_knows_what_the_seat_due_has_signed(has_signed):
    with cluster_for("cardhack2", 3) as cluster:
        host, absent, voter = cluster.people
        lose_an_entry(cluster, absent, lambda _: is_due_next(cluster, absent, voter))
        lose_a_removal(cluster, host, voter)
        voter.crash()
        room = absent.resume(cluster.match, take_over=True)
        cluster.world.run(1)
        if has_signed:
            voter.resume(cluster.match, join=room.invite)
            cluster.world.run(2)
            on_entry(cluster, voter, lambda _: True, lambda: voter.crash(power_lost=True))
            vote(cluster, absent)
            cluster.play(seconds=5)
        host.resume(cluster.match, join=room.invite)
        cluster.world.run(5)
        assert relation(cluster, host, absent) == "forked"
        voter.resume(cluster.match, join=room.invite)
        cluster.world.run(10)
        if has_signed:
            vote(cluster, absent, voter)
        cluster.play(seconds=30)
        assert len({each.log(cluster.match) for each in cluster.people}) == 1
        found = voter.audit(cluster.match)
        assert (found.verdict, found.referee.dealer.removed) == ("complete", [2 - has_signed])


@pytest.mark.parametrize("returns", ["as a guest", "as the host"])
def test_a_host_whose_removal_nobody_heard_takes_the_result_of_a_game_that_ended_first(returns):
    with cluster_for("fps", 3, seed=9, frags=1) as cluster:  # the host is never due again
        host = cluster.people[0]
        for each in cluster.people:
            each.flags = {"stays": True}
        cluster.sit_down()
        cluster.play(until=lambda: cluster.mover not in (None, host))
        absent = cluster.mover
        (heir,) = set(cluster.people) - {host, absent}
        absent.crash()
        cluster.world.run(2)
        lose_a_removal(cluster, host, heir)
        dropped = host.audit(cluster.match).referee.chain
        heir.crash()
        room = heir.resume(cluster.match, take_over=True)
        cluster.world.run(1)
        absent.resume(cluster.match, join=room.invite)
        cluster.world.run(2)
        vote(cluster, heir)
        cluster.play(seconds=30)
        result = heir.audit(cluster.match)
        assert result.referee.table.over and not result.referee.dealer.removed
        heir.crash()
        if returns == "as a guest":
            room = heir.resume(cluster.match)
            cluster.world.run(1)
            host.resume(cluster.match, join=room.invite)
        else:
            room = host.resume(cluster.match)
            cluster.world.run(1)
            heir.resume(cluster.match, join=room.invite)
        cluster.world.run(30)
        assert relation(cluster, host, heir) == "identical"
        assert host.audit(cluster.match).winners == result.winners
        assert not (host.is_playing or host.has_resume_state(cluster.match))
        assert compare([dropped, heir.audit(cluster.match).referee.chain]).culprit is None


def test_a_host_on_a_new_machine_outwaits_the_lease_of_the_old_one():
    with cluster_for("fps", frags=1) as cluster:
        host, guest = cluster.people
        cluster.sit_down()
        cluster.play(until=lambda: cluster.mover is host)
        old = host.change_machine()
        cluster.internet.disconnect(old)
        guest.crash()
        room = host.resume(cluster.match, take_over=True)
        cluster.world.run(0.2)
        guest.resume(cluster.match, join=room.invite)
        assert cluster.world.run(1, lambda: room.prompt)
        assert "still open on another machine" in room.notices[0]
        moves = list(room.prompt.moves)
        room.answer(moves[0])
        cluster.world.run(0.5)
        assert host.log(cluster.match) == old.log(cluster.match)
        assert cluster.world.run(10, lambda: host.log(cluster.match) != old.log(cluster.match))
        old.screen.answer(moves[-1])
        cluster.world.run(30)
        assert relation(cluster, host, old) == "cut short"
        old.screen.post(AbandonMatch())
        assert cluster.world.run(10, lambda: old.audit(cluster.match).ending)


def test_a_bot_that_comes_back_to_a_new_host_does_not_sign_again_what_its_holder_saved():
    with cluster_for("cardhack2", 3, people=2) as cluster:
        holder, heir = cluster.people
        cluster.stay_between_matches()
        cluster.sit_down(bots=1)
        cluster.play(until=lambda: cluster.mover is holder)
        holder.screen.post(ResignMatch())  # so the new host will not wait for what it holds
        (bot,) = {1, 2, 3} - {each.screen.seating.seat for each in cluster.people}
        on_entry(cluster, holder, lambda _: True, holder.crash, seat=bot)
        cluster.play(until=lambda: not holder.is_running)
        saved = holder.log(cluster.match)
        assert len(saved) > len(heir.log(cluster.match))
        heir.crash()
        room = heir.resume(cluster.match, take_over=True)
        cluster.world.run(1)
        spy = patch.object(Replica, "sign", autospec=True, side_effect=Replica.sign)
        with patch.object(ChainSync, "hear_have", ignoring_have(holder)), spy as sign:
            holder.resume(cluster.match, join=room.invite)
            cluster.world.run(2)
        assert heir.log(cluster.match).startswith(saved)
        assert not any(call.args[1] in saved for call in sign.call_args_list)


def ignoring_have(person):
    """A `hear_have` with which this person's own room sends nothing of its log."""
    real = ChainSync.hear_have
    return lambda sync, *heard: sync._context.me.key == person.me.key or real(sync, *heard)
