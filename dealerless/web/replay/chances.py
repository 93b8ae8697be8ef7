"""The draws and rolls of a match that can be counted as luck. More is always luckier."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from engine.cardhack.one import events as hack1
from engine.cardhack.one.fight import DIE
from engine.cardhack.one.table import Dungeon
from engine.cardhack.one.views import hand_faces
from engine.cardhack.two import events as hack2
from engine.cardhack.two.table import TOP, Journey
from engine.cardrpg import events as rpg
from engine.cardrpg.cards import Taken, numbers_in
from engine.cardrpg.results import LevelGained
from engine.cardrpg.table import Field
from engine.fps import events as fps
from engine.fps.cards import FACES, split_things
from engine.fps.table import Arena
from engine.game import Game
from engine.options import Setup
from engine.piles import without
from engine.table import Event, Knowledge

_MONSTERS, _DUNGEON = "The monsters", "The dungeon"
_GROWTH = "Dice for STR and HP"


class Chance(NamedTuple):
    side: int | str
    """A seat, or the name of what the seats play against."""
    measure: str
    value: int | None
    """None for a card that the log never shows."""
    pool: Sequence[int]
    """What it could have been, each as likely as the next."""


def chances(
    game: Game[Any], setup: Setup, events: Iterable[Event], known: Knowledge
) -> Iterator[Chance]:
    table, reckoner = game.new_table(setup), _RECKONERS[game.name](known)
    for event in events:
        yield from reckoner.before(event, table)
        event.apply(table)


class _Reckoner(ABC):
    def __init__(self, known: Knowledge) -> None:
        self.known = known
        self.piles: dict[int, tuple[str, ...]] = {}
        """The hidden cards not yet seen to be drawn, by their pile's owner, or 0."""

    @abstractmethod
    def before(self, event: Event, table: Any) -> Iterator[Chance]:
        """The chances behind an event, given the table that it is about to change."""

    def draw(self, owner: int, handle: int) -> tuple[str | None, tuple[str, ...]]:
        """A hidden card's face, if it is known, and the pile that it came from."""
        card, pile = self.known.faces.get(handle), self.piles[owner]
        if card:
            self.piles[owner] = without(pile, card)
        return card, pile


class _Fps(_Reckoner):
    def before(self, event: Event, table: Arena) -> Iterator[Chance]:
        match event:
            case fps.Shuffled():
                _, self.piles[0] = split_things(table.discard)
            case fps.Drew(seat, handles):
                for card, pile in [self.draw(0, handle) for handle in handles]:
                    value, pool = FACES[card].av if card else None, [FACES[c].av for c in pile]
                    yield Chance(seat, "Action Values drawn", value, pool)


class _CardRpg(_Reckoner):
    def before(self, event: Event, table: Field) -> Iterator[Chance]:
        match event:
            case rpg.Drew(seat, taken):
                yield from _attack_cards(seat, taken, table)
            case rpg.Armed(taken=taken):
                yield from _attack_cards(_MONSTERS, taken, table)
            case rpg.HpRolled(dice=dice):
                yield from _dice(_MONSTERS, "Dice for HP", (die[-1] for die in dice), 1, 5)
            case rpg.CharacterRolled(seat, strength, hp):
                yield from _dice(seat, _GROWTH, (strength[-1], hp[-1]), 3, 6)
            case rpg.RolledToLevel(seat, character):
                yield from _dice(seat, _GROWTH, (*character.str_gains, *character.hp_gains), 1, 6)
            case LevelGained(seat, _, after):
                yield from _dice(seat, _GROWTH, (after.str_gains[-1], after.hp_gains[-1]), 1, 6)
            case rpg.RoundBegan(die=int(), seat=first):
                for seat in table.standing:
                    yield Chance(seat, "First strike of a round", seat == first, (False, True))


def _attack_cards(side: int | str, taken: Sequence[Taken], table: Field) -> Iterator[Chance]:
    piles = dict(table.piles)
    for rank, pile in taken:
        yield Chance(side, "Attack cards drawn", rank, numbers_in(piles[pile]))
        piles[pile] = without(piles[pile], rank)


def _dice(
    side: int | str, measure: str, rolled: Iterable[int], lowest: int, highest: int
) -> Iterator[Chance]:
    return (Chance(side, measure, die, range(lowest, highest + 1)) for die in rolled)


class _CardHackOne(_Reckoner):
    def before(self, event: Event, table: Dungeon) -> Iterator[Chance]:
        def uses(card: str) -> int:
            item = table.cards.items[card]
            return len(item.keywords) + len(item.blocks)

        match event:
            case hack1.Shuffled(seat) if seat != table.dealer:
                self.piles[seat] = table.heroes[seat].owns
            case hack1.DrewUnseen(seat, handle) if seat != table.dealer:
                card, pile = self.draw(seat, handle)
                value = uses(card) if card else None
                yield Chance(seat, "Keywords on items drawn", value, [*map(uses, pile)])
            case hack1.Blasted(roll):
                yield from _dice(table.turn, "Dice for blasts", (roll,), 1, DIE)
            case hack1.Attacked(seat, _, keyword) if not (table.dealer or table.enraged):
                hand = hand_faces(table, seat, self.known)
                held = [table.cards.items[card] for card in hand if card]
                blocked = {
                    attack: any(item.stops(attack, on_friend=False) for item in held)
                    for attack in table.facing.attacks
                }
                if len(blocked) > 1 and len(held) == len(hand):
                    measure = "Attacks met with a block in hand"
                    yield Chance(seat, measure, blocked[keyword], [*blocked.values()])
            case hack1.Met(foe) if not table.dealer:
                faces = table.cards.challenges
                pool = [faces[card].toughness for card in table.unmet]
                yield Chance(_DUNGEON, "Toughness of challenges", faces[foe.card].toughness, pool)


class _CardHackTwo(_Reckoner):
    def before(self, event: Event, table: Journey) -> Iterator[Chance]:
        def keywords(card: str) -> int:
            return len(table.cards.items[card].keywords)

        match event:
            case hack2.Drew(seat, pieces, end):
                hero = table.heroes[seat]
                unseen, backpack = hero.unseen, hero.backpack[:: 1 if end == TOP else -1]
                for piece, place in zip(pieces, backpack, strict=False):
                    if place is None:  # an item that was stowed is no surprise
                        pool = [*map(keywords, unseen)]
                        yield Chance(seat, "Keywords on items drawn", keywords(piece.card), pool)
                        unseen = without(unseen, piece.card)
            case hack2.Arrived(location):
                faces = table.cards.locations
                pool = [
                    face.challenges for name, face in faces.items() if name not in table.visited
                ]
                yield Chance(_DUNGEON, "Challenges at locations", faces[location].challenges, pool)


_RECKONERS: dict[str, type[_Reckoner]] = {
    "fps": _Fps,
    "cardrpg": _CardRpg,
    "cardhack1": _CardHackOne,
    "cardhack2": _CardHackTwo,
}
