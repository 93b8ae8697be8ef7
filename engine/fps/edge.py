"""A quick estimate of who is winning, at the start of a turn."""

from math import exp, sqrt
from operator import mul

from engine.fps.attack import card_modifiers
from engine.fps.cards import (
    BATTLE_ARMOUR,
    CAREFUL_AIM,
    CHAIN_GUN,
    COMBAT_ARMOUR,
    FACES,
    INSTA_GIB,
    J_FORCE,
    LAG,
    MEGA_HEALTH,
    RAIL_GUN,
    RIGHT_OUT,
    ROCKET_LAUNCHER,
    ROGUE_SNIPER,
    SHOTGUN,
    SWEET_MOVE,
    WEAPONS,
)
from engine.fps.harm import absorbed
from engine.fps.table import FpsTable
from engine.game import Faces

# What each feature is worth in frags to the seat about to move: when it has it, and when its
# opponent does. `python -m scripts.fit_fps_edge` prints this table.
WEIGHTS = {
    "being there": (-0.128, -0.128),
    "health": (0.017, -0.015),
    "armour": (0.011, -0.012),
    "outlasts a rocket": (0.070, -0.104),
    "shotgun": (-0.013, 0.096),
    "chain gun": (0.083, -0.024),
    "rocket launcher": (0.525, -0.325),
    "rail gun": (0.623, -0.406),
    "insta-gib in play": (0.095, 0.095),
    "j-force": (0.269, -0.258),
    "cards": (0.091, -0.085),
    "no cards": (0.000, 0.057),
    "high cards": (0.016, -0.019),
    "best card": (-0.001, 0.004),
    "second card": (0.003, -0.005),
    "sweet move": (0.066, -0.105),
    "right out": (0.096, 0.112),
    "careful aim": (0.028, -0.029),
    "rogue sniper": (0.015, 0.010),
    "lag": (0.003, 0.000),
    "insta-gib in hand": (0.287, -0.126),
    "harm": (-0.034, -0.094),
    "deadly": (-0.109, 0.054),
    "harm past their guard": (0.193, 0.013),
    "harm to an empty hand": (-0.123, 0.000),
    "harm by right out": (0.144, -0.432),
    "harm by careful aim": (-0.004, -0.001),
    "harm for each card": (0.035, -0.031),
    "their cards, at that harm": (0.011, 0.013),
    "big gun in reach": (0.475, -0.113),
    "chain gun in reach": (0.023, -0.157),
    "armour in reach": (0.010, -0.022),
    "mega health in reach": (0.029, 0.029),
}
_OWN, _OPPONENTS = zip(*WEIGHTS.values(), strict=True)
_STEEPNESS = 1.8


def winning_chance(table: FpsTable, seat: int, faces: Faces) -> float:
    """The odds against a seat are the sum of each opponent's odds in a duel with it."""
    order = (table.turn, *table.opponents(table.turn))
    place = order.index(seat)
    against = sum(exp(_log_odds(table, sooner, seat, faces)) for sooner in order[:place])
    against += sum(exp(-_log_odds(table, seat, later, faces)) for later in order[place + 1 :])
    return 1 / (1 + against)


def _log_odds(table: FpsTable, mover: int, waiter: int, faces: Faces) -> float:
    """For the one of two seats that moves first. A lead counts for more near the match's end."""
    mine, theirs = table.players[mover].frags, table.players[waiter].frags
    lead: float = mine - theirs
    lead += sum(map(mul, _OWN, features(table, mover, waiter, faces).values()))
    lead += sum(map(mul, _OPPONENTS, features(table, waiter, mover, faces).values()))
    return _STEEPNESS * lead / sqrt(2 * table.frag_limit - mine - theirs)


def features(table: FpsTable, seat: int, rival: int, faces: Faces) -> dict[str, float]:
    me, foe, weapon = table.players[seat], table.players[rival], table.weapon(seat)
    hand = [faces[handle] for handle in me.hand]
    second, best = sorted([0, 0, *[FACES[card].av for card in hand]])[-2:]
    guard = max([0, *[FACES[faces[handle]].av for handle in foe.hand]]) + (J_FORCE in foe.things)
    strike = best and best + sum([by for by, _ in card_modifiers(table, seat, weapon)])
    damage = WEAPONS[weapon].damage
    harm = min((damage - absorbed(foe, damage)) / foe.health, 1)
    unarmed, centre = damage < 10, table.centre
    gun_in_reach = bool(hand) and (ROCKET_LAUNCHER in centre or RAIL_GUN in centre)
    return {
        "being there": 1,
        "health": me.health,
        "armour": me.armour,
        "outlasts a rocket": me.health > 10 - absorbed(me, 10),
        "shotgun": weapon == SHOTGUN,
        "chain gun": weapon == CHAIN_GUN,
        "rocket launcher": weapon == ROCKET_LAUNCHER,
        "rail gun": me.wielding == RAIL_GUN,
        "insta-gib in play": table.mod == INSTA_GIB,
        "j-force": J_FORCE in me.things or J_FORCE in hand,
        "cards": len(hand),
        "no cards": not hand,
        "high cards": sum([max(FACES[card].av - 6, 0) for card in hand]),
        "best card": best,
        "second card": second,
        "sweet move": SWEET_MOVE in hand,
        "right out": RIGHT_OUT in hand,
        "careful aim": CAREFUL_AIM in hand,
        "rogue sniper": ROGUE_SNIPER in hand,
        "lag": hand.count(LAG),
        "insta-gib in hand": unarmed and INSTA_GIB in hand,
        "harm": harm,
        "deadly": harm == 1,
        "harm past their guard": harm * (strike > guard),
        "harm to an empty hand": harm * (not foe.hand),
        "harm by right out": harm * (RIGHT_OUT in hand),
        "harm by careful aim": harm * (CAREFUL_AIM in hand),
        "harm for each card": harm * len(hand),
        "their cards, at that harm": harm * len(foe.hand),
        "big gun in reach": unarmed and gun_in_reach,
        "chain gun in reach": damage < 3 and CHAIN_GUN in centre,
        "armour in reach": not me.armour and (BATTLE_ARMOUR in centre or COMBAT_ARMOUR in centre),
        "mega health in reach": MEGA_HEALTH in centre,
    }
