"""The actions that move no card: counters, dice, seals and the turn marker."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from engine.free.action import Action, Id, Number, absence
from engine.free.card_actions import CardAction
from engine.free.events import Changed, MadeFinal, Rolled, TurnPassed
from engine.free.table import Counters, FreeTable
from engine.moves import FACE_DOWN, Move
from engine.needs import OpenSeals, Roll, Steps, TakeSeal
from engine.words import listed, printable

MAX_COUNTERS = 32
"""On one card or seat."""
MAX_COUNTER_NAME = 40
MAX_COUNT = 10**12
MAX_DICE = 100
MAX_SIDES = 10**6

_CounterName = Annotated[str, Meta(min_length=1, max_length=MAX_COUNTER_NAME)]
_Sign = Literal["+", "-", "="]
_Value = Annotated[int, Meta(ge=-MAX_COUNT, le=MAX_COUNT)]


def _recount(old: Counters, name: str, sign: _Sign, amount: int) -> tuple[Counters, str]:
    """The counters afterwards, and the change in words."""
    counters = dict(old)
    was = counters.get(name, 0)
    now = counters[name] = {"+": was + amount, "-": was - amount, "=": amount}[sign]
    change = "" if sign == "=" else f" ({now - was:+})"
    return tuple(counters.items()), f"{printable(name)} to {now}{change}"


def _counter_objection(counters: Counters) -> str | None:
    if len(counters) > MAX_COUNTERS:
        return f"A card or a seat takes up to {MAX_COUNTERS} counters."
    if any(abs(value) > MAX_COUNT for _, value in counters):
        return f"A counter goes up to {MAX_COUNT:,}."
    return None


class CountSeat(Action, frozen=True, tag="count"):
    whose: Id
    name: _CounterName
    sign: _Sign
    amount: _Value

    def spell(self) -> str:
        return f"count {self.whose} {self.name} {self.sign}{self.amount}"

    def objection(self, table: FreeTable, seat: int) -> str | None:
        return absence(table, self.whose) or _counter_objection(self._after(table)[0])

    def steps(self, table: FreeTable, seat: int) -> Steps:
        counters, change = self._after(table)
        layout = replace(table.layout, counters=table.layout.counters | {self.whose: counters})
        whose = "their" if self.whose == seat else f"{table.name(self.whose)}'s"
        self.tell(table, seat, f"sets {whose} {change}", layout)
        yield from ()

    def _after(self, table: FreeTable) -> tuple[Counters, str]:
        counters = table.layout.counters.get(self.whose, ())
        return _recount(counters, self.name, self.sign, self.amount)


class CountCard(CardAction, frozen=True, tag="count on"):
    name: _CounterName
    sign: _Sign
    amount: _Value

    def spell(self) -> str:
        return f"count #{self.card} {self.name} {self.sign}{self.amount}"

    def misfit(self, table: FreeTable, seat: int) -> str | None:
        return self.off_table(table) or _counter_objection(self._after(table)[0])

    def steps(self, table: FreeTable, seat: int) -> Steps:
        (place, piece), (counters, change) = self.found(table), self._after(table)
        layout = table.layout.updating(place, [replace(piece, counters=counters)])
        self.tell(table, seat, f"sets {change} on {table.label(piece)}", layout)
        yield from ()

    def _after(self, table: FreeTable) -> tuple[Counters, str]:
        return _recount(self.found(table)[1].counters, self.name, self.sign, self.amount)


class RollDice(Action, frozen=True, tag="roll"):
    count: Annotated[int, Meta(ge=1, le=MAX_DICE)]
    sides: Annotated[int, Meta(ge=2, le=MAX_SIDES)]

    def spell(self) -> str:
        return f"roll {self.count}d{self.sides}"

    def steps(self, table: FreeTable, seat: int) -> Steps:
        table.record(MadeFinal())
        dice = []
        for _ in range(self.count):
            dice.append((yield Roll(self.sides)))
        outcome = " + ".join(map(str, dice)) + (f" = {sum(dice)}" if self.count > 1 else "")
        text = f"{table.name(seat)} rolls {self.count}d{self.sides}: {outcome}."
        table.record(Rolled(seat, self.verb, text, self.sides, tuple(dice)))


class Seal(Action, frozen=True, tag="seal"):
    """Its text is laid face down, so the rules never see it until it is unsealed."""

    def move(self) -> Move:
        return Move(self.verb, lays=FACE_DOWN)

    def objection(self, table: FreeTable, seat: int) -> str | None:
        if seat in table.layout.seals:
            return f'{table.name(seat)} has already sealed a choice. "unseal" opens it.'
        return None

    def steps(self, table: FreeTable, seat: int) -> Steps:
        seals = table.layout.seals | {seat: (yield TakeSeal())}
        self.tell(table, seat, "seals a secret choice", replace(table.layout, seals=seals))


class Unseal(Action, frozen=True, tag="unseal"):
    def objection(self, table: FreeTable, seat: int) -> str | None:
        return None if table.layout.seals else "Nobody has sealed a choice."

    def steps(self, table: FreeTable, seat: int) -> Steps:
        table.record(MadeFinal())
        seals = dict(sorted(table.layout.seals.items()))
        texts = yield OpenSeals(seals)
        choices = listed(f'{table.name(each)} chose "{printable(texts[each])}"' for each in seals)
        text = f"{table.name(seat)} opens the seals: {choices}."
        table.record(Changed(seat, self.verb, text, replace(table.layout, seals={})))


class EndTurn(Action, frozen=True, tag="end"):
    turn: Number

    def spell(self) -> str:
        return self.verb

    def objection(self, table: FreeTable, seat: int) -> str | None:
        if self.turn != table.turns:
            return f"The turn has just passed to {table.name(table.turn)}."
        return None

    def steps(self, table: FreeTable, seat: int) -> Steps:
        following = next(iter(table.others(table.turn)), table.turn)
        whose = "their" if table.turn == seat else f"{table.name(table.turn)}'s"
        text = f"{table.name(seat)} ends {whose} turn. It is {table.name(following)}'s."
        layout = replace(table.layout, turn=following, turns=table.turns + 1)
        table.record(TurnPassed(seat, self.verb, text, layout))
        yield from ()
