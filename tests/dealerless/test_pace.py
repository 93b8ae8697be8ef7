"""What is answered for a person, what is not, and packing all at once."""

from random import Random

import pytest
from msgspec.structs import replace
from twisted.internet.task import Clock

from dealerless.games.cardhack2.pace import cannot_win
from dealerless.games.display import display_for
from dealerless.games.pace import read_move
from dealerless.pace.pacer import PAUSE_SECONDS, Pacer
from dealerless.screens.base import Screen, SetAuto
from dealerless.terminal.auto import read_auto
from dealerless.terminal.menu import MoveMenu
from engine.bots.search import search
from engine.match import Match
from engine.moves import PASS, IllegalMove
from engine.plain import PlainDealer
from engine.registry import find_game
from p2p.match.replica import Update
from p2p.room.commands import PlayMove
from p2p.room.context import NotAllowed
from scripts.pace_figures import ROWS, measure

NAMES = dict(enumerate(["Ann", "Bob", "Cat", "Dan"], 1))


class Seat(Screen):
    def __init__(self, table, seat, is_alone):
        self.game, self.made = table.game, []
        self.pacer = Pacer(self, table.clock, self.made.append)
        self.pacer.start(table.game, table.setup, seat, is_alone)

    def show(self, update):
        self.prompt, self.table = update.prompt, update.table

    def switches(self, switches):
        self.on, self.all = {each.name for each in switches if each.is_on}, switches

    def say(self, *texts):
        for text in texts:
            command = PlayMove(self.prompt.number, read_move(self.game, text, self.prompt))
            if not self.pacer.takes(command):
                self.made.append(command)


class Table:
    """A match with a person in every seat."""

    def __init__(self, name, seats, is_alone=False, seed=0, **options):
        self.game, self.clock = find_game(name), Clock()
        self.setup = self.game.set_up(seats, options)
        self.dealer = PlainDealer(Random(seed))
        self.match = Match(self.game, self.game.new_table(self.setup))
        self.seats = {seat: Seat(self, seat, is_alone) for seat in range(1, seats + 1)}
        self.show()

    def show(self):
        self.due = due = self.dealer.next_prompt(self.match)
        for number, seat in self.seats.items():
            prompt = due if due and due.need.seat == number else None
            seat.pacer.show(Update([], self.match.table.copy(), None, prompt, None))

    def take_moves(self):
        while self.due and (made := self.seats[self.due.need.seat].made):
            command = made.pop()
            assert command.number == self.due.number
            self.make(command.move)

    def make(self, move):
        self.dealer.play(self.match, self.due, move)
        self.show()

    def prompts(self):
        """Each real prompt and its seat, as the greedy bot plays on."""
        while self.due:
            yield self.due, self.seats[self.due.need.seat]
            self.make(self.game.greedy(self.due))

    def go_to(self, is_wanted):
        return next(seat for prompt, seat in self.prompts() if is_wanted(prompt))


@pytest.mark.parametrize(("name", "seats"), [("fps", 2), ("fps", 3), ("cardhack1", 3)])
@pytest.mark.parametrize("has_standing", [False, True])
def test_among_people_neither_a_skip_nor_its_time_depends_on_the_hand(name, seats, has_standing):
    table, chance, changed = Table(name, seats), Random(0), 0
    game = table.game
    for seat in table.seats.values():
        for switch in seat.all if has_standing else ():
            seat.pacer.takes(SetAuto(switch.name, True))
    for prompt, seat in table.prompts():
        if not prompt.hand:
            continue
        seen = set()
        cards = [*table.dealer.faces.values()]
        for hand in (prompt.hand, *(chance.sample(cards, len(prompt.hand)) for _ in range(4))):
            moves = game.moves(prompt.table, prompt.need, hand)
            changed += (len(moves) == 1) != (len(prompt.moves) == 1)
            other = replace(prompt, hand=tuple(hand), moves=moves)
            seat.pacer.show(Update([], prompt.table, None, other, None))
            seen.add((seat.prompt is None, *(it.getTime() for it in table.clock.getDelayedCalls())))
        assert len(seen) == 1
    assert changed, "no other hand would have changed whether there was a choice"


def test_against_bots_a_lone_pass_is_skipped_unless_that_is_switched_off():
    table = Table("fps", 2, is_alone=True)
    seat = table.go_to(lambda it: it.hand and it.moves == [PASS])
    assert seat.prompt is None
    seat.pacer.takes(SetAuto("skip", False))
    table.clock.advance(9)
    assert (seat.prompt.moves, seat.made) == ([PASS], [])
    seat.pacer.takes(SetAuto("skip", True))
    table.clock.advance(0)
    assert seat.made == [PlayMove(table.due.number, PASS)]


