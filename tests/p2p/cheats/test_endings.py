"""Cheats on how a match ends. Log format 1 is the released code, in which each of them works."""

import pytest
from msgspec.structs import replace

from dealerless.store.folder import Store
from dealerless.store.people import Acquaintances
from dealerless.store.record import read_record
from engine.cardrpg.character import Character
from engine.moves import Move
from engine.needs import Played
from p2p.match.endings import abandonment, ending_record
from p2p.match.entries import LinkStep, LogRecord, MoveStep, RecordKind, resignation_step
from p2p.match.referee import Foul
from replays.audit import audit
from replays.career import BadCareer, read_career, read_chapter
from replays.logfile import pack_front, pack_record
from tests.p2p.cheats.parties import move
from tests.p2p.tables import Peers, Veteran, identity, owes, reach

ANN, BOB = identity("Ann's hero"), identity("Bob's hero")
DUEL = {"game": "cardrpg", "mode": "pvp"}
BOTH_FORMATS = pytest.mark.parametrize(("log_format", "works"), [(1, True), (2, False)])


def seasoned(hero, level=1, **fields):
    character = Character(hp=5, strength=5, **fields)
    while character.level < level:
        character = character.level_higher(6, 6)
    return Veteran(hero, character.sheet(), bytes(32))


def after_the_killing_blow(log_format):
    """The winner has the EXP for a level, and the loser owes a link for its roll."""
    heroes = {1: seasoned(ANN, exp=9), 2: seasoned(BOB, exp=9)}
    peers = reach(lambda p: p.referee.table.winners, **DUEL, heroes=heroes, log_format=log_format)
    (winner,) = peers.referee.table.winners
    assert peers.due[:2] == (3 - winner, LinkStep)
    return peers, winner


def cut(peers, length, *records):
    kept = [LogRecord(RecordKind.ENTRY, each) for each in peers.entries()[:length]]
    return pack_front(peers.agreement.signed) + b"".join(map(pack_record, [*kept, *records]))


@BOTH_FORMATS
def test_a_resignation_cannot_be_moved_back_before_the_killing_blow(log_format, works):
    peers, winner = after_the_killing_blow(log_format)
    record = ending_record(peers.replicas[winner].resign())
    for length in range(peers.referee.position):
        found = audit(cut(peers, length, record))
        assert (found.verdict, found.winners) == (
            ("decided", (3 - winner,)) if works else ("corrupt", ())
        )


def test_a_resignation_cannot_be_entered_before_or_beside_its_history():
    peers = reach(owes(MoveStep))
    seat, earlier = peers.due.seat, peers.entries()
    cheat, victim = peers.restarted(seat), peers.restarted(3 - seat)
    peers.step()
    note = peers.replicas[3 - seat].resign()
    peers.replicas = {seat: cheat, 3 - seat: victim}
    with pytest.raises(Foul, match="after another history"):
        victim.hear(peers.forge(seat, note))
    redated = replace(note, position=len(earlier), head=cheat.referee.head)
    assert not cheat.hear_resignation(redated)
    assert not cheat.hear_resignation(replace(note, position=0, head=None))


@BOTH_FORMATS
def test_a_duels_loser_gains_nothing_by_withholding_the_level_roll(log_format, works):
    peers, winner = after_the_killing_blow(log_format)
    assert audit(peers.log()).winners == (() if works else (winner,))
    # The match can still be resumed for that roll, so no sheet changes until the log is closed.
    assert read_chapter(audit(peers.log()), ANN.key).outcome == "open"
    for seat, replica in peers.replicas.items():
        replica.abandon()
        found = audit(peers.log(seat))
        assert replica.referee.state_hash == found.referee.state_hash
        sheets = [read_chapter(found, hero.key).sheet for hero in (ANN, BOB)]
        assert found.winners == (() if works else (winner,))
        assert (sheets[winner - 1]["exp"], sheets[2 - winner]["exp"]) == (
            (9, 9) if works else (18, 0)
        )


@BOTH_FORMATS
def test_a_duels_loser_cannot_void_it_with_a_false_link(log_format, works):
    peers, winner = after_the_killing_blow(log_format)
    with pytest.raises(Foul):
        peers.replicas[winner].hear(peers.forge(3 - winner, LinkStep(bytes(32), bytes(32))))
    chapter = read_chapter(audit(peers.log(winner)), (ANN, BOB)[winner - 1].key)
    assert (chapter.outcome, chapter.won) == (("void", False) if works else ("played", True))


