"""Any messages, from a host, a player or a spectator, to real rooms at each stage of an evening."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from random import Random
from typing import Any
from unittest.mock import patch

from dealerless.screens.base import RoomView
from dealerless.screens.wording import room_news
from p2p.room import messages
from p2p.room.commands import ChooseGame, Say, SetReady, StartMatch, VoteRemoval
from p2p.room.outputs import ChooseHero, ShowRoom
from p2p.wire import Malformed, encode
from replays.audit import Verdict, audit
from tests.p2p.room.laps import laps_registered
from tests.p2p.room.wiring import Evening, terms

_STAGES = 6
_SEPARATOR = b"\xc1\xc1"
"""No msgpack value starts with this byte."""


@contextmanager
def _evening(stage: int) -> Iterator[Any]:
    """It is the same every time, so that a sample's ids and signatures fit."""
    chance = Random(0)
    with (
        laps_registered(),
        patch("secrets.token_bytes", chance.randbytes),
        patch("secrets.randbelow", chance.randrange),
    ):
        evening = Evening(terms(seats=3, moves=4, dice=False, clock=60))
        ann, bob = evening.host, evening.join("Bob")
        evening.join("Hal", watch=True)
        bob.do(Say("hello"))
        if stage >= 1:  # playing
            cat = evening.join("Cat")
            ann.move()
        if stage >= 2:  # voting
            evening.wait(60)
            cat.do(VoteRemoval())
        if stage >= 3:  # between matches
            evening.play()
        if stage >= 4:  # agreeing, with the host still to accept the heroes
            ann.answers = ChooseHero
            ann.do(ChooseGame(terms("cardhack2", 3)))
            evening.start_next_match()
        if stage >= 5:  # called off, and about to start again
            bob.do(SetReady(None))
            ann.do(StartMatch())
        yield evening


def _senders(evening: Any) -> list[Any]:
    ann, bob, hal, *_ = evening.programs
    return [bob.link, ann.link_to(bob), hal.link, ann.link_to(hal)]


def room_messages(data: bytes) -> None:
    """The first two bytes choose the stage and the sender. Messages follow, with separators."""
    stage, sender = data[:2].ljust(2)
    heard = []
    for frame in data[2:].split(_SEPARATOR)[:8]:
        with suppress(Malformed):
            heard.append(messages.read_message(frame))
    if not heard:
        return
    with _evening(stage % _STAGES) as evening:
        link = _senders(evening)[sender % 4]
        link.inject(*heard)
        evening.wait(3)
        evening.play()
        for program in evening.programs:
            assert program.is_running or program in (link.owner, link.far.owner)
            assert all(
                audit(saved.log).verdict not in (Verdict.CHEATING, Verdict.CORRUPT)
                for saved in program.disk.matches.values()
            )
        assert evening.host.is_running
        receiver, old = link.far.owner, None
        for shown in receiver.shown(ShowRoom):
            new = RoomView(shown.state, receiver.key, shown.is_connected)
            list(room_news(old, new))
            old = new


def conversations() -> Iterator[bytes]:
    """One of each kind of honest message, from a guest and a host, in a match and before one."""
    with _evening(_STAGES - 1) as evening:
        sent = [message for link in _senders(evening) for message in link.sent]
        match = evening.host.match
    rare = messages.Withdraw(match), messages.WantSeat(False), messages.Goodbye(True)
    kinds = {type(each): each for each in (*sent, *rare, messages.Refusal("match"))}
    for frame in map(encode, kinds.values()):
        yield from (bytes([stage, sender]) + frame for stage in (1, 4) for sender in (0, 1))
    yield bytes([0, 1]) + _SEPARATOR.join(map(encode, sent[-8:]))
