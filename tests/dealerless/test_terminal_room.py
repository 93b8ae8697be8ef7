"""The room at a terminal, given its states by hand."""

from functools import partial
from unittest.mock import Mock

import pytest
from msgspec.structs import replace
from twisted.internet.defer import Deferred
from twisted.internet.task import Clock

from dealerless.screens.base import RoomView, Seating
from dealerless.screens.wording import StatusNews
from dealerless.terminal.console import PlainConsole
from dealerless.terminal.frame import Frame, lay_out
from dealerless.terminal.fullscreen import FullConsole
from dealerless.terminal.room_board import room_board
from dealerless.terminal.room_menu import RoomMenu
from dealerless.terminal.screen import TerminalScreen
from engine.registry import find_game
from p2p.match.replica import Update
from p2p.room.commands import CloseRoom, Leave, ResignMatch, Say, SetReady
from p2p.room.outputs import Knock, MatchStatus
from p2p.room.state import MatchTerms, Person, Phase, RoomState, Score, Spectator

ANN, BOB, BOT = (bytes([number]) * 32 for number in range(3))
PAIR = (Person("Ann", ANN, seat=1), Person("Bob", BOB, seat=2))


def terms(name="cardrpg", seats=2, **options):
    return MatchTerms.of(game := find_game(name), game.set_up(seats, options))


def view(key, phase=Phase.BETWEEN, **changes):
    return RoomView(replace(RoomState(ANN, phase, terms(), 0, 0, False, PAIR), **changes), key)


class Terminal:
    """A person at the plain screen."""

    def __init__(self, capsys, first):
        self.clock, self.posted, self._capsys = Clock(), [], capsys
        runtime = Mock(reactor=self.clock, spawn=Deferred.fromCoroutine, wait_for_input=self._read)
        console = PlainConsole()
        console.scripted = False
        self.screen = TerminalScreen(runtime, console)
        self.screen.entered(self.posted.append)
        self.screen.room(first)

    def _read(self, _):
        self._line = Deferred()
        return self._line

    def type(self, *lines):
        for line in lines:
            self._line.callback(line)
        return self.shown()

    def shown(self):
        return self._capsys.readouterr().out

    def start_match(self, seat, gone=(), clock=None):
        header = Mock(cards=None, clock=clock)
        agreement = Mock(game=find_game("cardrpg"), header=header)
        self.screen.started(Seating(agreement, seat, {1: "Ann", 2: "Bob"}, Mock()))
        table = Mock(gone=gone, over=False)
        self.screen.show(Update([], table, Mock(), prompt=None, waiting_for=2))


@pytest.fixture
def terminal(capsys):
    return partial(Terminal, capsys)


def test_the_board_says_who_sits_where_and_a_full_room_fits_80_by_24():
    seated = (*PAIR, Person("Easy bot", BOT, seat=3, bot="easy", held_by=ANN, is_ready=True))
    others = [Person(f"Guest {n}", bytes([n]) * 32, wants_seat=n > 3) for n in range(3, 16)]
    room = view(
        BOB,
        terms=replace(terms("cardhack1", 4, dealer="player"), clock=60),
        people=(*seated, *others),
        spectators=tuple(Spectator("\x1b[2J", bytes([n]) * 32) for n in range(20, 84)),
        scores=(Score("Ann", ANN, 2, 0), Score("Bob", BOB, 2, 2)),
    )
    rows = lay_out(Frame(room_board(room), question=RoomMenu(room, False).question()), 80, 23)
    shown = "\n".join("".join(text for _, text in row) for row in rows)
    for expected in (
        "Ann's room · 16 of 16",
        "dealer=player · 60 seconds a move",
        "Bob (you) · not ready",
        "Easy bot · a bot · held by Ann's program · ready",
        "free · deals",
        "Guest 3, sitting out · Guest 4, waiting",
        "and 59 more",
        "Bob won 2 of 2; Ann won 0 of 2",
    ):
        assert expected in shown
    assert "\x1b" not in shown


def test_a_guest_is_asked_again_when_the_terms_change_and_says_yes_to_those(terminal):
    bob = terminal(view(BOB))
    assert "What next?\n  1. ready for CardRPG" in bob.shown()
    bob.screen.room(view(BOB, terms=terms(mode="pvp"), revision=1))
    assert "What next?\n  1. ready for CardRPG for 2, with mode=pvp" in bob.shown()
    bob.type("say one moment", "1")
    assert bob.posted == [Say("one moment"), SetReady(1)]


