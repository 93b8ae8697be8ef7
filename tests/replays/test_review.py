"""A seat's choices, read back from a log, and the hard bot's opinion of them."""

import pytest

from dealerless.review import Review
from engine.bots.grading import grade
from replays.playback import Playback
from replays.review import choices_of
from tests.engine.fps.playing import FPS, TEN, Sitting, seat
from tests.p2p.tables import Peers, reach


def played(game, seats, **options):
    """A finished table, with every prompt that seat 1 was given and its answer."""
    peers, asked = Peers(game, seats, bot="random", **options), {}
    bot = peers.bot

    def noting(rules, prompt, chance):
        move = bot(rules, prompt, chance)
        if prompt.need.seat == 1:
            asked[prompt.number] = prompt.hand, list(prompt.moves), move
        return move

    peers.bot = noting
    return peers.finish(), asked


@pytest.mark.parametrize(
    ("game", "seats", "options"),
    [
        ("fps", 2, {"frags": 1}),
        ("cardhack1", 2, {"challenges": 3}),
        ("cardrpg", 1, {}),
    ],
)
def test_a_log_gives_back_the_very_prompts_and_moves(game, seats, options):
    peers, asked = played(game, seats, **options)
    read = choices_of(peers.log(2 if seats > 1 else 1), 1)
    assert read.hidden_at == []
    assert asked == {
        each.prompt.number: (each.prompt.hand, list(each.prompt.moves), each.move)
        for each in read.choices
        if not each.prompt.need.idle
    }


def test_the_moment_before_a_choice_shows_the_hand_that_it_was_made_from():
    read = choices_of(Peers(frags=1).finish().log(), 1)
    playback = Playback(read.audit.referee, {1: "Ann", 2: "Bob"})
    for choice in read.choices:
        shown = playback.table_at(playback.moment_before(choice.event))
        assert shown.hand(1) == choice.prompt.table.hand(1)


def test_a_hand_that_the_log_keeps_secret_is_left_out_and_said_to_be():
    peers = Peers(first=1).play_until(lambda p: p.prompt() and p.due.seat == 2)
    review = Review(peers.log(), 1)
    assert review.choices == []
    assert "where the log does not show the whole hand" in review.note


def test_passing_up_the_winning_shot_is_a_mistake_and_taking_it_is_fine():
    rivals = seat(hand=[TEN], weapons=["Rail Gun"], frags=4), seat(health=1, frags=4)
    prompt = Sitting(*rivals).prompt
    opinion = grade(FPS, prompt, FPS.read("end", prompt))
    assert (opinion.grade, opinion.best.verb) == ("mistake", "attack")
    assert grade(FPS, prompt, FPS.read("end", prompt)) == opinion
    assert grade(FPS, prompt, opinion.best) == (opinion.best, 0, "fine")


def test_the_command_gives_a_line_for_each_real_choice(ann, tmp_path):
    peers = reach(lambda p: p.prompt() and len(p.prompt().moves) > 1, first=1)
    chooser, moves = peers.due.seat, [FPS.spell(move) for move in peers.prompt().moves]
    peers.step()
    peers.play_until(lambda p: p.prompt())
    for replica in peers.replicas.values():
        replica.hear_resignation(peers.replicas[1].resign())
    (log := tmp_path / "match.dlog").write_bytes(peers.finish().log())
    (line,) = ann.json("review", log, "--seat", chooser)
    assert (line["type"], line["turn"]) == ("decision", 1)
    assert {line["move"], line["best"]} <= set(moves)
    assert (line["loss"] == 0) == (line["grade"] == "fine")
    assert "no seat 3" in ann.run("review", log, "--seat", 3, code=2).err
    assert "--seat N" in ann.run("review", log, code=2).err
