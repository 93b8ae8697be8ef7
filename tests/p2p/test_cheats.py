"""Cheating peers, built on the real protocol code. Each is refused live, and by the audit."""

import pytest
from msgspec.structs import replace

from engine.moves import Move
from p2p.entries import (
    ClosingStep,
    Entry,
    KeysStep,
    Kind,
    LinkStep,
    MoveStep,
    OpeningStep,
    Record,
    Resignation,
    SharesStep,
    ShuffleStep,
)
from p2p.fair.group import encode_scalar
from p2p.fair.seals import seal
from p2p.fair.secret import MatchSecret
from p2p.fair.shares import prove_shares
from p2p.fair.shuffle import prove_shuffle
from p2p.referee import Foul, Unsound
from p2p.wire import decode, encode
from replays.audit import audit
from replays.logfile import pack_record
from tests.p2p.tables import Peers, reach

CHEATS = []


def cheat(when, deed):
    """Registers a function that gives a cheat's signed entry, and the words that refuse it."""

    def register(function):
        CHEATS.append(pytest.param(when, function, deed, id=function.__name__))
        return function

    return register


def owes(step):
    return lambda peers: peers.due.step is step


def acting(peers):
    prompt = peers.prompt()
    return prompt and prompt.need.about == "act" and len(set(prompt.hand)) > 1


def acting_late(peers):
    return acting(peers) and peers.replicas[1].referee.dealer.shown[peers.due.seat].faces


def honest(peers):
    return peers.holder(peers.due.seat).owed_step(peers.due)


def dealer_of(peers):
    return peers.replicas[peers.due.seat].referee.dealer


def secret_of(peers):
    return MatchSecret(peers.seeds[peers.due.seat], peers.agreement.match)


def hand_of(peers, seat):
    return peers.replicas[seat].referee.table.hand(seat)


def shares_for(peers, handles, key=None):
    dealer = dealer_of(peers)
    key = key or secret_of(peers).deck_key
    return prove_shares(dealer.context, key, dealer.piles.ciphertexts(handles))


def end_turn(peers):
    return peers.holder(peers.due.seat).move_step(Move("end"))


@cheat(lambda p: p.due == (2, KeysStep, "", (), 0), "keys that did not check out")
def copies_the_other_deck_key(peers, seat):
    return peers.forge(seat, *decode(peers.entries()[0].body, Entry).steps)


@cheat(owes(ShuffleStep), "a shuffle that did not check out")
def duplicates_a_card_in_the_shuffle(peers, seat):
    dealer = dealer_of(peers)
    deck = dealer.piles.deck("draw")
    stacked = prove_shuffle(dealer.context, dealer.piles.key("draw"), [deck[1], *deck[1:]])
    return peers.forge(seat, ShuffleStep(stacked))


@cheat(owes(ShuffleStep), "gave a dice link in place of a shuffle")
def skips_its_shuffle(peers, seat):
    return peers.forge(seat, LinkStep(secret_of(peers).link(0), bytes(32)))


@cheat(owes(LinkStep), "not the one that was promised")
def picks_its_dice_link(peers, seat):
    return peers.forge(seat, replace(honest(peers), link=bytes(32)))


@cheat(owes(SharesStep), "decryption shares that did not check out")
def gives_false_shares(peers, seat):
    return peers.forge(seat, SharesStep(shares_for(peers, peers.due.handles, key=5)))


@cheat(acting, "gave decryption shares in place of a move")
def asks_for_the_next_card_early(peers, seat):
    return peers.forge(seat, SharesStep(shares_for(peers, hand_of(peers, seat)[:1])))


@cheat(acting, "played a card that it does not hold")
def plays_a_card_from_the_other_hand(peers, seat):
    theirs = hand_of(peers, 3 - seat)[:1]
    return peers.forge(seat, MoveStep("play", (), theirs, shares_for(peers, theirs), None))


@cheat(acting_late, "played a card that it does not hold")
def plays_a_card_again(peers, seat):
    spent = next(iter(dealer_of(peers).shown[seat].faces))
    return peers.forge(seat, MoveStep("play", (), (spent,), b"", None))


@cheat(acting, "played a card that it does not hold")
def pays_with_one_card_twice(peers, seat):
    twice = hand_of(peers, seat)[:1] * 2
    return peers.forge(seat, MoveStep("take", ("Shotgun",), twice, shares_for(peers, twice), None))


@cheat(acting, "a move that did not check out")
def shows_one_card_with_the_shares_of_another(peers, seat):
    one, another = hand_of(peers, seat)[:2]
    return peers.forge(seat, MoveStep("play", (), (one,), shares_for(peers, [another]), None))


@cheat(acting, "gave shares for no card")
def smuggles_bytes_in_a_move(peers, seat):
    return peers.forge(seat, replace(end_turn(peers), shares=b"hello"))


@cheat(acting, "made an illegal move")
def wields_a_weapon_that_it_lacks(peers, seat):
    return peers.forge(seat, MoveStep("wield", ("Rail Gun",), (), b"", None))


@cheat(
    lambda p: (prompt := p.prompt()) and prompt.need.about == "defend" and not prompt.hand,
    "laid a card that it does not hold",
)
def defends_from_an_empty_hand(peers, seat):
    return peers.forge(seat, MoveStep("defend", (), (), b"", bytes(32)))


@cheat(
    lambda p: p.due.step is OpeningStep and len(hand_of(p, p.due.seat)) > 1,
    "other than the one that it laid",
)
def changes_its_card_after_seeing_the_defence(peers, seat):
    opening = honest(peers)
    better = next(each for each in hand_of(peers, seat) if each != opening.handle)
    return peers.forge(seat, replace(opening, handle=better, shares=shares_for(peers, [better])))