def faces_a_last_hit(peers):
    """If the defender lays no card it dies, after a pass that no Lag could improve on."""
    trial = peers.referee.dealer.match.copy()
    if peers.due.step is not MoveStep or trial.need.about != "defend":
        return False
    trial.answer(Played(Move("defend"), (), None))
    return getattr(trial.need, "seat", None) == peers.due.seat and trial.conclude()


@BOTH_FORMATS
def test_a_loser_cannot_enter_the_winners_resignation_in_place_of_a_pass(log_format, works):
    peers = reach(faces_a_last_hit, frags=1, log_format=log_format)
    loser = peers.due.seat
    victim, defence = peers.replicas[3 - loser], peers.forge(loser, move("defend"))
    for replica in peers.replicas.values():
        replica.hear(defence)
    victim.hear(peers.forge(loser, resignation_step(victim.resign())))
    assert audit(peers.log(victim.seat)).winners == (loser if works else victim.seat,)


@BOTH_FORMATS
def test_a_beaten_dealer_gains_nothing_by_withholding_the_last_reward(log_format, works):
    def is_beaten(peers):
        table = peers.referee.table
        return len(table.beaten) == table.length and not table.won and peers.due.seat == 2

    peers = reach(is_beaten, game="cardhack1", dealer="player", challenges=3, log_format=log_format)
    adventurer = peers.replicas[1]
    adventurer.resign()
    adventurer.give_up_waiting()
    assert audit(peers.log(1)).winners == ((2,) if works else (1,))


@BOTH_FORMATS
def test_a_helper_cannot_spoil_a_won_quest_by_withholding_its_roll(log_format, works):
    def is_won(peers):
        table = peers.referee.table
        return table.monsters and not table.living and peers.due[:2] == (2, LinkStep)

    heroes = {1: seasoned(ANN, 9, kills=52), 2: seasoned(BOB, 9)}
    peers = reach(is_won, game="cardrpg", mode="quest", heroes=heroes, log_format=log_format)
    peers.replicas[1].resign()
    peers.replicas[1].give_up_waiting()
    chapter, before = read_chapter(audit(peers.log()), ANN.key), heroes[1].sheet
    assert (chapter.won, chapter.sheet["quests_spent"]) == (not works, 1)
    assert chapter.sheet["level"] == before["level"] + (not works)


def test_a_claim_reused_in_another_header_forges_no_abandoned_duel():
    real = Peers(**DUEL)
    forged = Peers(**DUEL, clock=60)  # Ann's header, with the claim that Bob gave for the real one
    assert forged.agreement.header.seats[1] == real.agreement.header.seats[1]
    forged.step()
    forged.replicas[1].abandon()
    found = audit(forged.log())
    assert found.signers == {1}
    assert not read_chapter(found, BOB.key).is_abandoned_duel
    assert read_chapter(found, ANN.key).is_abandoned_duel


def test_an_owner_cannot_escape_a_duel_by_cutting_off_their_own_entries():
    peers = reach(owes(MoveStep), **DUEL)
    with pytest.raises(BadCareer, match="signed anything"):
        read_career(BOB.key, [cut(peers, 1)])
    bob = peers.restarted(2, peers.entries()[:1])
    (chapter,) = read_career(BOB.key, [cut(peers, 1, abandonment(bob.referee, identity("Bob")))])
    assert chapter.is_abandoned_duel
    (chapter,) = read_career(BOB.key, [cut(peers, 1, ending_record(bob.resign()))])
    assert chapter.lost


@pytest.mark.parametrize(("entries", "has_met"), [(0, False), (1, False), (2, True)])
def test_a_name_in_a_header_makes_nobody_an_opponent(tmp_path, entries, has_met):
    peers, store = reach(owes(MoveStep), **DUEL), Store(tmp_path)
    store.write(store.log_path(peers.agreement.match.hex()), cut(peers, entries))
    ann = identity("Ann").key
    assert bool(Acquaintances(store, ann).warning("Bob", identity("Eve").key)) == has_met
    assert bool(read_record(store, ann).opponents) == has_met
