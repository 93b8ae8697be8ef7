"""The events of First-Person Shooter. Each moves cards and numbers, and decides nothing."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from engine.fps.cards import DEFAULT, FULL_HEALTH, HARD_TO_REACH, LAG, split_things
from engine.fps.table import Attack, FpsTable, Modifier, Side
from engine.moves import Card
from engine.needs import Handle
from engine.piles import without
from engine.table import Event, Tone


def _leave_hand(table: FpsTable, seat: int, *handles: Handle) -> None:
    player = table.players[seat]
    player.hand = without(player.hand, *handles)


def _leave_centre(table: FpsTable, thing: Card, was_hard_to_reach: bool) -> None:
    table.centre = without(table.centre, thing)
    if was_hard_to_reach:
        table.hard_to_reach = without(table.hard_to_reach, thing)
        table.discard += (HARD_TO_REACH,)


def _set_side(table: FpsTable, seat: int, side: Side) -> None:
    attack = table.fight
    table.attack = (
        replace(attack, strike=side) if seat == attack.attacker else replace(attack, guard=side)
    )


class GoesFirst(Event, frozen=True):
    seat: int

    def apply(self, table: FpsTable) -> None:
        table.first = self.seat


class Shuffled(Event, frozen=True):
    size: int
    opening: bool

    def apply(self, table: FpsTable) -> None:
        table.pile_things, hidden = split_things(table.discard)
        table.pile_hidden = len(hidden)
        table.discard = ()


class TurnedUp(Event, frozen=True):
    thing: Card

    def apply(self, table: FpsTable) -> None:
        table.pile_things = without(table.pile_things, self.thing)
        table.centre += (self.thing,)


class Drew(Event, frozen=True):
    seat: int
    handles: tuple[Handle, ...]

    def apply(self, table: FpsTable) -> None:
        table.pile_hidden -= len(self.handles)
        table.players[self.seat].hand += self.handles


class NothingToDraw(Event, frozen=True):
    seat: int


class TurnBegan(Event, frozen=True):
    tone: ClassVar[Tone] = "turn"
    seat: int
    number: int

    def apply(self, table: FpsTable) -> None:
        table.turn, table.turns, table.phase = self.seat, self.number, "acting"
        table.has_attacked = table.has_changed_weapon = False


class TurnEnded(Event, frozen=True):
    seat: int

    def apply(self, table: FpsTable) -> None:
        table.phase = "ending"


class Spent(Event, frozen=True):
    """Cards went from a hand to the discards."""

    seat: int
    cards: tuple[Card, ...]
    handles: tuple[Handle, ...]
    why: Literal["played", "paid", "discarded"]

    def apply(self, table: FpsTable) -> None:
        _leave_hand(table, self.seat, *self.handles)
        table.discard += self.cards


class ModPlayed(Event, frozen=True):
    seat: int
    card: Card
    handle: Handle
    displaced: Card | None

    def apply(self, table: FpsTable) -> None:
        _leave_hand(table, self.seat, self.handle)
        table.mod = self.card
        if self.displaced:
            table.discard += (self.displaced,)


class Installed(Event, frozen=True):
    """A Real World Thing was put in front of a player."""

    seat: int
    card: Card
    handle: Handle

    def apply(self, table: FpsTable) -> None:
        _leave_hand(table, self.seat, self.handle)
        table.players[self.seat].things += (self.card,)


class MadeHardToReach(Event, frozen=True):
    seat: int
    thing: Card
    handle: Handle

    def apply(self, table: FpsTable) -> None:
        _leave_hand(table, self.seat, self.handle)
        table.hard_to_reach += (self.thing,)


class PickedUp(Event, frozen=True):
    seat: int
    thing: Card
    paid: tuple[Card, ...]

    def apply(self, table: FpsTable) -> None:
        _leave_centre(table, self.thing, was_hard_to_reach=len(self.paid) == 2)
        table.players[self.seat].things += (self.thing,)


class Swept(Event, frozen=True):
    """Insta-Gib cleared armour from the centre."""

    thing: Card

    def apply(self, table: FpsTable) -> None:
        _leave_centre(table, self.thing, was_hard_to_reach=self.thing in table.hard_to_reach)
        table.discard += (self.thing,)


class Lost(Event, frozen=True):
    """A Thing went from in front of a player to the discards."""

    seat: int
    thing: Card
    why: Literal["used", "replaced", "worn out", "Insta-Gib", "death", "left"]

    def apply(self, table: FpsTable) -> None:
        player = table.players[self.seat]
        player.things = without(player.things, self.thing)
        table.discard += (self.thing,)
        if player.armour_card is None:
            player.armour = 0


class Wielded(Event, frozen=True):
    seat: int
    weapon: str
    free: bool

    def apply(self, table: FpsTable) -> None:
        table.players[self.seat].wielding = self.weapon
        table.has_changed_weapon |= not self.free


class Armoured(Event, frozen=True):
    seat: int
    points: int

    def apply(self, table: FpsTable) -> None:
        table.players[self.seat].armour = self.points


class HealthChanged(Event, frozen=True):
    seat: int
    source: Card
    before: int
    after: int

    def apply(self, table: FpsTable) -> None:
        table.players[self.seat].health = self.after


class Attacked(Event, frozen=True):
    attack: Attack

    def apply(self, table: FpsTable) -> None:
        table.attack = self.attack
        table.has_attacked |= self.attack.source is None


class Defended(Event, frozen=True):
    seat: int
    seal: int | None

    def apply(self, table: FpsTable) -> None:
        table.attack = replace(table.fight, guard=Side(self.seal))


class Revealed(Event, frozen=True):
    seat: int
    card: Card
    handle: Handle
    av: int
    modifiers: tuple[Modifier, ...]

    def apply(self, table: FpsTable) -> None:
        _leave_hand(table, self.seat, self.handle)
        _set_side(table, self.seat, Side(None, self.card, self.av, self.modifiers))


class Lagged(Event, frozen=True):
    """This seat's card counts 1 less."""

    seat: int

    def apply(self, table: FpsTable) -> None:
        side = table.fight.side(self.seat)
        _set_side(table, self.seat, replace(side, modifiers=(*side.modifiers, (-1, LAG))))


