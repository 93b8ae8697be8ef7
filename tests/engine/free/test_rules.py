"""The free table's actions, each as a position, some moves and an outcome."""

import re
from random import Random

import pytest
from msgspec.structs import replace

from engine.free.cards import Deck, Face, pack_deck
from engine.free.game import FreeGame
from engine.free.plain import PlainTable
from engine.moves import Move, MoveError
from engine.options import SetupError
from engine.table import Knowledge

NAMES = ("Ann", "Bob", "Cat")
ODD = Deck((Face("Road to Hell"), Face("Calm down"), Face("7"), Face('Hi, "you"'), Face("Ёж")))


class Sitting(PlainTable):
    def __init__(self, *lines, seats=3, cards=None, **options):
        setup = FreeGame().set_up(seats, options, cards=cards and pack_deck(cards))
        super().__init__(replace(setup, names=NAMES[:seats]), Random(0))
        self.do(*lines)

    def do(self, *lines):
        for line in lines:
            seat, text = int(line[0]), line[2:]
            prompt = self.prompt(seat)
            move = self.game.read(text, prompt)
            assert self.game.parse(self.game.spell(move), prompt) == move
            self.make(seat, move)
        return self

    def cross(self, *lines):
        """Each is typed before any of the others has arrived."""
        moves = [(int(x[0]), self.game.read(x[2:], self.prompt(int(x[0])))) for x in lines]
        for seat, move in moves:
            self.make(seat, move)
        return self

    def view(self, seat=0):
        return self.game.view(self.table, self.known.get(seat, Knowledge()), [seat] * bool(seat))

    def hand(self, owner, seen_by=None):
        viewer = owner if seen_by is None else seen_by
        return [card["name"] for card in self.view(viewer)["seats"][owner - 1]["hand"]]

    def area(self, owner, seen_by=0):
        return self.view(seen_by)["seats"][owner - 1]["area"]

    @property
    def story(self):
        told = (self.game.narrate(event, {}, Knowledge()) for event in self.table.news)
        return [text for text in told if text]


def test_the_first_deal_depends_on_the_deck():
    assert Sitting().hand(1) == []
    assert [len(Sitting(deck="fps").hand(seat)) for seat in (1, 2, 3)] == [5, 5, 5]
    assert Sitting(deck="fps", hand=0).hand(1) == []
    assert Sitting(deck="blank").view()["pile_size"] == 0
    assert Sitting(deck="jokers", copies=2, hand=2).view()["pile_size"] == 102
    with pytest.raises(SetupError, match="624 cards"):
        Sitting(copies=12)


def test_a_drawn_card_is_seen_by_its_holder_alone_and_the_story_does_not_name_it():
    table = Sitting("1 draw", "2 draw 2", "3 deal 1")
    assert [table.hand(seat).count(None) for seat in (1, 2, 3)] == [0, 0, 0]
    assert (table.hand(2, seen_by=1), table.hand(2, seen_by=0)) == ([None] * 3, [None] * 3)
    assert table.view()["pile_size"] == 46
    assert " of " not in " ".join(table.story)


def test_a_seat_goes_on_seeing_a_card_until_it_is_shuffled():
    table = Sitting("1 draw 2")
    first, second = table.hand(1)
    table.do("1 give #1 to Bob", "1 put #2 on top", "3 draw")
    assert (table.hand(2), table.hand(2, 1), table.hand(2, 3)) == ([first], [first], [None])
    assert (table.hand(3, 1), table.hand(3, 2)) == ([second], [None])
    table.do("2 shuffle hand")
    assert (table.hand(2), table.hand(2, 1)) == ([first], [None])
    assert table.view()["seats"][1]["hand"][0]["id"] == 3


def test_cards_move_between_every_place():
    table = Sitting("1 draw 3", "2 turn", "1 play #1", "1 discard #2", "1 aside #3", "2 tap #1")
    view = table.view()
    assert [[c["id"] for c in view[at]] for at in ("centre", "discard", "aside")] == [[4], [2], [3]]
    table.do("2 count #1 damage +2", "3 play #1 to 2")
    assert table.area(2)[0].items() >= {"tapped": True, "counters": {"damage": 2}}.items()
    table.do(
        "3 take #1", "3 take #2", "3 take #3", "3 play #1 down to centre", "1 put #4 on bottom"
    )
    assert None not in table.hand(3, seen_by=0)
    (laid,) = table.view()["centre"]
    assert (laid["face_down"], laid["tapped"], laid["counters"]) == (True, False, {})
    assert [(card["id"], card["depth"]) for card in table.view()["pile"]] == [(4, 49)]


