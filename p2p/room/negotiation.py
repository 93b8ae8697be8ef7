"""Agreeing one match, once everyone who is seated is ready.

1. In a game with heroes, each seat names its own.
2. The host signs a header, and each guest checks it against what it said yes to.
3. In a game with heroes, all see each other's careers, and accept or decline.
4. Every guest saves the match, and only then does the host.

So whatever is signed, every seat can resume. A guest may be left with a match that the host never
saved, but then its log is empty, and can be discarded.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple, assert_never

from p2p.errors import NetError
from p2p.match.formats import LOG_FORMAT
from p2p.match.header import (
    Agreement,
    BadHeader,
    Header,
    HeaderHost,
    HeaderSeat,
    read_claim,
    read_header,
    sign_header,
)
from p2p.match.hero import Claim
from p2p.room.careers import CareerCollector, career_parts
from p2p.room.context import Context
from p2p.room.inputs import (
    Career,
    HeroChosen,
    LogOpened,
    MatchDeclined,
    NegotiationAnswer,
    Peer,
    PlayersAccepted,
)
from p2p.room.messages import (
    MAX_REASON,
    Accept,
    CallOff,
    CareerPart,
    HeroClaim,
    Message,
    NegotiationMessage,
    Proposal,
    Ready,
    Stored,
)
from p2p.room.outputs import CheckPlayers, ChooseHero, OpenLog
from p2p.room.state import Person, RoomState
from p2p.wire import Malformed


class LastMatch(NamedTuple):
    """The latest match that we saw to its end, and the seat that went first in it."""

    agreement: Agreement
    first: int

    def next_first(self, game: str, players: Sequence[Person]) -> int | None:
        """The same players' next match of that game starts with the next seat."""
        header = self.agreement.header
        same = [seat.key for seat in header.seats] == [each.key for each in players]
        return (
            self.first % len(players) + 1 if same and self.first and game == header.game else None
        )


class MatchNegotiation(ABC):
    """What the host's side and a guest's have in common."""

    def __init__(self, context: Context, state: RoomState, peers: Sequence[Peer]) -> None:
        """Raises `SetupError` if the terms do not suit those who are seated."""
        self._context = context
        self._state = state
        self._peers = peers
        self.attempt, self.revision = state.attempt, state.revision
        self.players = state.seated
        self._game, self._setup = state.terms.set_up(len(self.players))
        self._keys = [each.key for each in self.players]
        self._seat = self._keys.index(context.me.key) + 1 if context.me.key in self._keys else 0
        self._career: Career = ()
        self._collector = CareerCollector(())
        self.agreement: Agreement | None = None

    def answer(self, answer: NegotiationAnswer) -> None:
        match answer:
            case HeroChosen(_, claim, career):
                self._career = career
                self._claim(claim)
            case PlayersAccepted():
                self._accept()
            case MatchDeclined(_, reason, seat):
                self._decline(reason, self._keys[seat - 1] if seat else self._context.me.key)
            case _:
                assert_never(answer)

    @abstractmethod
    def hear(self, peer: Peer, message: NegotiationMessage) -> None: ...

    @abstractmethod
    def _claim(self, claim: Claim | None) -> None: ...

    @abstractmethod
    def _accept(self) -> None: ...

    @abstractmethod
    def _decline(self, reason: str, culprit: bytes) -> None: ...

    def _ask_for_hero(self, nonce: bytes) -> None:
        self._context.emit(ChooseHero(self.attempt, self._game, self._setup, self._seat, nonce))

    def _send(self, message: Message, but_not_to: Peer | None = None) -> None:
        for peer in self._peers:
            if peer is not but_not_to:
                self._context.send(peer, message)

    def _exchange_careers(self, agreement: Agreement) -> None:
        self.agreement, header = agreement, agreement.header
        seats = [n for n, seat in enumerate(header.seats, 1) if seat.hero and not header.local]
        self._collector = CareerCollector(seat for seat in seats if seat != self._seat)
        if self._seat in seats:
            for part in career_parts(self.attempt, self._seat, self._career):
                self._send(part)
        self._check_if_all_came()

    def _hear_career(self, peer: Peer, part: CareerPart) -> None:
        if part.seat not in self._collector.arriving:
            return
        try:
            self._collector.add(part)
        except Malformed:
            reason = f"The career sent for seat {part.seat} is damaged or too large."
            self._decline(reason, self._keys[part.seat - 1])
        else:
            self._send(part, but_not_to=peer)
            self._check_if_all_came()

    def _check_if_all_came(self) -> None:
        if self.agreement and not self._collector.arriving:
            self._context.emit(CheckPlayers(self.attempt, self.agreement, self._collector.careers))

    def _header_seat(self, seat: int, nonce: bytes, claim: Claim | None) -> HeaderSeat:
        who = self.players[seat - 1]
        return HeaderSeat(who.name, who.key, nonce, claim, who.bot, who.held_by)


