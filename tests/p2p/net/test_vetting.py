"""Careers travelling between seats before a match."""

import pytest
from twisted.internet.defer import Deferred
from twisted.internet.task import Clock

from p2p.errors import CalledOff
from p2p.net import vetting
from p2p.net.link import LocalLink
from p2p.net.messages import CareerPart
from p2p.net.muster import Muster
from p2p.net.party import Party, Terms
from p2p.wire import MAX_BODY, encode
from tests.p2p.tables import Peers


class Judge:
    def __init__(self, logs=(), refusal=None):
        self.logs, self.refusal, self.seen, self.outcome = logs, refusal, None, "waiting"

    def career(self):
        return self.logs

    async def vet(self, agreement, careers):
        self.seen = dict(careers)
        return self.refusal

    def notice(self, text):
        pass


def vet(*judges, meddle=lambda parties, match: None):
    peers = Peers("cardhack2", len(judges))
    agreement = peers.agreement
    terms = Terms(agreement.game, agreement.setup)
    parties = [Party(each, terms, seat == 1) for seat, each in peers.identities.items()]
    for guest in parties[1:]:
        ends = zip(LocalLink.pair(), (parties[0], guest), (guest, parties[0]), strict=True)
        for link, near, far in ends:
            link.key, link.name = far.me.key, far.me.name
            near.attach(link)
    meddle(parties, agreement.match)
    for party, judge in zip(parties, judges, strict=True):
        running = vetting.Vetting(party, Muster(party, judge, Clock()), judge, agreement).run()
        Deferred.fromCoroutine(running).addBoth(
            lambda end, judge=judge: setattr(judge, "outcome", getattr(end, "value", end))
        )
    return judges


def test_every_seat_sees_every_other_career_whole_or_is_told_that_it_is_too_long():
    careers = {1: [b"a" * MAX_BODY, b"b" * MAX_BODY], 2: [], 3: None}
    for seat, judge in enumerate(vet(*map(Judge, careers.values())), 1):
        assert judge.seen == {other: logs for other, logs in careers.items() if other != seat}
        assert judge.outcome is True


@pytest.mark.parametrize("refuser", [0, 2])
def test_one_refusal_calls_the_match_off_for_all_with_its_reason(refuser):
    judges = [Judge(refusal="The sheet is edited." if n == refuser else None) for n in range(3)]
    for judge in vet(*judges):
        assert isinstance(judge.outcome, CalledOff)
        assert "The sheet is edited." in str(judge.outcome)


def test_a_career_past_the_limit_is_refused_unread(monkeypatch):
    monkeypatch.setattr(vetting, "MAX_CAREER", 100)
    host, _ = vet(Judge(), Judge([bytes(2 * MAX_BODY)]))
    assert ("too large" in str(host.outcome), host.seen) == (True, None)


def test_a_guest_cannot_send_a_career_for_another_seat():
    def meddle(parties, match):
        parties[1].send(CareerPart(match, 3, encode([b"forged"]), True))

    host, *_ = vet(Judge(), Judge(), Judge([b"true"]), meddle=meddle)
    assert host.seen[3] == [b"true"]


def test_a_career_cannot_come_in_endless_scraps():
    def meddle(parties, match):
        parties[1].send(CareerPart(match, 2, b"", False))

    host, _ = vet(Judge(), Judge(), meddle=meddle)
    assert "damaged" in str(host.outcome)
