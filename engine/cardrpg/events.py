"""The events of CardRPG. Each moves cards and numbers, and decides nothing."""

from typing import Any, ClassVar

from msgspec.structs import replace

from engine.cardrpg.cards import (
    ATTACK_DECK,
    DEAD_PILE,
    MONSTER_DECK,
    PLAYED,
    Cards,
    Pile,
    Rank,
    Taken,
    plus,
)
from engine.cardrpg.character import Character
from engine.cardrpg.table import Monster, RpgTable
from engine.piles import without
from engine.table import Event, Tone

Die = tuple[int, ...]
"""Every throw of one die. The last one counts."""


def _write(table: RpgTable, seat: int, **fields: Any) -> None:
    table.players[seat].character = replace(table.character(seat), **fields)


def _change_monster(table: RpgTable, number: int, **fields: Any) -> None:
    monsters = list(table.monsters)
    monsters[number - 1] = replace(monsters[number - 1], **fields)
    table.monsters = tuple(monsters)


def _put(table: RpgTable, pile: Pile, *cards: Rank) -> None:
    table.piles[pile] = plus(table.piles[pile], cards)


def _remove(table: RpgTable, pile: Pile, *cards: Rank) -> None:
    table.piles[pile] = without(table.piles[pile], *cards)


def _take(table: RpgTable, taken: tuple[Taken, ...]) -> Cards:
    for card in taken:
        _remove(table, card.pile, card.rank)
        if card.pile in (MONSTER_DECK, DEAD_PILE):
            table.loans += (card,)
    return tuple(card.rank for card in taken)


def _give_up(table: RpgTable, cards: Cards, pile: Pile) -> None:
    """Cards go to a pile, except that one of a borrowed rank goes back to its lender."""
    for rank in cards:
        if loan := next((loan for loan in table.loans if loan.rank == rank), None):
            table.loans = without(table.loans, loan)
        _put(table, loan.pile if loan else pile, rank)


class CharacterRolled(Event, frozen=True):
    seat: int
    strength: Die
    hp: Die

    def apply(self, table: RpgTable) -> None:
        _write(table, self.seat, strength=self.strength[-1], hp=self.hp[-1])


class RolledToLevel(Event, frozen=True):
    """A throwaway character gets all its levels at once."""

    seat: int
    character: Character

    def apply(self, table: RpgTable) -> None:
        table.players[self.seat].character = self.character


class PortraitTaken(Event, frozen=True):
    seat: int
    rank: Rank

    def apply(self, table: RpgTable) -> None:
        _remove(table, MONSTER_DECK, self.rank)
        table.players[self.seat].portrait = self.rank


class DeckSplit(Event, frozen=True):
    attack_deck: Cards

    def apply(self, table: RpgTable) -> None:
        _remove(table, MONSTER_DECK, *self.attack_deck)
        _put(table, ATTACK_DECK, *self.attack_deck)


class SetUp(Event, frozen=True):
    def apply(self, table: RpgTable) -> None:
        table.phase = "resting" if table.is_hunt else "starting"


class Drew(Event, frozen=True):
    seat: int
    taken: tuple[Taken, ...]
    wanted: int

    def apply(self, table: RpgTable) -> None:
        player = table.players[self.seat]
        player.hand = plus(player.hand, _take(table, self.taken))


class HandReturned(Event, frozen=True):
    seat: int
    cards: Cards

    def apply(self, table: RpgTable) -> None:
        table.players[self.seat].hand = ()
        _give_up(table, self.cards, ATTACK_DECK)


class Bought(Event, frozen=True):
    seat: int
    rank: Rank
    gold_left: int

    def apply(self, table: RpgTable) -> None:
        player = table.players[self.seat]
        _remove(table, ATTACK_DECK, self.rank)
        _write(table, self.seat, gold=self.gold_left)
        player.hand = plus(player.hand, [self.rank])
        player.gold_spent += self.rank


class Asked(Event, frozen=True):
    """Between battles, it is this seat's move."""

    seat: int

    def apply(self, table: RpgTable) -> None:
        table.turn = self.seat


class Ready(Event, frozen=True):
    seat: int


class BattleBegan(Event, frozen=True):
    tone: ClassVar[Tone] = "turn"
    number: int
    mode: str

    def apply(self, table: RpgTable) -> None:
        table.phase, table.battles, table.round = "fighting", self.number, 0


class DeadPileShuffled(Event, frozen=True):
    size: int

    def apply(self, table: RpgTable) -> None:
        table.piles[MONSTER_DECK], table.piles[DEAD_PILE] = table.piles[DEAD_PILE], ()


class Flipped(Event, frozen=True):
    rank: Rank

    def apply(self, table: RpgTable) -> None:
        _remove(table, MONSTER_DECK, self.rank)
        table.monsters += (Monster(self.rank),)


class MonsterReturned(Event, frozen=True):
    monster: Monster

    def apply(self, table: RpgTable) -> None:
        table.monsters, table.waiting = (self.monster,), None


class MonsterEvent(Event, frozen=True):
    number: int
    rank: Rank
    one_of_several: bool


