"""A player who missed the end of a match takes their copy to someone who saw it."""

from engine.registry import find_game
from replays.audit import Verdict

SECONDS = 30


def finisher_for(friends, person, match):
    """Another player whose log has a result that this person's may lack."""
    agreement = friends.histories[match].agreement
    for other in friends.people:
        is_player = other.me.key in agreement.signers.values() and other not in friends.deserters
        if is_player and other is not person and other.log(match):
            found = other.audit(match)
            has_removed = agreement.seat_of(person.me.key) in found.referee.dealer.removed
            if found.verdict is Verdict.COMPLETE or (has_removed and found.referee.table.over):
                return other
    return None


def reunite(friends, faults, person, match):
    """The other has opened a room for something else. No new fault strikes, so it must work."""
    world, other = friends.world, finisher_for(friends, person, match)
    if {person, other} & friends.internet.offline or person.drive.is_full:
        return
    friends.reunited.add((person, match))
    game, theirs = find_game("fps"), list(friends.histories[match].copies[other].entries)
    with faults.paused():
        room = other.host_in_second_window(game, game.set_up(2, {}))
        world.run(1, lambda: room.invite)
        screen = person.resume(match, join=room.invite)
        world.require(world.run(SECONDS, lambda: not person.is_running), "A reunion never ended.")
        room.process.interrupt()
        world.run(SECONDS, lambda: not room.process.is_alive)
    if "has since played on" in str(screen.process.error):
        friends.histories[match].outgrown.add(person)
    else:
        ours = friends.histories[match].copies[person].entries
        world.require(
            ours[: len(theirs)] == theirs, f"{person.name} did not get {other.name}'s log."
        )
