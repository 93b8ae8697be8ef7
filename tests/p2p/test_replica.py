import gc

import pytest

from engine.fps.cards import DECK, GAME_THINGS
from engine.fps.events import Drew
from engine.fps.table import FpsTable, Player
from engine.moves import IllegalMove, Move
from engine.table import Knowledge
from p2p.fair.secret import MatchSecret
from p2p.match.entries import ClosingStep, LinkStep, MoveStep, OpeningStep
from replays.audit import audit
from tests.p2p.tables import Peers, reach, steps_of


def is_acting(peers):
    return (prompt := peers.prompt()) and prompt.need.about == "act"


@pytest.mark.parametrize("bot", ["greedy", "random"])
def test_both_seats_end_with_the_same_log_and_state(bot):
    peers = Peers(bot=bot, frags=2).finish()
    assert peers.log(1) == peers.log(2)
    found = audit(peers.log())
    assert found.verdict == "complete"
    assert len(found.winners) == 1
    assert {each.referee.state_hash for each in peers.replicas.values()} == {
        found.referee.state_hash
    }


def test_the_opening_deal_gives_each_seat_its_own_true_cards_and_no_others():
    peers = reach(is_acting)
    table = peers.replicas[1].referee.table
    hands = []
    for seat in (1, 2):
        faces = peers.updates[seat][-1].known.faces
        assert sorted(faces) == sorted(table.hand(seat))
        hands += faces.values()
    assert len(hands) == 11
    assert not set(hands) & GAME_THINGS
    assert all(hands.count(card) <= DECK.count(card) for card in hands)


def test_a_seat_never_learns_a_card_that_was_dealt_to_the_other():
    peers = Peers(frags=3).finish()
    for seat in (1, 2):
        events = [event for update in peers.updates[seat] for event in update.events]
        drawn = {h for e in events if isinstance(e, Drew) and e.seat == seat for h in e.handles}
        assert set(peers.updates[seat][-1].known.faces) == drawn


def test_a_seats_key_opens_neither_the_other_hand_nor_the_pile():
    peers = reach(is_acting)
    piles = peers.replicas[1].referee.dealer.piles
    key = MatchSecret(peers.seeds[1], peers.agreement.match).deck_key
    table = peers.replicas[1].referee.table
    assert piles.peek(table.hand(1)[0], key) in DECK
    for handle in (*table.hand(2), piles.deal("draw", 1)):
        with pytest.raises(KeyError):
            piles.peek(handle, key)


def test_nothing_that_a_replica_holds_knows_the_other_hand():
    peers = reach(is_acting)
    seen, waiting, known = set(), [peers.replicas[1]], []
    while waiting:
        item = waiting.pop()
        if id(item) not in seen and not isinstance(item, type) and not callable(item):
            seen.add(id(item))
            known += [item] if isinstance(item, Knowledge) else []
            waiting += gc.get_referents(item)
    held = {handle for each in known for handle in each.faces}
    assert held == set(peers.replicas[1].referee.table.hand(1))


def test_a_face_down_play_is_the_same_size_whatever_the_card_and_names_no_handle():
    peers = reach(is_acting)
    prompt = peers.prompt()
    holder = peers.holder(prompt.need.seat)
    steps = [holder.move_step(Move("attack", lays=card)) for card in set(prompt.hand)]
    assert len({len(peers.forge(prompt.need.seat, step).body) for step in steps}) == 1
    assert {(step.handles, step.shares) for step in steps} == {((), b"")}
    assert len({step.seal for step in steps}) == len(steps)


def test_the_attacker_reveals_nothing_before_the_defender_is_bound():
    peers = reach(lambda p: is_acting(p) and p.prompt().table.turns == 1)
    attacker = peers.due.seat
    peers.step(Move("attack", lays=peers.prompt().hand[0]))
    assert [type(step) for step in steps_of(peers.entries()[-1])] == [MoveStep]
    peers.step(Move("defend", lays=peers.prompt().hand[0]))
    assert [type(step) for step in steps_of(peers.entries()[-1])] == [MoveStep, OpeningStep]
    assert (peers.due.seat, peers.due.step) == (attacker, OpeningStep)


