import json

import pytest

from tests.dealerless.programs import FIXTURES

SCENARIO = FIXTURES / "duel.toml"
SAVED = json.loads((FIXTURES / "logs.json").read_text(encoding="utf-8"))


def test_whoami_lasts_and_differs_between_players(ann, bob):
    (first,) = ann.json("whoami", "--name", " Ann  Lee ")
    assert first["name"] == "Ann Lee"
    assert ann.json("whoami") == [first]
    assert first["fingerprint"] in ann.run("whoami").out
    assert bob.json("whoami")[0]["fingerprint"] != first["fingerprint"]


def test_games_and_rules(ann):
    fps = ann.json("games")[0]
    assert (fps["name"], fps["seats"], fps["options"]["frags"]["default"]) == (
        "fps",
        [2, 3, 4, 5, 6],
        5,
    )
    assert "cold-start" in ann.run("games").out
    assert "◆" in ann.run("rules", " FPS").out


def test_simulate_repeats_from_its_seed(ann):
    def run(seed):
        (line,) = ann.json(
            "simulate", "fps", "--bots", "Greedy, random", "--games", 9, "--seed", seed
        )
        assert line.pop("seconds") > 0
        return line

    first = run(1)
    assert (first["games"], sum(first["wins"])) == (9, 9)
    assert first["wins"][0] > first["wins"][1]
    assert first == run(1) != run(2)


def test_a_scenario_prints_its_outcome(ann):
    (outcome,) = ann.json("scenario", SCENARIO)
    attacker, defender = outcome["seats"]
    assert (outcome["turn"], outcome["winners"], outcome["mod"]) == (1, [], "Point Release")
    assert sorted(outcome["discard"]) == ["Good Show", "Smooth Move"]
    assert (attacker["weapon"], attacker["things"]) == ("Chain Gun", ["Cable Modem"])
    assert (defender["health"], defender["armour"], defender["frags"]) == (6, 4, 2)
    assert "10 against 8: hit" in ann.run("scenario", SCENARIO).out


def test_a_scenario_as_notepad_saves_it(ann, tmp_path):
    text = SCENARIO.read_text(encoding="utf-8").replace("Good Show", " good  SHOW")
    (tmp_path / "s.toml").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert ann.json("scenario", tmp_path / "s.toml") == ann.json("scenario", SCENARIO)


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (
            SCENARIO.read_bytes().replace(b"2 defend Smooth", b"2 defend Sweet"),
            'Move 2, "2 defend Sweet Move": Sweet',
        ),
        (SCENARIO.read_bytes().replace(b"health", b"helth"), "helth"),
        (b"game = ", "not valid TOML"),
        ("game = 'fps'".encode("utf-16"), "UTF-8"),
        (b"a = " + b"[" * 5000, "TOML|nested"),
        (b"#" * 2**23, "limit"),
    ],
    ids=range(6),
)
def test_a_bad_scenario_exits_1_and_says_why(ann, tmp_path, content, why):
    (tmp_path / "s.toml").write_bytes(content)
    failed = ann.run("scenario", tmp_path / "s.toml", "--json", code=1)
    assert any(each in failed.err for each in why.split("|"))
    assert failed.out == ""


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ("play chess", 'no game "chess"'),
        ("play fps --set frag=3", "Did you mean frags?"),
        ("play fps --set frags=51", "1 to 50"),
        ("play fps --set frags", "KEY=VALUE"),
        ("play fps --against clever", 'no bot "clever"'),
        ("play fps --name " + "x" * 65, "1 to 64"),
        ("host fps --seats 7", "2 to 6 players"),
        ("host fps --listen here:80", "not an address to listen on"),
        ("join 1.2.3", "not an address"),
        ("join dl1_abcdef", "cut short"),
        ("simulate fps --bots greedy", "2 to 6 players"),
        ("audit nothing.dlog", "neither a file nor a saved match"),
        ("replay tests", "Cannot open"),
        ("replay tests/fixtures/fps-1.dlog --seat 3", "no seat 3"),
        ("scenario nothing.toml", "Cannot open"),
    ],
)
def test_bad_usage_exits_2_with_one_sentence(ann, arguments, why):
    failed = ann.run(*arguments.split(), code=2)
    assert why in failed.err
    assert (failed.out, failed.err.count("\n")) == ("", 1)


def test_a_home_that_cannot_be_written_is_named(ann):
    ann.home.write_text("a file, not a folder")
    assert ann.home.name in ann.run("whoami", code=1).err


@pytest.mark.parametrize("name", SAVED)
def test_logs_from_every_release_audit_and_replay_as_they_did(ann, name):
    expected = SAVED[name]
    code = {"unfinished": 3, "cheating": 1}.get(expected["verdict"], 0)
    (report,) = ann.json("audit", FIXTURES / name, code=code)
    assert {key: report[key] for key in expected} == expected
    if expected["verdict"] != "cheating":
        assert ann.json("replay", FIXTURES / name)[-1]["state_hash"] == expected["state_hash"]


def test_an_identity_from_every_release_keeps_its_key(ann):
    ann.home.mkdir()
    (ann.home / "identity.json").write_bytes((FIXTURES / "identity-1.json").read_bytes())
    assert ann.json("whoami")[0]["fingerprint"] == "zm45w-jgyve-kum32-64ngy"


def test_audit_reports_each_log_in_order_and_exits_with_the_worst(ann, tmp_path):
    whole = FIXTURES / "fps-1.dlog"
    data = whole.read_bytes()
    cut, damaged = tmp_path / "cut", tmp_path / "damaged"
    cut.write_bytes(data[: len(data) // 2])
    damaged.write_bytes(data[:9000] + bytes([data[9000] ^ 1]) + data[9001:])
    reports = ann.json("audit", cut, whole, code=3)
    assert [(each["verdict"], each["copies"]) for each in reports] == [
        ("unfinished", "cut short"),
        ("complete", "cut short"),
    ]
    reports = ann.json("audit", whole, damaged, SCENARIO, cut, code=1)
    assert [each["verdict"] for each in reports] == ["complete", "corrupt", "corrupt", "unfinished"]
    assert "stops being sound" in ann.run("replay", damaged, code=1).err
    assert "not a Dealerless log" in ann.run("replay", SCENARIO, code=1).err
