"""A host's and its guests' state machines, wired to each other with no reactor.

Each message passes through its real encoding. After anything that a test does, messages are
delivered until none is left, and no time passes unless the test waits.
"""

from collections import deque

from engine.registry import find_game
from p2p.advice import for_command_line
from p2p.errors import NetError
from p2p.match.entries import STATE_CHECK, Entry, Signed, entry_message
from p2p.match.header import hero_kind
from p2p.match.hero import make_claim
from p2p.net.framing import MAX_FRAME
from p2p.room import outputs as out
from p2p.room.bots import bot_identity
from p2p.room.commands import PlayMove, SetReady, StartMatch
from p2p.room.context import Participant
from p2p.room.guest import GuestRoom
from p2p.room.host import HostRoom
from p2p.room.inputs import (
    DialFailed,
    HeroChosen,
    KnockAnswered,
    LinkLost,
    LinkOpened,
    PlayersAccepted,
    Received,
    Tick,
)
from p2p.room.messages import Goodbye, read_message
from p2p.room.state import MatchTerms
from p2p.wire import encode
from replays.audit import audit
from tests.p2p.room.disk import Disk
from tests.p2p.tables import NAMES, STARTED, identity

SECRET = b"s" * 16


def terms(game="laps", seats=2, clock=None, cards=None, **options):
    rules = find_game(game)
    return MatchTerms.of(rules, rules.set_up(seats, options, cards=cards), clock)


class End:
    """One end of a link: the `Peer` that its owner's room sees."""

    def __init__(self, owner, key, is_local):
        self.owner, self.key, self.is_local = owner, key, is_local
        self.far = None
        self.sent = []
        self.is_open = True
        self.alter = lambda message: owner.alter(message)
        """What its owner's messages become on their way. Nothing, to lose one."""

    def put(self, message):
        self.sent.append(message)
        if self.is_open and (message := self.alter(message)) is not None:
            self._carry(message)

    def inject(self, *messages):
        """Send what the owner's room did not."""
        for message in messages:
            self._carry(message)
        self.owner.evening.settle()

    def go_silent(self):
        self.alter = lambda message: None

    def sent_of(self, kind):
        return [message for message in self.sent if isinstance(message, kind)]

    def close(self, fault=None):
        for end, why in ((self, fault), (self.far, None)):
            if end.is_open:
                end.is_open = False
                end.owner.inbox.append(LinkLost(end, why))

    def _carry(self, message):
        frame = encode(message)
        assert len(frame) <= MAX_FRAME
        if self.far.is_open:
            self.far.owner.inbox.append(Received(self.far, read_message(frame)))


