"""A player's moves at the free table, where the line is always open and there is no menu."""

from dealerless.games.free.terminal import in_full
from dealerless.output import printable
from dealerless.screens.base import Post, Seating
from dealerless.terminal.console import Console, Question
from dealerless.terminal.dialogue import Dialogue
from engine.free.lookup import Lookup
from engine.free.table import FreeTable
from engine.free.views import view
from engine.game import Prompt
from engine.moves import MoveError
from engine.words import fold
from p2p.match.replica import Update
from p2p.room.commands import PlayMove


def shuffle_progress(shuffling: tuple[int, int]) -> str:
    return "Shuffling: seat {} of {}…".format(*shuffling)


class FreeMoves:
    def __init__(self, console: Console, dialogue: Dialogue, seating: Seating, post: Post) -> None:
        self._console = console
        self._dialogue = dialogue
        self._seating = seating
        self._post = post
        self._game = seating.agreement.game
        self._complaint = self._asked = ""
        self._drawn: object = None

    def is_news(self, prompt: Prompt[FreeTable]) -> bool:
        """Whether plain lines repeat the board: at our turn, or when we see other hidden cards."""
        table = prompt.table
        now = (
            table.turn == prompt.need.seat and table.turns,
            frozenset(table.hand(prompt.need.seat)),
        )
        last, self._drawn = self._drawn, now
        return now != last

    def ask(self, update: Update, prompt: Prompt[FreeTable]) -> None:
        if self._console.redraws:  # a refusal is in the story too
            self._complaint = next((why for _, why in update.settled if why), self._complaint)
        if update.pending and self._console.scripted:
            self._dialogue.wait("…")  # a script's next line may name what this one brings
            return
        text = self._question(update, prompt)
        is_urgent = self._console.redraws or text != self._asked
        self._asked = text
        question = Question(text, urgent=is_urgent)
        self._dialogue.ask(
            question, lambda line: self._answer(line, update, prompt), self._complaint
        )
        self._complaint *= self._console.redraws

    def _question(self, update: Update, prompt: Prompt[FreeTable]) -> str:
        table, seat = prompt.table, prompt.need.seat
        if self._console.redraws and update.shuffling:
            return shuffle_progress(update.shuffling)
        if self._console.redraws and update.pending:
            return printable(", ".join(map(self._game.spell, update.pending)))[:200] + "…"
        if (proposal := table.proposal_for([seat])) and seat in proposal.waiting:
            return f"{proposal.text} Type yes or no."
        if table.layout.searcher == seat:
            return "Type pile to see its cards, and then take CARD or take none."
        if table.turn == seat:
            return "Your turn. Type a move, such as draw, play CARD or end."
        return f"It is {table.name(table.turn)}'s turn, but you may act at any time."

    def _answer(self, line: str, update: Update, prompt: Prompt[FreeTable]) -> None:
        self._complaint, move = "", None
        try:
            if page := self._look_up(line, update, prompt):
                self._console.page(page)
            elif line.strip():
                move = self._game.read(line, prompt)
        except MoveError as error:
            self._complaint = printable(str(error))
        if move and self._console.scripted:
            self._dialogue.wait("…")
        else:
            self.ask(update._replace(settled=()), prompt)
        if move:
            self._console.mark_read()
            self._post(PlayMove(prompt.number, move))

    def _look_up(self, line: str, update: Update, prompt: Prompt[FreeTable]) -> str:
        """The page that a line asks for, if it is not a move."""
        (verb, _, rest), table = fold(line).partition(" "), prompt.table
        seen = view(table, update.known, [prompt.need.seat])
        pile = [*(seen["search"] or {}).get("cards", ()), *seen["pile"]]
        match verb, rest:
            case "hand", "":
                return in_full("Your hand", seen["seats"][prompt.need.seat - 1]["hand"])
            case "pile", "":
                return in_full("What you know of the pile", [c for c in pile if c["name"]])
            case "deck", "":
                deck = table.deck
                title = (deck.title or "This deck") + f", by {deck.designer}" * bool(deck.designer)
                rules = deck.rules.splitlines() or ["It has no rules of its own."]
                return "\n".join(map(printable, (f"# {title}", *rules)))
            case "read", _:
                place, piece = Lookup(prompt).card(rest)
                cards = [*pile, *seen["discard"], *seen["centre"], *seen["aside"]]
                cards += [card for seat in seen["seats"] for card in seat["hand"] + seat["area"]]
                found = [card for card in cards if card["id"] == piece.id]
                return in_full(f"In {table.place_name(place)}", found)
        return ""
