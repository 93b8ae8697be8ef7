"""Heroes, through the real program."""

import json
import shutil
from pathlib import Path

import pytest

from tests.dealerless.programs import BOT, FIXTURES, finish_together


def sheets(player):
    return {each["name"]: each for each in player.json("heroes")}


def one_battle(player, hero):
    def pick(moves):
        nonlocal fought
        if "stop" in moves and fought:
            return "stop"
        fought = True
        return moves[0]

    fought = False
    with player.start("play", "cardrpg", "--hero", hero, "--json") as game:
        result = game.play(pick=pick)
        game.finish()
    return result


def edit(player, **changes):
    (path,) = (player.home / "heroes").iterdir()
    saved = json.loads(path.read_text(encoding="utf-8"))
    saved["sheet"] |= changes
    path.write_text(json.dumps(saved), encoding="utf-8")


def meet(ann, bob, *settings):
    with (
        ann.host(*BOT, "--hero", "Asha", *settings, game="cardrpg") as host,
        bob.start("join", host.next("listening")["invite"], *BOT, "--hero", "Bo") as guest,
    ):
        return finish_together(host, guest)


def test_two_processes_play_co_op_and_then_duel_and_both_sheets_are_right(ann, bob):
    one_battle(ann, "Asha")
    _, guest = meet(ann, bob)
    assert "1 match, 1 solo and 0 witnessed" in guest.err
    story = " ".join(line.get("text", "") for line in guest.lines)
    assert ("Asha" in story, guest.lines[0]["seats"][0]["name"] in story) == (True, False)
    before = [sheets(ann)["Asha"], sheets(bob)["Bo"]]
    host, _ = meet(ann, bob, "--set", "mode=pvp")
    assert "0 solo and 1 witnessed by another player, with 0 abandoned duels" in host.err
    after = [sheets(ann)["Asha"], sheets(bob)["Bo"]]
    (won,) = (seat - 1 for seat in host.lines[-1]["winners"])
    lost = 1 - won
    assert after[won]["pks"] == before[won]["pks"] + 1
    assert after[won]["gold"] == before[won]["gold"] + before[lost]["gold"]
    assert (after[lost]["deaths"], after[lost]["gold"]) == (before[lost]["deaths"] + 1, 0)
    (career,) = ann.json("audit", "--hero", " ASHA")
    assert (career["verdict"], career["solo"], career["witnessed"]) == ("complete", 1, 2)
    record = ann.json("record")
    assert [(each["type"], each["played"]) for each in record] == [("game", 3), ("opponent", 2)]
    assert (record[1]["won"], record[1]["lost"]) == (1 - won, won)


def test_a_duel_needs_consent_and_one_that_is_abandoned_stays_in_the_career(ann, bob):
    duel = ("--hero", "Asha", "--set", "mode=pvp", "--wait", 0)
    with ann.host(*BOT, *duel, game="cardrpg") as host:
        with bob.start("join", host.next("listening")["invite"], "--json") as guest:
            assert "strikes first" in guest.next("prompt")["text"]
            guest.finish("decline\n", code=1)
        assert "declined" in host.finish(code=1).err
    assert ann.json("heroes") == ann.json("matches") == []
    with ann.host("--json", *duel, game="cardrpg") as host:
        with bob.start("join", host.next("listening")["invite"], "--json") as guest:
            for each in (host, guest):
                each.next("prompt")
                each.type("accept")
            for each in (host, guest):
                each.next("started")
        host.process.wait()
    assert "unfinished match" in ann.run("play", "cardrpg", "--hero", "Asha", *BOT, code=1).err
    assert "Asha can play again" in ann.run("resume", "--abandon").out
    assert ann.json("audit", "--hero", "Asha")[0]["abandoned_duels"] == 1


def test_a_hero_is_at_one_table_and_a_killed_match_comes_first(ann):
    with ann.start("play", "cardrpg", "--hero", "Asha", "--json") as game:
        before = game.play(prompts=1)
        assert "another window" in ann.run("play", "cardrpg", "--hero", "asha", *BOT, code=1).err
        game.kill()
    assert sheets(ann)["Asha"]["unfinished"] == game.lines[0]["match"]
    with ann.start("play", "cardrpg", "--hero", "Asha", "--json") as game:
        assert game.next("prompt") == before
        game.finish("resign\n")
    assert (sheets(ann)["Asha"]["matches"], sheets(ann)["Asha"]["unfinished"]) == (1, None)


def test_a_script_that_moves_and_resigns_in_one_breath_ends_the_match_cleanly(ann):
    game = ann.run("play", "cardrpg", "--json", typed="fight\nresign\n")
    assert (game.lines[-1]["type"], game.err) == ("result", "")


