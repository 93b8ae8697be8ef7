"""The public state of an adventure."""

from typing import Literal

from msgspec import Struct

from engine.cardhack.one.cards import CardSet
from engine.cardhack.party import Adventurer, Party
from engine.moves import Card
from engine.needs import Handle

HAND_SIZE = 3
STARTING_ITEMS = 4
LIGHTEST_BACKPACK = 6
"""Nothing can be dropped from a backpack of this size or less."""
PATIENCE = 3
"""The rounds without a wound after which a challenge is enraged."""
SPARE_CHALLENGES = 2
CHALLENGES, REWARDS = "challenges", "rewards"

Step = Literal["between", "act", "blast", "attack", "defend"]


class Hero(Adventurer, kw_only=True):
    shuffled: bool = False
    carried: int = 0
    """How many items went on the adventure."""
    hand: tuple[Handle, ...] = ()
    undrawn: int = 0
    """The cards on top of the backpack, which nobody has seen."""
    under: tuple[Handle, ...] = ()
    """The discards beneath those, top first."""
    unshown: tuple[Card, ...] = ()
    """The cards that the others have yet to see, whether undrawn or in the hand."""
    spent: tuple[Card, ...] = ()
    quiet_turns: int = 0
    """Begun since the challenge was last wounded."""


class Foe(Struct, frozen=True):
    """The challenge being met."""

    card: Card
    weaknesses: tuple[str, ...]
    attacks: tuple[str, ...]
    toughness: int
    wounds: int = 0
    stunned: int = 0
    """How many attacks it will miss."""


class HackOneTable(Party[Hero], kw_only=True):
    cards: CardSet
    length: int
    dealer: int
    """The seat of the player who deals, or 0 if the program does."""
    unmet: tuple[Card, ...]
    dealer_shuffled: bool = False
    dealer_hand: tuple[Handle, ...] = ()
    dealer_to_draw: int = 0
    seen: dict[Handle, Card] = {}
    """Every item that has been shown. It is replaced, never changed, so copies can share it."""
    beaten: tuple[Card, ...] = ()
    foe: Foe | None = None
    step: Step = "between"
    attack: str = ""
    declined: tuple[int, ...] = ()
    """Who has chosen not to block this attack."""

    def hand(self, seat: int) -> tuple[Handle, ...]:
        return self.dealer_hand if seat == self.dealer else self.heroes[seat].hand

    @property
    def facing(self) -> Foe:
        """The challenge, for rules that apply only while there is one."""
        assert self.foe is not None
        return self.foe

    @property
    def enraged(self) -> bool:
        return any(hero.quiet_turns > PATIENCE for hero in self.heroes.values())

    def may_hold(self, seat: int) -> list[Card]:
        """Every item that could be in a hand, going by what all have seen."""
        hero = self.heroes[seat]
        known = [self.seen[handle] for handle in hero.hand if handle in self.seen]
        return known if len(known) == len(hero.hand) else [*known, *hero.unshown]
