"""What the players are told."""

import pytest

from engine.bots import BOTS
from engine.fps import events
from engine.simulation import play_out
from engine.table import Event, Knowledge
from tests.engine.fps.playing import (
    EIGHT,
    FPS,
    J_FORCE,
    NAMES,
    NEW_HAND,
    NINE,
    RIGHT_OUT,
    TEN,
    Sitting,
    play,
    seat,
    tell,
)


def test_an_attack_is_told_with_its_arithmetic():
    end = play(
        seat(hand=[NINE], weapons=["Rail Gun"]),
        seat(hand=["Smooth Move"]),
        moves=[f"1 attack {NINE}", "2 defend Smooth Move"],
    )
    assert end.told == [
        f"Ann fires the Rail Gun, laying {NINE} face down.",
        "Bob defends with Smooth Move face down.",
        f"Ann reveals {NINE}.",
        "Bob reveals Smooth Move (8).",
        "9 − 2 Rail Gun against 8: miss.",
    ]


@pytest.mark.parametrize(
    ("moves", "sentence"),
    [
        ([f"1 attack {NINE}", f"2 defend {TEN}"], "9 + 1 J-Force against 10: miss (a tie misses)."),
        ([f"1 attack {NINE}", "2 defend Sweet Move"], "9 + 1 J-Force against Sweet Move: miss."),
        (["1 play Careful Aim", "2 defend"], "No card + 2 Careful Aim against no card: hit."),
        (["1 play Rogue Sniper", "2 defend"], "The sniper fires a Rail Gun at Bob."),
        (["1 play Rogue Sniper", "2 defend"], "10 − 2 Rail Gun against no card: hit."),
        (["1 play Rogue Sniper", "2 defend"], "Bob dies. A kill by the sniper scores no frag."),
        (
            [f"1 attack {NINE}", f"2 defend {TEN}", "1 play Lag"],
            "9 + 1 J-Force against 10 − 1 Lag: hit.",
        ),
        (["1 attack", f"2 defend {TEN}", f"2 play {RIGHT_OUT}"], f"Bob plays {RIGHT_OUT}"),
        (["1 take Medi with Lag"], "Ann picks up Medi-Kit, paying Lag."),
        (["1 take Medi with Lag"], "The Medi-Kit does nothing: Ann already has 10 health."),
        (["1 take Mega with Lag"], "Mega Health lifts Ann from 10 to 20 health."),
        (["2 resign"], "Bob resigns. Ann wins the match."),
    ],
)
def test_sentences(moves, sentence):
    end = play(
        seat(hand=[NINE, "Careful Aim", "Rogue Sniper", "Lag"], things=[J_FORCE]),
        seat(hand=[TEN, "Sweet Move", RIGHT_OUT]),
        centre=["Medi-Kit", "Mega Health"],
        moves=moves,
    )
    assert sentence in end.told


def test_a_death_is_told_step_by_step():
    end = play(
        seat(hand=[TEN], weapons=["Rail Gun"]),
        seat(health=4, hand=["Lag"], weapons=["Shotgun", "Chain Gun"], armour="Armour Shard"),
        draw=NEW_HAND,
        moves=[f"1 attack {TEN}", "2 defend"],
    )
    assert end.told[4:-1] == [
        "Bob takes 10 from the Rail Gun, 2 of it to armour (0 left): health 4 to 0.",
        "Bob's Armour Shard is used up.",
        "Bob dies. Ann has 1 frag.",
        "Bob's Shotgun falls to the centre.",
        "Bob's Chain Gun is discarded.",
        "Bob discards Lag.",
        "Bob respawns.",
    ]


def test_each_seat_is_told_its_own_cards_only():
    sitting = Sitting(seat(), seat(), draw=[EIGHT]).say("end", f"attack {EIGHT}")
    assert sitting.told(1)[1:] == [
        "Bob draws 1 card.",
        "Bob fires the default weapon, laying a card face down.",
    ]
    assert sitting.told(2)[1:] == [
        f"Bob draws {EIGHT}.",
        f"Bob fires the default weapon, laying {EIGHT} face down.",
    ]


def goes_without_saying(event):
    """Bookkeeping, or something that a neighbouring sentence covers."""
    is_bookkeeping = isinstance(event, events.TurnEnded | events.AttackOver)
    return is_bookkeeping or getattr(event, "why", None) in ("paid", "used")


def test_every_other_event_is_told_as_a_sentence():
    setup, bots = FPS.set_up(2, {}), [BOTS["random"], BOTS["greedy"]]
    news = [event for seed in range(10) for event in play_out(FPS, setup, bots, seed).table.news]
    news.append(events.NothingToDraw(1))  # only a scenario can run out of cards
    news += [events.Left(2, removed=True), events.Lapsed(1), events.Rebuilt(5)]
    kinds = {kind for kind in Event.__subclasses__() if kind.__module__ == events.__name__}
    assert {type(event) for event in news} == kinds
    for event in news:
        assert (FPS.narrate(event, NAMES, Knowledge()) is None) == goes_without_saying(event)
    for text in tell(news, Knowledge()):
        assert text.endswith(".")
        assert not text[0].islower()
        assert "None" not in text
