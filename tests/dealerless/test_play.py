from random import Random

from tests.dealerless.programs import Player


def test_a_script_plays_a_whole_match_and_sees_only_its_own_hand(ann):
    chance = Random(1)
    with ann.start("play", "fps", "--set", "FRAGS = 1", "--json") as game:
        prompt = game.next("prompt")
        for mistake, why in [("dance", "not a move"), ("attack Rail Gun", "not in your hand")]:
            game.type(mistake)
            again = game.next("prompt")
            assert (again["moves"], why in again["error"]) == (prompt["moves"], True)
        while prompt["type"] == "prompt":
            mine, theirs = prompt["view"]["seats"]
            assert (len(mine["hand"]), theirs["hand"]) == (mine["hand_size"], None)
            assert "resign" not in prompt["moves"]
            game.type(f" {chance.choice(prompt['moves']).upper()}\r")
            prompt = game.next("prompt", "result")
        assert "not a move" in game.finish().err
    assert ann.json("audit", prompt["log"])[0]["verdict"] == "complete"


def test_quick_pass_never_asks_for_a_pass_alone(ann):
    with ann.start("play", "fps", "--set", "frags=2", "--quick-pass", "--json") as game:
        while (line := game.next("prompt", "result"))["type"] == "prompt":
            assert line["moves"] != ["pass"]
            game.type(line["moves"][0])


def test_a_whole_match_and_its_replay_in_plain_lines(tmp_path):
    player = Player(tmp_path, NO_COLOR="1", PYTHONIOENCODING="ascii")
    typed = "help\nrules\n99\n" + "1\n" * 3000
    played = player.run("play", "fps", "--set", "frags=1", "--name", "Zoë", typed=typed).out
    for expected in ("in a minute", "Alistair", "no choice 99", "Zoë (you)", "wins the match"):
        assert expected in played
    match = player.json("matches")[0]["match"]
    stepped = player.run("replay", match, "--step", typed="\nnext\nback\nend\n1\n999\nq\n").out
    for expected in ("wins the match", "Turn 1:", "Hand 2", "no step"):
        assert expected in stepped
    assert not set("\x1b█▶") & set(played + stepped)


def test_resigning_before_the_cards_are_even_dealt(ann):
    assert "Greedy bot wins the match" in ann.run("play", "fps", typed="resign\n").out
    assert ann.json("audit", ann.json("matches")[0]["log"])[0]["verdict"] == "complete"


def test_new_processes_deal_differently(ann):
    def opening():
        lines = ann.run("play", "fps", "--json", typed="resign\n").lines
        return tuple(line["text"] for line in lines if line["type"] == "event")

    assert opening() != opening()