@cheat(
    lambda p: (
        (q := p.prompt()) and q.need.about == "defend" and q.hand and hand_of(p, 3 - q.need.seat)
    ),
    "played a card that it does not hold",
)
def seals_a_card_from_the_other_hand(peers, seat):
    theirs, salt = hand_of(peers, 3 - seat)[0], bytes(32)
    sealed = seal(peers.agreement.match, peers.prompt().number, seat, theirs, salt)
    laying = MoveStep("defend", (), (), b"", sealed)
    return peers.forge(seat, laying, OpeningStep(theirs, salt, shares_for(peers, [theirs])))


@cheat(owes(OpeningStep), "gave a resignation in place of a reveal")
def will_not_reveal(peers, seat):
    return peers.forge(seat, peers.replicas[seat].resign())


@cheat(acting, "entered a forged resignation")
def resigns_for_the_other_seat(peers, seat):
    return peers.forge(seat, Resignation(3 - seat, peers.replicas[seat].resign().signature))


@cheat(acting, "gave a result in place of a move")
def declares_itself_the_winner(peers, seat):
    state = peers.replicas[seat].referee.state_hash
    return peers.forge(seat, ClosingStep((seat,), state, None))


@cheat(owes(ClosingStep), "signed a false result")
def signs_the_wrong_winner(peers, seat):
    closing = honest(peers)
    return peers.forge(seat, replace(closing, winners=(3 - closing.winners[0],)))


@cheat(owes(ClosingStep), "signed a false result")
def signs_the_wrong_state(peers, seat):
    return peers.forge(seat, replace(honest(peers), state_hash=bytes(32)))


@cheat(owes(ClosingStep), "the deck key is not the one that was used")
def publishes_a_false_deck_key(peers, seat):
    return peers.forge(seat, replace(honest(peers), deck_secret=encode_scalar(5)))


@cheat(acting, "its program has diverged")
def has_another_table(peers, seat):
    return peers.forge(seat, end_turn(peers), state=bytes(8))


@cheat(acting, "in the name of seat")
def speaks_for_the_other_seat(peers, seat):
    true = decode(peers.forge(seat, end_turn(peers)).body, Entry)
    return peers.replicas[seat].sign(encode(replace(true, seat=3 - seat)))


@cheat(acting, "signed a malformed entry")
def signs_junk(peers, seat):
    return peers.replicas[seat].sign(b"\x91" * 5000)


@cheat(acting, "signed a malformed entry")
def signs_an_entry_of_no_steps(peers, seat):
    return peers.forge(seat)


def assert_caught(peers, culprit, signed, deed):
    victim = peers.replicas[3 - culprit]
    before = victim.referee.state_hash
    with pytest.raises(Foul, match=deed) as caught:
        victim.hear(signed)
    assert (caught.value.seat, victim.referee.state_hash) == (culprit, before)
    found = audit(peers.log(victim.seat))
    assert (found.verdict, found.culprit, found.winners) == ("cheating", culprit, ())
    assert deed in found.reason


@pytest.mark.parametrize(("when", "forge", "deed"), CHEATS)
def test_a_cheat_is_refused_and_the_log_proves_it(when, forge, deed):
    peers = reach(when, frags=2)
    seat = peers.due.seat
    assert_caught(peers, seat, forge(peers, seat), deed)


def test_a_move_out_of_turn():
    peers = reach(acting)
    rude = 3 - peers.due.seat
    assert_caught(peers, rude, peers.forge(rude, end_turn(peers)), "out of turn")


def test_a_move_out_of_turn_that_arrives_after_the_rightful_one():
    peers = reach(acting)
    rude = 3 - peers.due.seat
    early = peers.forge(rude, end_turn(peers))
    peers.step()
    assert_caught(peers, rude, early, "out of turn")


def test_a_legal_step_followed_by_one_that_is_not_its_own():
    peers = reach(acting)
    seat = peers.due.seat
    attack, defend = (MoveStep(verb, (), (), b"", None) for verb in ("attack", "defend"))
    assert_caught(peers, seat, peers.forge(seat, attack, defend), "out of turn")


def test_taking_a_move_back():
    peers = reach(acting)
    seat = peers.due.seat
    second_thoughts = peers.forge(seat, end_turn(peers))
    peers.step(Move("attack"))
    assert_caught(peers, seat, second_thoughts, "two different entries")


def test_an_entry_from_another_match_blames_nobody():
    peers, elsewhere = reach(acting), Peers(seed=99).play_until(acting)
    for signed in elsewhere.entries():
        with pytest.raises(Unsound):
            peers.replicas[1].hear(signed)
    assert audit(peers.log()).verdict == "unfinished"


@pytest.mark.parametrize("kind", [Kind.ENTRY, Kind.EVIDENCE])
def test_no_honest_entry_frames_its_signer_wherever_it_is_put(kind):
    peers = reach(lambda p: len(p.entries()) > 9)
    entries = peers.entries()
    front = peers.log()[: -sum(len(pack_record(each)) for each in peers.records[1])]
    for length in (0, 3, 8):
        prefix = front + b"".join(map(pack_record, peers.records[1][:length]))
        for position, signed in enumerate(entries):
            found = audit(prefix + pack_record(Record(kind, signed)))
            belongs = kind is Kind.ENTRY and position == length
            assert (found.verdict, found.culprit) == ("unfinished" if belongs else "corrupt", None)


def test_a_forged_resignation_is_ignored():
    peers = reach(acting)
    victim, own = peers.replicas[1], peers.replicas[2].resign()
    assert not victim.hear_resignation(Resignation(1, own.signature))
    assert not victim.hear_resignation(Resignation(6, own.signature))
    assert not victim.hear_resignation(Peers(seed=99).replicas[2].resign())