def test_a_dice_link_rides_on_the_move_that_needs_it():
    def will_roll(peers):
        prompt = is_acting(peers) and peers.prompt()
        return prompt and len(prompt.hand) <= 5 and len(prompt.table.pile_things) > 1

    peers = reach(will_roll)
    peers.step(Move("end"))
    assert [type(step) for step in steps_of(peers.entries()[-1])] == [MoveStep, LinkStep]


def test_no_roll_is_known_at_any_decision():
    def check(peers):
        if peers.due.step is MoveStep:
            assert not peers.replicas[1].referee.dealer.dice.seeded

    Peers(frags=1).play_until(check)


def test_a_refused_move_changes_nothing():
    peers = reach(is_acting)
    prompt, replica = peers.prompt(), peers.replicas[peers.due.seat]
    before = (replica.referee.state_hash, replica.referee.position)
    for number, move in [
        (prompt.number, Move("attack", lays="Rail Gun")),
        (prompt.number, Move("defend")),
        (prompt.number - 1, Move("end")),
    ]:
        with pytest.raises(IllegalMove):
            replica.choose(number, move)
        replica.speak()
        assert (replica.referee.state_hash, replica.referee.position) == before


def test_an_entry_heard_twice_applies_once():
    peers = reach(is_acting)
    log = peers.log(2)
    for signed in peers.entries():
        peers.replicas[2].hear(signed)
    assert peers.log(2) == log


def test_the_same_secrets_and_header_still_deal_differently():
    def opening():
        peers = Peers(seed=7).play_until(is_acting)
        return tuple(peers.updates[1][-1].known.faces.values())

    assert len({opening() for _ in range(4)}) > 1


@pytest.mark.parametrize("first", [1, 2])
def test_a_rematch_header_settles_who_starts(first):
    for seed in range(4):
        assert Peers(seed=seed, first=first).play_until(is_acting).due.seat == first


@pytest.mark.parametrize("out_of_turn", [False, True])
def test_a_resignation_is_entered_by_whoever_is_due(out_of_turn):
    peers = reach(is_acting)
    quitter = 3 - peers.due.seat if out_of_turn else peers.due.seat
    note = peers.replicas[quitter].resign()
    assert peers.replicas[3 - quitter].hear_resignation(note)
    found = audit(peers.finish().log())
    assert (found.verdict, found.winners) == ("complete", (3 - quitter,))


def test_a_resignation_that_nobody_enters_ends_the_resigners_log():
    peers = reach(is_acting)
    quitter = peers.replicas[3 - peers.due.seat]
    quitter.resign()
    quitter.give_up_waiting()
    found = audit(peers.log(quitter.seat))
    assert (found.verdict, found.winners) == ("decided", (3 - quitter.seat,))


def test_keeping_the_hand_publishes_no_key():
    peers = Peers(frags=1, keep_hand=[2]).finish()
    closings = [steps_of(signed) for signed in peers.entries()[-2:]]
    assert [[type(step) for step in each] for each in closings] == [[ClosingStep]] * 2
    assert [each[0].deck_secret is None for each in closings] == [False, True]
    assert audit(peers.log()).verdict == "complete"


def test_piles_of_no_hidden_card_and_of_one_need_no_shuffle(monkeypatch):
    for deck in (("Shotgun",), ("Shotgun", "Good Show")):
        monkeypatch.setattr(
            "engine.fps.game.FirstPersonShooter.new_table",
            lambda game, setup, deck=deck: small_table(deck),
        )
        peers = Peers().play_until(is_acting)
        assert peers.prompt().hand == deck[1:]
        assert peers.prompt().table.centre == ("Shotgun",)
        assert audit(peers.log()).verdict == "unfinished"


def small_table(deck):
    players = {1: Player(), 2: Player()}
    return FpsTable(frag_limit=1, cold_start=False, decks=1, players=players, discard=deck)


def test_an_update_counts_the_shuffles_rolls_and_plays_that_were_checked():
    peers = reach(is_acting, first=1)
    shuffles, rolls, plays = peers.updates[1][-1].verified
    table = peers.referee.table
    assert (shuffles, plays) == (2, 0)
    assert rolls >= len(table.hand(1)) + len(table.hand(2)) + len(table.centre)
    peers.step(Move("attack"))
    assert peers.updates[2][-1].verified == (shuffles, rolls, 1)
