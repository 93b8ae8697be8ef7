"""What Ann, Bob and Cat do in each part of the search. Ann is the first host."""

from engine.free.cards import Deck, Face, pack_deck
from engine.moves import Move
from p2p.match.entries import Intent
from p2p.room.commands import PlayMove, ResignMatch, SetReady, StartMatch, VoteRemoval
from p2p.room.state import Phase
from tests.p2p.room.laps import LEFT, RIGHT
from tests.p2p.room.wiring import terms
from tests.search.checks import are_settled, audited, has_outcome
from tests.search.explorer import Explorer, Kind
from tests.search.programs import PLAYERS, repeatable_programs

ANN, BOB, CAT = range(3)


class Starting:
    """From Cat's first dial, with Bob waiting, to the end of a match of one move."""

    moves = 1
    leaver = None
    """Whose program may crash at its move, on top of the other faults, and never come back."""

    def terms(self):
        return terms(seats=3, moves=self.moves, dice=False)

    def has_begun(self, world):
        room = world.programs[BOB].screen.room
        return room and room.person(PLAYERS[BOB].key).is_ready

    def commands(self, state):
        """What a running program's player may do."""
        screen, room = state.screen, state.screen.room
        if screen.question is not None:
            yield Kind.NEEDED, ("answers",)
        if screen.prompt:  # after a restart they choose otherwise, so that signing twice shows
            move = (LEFT, RIGHT)[state.boot.run % 2]
            yield Kind.NEEDED, ("does", PlayMove(screen.prompt.number, move))
        if screen.status.can_remove and not screen.status.unwanted:
            yield self.kind_of_vote(state), ("does", VoteRemoval())
        if room and room.phase in (Phase.GATHERING, Phase.BETWEEN) and not state.logs:
            if not room.person(PLAYERS[state.boot.program].key).is_ready:
                yield Kind.LAST_RESORT, ("does", SetReady(room.revision))
            if state.boot.is_host and room.phase is Phase.BETWEEN and not room.is_starting:
                yield Kind.LAST_RESORT, ("does", StartMatch())

    def kind_of_vote(self, state):
        return Kind.LAST_RESORT

    def kind_of_death(self, state):
        is_leaving = (
            state.boot.program == self.leaver and state.screen.prompt and not state.boot.run
        )
        return Kind.CHOSEN if is_leaving else Kind.FAULT

    def restarts(self, world, n):
        """Each way in which this program may be started again: its kind, and whether as host."""
        state = world.programs[n]
        is_wanted = state.boot.is_host or not state.logs or state.disk.last.seed
        if is_wanted and not state.is_running:
            # A program that was refused says to try again later.
            kind = Kind.LAST_RESORT if state.has_closed else Kind.NEEDED
            yield Kind.CHOSEN if self.is_gone(state) else kind, state.boot.is_host

    def is_gone(self, state):
        return state.boot.program == self.leaver and not (state.is_running or state.boot.run)

    def is_settled(self, world):
        rest = ((n, it.logs) for n, it in enumerate(world.programs) if not self.is_gone(it))
        return are_settled(tuple(rest))


class _InAMatch(Starting):
    """It begins once all is quiet and `first` is to move."""

    first = ANN

    def has_begun(self, world):
        is_quiet = not any(inbox for _, inbox in world.inboxes)
        return is_quiet and world.programs[self.first].screen.prompt


class Resigning(_InAMatch):
    """Bob may resign at any moment of the last two moves, which are Ann's and his own."""

    moves = 2

    def commands(self, state):
        yield from super().commands(state)
        is_playing = state.logs and not (has_outcome(state.logs) or state.disk.last.resignation)
        if state.boot.program == BOB and is_playing:
            yield Kind.CHOSEN, ("does", ResignMatch())


class Removal(_InAMatch):
    """Bob crashes before or after saving his move, and may come back at any moment."""

    moves, first, leaver = 2, BOB, BOB

    def kind_of_vote(self, state):
        is_leaver = state.screen.status.away == (self.leaver + 1,)
        return Kind.NEEDED if is_leaver else Kind.LAST_RESORT


class NewHost(Removal):
    """Ann, who is to move, crashes likewise. Bob then hosts, and she may return as a guest."""

    moves, first, leaver = 1, ANN, ANN

    def restarts(self, world, n):
        ann, bob, _ = world.programs
        if n == ANN and self.is_gone(ann):
            if bob.boot.is_host and ann.disk.last.seed:
                yield Kind.CHOSEN, False
        elif n == BOB and self.is_gone(ann) and not bob.boot.is_host:
            if bob.screen.status.no_host or not bob.is_running:
                yield Kind.NEEDED, True
        else:
            yield from super().restarts(world, n)


class CrossingIntents(_InAMatch):
    """At a free table, Bob and Cat may each draw a card, at any moment."""

    def terms(self):
        return terms("free", 3, cards=pack_deck(Deck((Face("One"), Face("Two")))), hand=0)

    def commands(self, state):
        screen = state.screen
        if screen.question is not None:
            yield Kind.NEEDED, ("answers",)
        if screen.prompt and not (state.boot.is_host or state.boot.run or screen.commands):
            yield Kind.CHOSEN, ("chooses", PlayMove(0, Move("draw", ("1",))))

    def is_settled(self, world):
        """Each draw was made exactly once, unless it died with its program."""
        if len({each.logs for each in world.programs}) > 1:
            return False
        referee = audited(world.programs[ANN].logs[-1]).referee
        return referee.due.step is Intent and all(
            len(referee.table.hand(seat)) in ((0, 1) if each.boot.run else (each.screen.commands,))
            for seat, each in enumerate(world.programs, 1)
        )


SCENARIOS = {
    "starting": Starting(),
    "resigning": Resigning(),
    "removal": Removal(),
    "new-host": NewHost(),
    "intents": CrossingIntents(),
}


def search(name, faults, reduces=True):
    """Raises `Violation`. A leaver's going counts as the first fault, and is always allowed."""
    scenario = SCENARIOS[name]
    with repeatable_programs() as programs:
        more = max(0, faults - (scenario.leaver is not None))
        return Explorer(programs, scenario, more, reduces).search()