@pytest.mark.parametrize(
    "line",
    [
        *("flip #1", "tap #1", "peek #1", "take #1", "discard #1", "aside #1", "show #1"),
        *("play #1 to centre", "give #1 to 3", "put #1 on top", "count #1 x +1", "steal 1"),
    ],
)
def test_nothing_touches_your_hidden_cards_without_your_yes(line):
    table = Sitting("1 draw 2", "1 play #1 down")
    before = table.view(2)["seats"]
    assert table.do(f"2 {line}").view(3)["proposal"]["waiting"] == [1]
    with pytest.raises(MoveError, match="waits for Ann"):
        table.do("3 yes")
    assert table.do("1 no").view(2)["seats"] == before
    assert table.do(f"2 {line}", "1 yes").view(2)["seats"] != before


def test_a_card_in_another_hand_or_the_pile_is_out_of_reach():
    table = Sitting("1 draw", "1 peek")
    for line in ("2 take #1", "2 show #1", "2 play #1", "1 take #2", "1 discard #2"):
        with pytest.raises(MoveError, match=r"is in (Ann's hand|the pile)"):
            table.do(line)


def test_a_stolen_card_is_known_to_the_two_seats_and_ends_what_others_knew():
    table = Sitting("1 draw 3", "1 show hand to 3")
    held = table.hand(1, seen_by=3)
    table.do("2 steal ann", "1 yes")
    assert sorted(table.hand(1) + table.hand(2, seen_by=1)) == sorted(held)
    assert table.hand(1, seen_by=3) + table.hand(2, seen_by=3) == [None] * 3


def test_a_search_shows_the_pile_sorted_and_hides_what_was_put_back():
    table = Sitting("1 draw", "1 put #1 on top", "2 search")
    found = table.view(2)["search"]["cards"]
    assert [card["name"] for card in found] == sorted(card["name"] for card in found)
    assert (len(found), table.view(1)["search"]["cards"], table.view(1)["pile"]) == (52, [], [])
    assert 1 not in [card["id"] for card in found]
    with pytest.raises(MoveError, match="Bob is searching"):
        table.do("1 draw")
    table.do("2 take qs")
    assert (table.hand(2), table.hand(2, 1)) == (["Queen of Spades"], [None])
    assert (table.view(2)["search"], table.view(2)["pile"]) == (None, [])
    assert table.do("1 search", "1 take none", "1 search", "3 shuffle").view(1)["search"] is None


def test_strict_makes_looking_a_proposal():
    table = Sitting("1 peek 2", "1 search", strict=True)
    assert (table.view(1)["pile"], len(table.view()["proposals"])) == ([], 2)
    assert len(table.do("2 yes", "3 yes").view(1)["pile"]) == 2


def test_shuffles_gather_the_discards_or_every_card():
    table = Sitting("1 deal 2", "1 turn 2", "1 discard #7", "1 aside #8", "1 shuffle discards")
    assert table.view()["pile_size"] == 45
    table.do("1 count chips =9", "1 shuffle all", "2 yes")
    assert table.view()["pile_size"] == 45
    view = table.do("3 yes").view()
    assert (view["pile_size"], view["seats"][0]["counters"]) == (52, {"chips": 9})


def test_counters_dice_and_the_turn_marker():
    table = Sitting("1 count bob hit points =20", "2 count me Hit Points - 3", "3 count 2 x =-4")
    assert table.view()["seats"][1]["counters"] == {"hit points": 17, "x": -4}
    a, b, total = map(int, re.findall(r"\d+", table.do("1 roll 2D6").story[-1])[2:])
    assert a + b == total
    assert [table.do("2 end").view()["turn"] for _ in range(3)] == [2, 3, 1]


def test_seals_are_secret_and_bound_until_all_are_opened():
    table = Sitting("1 seal Rock", "2 seal paper | 2")
    assert "Rock" not in str([table.story, table.view(2)])
    assert table.view(1)["seats"][0]["seal"] == "Rock"
    with pytest.raises(MoveError, match="already sealed"):
        table.do("1 seal Scissors")
    assert table.do("3 unseal").story[-1].endswith('Ann chose "Rock" and Bob chose "paper | 2".')


def test_cards_are_written_changed_and_repealed_by_everyones_yes():
    table = Sitting("1 create Moon | Thing | You win | or not", "2 create Sun", deck="blank")
    assert table.do("3 yes").view(3)["proposal"]["face"]["name"] == "Sun"
    table.do("2 yes", "3 no", "2 turn")
    assert table.table.current_deck().cards == (
        Face("Moon", "Thing", "You win | or not", author="Ann"),
    )
    table.do("2 change moon | Mars | Action | Draw", "1 yes", "3 yes")
    assert table.table.current_deck().cards == (Face("Mars", "Action", "Draw", author="Ann"),)
    with pytest.raises(MoveError, match="face-up"):
        table.do("1 take mars", "1 repeal mars")
    table.do("1 discard mars", "1 repeal mars", "2 yes", "3 yes")
    assert (table.table.current_deck().cards, table.view()["discard"]) == ((), [])