class Judged(Event, frozen=True):
    tone: ClassVar[Tone] = "outcome"
    attack: Attack
    hit: bool


class AttackOver(Event, frozen=True):
    def apply(self, table: FpsTable) -> None:
        attack = table.fight
        table.discard += tuple(filter(None, (attack.strike.card, attack.guard.card)))
        table.attack = None


class Damaged(Event, frozen=True):
    tone: ClassVar[Tone] = "blow"
    seat: int
    weapon: str
    damage: int
    absorbed: int
    health: int
    armour: int
    shooter: int
    source: Card | None
    """The card that gave the shot, unless it was an ordinary attack."""

    def apply(self, table: FpsTable) -> None:
        player = table.players[self.seat]
        player.health, player.armour = self.health, self.armour


class Died(Event, frozen=True):
    tone: ClassVar[Tone] = "blow"
    seat: int
    scored: bool
    frags: int
    """The killer's, after this death."""
    killer: int

    def apply(self, table: FpsTable) -> None:
        table.players[self.killer].frags = self.frags
        if self.seat == table.turn:
            table.phase = "ending"


class Dropped(Event, frozen=True):
    seat: int
    weapon: Card
    """Or any Game Thing, from a player who has left."""

    def apply(self, table: FpsTable) -> None:
        player = table.players[self.seat]
        player.things = without(player.things, self.weapon)
        player.wielding = DEFAULT
        table.centre += (self.weapon,)


class Respawned(Event, frozen=True):
    seat: int

    def apply(self, table: FpsTable) -> None:
        table.players[self.seat].health = FULL_HEALTH


class Left(Event, frozen=True):
    """A player has gone, and at least two play on."""

    tone: ClassVar[Tone] = "outcome"
    seat: int
    removed: bool

    def apply(self, table: FpsTable) -> None:
        player = table.players[self.seat]
        table.gone += (self.seat,)
        table.returning = (*(table.returning or ()), *player.hand)
        player.hand, player.armour = (), 0
        if self.seat == table.turn:
            table.phase = "ending"


class Lapsed(Event, frozen=True):
    """An attack was cut short. Cards still face down stay in their hands."""

    seat: int

    def apply(self, table: FpsTable) -> None:
        table.has_attacked &= not table.fight.is_first


class Rebuilt(Event, frozen=True):
    returned: int

    def apply(self, table: FpsTable) -> None:
        table.pile_hidden += self.returned
        table.returning = None


class Won(Event, frozen=True):
    tone: ClassVar[Tone] = "outcome"
    seat: int
    by_resignation: bool
    loser: int
    """Who took the last hit, or was the last to resign."""

    def apply(self, table: FpsTable) -> None:
        table.over, table.winners = True, (self.seat,)
