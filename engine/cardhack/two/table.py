"""The state of an adventure. All of it is public."""

from typing import Literal, NamedTuple

from engine.cardhack.party import Adventurer, Party
from engine.cardhack.two.cards import CardSet
from engine.moves import Card
from engine.piles import distinct

HAND_SIZE = 5
STORE_SIZE = 6
"""And one more card for each player."""
TOP, BOTTOM = "top", "bottom"
STORE, LOCATIONS, CHALLENGES, TREASURE = "store", "locations", "challenges", "treasure"

# For parties of one to six, tuned by simulation.
EXTRA_CHALLENGES = (0, 1, 2, 2, 2, 2)
"""Added to each location's own number."""
EXTRA_TAPS = {
    "normal": (0, 0, 0, 0, 0, 0),
    "hard": (4, 5, 6, 6, 6, 6),
    "heroic": (8, 12, 12, 12, 12, 12),
}
"""Shared out among each location's challenges, which then take more than one item to beat."""
FINAL_TAPS = (0, 0, 0, 1, 1, 1)
"""More of those, at the final location."""
BOUNTY = {"normal": 0, "hard": 150, "heroic": 400}
"""Gold for each winner."""
MATCHED = "matched"
"""The difficulty that follows the backpacks with which the party came."""
MATCHED_SPARE = (6, 18, 24, 32, 39, 47)
"""The items that it leaves to a party. Each one beyond them adds a tap, or half of one alone."""
MATCHED_BOUNTY = 30
"""For each extra tap that a location takes."""

Step = Literal["between", "act", "stow", "draw", "refill"]


class Piece(NamedTuple):
    """One copy of an item."""

    card: Card
    tapped: bool = False

    def __str__(self) -> str:
        return f"{self.card} (tapped)" if self.tapped else self.card


class Hero(Adventurer, kw_only=True):
    shopped: bool = False
    dealt: bool = False
    held: tuple[Piece, ...] = ()
    backpack: tuple[Piece | None, ...] = ()
    """Top first. None is a card that nobody has seen: one of `unseen`."""
    unseen: tuple[Card, ...] = ()
    ran: bool = False
    """From the current location."""
    share: tuple[Card, ...] = ()
    """Of the treasure, in the division that is being proposed."""
    agreed: bool = False

    @property
    def can_draw(self) -> int:
        return min(HAND_SIZE - len(self.held), len(self.backpack))


class HackTwoTable(Party[Hero], kw_only=True):
    cards: CardSet
    difficulty: str
    length: int
    """In locations."""
    unmet: tuple[Card, ...]
    stocked: bool = False
    store: tuple[Card, ...] = ()
    visited: tuple[Card, ...] = ()
    """The current location comes last."""
    arrived: bool = False
    """False on the way from one location to the next."""
    cleared: int = 0
    open: tuple[Card, ...] = ()
    """The unbeaten challenges, each as many times as it still has to be tapped for."""
    step: Step = "between"
    cache: int = 0
    changes_left: int = 0
    """How many more items the proposer may move from one share to another."""

    @property
    def present(self) -> list[int]:
        return [seat for seat, hero in self.heroes.items() if not hero.out and not hero.ran]

    @property
    def sharers(self) -> list[int]:
        return [seat for seat in self.staying if not self.heroes[seat].ran]

    @property
    def at_final(self) -> bool:
        return len(self.visited) == self.length

    @property
    def must_clear(self) -> int:
        return (self.length + 1) // 2

    @property
    def extra_challenges(self) -> int:
        return EXTRA_CHALLENGES[len(self.staying) - 1]

    @property
    def matched_taps(self) -> int:
        """Over the whole adventure. A new hero counts as holding just what is left to them."""
        came, size = [self.heroes[seat].came_with for seat in self.staying], len(self.staying)
        spare = MATCHED_SPARE[size - 1]
        beyond = sum(size * len(each.backpack) - spare for each in came if each)
        return max(beyond, 0) // (size if size > 1 else 2)

    @property
    def bounty(self) -> int:
        return BOUNTY.get(self.difficulty, MATCHED_BOUNTY * self.matched_taps // self.length)

    def extra_taps(self, number: int) -> int:
        """At the location with this place in the adventure."""
        size = len(self.staying) - 1
        if self.difficulty == MATCHED:
            usual = (self.matched_taps + number - 1) // (size + 1 or 1)
        else:
            usual = EXTRA_TAPS[self.difficulty][size]
        return usual + FINAL_TAPS[size] * (number == self.length)

    @property
    def likely_taps(self) -> int:
        """How many items it takes to clear a whole adventure, on average."""
        sizes = [
            place.challenges + self.extra_challenges for place in self.cards.locations.values()
        ]
        extra = sum(map(self.extra_taps, range(1, self.length + 1)))
        return sum(sizes) * self.length // len(sizes) + extra

    def resale(self, card: Card) -> int:
        return self.cards.items[card].price // 2

    def share_price(self, seat: int) -> int:
        return sum(self.cards.items[card].price for card in self.heroes[seat].share)

    def keywords(self, challenge: Card) -> tuple[str, ...]:
        """Those that beat a challenge at the current location."""
        place = self.cards.locations[self.visited[-1]]
        printed = self.cards.challenges[challenge].keywords
        kept = tuple(keyword for keyword in printed if keyword != place.fails)
        return (*kept, place.helps) if place.helps and place.helps not in kept else kept

    def answer(self, item: Card, challenge: Card) -> str | None:
        """The keyword by which an item beats a challenge here, if it has one."""
        has = self.cards.items[item].keywords
        return next((keyword for keyword in self.keywords(challenge) if keyword in has), None)

    def answered_by(self, piece: Piece) -> list[Card]:
        """The open challenges that a piece could be tapped for."""
        return (
            []
            if piece.tapped
            else [each for each in distinct(self.open) if self.answer(piece.card, each)]
        )