class HostNegotiation(MatchNegotiation):
    """It ends by asking for the log to be opened, or by setting `called_off`."""

    def __init__(
        self,
        context: Context,
        state: RoomState,
        peers: Sequence[Peer],
        yeses: Mapping[bytes, Ready],
        last: LastMatch | None,
        is_local: bool,
    ) -> None:
        super().__init__(context, state, peers)
        self.yeses = yeses
        self._is_local = is_local
        all_recall = last and all(
            each.last_match == last.agreement.match for each in yeses.values()
        )
        self._first = (
            last.next_first(state.terms.game, self.players) if last and all_recall else None
        )
        self._claims: dict[bytes, Claim | None] = {}
        self._unaccepted = {context.me.key, *(self._keys if self._game.heroes else ())}
        self._unsaved = {peer.key for peer in peers}
        self._accusation: CallOff | None = None
        self.called_off: CallOff | None = None
        if not self._game.heroes:
            self._claims = dict.fromkeys(self._keys)
            self._propose()
        elif self._seat:
            self._ask_for_hero(yeses[context.me.key].nonce)

    def hear(self, peer: Peer, message: NegotiationMessage) -> None:
        if peer not in self._peers:
            return
        match message:
            case HeroClaim(_, claim) if peer.key not in self._claims:
                self._claims[peer.key] = claim
                self._propose()
            case CareerPart(_, seat) if self._keys.index(peer.key) + 1 == seat:
                self._hear_career(peer, message)
            case Accept() if self.agreement and peer.key in self._unaccepted:
                self._count_acceptance(peer.key)
            case Stored() if self.agreement and peer.key in self._unsaved:
                self._unsaved.remove(peer.key)
                self._open_log_if_agreed()
            case CallOff(_, reason, culprit):
                name = self.players[self._keys.index(peer.key)].name
                self._accusation = self.call_off(f"{name}: {reason}", peer.key)
                # If it refuses another guest's career, our own check will say who is at fault.
                is_of_third = culprit in self._keys and culprit not in (peer.key, self._state.host)
                if is_of_third and self.agreement and self._context.me.key in self._unaccepted:
                    self.called_off = None

    def call_off(self, reason: str, culprit: bytes | None = None) -> CallOff:
        self.called_off = CallOff(self.attempt, reason[:MAX_REASON], culprit)
        return self.called_off

    def _claim(self, claim: Claim | None) -> None:
        self._claims[self._context.me.key] = claim
        self._propose()

    def _accept(self) -> None:
        self.called_off = self._accusation
        if not self.called_off:
            self._count_acceptance(self._context.me.key)

    def _decline(self, reason: str, culprit: bytes) -> None:
        self.call_off(f"{self._context.me.name}: {reason}", culprit)

    def _count_acceptance(self, key: bytes) -> None:
        self._unaccepted.remove(key)
        if self._game.heroes and not self._unaccepted:
            self._send(Accept(self.attempt))
        self._open_log_if_agreed()

    def _open_log_if_agreed(self) -> None:
        if self.agreement and not (self._unaccepted or self._unsaved):
            self._context.emit(OpenLog(self.agreement, is_new=True))

    def _propose(self) -> None:
        if len(self._claims) < len(self.players):
            return
        context, seats = self._context, list[HeaderSeat]()
        for number, key in enumerate(self._keys, 1):
            seat = self._header_seat(number, self.yeses[key].nonce, hero := self._claims[key])
            try:
                read_claim(self._game, self._setup, number, seat)
                if hero and any(each.hero and each.hero.key == hero.key for each in seats):
                    raise BadHeader(f"{hero.name} already has a seat.")
            except BadHeader as error:
                self.call_off(str(error), key)
                return
            seats.append(seat)
        terms = self._state.terms
        header = Header(
            terms.game,
            terms.rules,
            terms.options,
            HeaderHost(context.me.name, context.me.key),
            tuple(seats),
            int(context.now),
            first=self._first,
            cards=terms.cards,
            clock=terms.clock,
            local=self._is_local,
        )
        signed = sign_header(header, context.me)
        self._send(Proposal(self.attempt, signed))
        self._exchange_careers(read_header(signed))