def test_an_edited_sheet_is_refused_until_it_is_repaired(ann):
    one_battle(ann, "Asha")
    honest = sheets(ann)
    edit(ann, gold=999)
    assert "edited" in ann.run("play", "cardrpg", "--hero", "Asha", *BOT, code=1).err
    assert ann.json("audit", "--hero", "Asha", code=1)[0]["verdict"] == "corrupt"
    edit(ann, level="high")
    assert "no play could have led to" in ann.run("heroes").out
    ann.run("heroes", "repair", "Asha")
    assert sheets(ann) == honest


def test_a_hero_moves_to_another_machine_under_any_name(ann, bob, tmp_path):
    name, file = "../Zoë 名/..", tmp_path / "hero.zip"
    one_battle(ann, "Asha")
    ann.run("heroes", "rename", "asha", name)
    ann.run("heroes", "export", name, file)
    assert "already exists" in ann.run("heroes", "export", name, file, code=2).err
    bob.run("heroes", "import", file)
    assert sheets(bob) == sheets(ann)
    one_battle(bob, name)
    assert len(bob.json("heroes", "show", name)[0]["history"]) == 2
    assert "hero of cardrpg" in bob.run("play", "cardhack1", "--hero", name, *BOT, code=2).err
    ann.run("heroes", "retire", name)
    assert "retired" in ann.run("play", "cardrpg", "--hero", name, *BOT, code=2).err


@pytest.mark.parametrize(("content", "why"), [("{", "damaged"), ('{"format": 9}', "newer")])
def test_a_hero_file_that_does_not_open_is_named_and_left_alone(ann, content, why):
    path = ann.home / "heroes" / "0123456789abcdef.json"
    path.parent.mkdir(parents=True)
    path.write_text(content)
    assert why in ann.run("heroes", code=1).err
    assert why in ann.run("play", "cardrpg", "--hero", "Asha", *BOT, code=1).err
    assert [each.read_text() for each in path.parent.iterdir()] == [content]


def test_two_people_go_from_co_op_to_a_duel_on_one_invite(ann, bob):
    with ann.host("--name", "Ann", game="cardrpg") as host:
        invite = host.read_until("dealerless join").split()[-1]
        with bob.start("join", invite, "--hero", "Bo") as guest:
            host.read_until("hero called")
            host.type("Asha")
            host.read_until("1. fight")
            host.type("stop")
            for each in (host, guest):
                each.read_until("What next?")
                each.type("duel")
            for each in (host, guest):
                each.read_until("Play this match?")
                each.type("yes")
            guest.read_until("strikes", "draws", "Waiting for Asha", "1. attack")
            guest.type("resign")
            for each in (host, guest):
                each.read_until("What next?")
                each.type("leave")
            finish_together(host, guest)
    assert (sheets(ann)["Asha"]["matches"], sheets(ann)["Asha"]["pks"]) == (2, 1)


def test_a_missing_log_is_reported_before_joining_and_by_repair(ann, bob):
    first = one_battle(ann, "Asha")
    one_battle(ann, "Asha")
    Path(first["log"]).unlink()
    with bob.host(*BOT, game="cardrpg") as host:
        for command in (
            ("join", host.next("listening")["invite"], *BOT, "--hero", "Asha"),
            ("host", "cardrpg", "--listen", "127.0.0.1", "--port", 0, *BOT, "--hero", "Asha"),
            ("heroes", "repair", "Asha"),
        ):
            said = ann.run(*command, code=1).err
            assert f"{first['match'][:8]} is missing" in said and "Reaching" not in said
    one_battle(ann, "Asha")


def test_a_new_heros_name_is_kept_for_the_table_that_chose_it(ann, bob):
    with ann.host(*BOT, "--hero", "Asha", "--set", "mode=pvp", game="cardrpg") as host:
        invite = host.next("listening")["invite"]
        assert "another window" in ann.run("play", "cardrpg", "--hero", "ASHA", *BOT, code=1).err
        assert list(ann.home.glob("heroes/*")) == []
        with bob.start("join", invite, *BOT) as guest:
            finish_together(host, guest)
    assert sheets(ann)["Asha"]["matches"] == 1


def test_a_quoted_tilde_is_the_home_folder(ann, bob, tmp_path):
    for each in (ann, bob):
        each.environment |= {"HOME": str(tmp_path), "USERPROFILE": str(tmp_path)}
    shutil.copy(FIXTURES / "cardrpg-1.dlog", tmp_path)
    ann.run("backup", "~/backup.zip")
    bob.run("restore", "~/backup.zip")
    bob.run("replay", "~/cardrpg-1.dlog", "--html", "~/page.html")
    assert (tmp_path / "backup.zip").exists() and (tmp_path / "page.html").exists()


def test_a_folder_is_audited_without_its_strays_and_with_its_renamed_logs(ann, tmp_path):
    shutil.copy(FIXTURES / "cardrpg-1.dlog", tmp_path / "final")
    (tmp_path / "._final.dlog").write_bytes(b"Mac OS X")
    (tmp_path / "notes.txt").write_bytes(b"Well played")
    assert [each["log"] for each in ann.json("audit", tmp_path)] == [str(tmp_path / "final")]
