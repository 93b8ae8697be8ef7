"""The plain dealer: seeded, and trusted with every card. For simulations and scenarios."""

from collections import Counter
from copy import copy
from itertools import starmap
from typing import Any

from engine.deck import Guess, PlainDeck
from engine.game import Prompt
from engine.match import Match
from engine.moves import Card, Move
from engine.needs import (
    Choose,
    Draw,
    Handle,
    Need,
    Played,
    Rebuild,
    Reveal,
    Roll,
    Show,
    Shown,
    Shuffle,
)
from engine.table import Knowledge


class PlainDealer(PlainDeck):
    """Answers a match's needs from its own deck."""

    def copy(self) -> "PlainDealer":
        """An independent twin, with the same luck to come."""
        twin = PlainDealer(copy(self.chance), Guess(self.faces, self._hidden))
        twin.known.update((seat, known.copy()) for seat, known in self.known.items())
        twin.stacked = {pile: cards.copy() for pile, cards in self.stacked.items()}
        twin.dice = self.dice.copy()
        return twin

    def next_choice(self, match: Match[Any]) -> Choose | None:
        """Answer all that no seat decides. Nothing is returned once the match is over."""
        while (need := match.need) is not None and type(need) is not Choose:
            match.answer(self._answer(need))
        return need

    def next_prompt(self, match: Match[Any]) -> Prompt[Any] | None:
        need = self.next_choice(match)
        return match.prompt(self.knowledge(match, need.seat)) if need else None

    def knowledge(self, match: Match[Any], seat: int) -> Knowledge:
        known = self.known[seat]
        for handle in match.table.hand(seat):  # one may have been handed over
            known.faces[handle] = self.faces[handle]
        return known

    def play(self, match: Match[Any], prompt: Prompt[Any], move: Move) -> None:
        """Make a move for the prompted seat, or raise `IllegalMove`."""
        match.game.check(prompt, move)
        self.make(match, move)

    def make(self, match: Match[Any], move: Move) -> None:
        """Make a move that is known to be legal."""
        assert isinstance(match.need, Choose)
        seat = match.need.seat
        if move.lays is None:
            handles = (
                self._all.handles_for(move.shows, match.table.hand(seat)) if move.shows else ()
            )
            match.answer(Played(move, handles, None))
        else:
            handles = self._all.handles_for(move.cards, match.table.hand(seat))
            self.known[seat].laid[match.decisions] = handles[-1]
            match.answer(Played(move.in_public(), handles[:-1], match.decisions))

    def _answer(self, need: Need) -> object:
        if isinstance(need, Draw):
            return self._draw_stacked(need) if self.stacked.get(need.pile) else self._draw(need)
        if isinstance(need, Reveal):
            return tuple(starmap(self._turn_over, need.laid))
        if isinstance(need, Show):
            return tuple(map(self.faces.__getitem__, need.handles))
        if isinstance(need, Roll):
            return self.dice.pop(0) if self.dice else self.chance.randint(1, need.sides)
        if isinstance(need, Rebuild):
            returned = map(self.faces.__getitem__, need.returned)
            self.shuffle(need.pile, [*self._hidden[need.pile], *returned])
        else:
            assert isinstance(need, Shuffle)  # a free table has a plain dealer of its own
            self.shuffle(need.pile, need.cards)
        return None

    def _turn_over(self, seat: int, seal: int) -> Shown:
        handle = self.known[seat].laid[seal]
        return Shown(handle, self.faces[handle])

    def _draw(self, need: Draw) -> Card | Handle:
        turned_up = need.open_card(self.chance.randrange(need.size))
        return turned_up or self.deal(need.seat, self._hidden[need.pile].pop())

    def _draw_stacked(self, need: Draw) -> Card | Handle:
        if not need.hidden:
            return self._draw_open(need, self.stacked[need.pile])
        card = self.stacked[need.pile].pop(-1 if need.bottom else 0)
        if card in need.open:
            return card
        self._hidden[need.pile].remove(card)
        return self.deal(need.seat, card)

    def _draw_open(self, need: Draw, stack: list[Card]) -> Card:
        """The rules may offer only some of a pile's cards, and a stack may be only its top."""
        places = [place for place, card in enumerate(stack) if card in need.open]
        beneath = list((Counter(need.open) - Counter(stack)).elements())
        if not places or (need.bottom and beneath):
            return self.chance.choice(beneath)
        card = stack.pop(places[-1 if need.bottom else 0])
        if need.onto:
            self.stacked.setdefault(need.onto, []).append(card)
        return card