@pytest.mark.parametrize(
    "line",
    ["play #1 down", "put #1 on top", "shuffle", "shuffle hand", "end", "take #2", "seal x"],
)
def test_undo_takes_back_an_action_that_showed_nothing(line):
    table = Sitting("1 draw", "1 turn")
    before = table.view(1)
    assert table.do(f"1 {line}", "2 undo", "1 yes", "3 yes").view(1) == before
    with pytest.raises(MoveError, match="last action"):
        table.do("1 undo")


@pytest.mark.parametrize("line", ["draw", "play #1", "peek", "roll", "give #1 to 2", "search"])
def test_undo_is_no_free_look(line):
    with pytest.raises(MoveError, match="showed nobody anything"):
        Sitting("1 draw", f"1 {line}", "1 undo")


def test_a_proposal_lapses_when_it_stops_making_sense():
    table = Sitting("1 turn", "1 tap #1", "2 undo", "3 repeal #1", "1 take #1")
    assert table.view()["proposals"] == []
    assert ["lapses" in line for line in table.story[-3:]] == [False, True, True]


@pytest.mark.parametrize(
    "lines",
    [
        ("1 take #1", "2 take #1"),
        ("1 discard #1", "2 play #1"),
        ("1 tap #1", "2 tap #1"),
        ("1 flip #1", "2 flip #1"),
        ("1 end", "2 end"),
        ("1 draw 51", "2 draw"),
    ],
)
def test_the_later_of_two_crossing_actions_is_refused_and_changes_nothing(lines):
    crossed, alone = Sitting("1 turn").cross(*lines), Sitting("1 turn", lines[0])
    assert crossed.game.summary(crossed.table) == alone.game.summary(alone.table)
    assert "is refused" in crossed.story[-1]


def test_the_state_hash_does_not_depend_on_the_storys_wording():
    table = Sitting("1 create Moon | Thing | You win.")
    assert table.story[-1] == 'Ann asks to add the card "Moon" (Thing): "You win."'
    assert "asks to" not in str(table.game.summary(table.table))


def test_crossing_draws_all_succeed():
    assert Sitting().cross("1 draw", "2 draw", "3 draw").view()["pile_size"] == 49


def test_the_rest_play_on_when_a_seat_leaves_and_the_last_one_wins():
    table = Sitting(
        "1 draw 3", "2 draw", "1 play #1", "1 play #2 down", "2 win 2", "3 no", "2 steal 1"
    )
    hand = table.hand(2)
    table.resign(1)
    view = table.view()
    assert (view["pile_size"], len(view["centre"]), view["turn"]) == (50, 1, 2)
    assert (table.hand(2), view["proposal"]) == (hand, None)
    table.resign(2)
    assert table.table.winners == (3,)


def test_a_match_ends_by_agreement():
    assert Sitting("1 win bob, 3", "2 yes", "3 yes").table.winners == (2, 3)
    alone = Sitting("1 win", seats=1).table
    assert (alone.over, alone.winners) == (True, ())


def test_the_table_warns_of_a_full_log_and_then_only_ends():
    table, end = Sitting(), Move("count", ("1", "x", "+", "1"))
    for percent in (69, 70, 71):
        table.make(1, end, percent)
    assert sum("70% full" in line for line in table.story) == 1
    table.make(1, end, 85)
    with pytest.raises(MoveError, match="log is full"):
        table.do("1 draw")
    table.do("1 win").make(1, end, 90)
    assert table.table.over


def test_names_may_hold_the_words_of_a_move():
    table = Sitting("1 draw 5", cards=ODD, hand=0)
    table.do("1 play road to hell to bob", "1 play Calm down", "1 PLAY  7 down", '1 play hi, "')
    table.do("1 give ёж to Cat")
    assert [card["name"] for card in table.area(2)] == ["Road to Hell"]
    assert [(card["name"], card["face_down"]) for card in table.area(1, seen_by=1)] == [
        ("Calm down", False),
        ("7", True),
        ('Hi, "you"', False),
    ]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("dance", "not a move"),
        ("deal", "deal N"),
        ("draw 0", "1 to 600"),
        ("draw 50", "only 47 cards"),
        ("play #99", "no card #99"),
        ("play zebra", "no card called"),
        ("give #1 to Zoe", "does not name one seat"),
        ("count 9 x +1", "does not name one seat"),
        ("roll 1d1", "2 to"),
        ("create  | Thing", "needs a name"),
        ("create a | b | " + "c" * 1001, "over 1,000"),
        ("seal " + "x" * 201, "200 characters"),
        ("create \udc80", "not valid text"),
        ("yes", "No proposal"),
        ("draw " + "9" * 5000, "4,000 characters"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_bad_line_is_told_why(line, reason):
    with pytest.raises(MoveError, match=reason):
        Sitting("1 draw 5", f"1 {line}")


def test_card_text_cannot_drive_a_terminal():
    table = Sitting(
        "1 create \x1b[2J | a | b\nc", "1 turn", "1 seal \x07", "1 unseal", seats=1, deck="blank"
    )
    assert all(line.isprintable() for line in table.story)
