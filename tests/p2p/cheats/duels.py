"""Cheats at a table of two, with hidden hands."""

from msgspec.structs import replace

from p2p.fair.elgamal import open_deck
from p2p.fair.group import IDENTITY, POINT_SIZE, G, decode_point, encode_scalar, secret_times
from p2p.fair.possession import prove_key
from p2p.fair.seals import seal
from p2p.fair.shuffle import prove_shuffle
from p2p.match.due import Due
from p2p.match.entries import (
    ClosingStep,
    Entry,
    KeysStep,
    LinkStep,
    MoveStep,
    OpeningStep,
    ResignationNote,
    SharesStep,
    ShuffleStep,
)
from p2p.wire import decode, encode
from tests.p2p.cheats.tools import (
    acting,
    acting_late,
    cheat,
    dealer_of,
    end_turn,
    hand_of,
    honest,
    links_given,
    secret_of,
    shares_for,
)
from tests.p2p.tables import Peers, owes, steps_of


@cheat(lambda p: p.due == (2, KeysStep, "", (), 0), "keys that did not check out")
def copies_the_other_deck_key(peers, seat):
    return peers.forge(seat, *steps_of(peers.entries()[0]))


@cheat(lambda p: p.due[:2] == (2, KeysStep), "the key's secret is not shown to be known")
def picks_a_rogue_key_that_cancels_the_other(peers, seat):
    theirs = decode_point(steps_of(peers.entries()[0])[0].deck_key[:POINT_SIZE])
    proof = prove_key(dealer_of(peers).context, 5)[POINT_SIZE:]
    rogue = bytes(secret_times(5, G) - theirs)
    return peers.forge(seat, replace(honest(peers), deck_key=rogue + proof))


@cheat(owes(KeysStep), "a point is not on the curve")
def offers_the_deck_key_of_order_one(peers, seat):
    proof = bytes(IDENTITY) + bytes(G) + encode_scalar(1)  # it holds for any challenge
    return peers.forge(seat, replace(honest(peers), deck_key=proof))


@cheat(owes(KeysStep), "keys that did not check out")
def signs_its_steps_from_another_match_again(peers, seat):
    elsewhere = Peers(seed=99)
    elsewhere.step()
    return peers.forge(seat, *steps_of(elsewhere.entries()[0]))


@cheat(owes(ShuffleStep), "a shuffle that did not check out")
def duplicates_a_card_in_the_shuffle(peers, seat):
    dealer = dealer_of(peers)
    deck = dealer.piles.deck("draw")
    stacked = prove_shuffle(dealer.context, dealer.piles.key("draw"), [deck[1], *deck[1:]])
    return peers.forge(seat, ShuffleStep(stacked))


@cheat(owes(ShuffleStep), "a shuffle that did not check out")
def stacks_the_deck_after_proving_it(peers, seat):
    blob, size = honest(peers).deck, 2 * POINT_SIZE
    return peers.forge(seat, ShuffleStep(blob[size : 2 * size] + blob[:size] + blob[2 * size :]))


@cheat(owes(ShuffleStep), "a shuffle that did not check out")
def hides_a_game_thing_among_the_encrypted_cards(peers, seat):
    dealer = dealer_of(peers)
    key, deck = dealer.piles.key("draw"), dealer.piles.deck("draw")
    longer = [*deck, open_deck(key, len(deck) + 1)[-1]]
    return peers.forge(seat, ShuffleStep(prove_shuffle(dealer.context, key, longer)))


@cheat(owes(ShuffleStep), "a shuffle that did not check out")
def shuffles_under_a_key_that_it_alone_holds(peers, seat):
    dealer, key = dealer_of(peers), secret_times(secret_of(peers).deck_key, G)
    blob = prove_shuffle(dealer.context, key, dealer.piles.deck("draw"))
    return peers.forge(seat, ShuffleStep(blob))


@cheat(owes(ShuffleStep), "gave a dice link in place of a shuffle")
def skips_its_shuffle(peers, seat):
    return peers.forge(seat, LinkStep(bytes(32), bytes(32)))


@cheat(owes(LinkStep), "not the one that was promised")
def picks_its_dice_link(peers, seat):
    return peers.forge(seat, replace(honest(peers), link=bytes(32)))


@cheat(lambda p: owes(LinkStep)(p) and links_given(p), "not the one that was promised")
def gives_an_old_link_again(peers, seat):
    own = (each for each in peers.entries() if decode(each.body, Entry).seat == seat)
    first = next(step.link for each in own for step in steps_of(each) if type(step) is LinkStep)
    return peers.forge(seat, replace(honest(peers), link=first))


@cheat(owes(SharesStep), "decryption shares that did not check out")
def gives_false_shares(peers, seat):
    return peers.forge(seat, SharesStep(shares_for(peers, peers.due.handles, key=5)))


@cheat(owes(SharesStep), "decryption shares that did not check out")
def keeps_back_one_share(peers, seat):
    return peers.forge(seat, SharesStep(shares_for(peers, peers.due.handles[1:])))


@cheat(acting, "gave a dice link in place of a move")
def starts_the_roll_before_it_has_moved(peers, seat):
    return peers.forge(seat, peers.holder(seat).owed_step(Due(seat, LinkStep)))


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
    return peers.forge(seat, ResignationNote(3 - seat, peers.replicas[seat].resign().signature))


@cheat(acting, "entered a forged resignation")
def enters_a_resignation_from_another_match(peers, seat):
    return peers.forge(seat, Peers(seed=99).replicas[3 - seat].resign())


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


@cheat(acting, "it has diverged")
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