class Armed(MonsterEvent, frozen=True):
    taken: tuple[Taken, ...]

    def apply(self, table: RpgTable) -> None:
        _change_monster(table, self.number, cards=plus((), _take(table, self.taken)))


class HpRolled(MonsterEvent, frozen=True):
    dice: tuple[Die, ...]

    def apply(self, table: RpgTable) -> None:
        _change_monster(table, self.number, hp=sum(die[-1] for die in self.dice))


class RoundBegan(Event, frozen=True):
    number: int
    die: int | None
    seat: int
    """Who attacks first."""

    def apply(self, table: RpgTable) -> None:
        table.round = self.number


class TurnBegan(Event, frozen=True):
    seat: int

    def apply(self, table: RpgTable) -> None:
        table.turn = self.seat
        table.turns += 1


class Skipped(Event, frozen=True):
    seat: int


def _play(table: RpgTable, seat: int, cards: Cards) -> None:
    table.players[seat].hand = without(table.players[seat].hand, *cards)
    _give_up(table, cards, PLAYED)


class StruckMonster(MonsterEvent, frozen=True):
    seat: int
    cards: Cards
    hp_left: int
    """Before the blow, here and below."""

    def apply(self, table: RpgTable) -> None:
        _play(table, self.seat, self.cards)
        hits = table.monsters[self.number - 1].hits + sum(self.cards)
        _change_monster(table, self.number, hits=hits)


class StruckPlayer(Event, frozen=True):
    tone: ClassVar[Tone] = "blow"
    seat: int
    cards: Cards
    target: int
    hp_left: int

    def apply(self, table: RpgTable) -> None:
        _play(table, self.seat, self.cards)
        table.players[self.target].hits += sum(self.cards)


class MonsterStruck(MonsterEvent, frozen=True):
    tone: ClassVar[Tone] = "blow"
    card: Rank
    die: int | None
    seat: int
    hp_left: int

    def apply(self, table: RpgTable) -> None:
        cards = without(table.monsters[self.number - 1].cards, self.card)
        _change_monster(table, self.number, cards=cards)
        _give_up(table, (self.card,), PLAYED)
        table.players[self.seat].hits += self.card


class OutOfCards(MonsterEvent, frozen=True):
    pass


class Slain(MonsterEvent, frozen=True):
    tone: ClassVar[Tone] = "outcome"
    seat: int

    def apply(self, table: RpgTable) -> None:
        _change_monster(table, self.number, slayer=self.seat)


class Fell(Event, frozen=True):
    tone: ClassVar[Tone] = "outcome"
    seat: int

    def apply(self, table: RpgTable) -> None:
        table.players[self.seat].fallen = True


class BattleEnded(Event, frozen=True):
    waits: Rank | None
    """The monster that must be fought again."""

    def apply(self, table: RpgTable) -> None:
        _put(table, ATTACK_DECK, *table.piles[PLAYED])
        table.piles[PLAYED] = ()
        for monster in table.monsters:
            _give_up(table, monster.cards, ATTACK_DECK)
            if self.waits:
                table.waiting = Monster(monster.rank, monster.hp)
            else:
                _put(table, DEAD_PILE if monster.slayer else MONSTER_DECK, monster.rank)
        for player in table.players.values():
            player.last_hp = None if table.is_hunt else player.hp_left
            player.hits, player.fallen = 0, False
        table.last_monsters = () if table.is_hunt else table.monsters
        table.monsters, table.round = (), 0
        table.phase = "resting" if table.is_hunt else "decided"


class SheetChanged(Event, frozen=True):
    """A character's sheet before and after a change. The subclass says why."""

    seat: int
    before: Character
    after: Character

    def apply(self, table: RpgTable) -> None:
        table.players[self.seat].character = self.after


class KillsCounted(SheetChanged, frozen=True):
    pass


class Rewarded(SheetChanged, frozen=True):
    pass


class Died(SheetChanged, frozen=True):
    tone: ClassVar[Tone] = "outcome"


class LevelGained(SheetChanged, frozen=True):
    tone: ClassVar[Tone] = "outcome"


class LevelLost(SheetChanged, frozen=True):
    pass


class SpoilsTaken(SheetChanged, frozen=True):
    pass


class Refunded(SheetChanged, frozen=True):
    pass


class QuestSpent(SheetChanged, frozen=True):
    pass


class QuestEnded(Event, frozen=True):
    tone: ClassVar[Tone] = "outcome"
    won: bool

    def apply(self, table: RpgTable) -> None:
        table.winners = tuple(table.players) if self.won else ()


class DuelWon(Event, frozen=True):
    tone: ClassVar[Tone] = "outcome"
    seat: int

    def apply(self, table: RpgTable) -> None:
        table.winners = (self.seat,)


class Resigned(Event, frozen=True):
    tone: ClassVar[Tone] = "outcome"
    seat: int


class Stopped(Event, frozen=True):
    tone: ClassVar[Tone] = "outcome"
    seat: int
    battles: int


class Ended(Event, frozen=True):
    def apply(self, table: RpgTable) -> None:
        table.over = True