def test_unasked_it_makes_only_forced_moves_and_ones_that_spend_nothing():
    made = set()
    for name, seats in [("fps", 2), ("cardrpg", 1), ("cardhack1", 4), ("cardhack2", 2)]:
        table = Table(name, seats, is_alone=True)
        for prompt, seat in table.prompts():
            table.clock.advance(PAUSE_SECONDS)
            if seat.made and [move := seat.made.pop().move] != prompt.moves:
                made.add((prompt.need.about, move.verb))
    assert made - {("act", "end")} == {("lag", "pass"), ("shop", "pass")}


def test_fighting_on_is_asked_for_can_be_stopped_and_ends_with_the_match():
    table = Table("cardrpg", 1, is_alone=True)
    seat = table.seats[1]
    menu = MoveMenu(table.game, seat.prompt, NAMES)
    assert menu.question().choices == ["fight", "stop", "fight, and keep fighting"]
    seat.pacer.takes(PlayMove(seat.prompt.number, menu.answer("3", by_hand=True)))
    table.clock.advance(PAUSE_SECONDS)
    table.take_moves()
    assert table.match.table.battles == 1
    assert table.go_to(lambda it: it.need.about == "rest").prompt is None
    seat.pacer.takes(*read_auto(["fight", "off"], seat.all))
    table.clock.advance(PAUSE_SECONDS)
    assert seat.prompt and not seat.made
    seat.say("Auto  FIGHT")
    assert seat.on == {"skip", "fight"}
    seat.pacer.start(table.game, table.setup, 1, True)
    assert (seat.on, table.clock.getDelayedCalls()) == ({"skip"}, [])
    with pytest.raises(NotAllowed, match="skip or fight"):
        read_auto(["block"], seat.all)


def test_everyone_packs_at_once_and_nothing_is_sent_until_it_is_confirmed():
    table = Table("cardhack1", 3)
    ann, bob, cat = table.seats.values()
    cat.say("pick sword, dagger", "pick shield, cloak", "undo", "undo")
    assert cat.table.heroes[3].owns == ()
    cat.say("pick sword, red", "pick blue, cloak")
    with pytest.raises(IllegalMove, match="ready or undo"):
        cat.say("pick shield, cloak")
    assert search(table.game, cat.prompt, Random(0)) in cat.prompt.moves
    cat.say("ready")
    assert search(table.game, asked := bob.prompt, Random(0), 8) in asked.moves
    ann.say("pick sword, dagger", "pick shield, cloak")
    assert not (ann.made or cat.made or cat.prompt)
    ann.say("ready")
    table.take_moves()
    assert bob.prompt is asked
    assert len(bob.table.heroes[1].owns) == 4
    table.match.resign(2)
    table.show()
    table.take_moves()
    assert table.match.table.phase == "adventuring"
    assert set(table.match.table.heroes[3].owns) == {"Sword", "Red Wand", "Blue Amulet", "Cloak"}


def test_the_pick_that_spends_the_last_gold_can_still_be_taken_back():
    table = Table("cardhack2", 2)
    ann, bob = table.seats.values()
    picks = []
    while not bob.prompt.confirms:
        picks.append(next(move for move in bob.prompt.moves if move.verb == "pick"))
        bob.say(table.game.spell(picks[-1]))
    tree = display_for(table.game).choices(bob.prompt, NAMES).for_page()["tree"]
    assert [each["move"] for each in tree["next"].values()] == ["ready", "undo"]
    bob.say("undo", "ready")
    ann.say(table.game.spell(ann.prompt.moves[0]))
    table.take_moves()
    assert table.match.table.heroes[2].owns == tuple(move.words[0] for move in picks[:-1])
    assert table.match.table.phase == "shopping"


def test_a_party_that_is_told_that_it_cannot_win_never_does():
    game, told, won = find_game("cardhack2"), 0, 0
    for seed in range(60):
        setup = game.set_up(1 + seed % 4, {"difficulty": ("normal", "hard")[seed % 3 == 0]})
        match, dealer = Match(game, game.new_table(setup)), PlainDealer(Random(seed))
        is_told = False
        while prompt := dealer.next_prompt(match):
            is_told |= prompt.need.about == "act" and cannot_win(prompt.table)
            dealer.make(match, game.greedy(prompt))
        assert not (is_told and match.table.winners)
        told, won = told + is_told, won + bool(match.table.winners)
    assert told > 10 and won > 10


def test_the_measure_tells_paced_from_unpaced():
    row = next(each for each in ROWS if each.game == "cardrpg" and each.seats == 2)
    assert measure(row, "every prompt", False, 1)[0] > 0.3
    assert measure(row, "standing answers too", False, 1)[0] < 0.1
