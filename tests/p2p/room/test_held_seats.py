"""A seat that another player's program holds comes in with that player's signed word for it."""

import pytest
from msgspec.structs import replace

from p2p.room.commands import TurnOut
from p2p.room.handshake import vouch_for
from p2p.room.outputs import Knock
from tests.p2p.room.wiring import SECRET, Evening, assert_finished, names, terms
from tests.p2p.tables import identity

REFUSED = "The host does not accept the program that holds your seat."


@pytest.fixture
def evening():
    return Evening(terms(seats=4))


def join_held(evening, name, holder, secret=SECRET, voucher=None):
    voucher = voucher or vouch_for(identity(name).key, identity(holder))
    return evening.join(name, secret, held_by=voucher.holder, voucher=voucher)


def test_the_header_says_whose_program_holds_each_seat(evening):
    bob = evening.join("Bob", holds={identity("Cat").key})
    cat, dan = join_held(evening, "Cat", "Bob"), join_held(evening, "Dan", "Ann", secret=None)
    assert [seat.held_by for seat in bob.header.seats] == [None, None, bob.key, evening.host.key]
    assert_finished(evening, evening.host, bob, cat, dan)


def test_a_guests_word_is_no_invite(evening):
    evening.join("Bob")
    join_held(evening, "Cat", "Bob", secret=None)
    assert [knock.name for knock in evening.host.shown(Knock)] == ["Cat"]


def test_nobody_can_be_named_as_a_holder_without_their_signature(evening):
    bob, cat = evening.join("Bob"), identity("Cat")
    forged = replace(vouch_for(cat.key, cat), holder=bob.key)
    borrowed = vouch_for(identity("Dan").key, bob.me)
    for voucher in (forged, borrowed, vouch_for(cat.key, cat)):
        assert str(join_held(evening, "Cat", "Bob", voucher=voucher).problem) == REFUSED
    assert names(evening.host.state.people) == ["Ann", "Bob"]


def test_a_held_seat_holds_no_other_whichever_comes_first(evening):
    join_held(evening, "Cat", "Bob")
    assert str(join_held(evening, "Dan", "Cat").problem) == REFUSED
    assert str(join_held(evening, "Bob", "Eve").problem) == REFUSED


def test_someone_who_was_turned_out_lends_no_seats(evening):
    evening.host.do(TurnOut(evening.join("Bob").key))
    assert str(join_held(evening, "Cat", "Bob").problem) == REFUSED
