"""Seeded random actions from all seats at once, after which no card has been made or lost."""

from contextlib import suppress
from random import Random

import pytest

from engine.free.game import FreeGame
from engine.free.notation import FORMS
from engine.free.plain import PlainTable
from engine.free.table import is_hand
from engine.moves import MoveError
from p2p.fair.elgamal import decrypt
from p2p.fair.secret import MatchSecret
from replays.audit import Verdict, audit
from tests.p2p.free.playing import FreePeers

LINES = (
    *("draw {n}", "draw", "deal 1", "turn {n}", "peek {n}", "peek {c}", "search", "take none"),
    *("play {c}", "play {c} down", "play {c} down to centre", "play {c} to {s}", "discard {c}"),
    *("aside {c}", "take {c}", "take {c}", "put {c} on top", "put {c} on bottom", "flip {c}"),
    *("give {c} to {s}", "show {c}", "show {c} to {s}", "show hand to {s}", "steal {s}", "tap {c}"),
    *("shuffle", "shuffle discards", "shuffle all", "shuffle hand", "count {c} x +{n}", "end"),
    *("count {s} x -{n}", "roll 2d6", "seal {n}", "unseal", "create New {n}", "undo", "no"),
    *("change {c} | Changed", "repeal {c}", *["yes"] * 12),
)


def random_move(game, prompt, chance):
    """One that is legal as this seat sees the table. It may not be by the time that it arrives."""
    ids = [piece.id for _, piece in prompt.table.layout.pieces() if piece.id] or [1]
    while True:
        blanks = {"n": chance.randint(1, 3), "s": chance.choice(prompt.table.seats)}
        with suppress(MoveError):
            return game.read(
                chance.choice(LINES).format(c=f"#{chance.choice(ids)}", **blanks), prompt
            )


def assert_whole(table, face_of, known):
    pieces = list(table.layout.pieces())
    cards = [p.card if isinstance(p.card, str) else face_of(p.card) for _, p in pieces]
    assert sorted(cards) == sorted(table.faces())
    ids = [piece.id for _, piece in pieces if piece.id]
    assert len(set(ids)) == len(ids)
    for (place, piece), card in zip(pieces, cards, strict=True):
        keeper = int(place[-1]) if is_hand(place) else piece.laid_by
        assert not keeper or (keeper in table.seats and piece.is_seen_by(keeper))
        assert keeper or place == "pile" or isinstance(piece.card, str)
        seats = {*piece.seen_by} - {*table.gone}
        assert all(known[seat].faces[piece.card] == card for seat in seats)


def test_the_random_lines_cover_every_verb_that_does_not_end_the_match():
    assert {line.split()[0] for line in LINES} == FORMS.keys() - {"win"}


@pytest.mark.parametrize(("seats", "strict"), [(1, False), (2, True), (3, False), (8, False)])
def test_the_rules_conserve_cards(seats, strict):
    game, chance = FreeGame(), Random(seats)
    plain = PlainTable(game.set_up(seats, {"strict": strict}), chance)
    start = plain.game.new_table(game.set_up(seats, {"strict": strict}))
    for number in range(600 // seats):
        moves = {seat: random_move(game, plain.prompt(seat), chance) for seat in plain.table.seats}
        for seat in chance.sample(list(moves), len(moves)):
            plain.make(seat, moves[seat])
            assert_whole(plain.table, plain.faces.get, plain.known)
        if number % 20 == 19 and len(plain.table.seats) > 2:
            plain.resign(chance.choice(plain.table.seats))
    for event in plain.table.news:
        event.apply(start)
    assert start.copy() == plain.table.copy()


def test_the_protocol_conserves_cards():
    peers, chance = FreePeers(seats=4), Random(1)
    match = peers.agreement.match
    keys = {seat: MatchSecret(seed, match).deck_key for seat, seed in peers.seeds.items()}
    for number in range(30):
        for seat in chance.sample(peers.table.seats, len(peers.table.seats)):
            peers.replicas[seat].choose(
                0, random_move(peers.game, peers.latest(seat).prompt, chance)
            )
        peers.mute = {chance.randint(2, 9)}
        if number == 15:
            peers.hop()
            peers.resign(4)
        peers.settle()
        cards, joint = peers.referee.dealer.cards, sum(keys[seat] for seat in peers.table.seats)

        def face_of(handle, cards=cards, joint=joint):
            return cards.names[decrypt(joint, cards.joint[handle])]

        known = {seat: peers.latest(seat).known for seat in peers.table.seats}
        assert_whole(peers.table, face_of, known)
    assert any("is refused" in line for line in peers.story)
    assert audit(peers.log()).verdict is Verdict.UNFINISHED
    assert peers.log(1) == peers.log(2) == peers.log(3)
