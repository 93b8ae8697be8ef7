"""A sheet is backed by its logs."""

import pytest
from msgspec.structs import replace

from p2p.match.entries import LinkStep, LogRecord, MoveStep, RecordKind
from p2p.match.header import BadHeader, read_header, sign_header
from p2p.match.hero import MAX_SHEET
from p2p.match.referee import Foul
from p2p.wire import encode
from replays.audit import audit
from replays.career import BadCareer, check_follows, read_career, read_chapter
from replays.logfile import pack_record
from tests.p2p.tables import Peers, Veteran, header, identity, owes, reach
from tests.replays.lives import ANN, BOB, DUEL, hunt, three_matches, veteran


def agreed(proposed):
    return read_header(sign_header(proposed, identity("Ann")))


def richer(hero):
    return hero._replace(sheet=hero.sheet | {"gold": hero.sheet["gold"] + 1})


def chapter_of(peers, hero=ANN, seat=1):
    return read_chapter(audit(peers.log(seat)), hero.key)


def test_a_career_says_which_matches_another_player_witnessed():
    chapters = read_career(ANN.key, three_matches())
    assert [each.witnesses for each in chapters] == [(), (), (2,)]
    assert {each.outcome for each in chapters} == {"played"}
    before, after = (each.sheet for each in chapters[1:])
    gains = after["pks"] - before["pks"], after["deaths"] - before["deaths"]
    assert gains == ((1, 0) if chapters[2].won else (0, 1))


def test_naming_someone_in_a_header_does_not_make_them_a_witness():
    peers = Peers(**DUEL)
    peers.replicas[1].speak()
    peers.replicas[1].resign()
    peers.replicas[1].give_up_waiting()
    (chapter,) = read_career(ANN.key, [peers.log()])
    assert (chapter.outcome, chapter.witnessed) == ("played", False)


@pytest.mark.parametrize("game", ["cardhack1", "cardhack2"])
def test_a_backpack_goes_from_one_adventure_to_the_next(game):
    logs = []
    for seed in range(2):
        logs.append(Peers(game, 1, seed, heroes={1: veteran(ANN, logs)}).finish().log())
    assert [each.sheet["adventures"] for each in read_career(ANN.key, logs)] == [1, 2]


@pytest.mark.parametrize("order", [(1, 2), (0, 2), (0, 0), (1, 0), (0, 1, 1)])
def test_no_match_can_be_left_out_repeated_or_moved(order):
    with pytest.raises(BadCareer, match="does not follow"):
        read_career(ANN.key, [three_matches()[each] for each in order])


@pytest.mark.parametrize(
    ("hero", "log", "why"),
    [
        (BOB, lambda log: log, "did not play"),
        (ANN, lambda log: log[:-70] + b"x" + log[-69:], "corrupt"),
        (ANN, lambda log: b"", "corrupt"),
        (ANN, lambda log: log[: len(log) // 2], "alone and left unfinished"),
    ],
)
def test_a_log_that_is_anothers_altered_or_cut_short_backs_nothing(hero, log, why):
    with pytest.raises(BadCareer, match=why):
        read_career(hero.key, [log(three_matches()[0])])


def test_an_edited_sheet_is_refused_before_a_match_and_in_any_later_career():
    logs = three_matches()[:1]
    true, chapters = veteran(ANN, logs), read_career(ANN.key, logs)
    check_follows(header(**DUEL, heroes={1: true}).seats[0].hero, "cardrpg", chapters)
    for forged, why in [
        (richer(true), "not the one that the hero's matches give"),
        (true._replace(sheet=None), "not the one that the hero's matches give"),
        (Veteran(ANN), "does not follow"),
    ]:
        with pytest.raises(BadCareer, match=why):
            check_follows(header(**DUEL, heroes={1: forged}).seats[0].hero, "cardrpg", chapters)
    with pytest.raises(BadCareer, match="Match 2 of the career is wrong"):
        read_career(ANN.key, [*logs, hunt(richer(true)).log()])


def test_a_hero_stays_in_its_own_game():
    peers = Peers("cardhack2", 1)
    peers.replicas[1].resign()
    logs = [peers.finish().log()]
    with pytest.raises(BadCareer, match="another game"):
        read_career(ANN.key, [*logs, hunt(veteran(ANN, logs)).log()])


def with_claim(change):
    proposed = header(**DUEL, heroes={1: veteran(ANN, three_matches()[:1])})
    ann, bob = proposed.seats
    return replace(proposed, seats=(change(ann, bob), bob))


def altering(**fields):
    return lambda ann, bob: replace(ann, hero=replace(ann.hero, **fields))


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (altering(sheet=encode({"gold": 9})), "not signed with that hero's key"),
        (altering(previous=bytes(32)), "not signed with that hero's key"),
        (altering(name="Another"), "not signed with that hero's key"),
        (lambda ann, bob: replace(ann, nonce=bytes(32)), "not signed with that hero's key"),
        (
            altering(key=(1).to_bytes(32, "little"), signature=(1).to_bytes(64, "little")),
            "not signed with that hero's key",
        ),
        (altering(sheet=bytes(MAX_SHEET + 1)), "damaged"),
        (lambda ann, bob: replace(ann, hero=bob.hero), "cannot take two seats"),
        (lambda ann, bob: replace(ann, hero=None), "needs a hero"),
    ],
)
def test_a_claim_holds_only_as_its_hero_signed_it(change, why):
    with pytest.raises(BadHeader, match=why):
        agreed(with_claim(change))


