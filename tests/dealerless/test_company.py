"""Spectators, chat and the people that a player knows, through the real program."""

from contextlib import ExitStack
from pathlib import Path

from tests.dealerless.programs import BOT, Player, finish_together

ONE_FRAG = ("--set", "frags=1")


def test_ten_spectators_follow_one_match_to_the_same_state_hash(ann, bob, tmp_path):
    with ann.host(*BOT, *ONE_FRAG) as host, ExitStack() as stack:
        table = host.next("listening")
        guest = stack.enter_context(bob.start("join", table["invite"], "--json"))
        prompt = guest.next("prompt")
        spectators = []
        for number in range(10):
            invite = table["watch_invite" if number % 2 else "invite"]
            watching = Player(tmp_path / str(number)).start("watch", invite, "--json")
            spectators.append(stack.enter_context(watching))
        assert [each.next("started")["seat"] for each in spectators] == [None] * 10
        guest.kill()
        guest = stack.enter_context(bob.start("resume", *BOT))
        results = [each.lines[-1] for each in finish_together(host, guest, *spectators)]
    assert len({(each["state_hash"], Path(each["log"]).read_bytes()) for each in results}) == 1
    drawn = [line["text"] for line in spectators[0].lines if " draws " in line.get("text", "")]
    assert drawn
    assert not any(card in text for text in drawn for card in prompt["view"]["seats"][1]["hand"])
    assert Player(tmp_path / "0").json("record") == []


def test_a_watch_only_invite_seats_nobody_and_the_host_can_refuse_a_spectator(ann, bob, cat):
    with ann.host("--json") as host:
        table = host.next("listening")
        assert "only for watching" in cat.run("join", table["watch_invite"], *BOT, code=2).err
        with bob.start("join", table["invite"], *BOT):
            host.next("prompt")
            with cat.start("watch", table["watch_invite"], "--json", "--name", "Cat") as watching:
                watching.next("started")
                host.type("refuse CAT")
                assert "no longer letting you" in watching.finish(code=1).err
            assert "not letting you" in cat.run("watch", table["invite"], "--json", code=1).err
            assert "Watching: Cat" in host.finish("resign\n").err


def test_chat_stays_text_and_stays_out_of_the_log(ann, bob):
    line = "Good \x1b[2J luck, Zoë"
    with ann.host("--bot", "greedy") as host:
        invite = host.read_until("dealerless join").split()[-1]
        with bob.start("join", invite, "--json", "--name", "Bob") as guest:
            guest.next("prompt")
            guest.type(f"SAY {line}")
            said = {"type": "chat", "seat": 2, "name": "Bob", "text": line}
            assert guest.next("chat").items() >= said.items()
            assert host.read_until("says") == r"Bob says: “Good \x1b[2J luck, Zoë”"
            guest.finish("say again\n" * 30 + "resign\n")
    assert "too much chat" in guest.err
    assert b"luck" not in Path(guest.lines[-1]["log"]).read_bytes()


def test_a_known_name_with_another_key_brings_a_warning(ann, bob, cat):
    def meet(other):
        with ann.host(*BOT) as host:
            invite = host.next("listening")["invite"]
            other.run("join", invite, "--json", "--name", "Bob", typed="resign\n")
            return host.finish().err

    assert "Warning" not in meet(bob)
    assert bob.json("whoami")[0]["fingerprint"] in meet(cat).partition("Warning")[2]
    again = meet(bob)
    assert ("played them once" in again, "Warning" in again) == (True, False)
