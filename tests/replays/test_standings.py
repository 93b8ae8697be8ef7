"""Which logs a league counts, and what it makes of them."""

from functools import cache
from random import Random

import pytest

from p2p.match.referee import Foul
from replays.audit import audit
from replays.standings import standings
from replays.summary import summarise
from tests.p2p.tables import Peers, identity


def summary(peers, seat=1):
    return summarise(audit(peers.log(seat)))


def at_first_prompt(*names, seed=0, **settings):
    peers = Peers("cardrpg", seed=seed, names=names, mode="pvp", friendly=True, **settings)
    return peers.play_until(lambda p: p.prompt())


def resign(peers, seat):
    note = peers.replicas[seat].resign()
    for replica in peers.replicas.values():
        replica.hear_resignation(note)
    return peers


@cache
def beats(winner, loser, seed=0):
    return resign(at_first_prompt(winner, loser, seed=seed), 2).finish()


def table(logs):
    (league,) = standings(logs).leagues
    return [(each.name, each.played, each.won, each.rating) for each in league.ranked()]


def test_the_league_is_the_same_in_any_order_and_with_any_copies():
    matches = [beats("Ann", "Bob"), beats("Ann", "Bob", 1), beats("Bob", "Cat")]
    once = table({str(n): summary(each) for n, each in enumerate(matches)})
    assert [row[:3] for row in once] == [("Ann", 2, 2), ("Bob", 3, 1), ("Cat", 1, 0)]
    logs = [each.log(seat) for each in matches for seat in (1, 2)] + [matches[0].log()[:-200]]
    for seed in range(3):
        Random(seed).shuffle(logs)
        named = {str(n): summarise(audit(log)) for n, log in enumerate(logs)}
        assert table(named) == once
        assert standings(named).skipped == {}


def test_head_to_head_and_who_has_yet_to_play():
    logs = {"1": summary(beats("Ann", "Bob")), "2": summary(beats("Bob", "Cat"))}
    (league,) = standings(logs).leagues
    ann, bob = (league.entrants[identity(name).key] for name in ("Ann", "Bob"))
    assert vars(bob.met[ann.key]) == {"played": 1, "won": 0, "lost": 1}
    assert [each.name for each in league.yet_to_play(ann)] == ["Cat"]
    assert league.yet_to_play(bob) == []


def test_what_is_left_out_and_why():
    local = resign(at_first_prompt("Ann", "Bob", local=True), 2).finish()
    logs = {
        "local": summary(local),
        "unfinished": summary(at_first_prompt("Ann", "Bob", seed=5)),
        "junk": summarise(audit(b"junk")),
    }
    leagues, skipped = standings(logs)
    assert leagues == []
    assert (skipped["local"], skipped["unfinished"]) == (
        "It was played on one machine.",
        "It has no result.",
    )
    assert skipped["junk"] == logs["junk"].reason


def test_copies_with_different_results_count_for_nobody():
    one, other = (resign(at_first_prompt("Ann", "Bob"), seat).finish() for seat in (1, 2))
    leagues, skipped = standings({"one": summary(one), "other": summary(other)})
    assert leagues == []
    assert skipped["one"].startswith("Copies of this match give different results")


@pytest.mark.parametrize(("cheat", "counts"), [(2, True), (1, False)])
def test_cheating_after_the_end_costs_a_win_but_does_not_erase_a_loss(cheat, counts):
    peers = resign(at_first_prompt("Ann", "Bob"), 2).play_until(lambda p: p.referee.table.over)
    with pytest.raises(Foul):
        peers.replicas[3 - cheat].hear(peers.replicas[cheat].sign(b"junk"))
    assert bool(standings({"log": summary(peers, 3 - cheat)}).leagues) == counts


def test_held_seats_and_removals_are_marked_and_a_silent_key_is_not_counted():
    peers = Peers("cardhack1", 4, challenges=3, held_by={2: "Ann"})
    peers.play_until(lambda p: p.due.seat == 4).remove(4)
    (league,) = standings({"log": summary(peers.finish())}).leagues
    assert {each.name for each in league.ranked()} == {"Ann", "Bob", "Cat"}
    for entrant in league.ranked():
        assert entrant.marks == {"bot": 1, "held": 1, "removal": 1}
        assert entrant.rating == 0, "partners are not rated against each other"


def test_the_command_reads_nested_folders_and_skips_stray_files(ann, tmp_path):
    for seat, name in enumerate(("Ann", "Bob"), 1):
        (folder := tmp_path / "league" / name).mkdir(parents=True)
        (folder / "friday").write_bytes(beats("Ann", "Bob").log(seat))
        (folder / "._friday.dlog").write_bytes(b"macOS")
        (folder / "notes.txt").write_text("Bring crisps")
    (folder / "torn.dlog").write_bytes(b"junk")
    first, second, skipped = ann.json("standings", tmp_path / "league")
    assert (first["type"], first["name"], first["played"], first["won"]) == (
        "standing",
        "Ann",
        1,
        1,
    )
    assert first["rating"] > second["rating"]
    assert (skipped["type"], skipped["log"]) == ("skipped", str(folder / "torn.dlog"))