@pytest.mark.parametrize(("options", "posted"), [({}, [SetReady(1)]), ({"friendly": True}, [])])
def test_a_guest_who_names_a_sequel_is_ready_for_exactly_that(terminal, options, posted):
    bob = terminal(view(BOB))
    assert "The host chooses" in bob.type("Duel")
    bob.screen.room(view(BOB, terms=terms(mode="pvp", **options), revision=1))
    assert bob.posted == posted


def test_the_host_picks_another_game_from_a_list_and_a_mistake_is_asked_again(terminal):
    ann = terminal(view(ANN))
    assert "1. First-Person Shooter (fps)" in ann.type("another")
    assert "Which game?" in ann.type("1 frags=lots")
    ann.type("1 frags=3")
    assert [each.terms for each in ann.posted] == [terms("fps", frags=3)]


def test_resign_asks_first_and_the_question_does_not_outlive_its_match(terminal):
    bob = terminal(view(BOB, Phase.PLAYING))
    bob.start_match(2)
    assert "Resign this match?" in bob.type("resign")
    bob.type("no", "resign")
    bob.start_match(2)
    bob.type("yes")
    assert bob.posted == []
    bob.type("resign", "Y")
    assert bob.posted == [ResignMatch()]


def test_a_host_who_is_out_is_told_so_and_is_warned_before_cutting_the_others_off(terminal):
    ann = terminal(view(ANN, Phase.PLAYING))
    ann.start_match(1, gone=(1,))
    assert "You are out of this match. The others play through you" in ann.shown()
    for word in ("quit", "leave", "close"):
        assert "they must wait until you resume. Leave?" in ann.type(word, "n")
    assert ann.posted == []
    ann.type("close", "yes", "quit", "quit")
    assert ann.posted == [CloseRoom(), Leave()]


def test_admit_answers_the_knock_whose_phrase_was_shown_last_and_a_stale_one_goes(terminal):
    ann, admitted, knocks = terminal(view(ANN, Phase.GATHERING)), {}, []
    for who in ("Eve", "Cat", "Dan"):
        asked = ann.screen.approve(Knock(Mock(key=BOT), who, f"{who}'s words", False), "")
        knocks.append(Deferred.fromCoroutine(asked))
        knocks[-1].addCallbacks(partial(admitted.__setitem__, who), lambda _: None)
    assert "Cat's words" not in ann.shown()
    assert "Cat's words" in ann.type("deny")
    assert "Dan's words" in ann.type("admit")
    knocks[-1].cancel()
    assert "Dan is no longer asking" in ann.type("admit")
    assert admitted == {"Eve": False, "Cat": True}


@pytest.mark.parametrize(("left", "waited", "told"), [(60, 45, 15), (19, 4, 15), (9, 0, 9)])
def test_the_warning_follows_the_tables_clock_even_after_a_resume(terminal, left, waited, told):
    bob = terminal(view(BOB, Phase.PLAYING))
    bob.start_match(2, clock=60)
    bob.screen.clock(left)
    bob.clock.advance(waited - 0.5)
    assert "left for this move" not in bob.shown()
    bob.clock.advance(0.5)
    assert bob.shown() == f"{told} seconds left for this move.\n"
    rows = lay_out(Frame(deadline=left), 80, 23, now=waited)
    assert ("strong", f" 00:{told:02} ") in rows[-2]


@pytest.mark.parametrize(("gone", "last"), [((), ["Everyone is here."]), ((2,), [])])
def test_everyone_is_here_is_said_once_and_only_if_it_is_so(gone, last):
    away, behind = (MatchStatus(away=(2,)), "Away"), (MatchStatus(catching_up=True), "Behind")
    news, fine = StatusNews(), (MatchStatus(), "")
    told = [news.take(*each, gone) for each in (away, away, behind, fine, behind, fine)]
    assert [*filter(None, told)] == ["Away", "Behind", *last, "Behind"]


def test_an_emoji_typed_in_halves_as_on_windows_is_whole():
    console = FullConsole()
    console._accept(Mock(text="say \ud83d\ude00"))
    assert console.read_line() == "say 😀"