class Program:
    """One run of one player's program: a room, a disk, and all that its screen was shown."""

    def __init__(self, evening, player, room, disk=None):
        self.evening, self.player, self.room = evening, player, room
        self.me, self.key = player.identity, player.identity.key
        self.disk = disk or Disk(self.key)
        self.inbox = deque([self.disk.resume() if disk else Tick()])
        self.ends, self.outputs = [], []
        self.prompt = None
        self.questions = []
        self.answers = (out.ChooseHero, out.CheckPlayers)
        """The kinds of question that it says yes to at once. Others wait in `questions`."""
        self.career = []
        self.alter = lambda message: message
        """As an `End`'s, for all of its links."""
        self.is_running = self.is_online = True
        self.is_asleep = False
        evening.programs.append(self)

    # What its player does.

    def do(self, *events):
        self.inbox += events
        self.evening.settle()

    def get_ready(self):
        self.do(SetReady(self.state.revision))

    def move(self, move=None):
        self.do(self._move(move))

    def go_offline(self):
        """Its links are cut, and it reaches nobody."""
        self.is_online = False
        for end in self.ends:
            end.close()
        self.evening.settle()

    def go_online(self):
        self.is_online = True
        self.evening.wait(2)

    def sleep(self):
        """The others find its links dead. It learns of that only after what it does on waking."""
        self.is_asleep = True
        for end in self.ends:
            end.is_open = False
            end.close()
        self.evening.settle()

    def wake(self, *first):
        self.is_asleep = False
        self.do(*first, *map(LinkLost, self.ends))

    def kill(self):
        self.is_running = False
        for bot in self.evening.programs:
            if bot.is_running and bot.player.held_by == self.key:
                bot.kill()
        self.go_offline()

    def resume(self, as_host=False, lost=0):
        """Another run of this program, from a copy of its disk that lacks `lost` records."""
        disk = self.disk.backup(lost)
        if not as_host:
            return self.evening.start(
                Program(self.evening, self.player, GuestRoom(self.player), disk)
            )
        agreement = disk.last.agreement
        same = MatchTerms.of(agreement.game, agreement.setup, agreement.header.clock)
        room = HostRoom(self.player, same, SECRET)
        self.evening.host = Program(self.evening, self.player, room, disk)
        return self.evening.start(self.evening.host)

    def forge(self, *steps):
        """Any steps at all, truly signed as the next entry."""
        referee = self.audit.referee
        seat, state = referee.agreement.seat_of(self.key) or 0, referee.state_hash[:STATE_CHECK]
        body = encode(Entry(referee.position, seat, state, steps))
        return Signed(body, self.me.sign(entry_message(self.match, referee.head, body)))

    # What its player sees.

    def shown(self, kind):
        return [output for output in self.outputs if isinstance(output, kind)]

    @property
    def state(self):
        return self.shown(out.ShowRoom)[-1].state

    @property
    def status(self):
        latest = self.shown(out.ShowStatus | out.ShowMatch)[-1]
        return latest.status if isinstance(latest, out.ShowStatus) else out.MatchStatus()

    @property
    def notices(self):
        return [for_command_line(each.notice) for each in self.shown(out.ShowNotice)]

    @property
    def refusal(self):
        return for_command_line(self.shown(out.ShowRefusal)[-1].reason)

    @property
    def chat(self):
        return [(line.name, line.text) for line in self.shown(out.ShowChat)]

    @property
    def problem(self):
        """Why it closed, which it must have."""
        (closed,) = self.shown(out.Closed)
        return closed.problem

    @property
    def link(self):
        """A guest's latest."""
        return self.ends[-1]

    def link_to(self, other):
        return [end for end in self.ends if end.far.owner is other][-1]

    @property
    def match(self):
        return self.disk.last.agreement.match

    @property
    def header(self):
        return self.disk.last.agreement.header

    @property
    def log(self):
        return self.disk.last.log

    @property
    def audit(self):
        return audit(self.log)

    @property
    def removed(self):
        return self.audit.referee.dealer.removed

    # What the driver and the session do.

    def answer_to(self, question):
        match question:
            case out.Knock(peer):
                return KnockAnswered(peer, True)
            case out.ChooseHero(attempt, game, setup, seat, nonce):
                claim = make_claim(identity(f"{self.me.name}'s hero"), None, None, self.key, nonce)
                return HeroChosen(attempt, hero_kind(game, setup, seat) and claim, self.career)
        return PlayersAccepted(question.attempt)

    def take_next(self):
        for output in self.disk.handle(self.room, self.inbox.popleft(), self.evening.now):
            self.outputs.append(output)
            self._perform(output)

    def _perform(self, output):
        match output:
            case out.Send(peer, message):
                peer.put(message)
            case out.HangUp(peer):
                peer.close()
            case out.CutOff(peer, fault):
                peer.close(fault)
            case out.Dial(keys):
                self.evening.connect(self, keys)
            case out.StartBot(bot, name, seed):
                player = Participant(bot_identity(seed, name), bot, True, held_by=self.key)
                Program(self.evening, player, GuestRoom(player))
            case out.Knock() | out.ChooseHero() | out.CheckPlayers():
                if isinstance(output, self.answers):
                    self.inbox.append(self.answer_to(output))
                else:
                    self.questions.append(output)
            case out.DropQuestion(peer):
                self.questions = [it for it in self.questions if getattr(it, "peer", None) != peer]
            case out.ShowUpdate(update):
                self.prompt = update.prompt
                if self.prompt and self.player.bot:
                    self.inbox.append(self._move())
            case out.ShowEnd():
                self.prompt = None
            case out.Closed():
                self.is_running, self.prompt = False, None
                for end in self.ends:
                    end.put(Goodbye())
                    end.close()

    def _move(self, move=None):
        prompt, self.prompt = self.prompt, None
        return PlayMove(prompt.number, move or self.disk.last.agreement.game.greedy(prompt))