class GuestNegotiation(MatchNegotiation):
    """Once `log` is set, the match is saved, and may begin whatever else happens."""

    def __init__(
        self,
        context: Context,
        state: RoomState,
        host: Peer,
        yes: Ready,
        last: LastMatch | None,
    ) -> None:
        super().__init__(context, state, [host])
        self._yes = yes
        self._first = last.next_first(state.terms.game, self.players) if last else None
        self._hero: Claim | None = None
        self._may_be_proposed = not self._game.heroes
        self._has_accepted = False
        self.log: LogOpened | None = None
        if self._game.heroes:
            self._ask_for_hero(yes.nonce)

    def hear(self, peer: Peer, message: NegotiationMessage) -> None:
        """Raises `NetError` if the host proposes what it did not offer."""
        match message:
            case Proposal() if self._may_be_proposed:
                self._may_be_proposed = False
                self._exchange_careers(self._check(peer, message))
            case CareerPart():
                self._hear_career(peer, message)
            case Accept() if self.agreement and self._has_accepted:
                self._has_accepted = False
                self._context.emit(OpenLog(self.agreement, is_new=True))

    def saved(self, log: LogOpened) -> None:
        self.log = log
        self._send(Stored(self.attempt))

    def _claim(self, claim: Claim | None) -> None:
        self._hero, self._may_be_proposed = claim, True
        self._send(HeroClaim(self.attempt, claim))

    def _accept(self) -> None:
        assert self.agreement is not None
        if self._game.heroes:
            self._has_accepted = True
            self._send(Accept(self.attempt))
        else:
            self._context.emit(OpenLog(self.agreement, is_new=True))

    def _decline(self, reason: str, culprit: bytes) -> None:
        self.agreement = None  # whatever the host sends next
        self._send(CallOff(self.attempt, reason[:MAX_REASON], culprit))

    def _check(self, host: Peer, proposal: Proposal) -> Agreement:
        try:
            agreement = read_header(proposal.header)
        except BadHeader as error:
            raise NetError(f"The host proposed a match that cannot be played. {error}") from error
        header, terms, me = agreement.header, self._state.terms, self._context.me
        offered = [(each.name, each.key, each.bot, each.held_by) for each in self.players]
        player = self._context.player
        own = HeaderSeat(me.name, me.key, self._yes.nonce, self._hero, player.bot, player.held_by)
        # A third player may have restarted and forgotten the last match. Then the rules decide.
        firsts = (self._first, None) if len(offered) > 2 else (self._first,)
        if (
            (agreement.host, agreement.game) != (host.key, self._game)
            or (agreement.format.number, header.extras) != (LOG_FORMAT, {})
            or [(it.name, it.key, it.bot, it.held_by) for it in header.seats] != offered
            or header.seats[self._seat - 1] != own
            or (header.options, header.cards, header.clock)
            != (terms.options, terms.cards, terms.clock)
            or header.first not in firsts
            or (header.local and not host.is_local)
        ):
            raise NetError("The host proposed a match other than the one that it offered.")
        if any(it.held_by == me.key and it.key not in player.holds for it in header.seats):
            raise NetError("The host's match says that your program holds a seat that it does not.")
        return agreement
