"""The plain dealer: seeded, and trusted with every card. For simulations and scenarios."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from random import Random
from typing import Any

from engine.game import Prompt
from engine.match import Match
from engine.moves import Card, Move
from engine.needs import Choose, Draw, Handle, Played, Reveal, Roll, Show, Shown, Shuffle
from engine.outlook import Guess
from engine.table import Knowledge


class PlainDealer:
    def __init__(self, chance: Random, guess: Guess | None = None) -> None:
        """With a guess, it takes over a match in progress."""
        faces, piles = guess or Guess({}, {})
        self.chance = chance
        self._hidden = {pile: cards.copy() for pile, cards in piles.items()}
        self.faces = faces.copy()
        self._all = Knowledge(self.faces)
        self._last_handle = max(faces, default=0)
        self.known: defaultdict[int, Knowledge] = defaultdict(Knowledge)
        self.stacked: dict[str, list[Card]] = {}
        """Cards that a scenario puts on top of each pile, top first."""
        self.dice: list[int] = []
        """Rolls that a scenario fixes, in order."""

    def deal(self, seat: int, card: Card) -> Handle:
        handle = self._last_handle = self._last_handle + 1
        self.faces[handle] = self.known[seat].faces[handle] = card
        return handle

    def shuffle(self, pile: str, cards: Iterable[Card]) -> None:
        self.stacked.pop(pile, None)
        self._hidden[pile] = list(cards)
        self.chance.shuffle(self._hidden[pile])

    def next_choice(self, match: Match[Any]) -> Choose | None:
        """Answer all that no seat decides. Nothing is returned once the match is over."""
        while (need := match.need) is not None and not isinstance(need, Choose):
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
        seat, cards = match.need.seat, move.cards
        handles = self._all.handles_for(cards, match.table.hand(seat)) if cards else ()
        if move.lays is None:
            match.answer(Played(move, handles, None))
        else:
            self.known[seat].laid[match.decisions] = handles[-1]
            match.answer(Played(move.in_public(), handles[:-1], match.decisions))

    def _answer(self, need: Reveal | Show | Roll | Shuffle | Draw) -> object:
        match need:
            case Draw():
                return self._draw(need)
            case Reveal(laid):
                return tuple(self._turn_over(self.known[seat], seal) for seat, seal in laid)
            case Show(_, handles):
                return tuple(self.faces[handle] for handle in handles)
            case Roll(sides):
                return self.dice.pop(0) if self.dice else self.chance.randint(1, sides)
            case Shuffle(pile, cards):
                self.shuffle(pile, cards)
                return None

    def _turn_over(self, known: Knowledge, seal: int) -> Shown:
        handle = known.laid[seal]
        return Shown(handle, self.faces[handle])

    def _draw(self, need: Draw) -> Card | Handle:
        if self.stacked.get(need.pile) and not need.hidden:
            return self._draw_open(need, self.stacked[need.pile])
        if self.stacked.get(need.pile):
            card = self.stacked[need.pile].pop(-1 if need.bottom else 0)
            if card in need.open:
                return card
            self._hidden[need.pile].remove(card)
            return self.deal(need.seat, card)
        turned_up = need.open_card(self.chance.randrange(need.size))
        return turned_up or self.deal(need.seat, self._hidden[need.pile].pop())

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