def test_a_claim_lends_a_hero_to_one_player_only():
    proposed = header(**DUEL)
    ann, bob = proposed.seats
    with pytest.raises(BadHeader, match="not signed"):
        agreed(replace(proposed, seats=(ann, replace(bob, key=identity("Cat").key))))


@pytest.mark.parametrize("game", ["cardrpg", "cardhack1", "cardhack2"])
@pytest.mark.parametrize(
    ("sheet", "previous", "why"),
    [
        ({"gold": 1}, None, "has never played"),
        ({"gold": 1.5}, bytes(32), "damaged"),
        ({"gold": [[[1]]]}, bytes(32), "damaged"),
        ({"gold": 2**63}, bytes(32), "cannot play"),
        ({"wings": 2}, bytes(32), "cannot play"),
    ],
)
def test_a_signed_sheet_that_no_play_could_give_is_refused(game, sheet, previous, why):
    with pytest.raises(BadHeader, match=why):
        agreed(header(game, heroes={1: Veteran(ANN, sheet, previous)}))


@pytest.mark.parametrize("closed", [True, False])
def test_a_duel_that_was_walked_away_from_stays_in_the_career(closed):
    logs = list(three_matches()[:1])
    before = veteran(ANN, logs)
    peers = reach(lambda p: p.due[:2] == (1, MoveStep), **DUEL, heroes={1: before})
    if closed:
        peers.replicas[1].abandon()
    logs.append(peers.log())
    logs.append(hunt(veteran(ANN, logs)).log())
    _, duel, _ = chapters = read_career(ANN.key, logs)
    assert [each.is_abandoned_duel for each in chapters] == [False, True, False]
    assert (duel.sheet, duel.was_due, duel.won) == (before.sheet, True, False)


def test_abandoned_co_op_is_no_mark():
    peers = reach(owes(MoveStep), game="cardrpg")
    peers.replicas[1].abandon()
    assert (chapter_of(peers).outcome, chapter_of(peers).is_abandoned_duel) == ("abandoned", False)


def test_abandoning_a_battle_fought_alone_is_resigning_it():
    peers = reach(lambda p: p.referee.table.phase == "fighting", game="cardrpg", seats=1)
    peers.replicas[1].abandon()
    (chapter,) = read_career(ANN.key, [peers.log()])
    assert (chapter.outcome, chapter.sheet["deaths"]) == ("played", 1)


def cheat_on(peers, victim):
    with pytest.raises(Foul):
        peers.replicas[victim].hear(peers.replicas[3 - victim].sign(b"nonsense"))


def test_a_cheat_voids_the_match_for_its_victim_and_ends_its_own_career():
    peers = reach(owes(LinkStep), **DUEL)
    cheat_on(peers, victim=1)
    assert [each.outcome for each in read_career(ANN.key, [peers.log()])] == ["void"]
    with pytest.raises(BadCareer, match="cheated"):
        read_career(BOB.key, [peers.log()])


def test_a_loser_cannot_take_back_the_spoils_by_cheating_at_the_close():
    peers = reach(lambda p: p.referee.table.over, **DUEL)
    (winner,) = peers.referee.table.winners
    cheat_on(peers, victim=winner)
    chapter = chapter_of(peers, (ANN, BOB)[winner - 1], winner)
    assert (chapter.outcome, chapter.won, chapter.sheet["pks"]) == ("played", True, 1)


def test_a_removed_hero_is_free_at_once_and_its_sheet_is_the_same_when_the_rest_finish():
    first = Peers("cardhack1", 1, challenges=3).finish().log()
    came = veteran(ANN, [first])
    table = {"game": "cardhack1", "seats": 3, "challenges": 3, "heroes": {1: came}}
    peers = reach(lambda p: p.due[:2] == (1, LinkStep), **table)
    peers.remove(1)
    early = chapter_of(peers.play_until(lambda p: p.referee.table.gone), seat=2)
    late = chapter_of(peers.finish(), seat=2)
    assert (early.outcome, early.sheet) == (late.outcome, late.sheet)
    assert (late.outcome, late.sheet["backpack"]) == ("played", came.sheet["backpack"])


def test_a_log_closed_by_a_partners_resignation_does_not_lock_the_hero():
    peers = reach(owes(MoveStep), game="cardhack2")
    peers.replicas[2].resign()
    peers.replicas[2].give_up_waiting()
    (note,) = peers.replicas[2].take_records()
    log = peers.log() + pack_record(LogRecord(RecordKind.RESIGNATION, note.signed))
    assert read_chapter(audit(log), ANN.key).outcome == "abandoned"