class Evening:
    """Ann hosts a room. Unless told otherwise, everyone stays from match to match."""

    def __init__(self, terms, spectators=True, **player):
        self.now = float(STARTED)
        self.programs = []
        ann = Participant(identity("Ann"), **{"stays": True} | player)
        self.host = Program(self, ann, HostRoom(ann, terms, SECRET, spectators))
        self.settle()

    def join(self, name, secret=SECRET, watch=False, disk=None, **player):
        guest = Participant(identity(name), **{"stays": True} | player)
        room = GuestRoom(guest, secret and self.host.key, secret, watch)
        program = Program(self, guest, room)
        program.disk = disk or program.disk
        return self.start(program)

    def start(self, program):
        self.settle()
        return program

    def connect(self, guest, keys):
        host, is_local = self.host, guest.player.held_by == self.host.key
        is_reached = is_local or (guest.is_online and host.is_online and not host.is_asleep)
        if not (is_reached and host.is_running and (not keys or host.key in keys)):
            guest.inbox.append(DialFailed(NetError("Nobody answered.")))
            return
        near, far = End(guest, host.key, is_local), End(host, guest.key, is_local)
        near.far, far.far = far, near
        for end in (far, near):
            end.owner.ends.append(end)
            end.owner.inbox.append(LinkOpened(end))

    @property
    def awake(self):
        return [each for each in self.programs if each.is_running and not each.is_asleep]

    def settle(self):
        for _ in range(10_000):
            if not (busy := [each for each in self.awake if each.inbox]):
                return
            for program in busy:
                program.take_next()
        raise AssertionError("the programs never fall quiet")

    def wait(self, seconds):
        end = self.now + seconds
        while due := [it for it in self.awake if (it.room.deadline or end + 1) <= end]:
            first = min(due, key=lambda each: each.room.deadline)
            self.now = max(self.now, first.room.deadline)
            first.do(Tick())
        self.now = end

    @property
    def mover(self):
        return next((each for each in self.awake if each.prompt), None)

    def play(self, until=lambda mover: False):
        while (mover := self.mover) and not until(mover):
            mover.move()

    def start_next_match(self):
        for guest in self.awake:
            guest.get_ready()
        self.host.do(StartMatch())


def table(seats=2, stays=True, wait=None, **options):
    """An evening whose first match has begun, and then its players. `wait` may be given by seat."""
    waits = wait if isinstance(wait, dict) else dict.fromkeys(range(1, seats + 1), wait)
    evening = Evening(terms(seats=seats, **options), stays=stays, wait=waits.get(1))
    for seat, name in enumerate(NAMES[1:seats], 2):
        evening.join(name, stays=stays, wait=waits.get(seat))
    return evening, *evening.programs


def at_move_of(seat, seats=3, **settings):
    """Like `table`, when a seat is to move for the second time."""
    evening, *players = table(seats, **settings)
    evening.play(lambda mover: mover is players[seat - 1] and mover.prompt.table.turns >= seats)
    assert evening.mover is players[seat - 1]
    return evening, *players


def assert_finished(evening, *players):
    """The match plays on to a result, of which these players hold one and the same log."""
    evening.play()
    assert [each.shown(out.ShowEnd)[-1].problem for each in players] == [None] * len(players)
    assert len({each.log for each in players}) == 1
    assert players[0].audit.verdict == "complete"


def names(people):
    return [each.name for each in people]
