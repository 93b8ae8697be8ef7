"""The table as plain data: for screens and scripts, and for the state hash."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from msgspec.structs import asdict

from engine.fps.cards import ARMOUR, DEFAULT, FACES, GAME_THINGS, HEALING, WEAPONS
from engine.fps.table import FpsTable, Side
from engine.moves import Card
from engine.table import Knowledge


def view(table: FpsTable, known: Knowledge, seats: Sequence[int]) -> dict[str, Any]:
    attack = table.attack
    shown: dict[str, Any] = {
        "turn": table.turn,
        "turns": table.turns,
        "winners": list(table.winners),
        "frag_limit": table.frag_limit,
        "centre": list(table.centre),
        "hard_to_reach": next(iter(table.hard_to_reach), None),
        "all_hard_to_reach": list(table.hard_to_reach),
        "mod": table.mod,
        "discard": list(table.discard),
        "draw_size": len(table.pile_things) + table.pile_hidden,
        "attack": attack
        and {
            "attacker": attack.attacker,
            "defender": attack.defender,
            "weapon": attack.weapon,
            "source": attack.source,
            "strike": _side(attack.strike, known),
            "guard": _side(attack.guard, known),
        },
        "seats": [_seat(table, seat, known, seat in seats) for seat in table.players],
    }
    named = [*table.centre, table.mod, *table.discard]
    for seat, player in zip(shown["seats"], table.players.values(), strict=True):
        named += [*(seat["hand"] or ()), *player.things, DEFAULT, seat["weapon"]]
    if attack:
        named += [
            attack.weapon,
            shown["attack"]["strike"]["card"],
            shown["attack"]["guard"]["card"],
        ]
    return shown | {
        "cards": {card: dict(_numbers(card)) for card in sorted({*filter(None, named)})}
    }


@cache
def _numbers(card: Card) -> dict[str, Any]:
    numbers: dict[str, Any] = {"kind": FACES[card].kind if card in FACES else None}
    numbers["av"] = None if card == DEFAULT or card in GAME_THINGS else FACES[card].av
    if card in WEAPONS:
        numbers |= asdict(WEAPONS[card])
    if card in ARMOUR:
        numbers["armour"] = ARMOUR[card]
    if card in HEALING:
        numbers["health"] = HEALING[card]
    return numbers


def hand_size(table: FpsTable, seat: int) -> int:
    return len(table.hand(seat)) - (_seal(table, seat) is not None)


def hand_faces(table: FpsTable, seat: int, known: Knowledge) -> list[Card | None]:
    """A hand without its face-down card. A card that is not known is None."""
    faces = [known.faces.get(handle) for handle in table.hand(seat)]
    seal = _seal(table, seat)
    if seal is None:
        return faces
    if (laid := known.under(seal)) is None:
        return [None] * (len(faces) - 1)  # any of them may be the one that left
    faces.remove(laid)
    return faces


def _seal(table: FpsTable, seat: int) -> int | None:
    attack = table.attack
    return attack.side(seat).seal if attack and seat in (attack.attacker, attack.defender) else None


def _seat(table: FpsTable, seat: int, known: Knowledge, shown: bool) -> dict[str, Any]:
    player = table.players[seat]
    return {
        "health": player.health,
        "armour": player.armour,
        "armour_card": player.armour_card,
        "frags": player.frags,
        "hand": hand_faces(table, seat, known) if shown else None,
        "hand_size": hand_size(table, seat),
        "weapon": table.weapon(seat),
        "weapons": player.weapons,
        "things": [card for card in player.things if card not in WEAPONS and card not in ARMOUR],
        "gone": seat in table.gone,
    }


def _side(side: Side, known: Knowledge) -> dict[str, Any]:
    if side.seal is None:
        return {"face_down": False, "card": side.card, "value": side.value}
    return {"face_down": True, "card": known.under(side.seal), "value": None}


def summary(table: FpsTable) -> object:
    attack = table.attack
    duel = (
        (table.first, table.turn, table.turns, table.phase, table.winners),
        (table.frag_limit, table.cold_start, table.has_attacked, table.has_changed_weapon),
        (table.pile_things, table.pile_hidden, table.discard),
        (table.centre, next(iter(table.hard_to_reach), None), table.mod),
        [
            (each.hand, each.health, each.armour, each.frags, each.things, each.wielding)
            for each in table.players.values()
        ],
        attack
        and (
            (attack.attacker, attack.weapon, attack.source),
            [(side.seal, side.card, side.value) for side in (attack.strike, attack.guard)],
        ),
    )
    if len(table.players) == 2:
        return duel
    aim = attack and (attack.defender, attack.is_first)
    return duel, (table.gone, table.returning, table.hard_to_reach, aim)
