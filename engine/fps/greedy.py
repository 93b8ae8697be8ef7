"""The greedy bot: it takes whatever looks best now, and never looks ahead."""

from functools import cache, partial

from engine.fps.attack import card_modifiers, lag_turns_it
from engine.fps.cards import (
    ARMOUR,
    ARMOUR_SHARD,
    CABLE_MODEM,
    CAREFUL_AIM,
    CHAIN_GUN,
    DEFAULT,
    FACES,
    FULL_HEALTH,
    HAND_SIZE,
    INSTA_GIB,
    J_FORCE,
    LAG,
    MEDI_KIT,
    MEGA_HEALTH,
    RAIL_GUN,
    RIGHT_OUT,
    ROCKET_LAUNCHER,
    ROGUE_SNIPER,
    SHOTGUN,
    SHOTGUNS_SHOOT_FASTER,
    SWEET_MOVE,
    WEAPONS,
)
from engine.fps.harm import absorbed
from engine.fps.legality import aimed, is_shot
from engine.fps.table import FpsTable
from engine.game import Prompt
from engine.moves import PASS, Card, Move

# Scores are rough and relative: `end` and `pass` score 0, and the highest move is made.
_FIREPOWER = {DEFAULT: 1, SHOTGUN: 2, CHAIN_GUN: 4, RAIL_GUN: 7, ROCKET_LAUNCHER: 8}
_KEEP = {SWEET_MOVE: 11, RIGHT_OUT: 9, CAREFUL_AIM: 6}
_TYPICAL_AV = 8


def choose(prompt: Prompt[FpsTable]) -> Move:
    if len(prompt.moves) == 1:
        return prompt.moves[0]
    score = {"act": _action, "defend": _defence, "discard": _discard}.get(
        prompt.need.about, _response
    )
    best = max(prompt.moves, key=partial(score, prompt))
    if not (best.words and is_shot(best)):
        return best
    shots = aimed(best, prompt.table, prompt.need.seat).values()
    return max(shots, key=lambda shot: (score(prompt, shot), _appeal(prompt, shot)))


def _appeal(prompt: Prompt[FpsTable], shot: Move) -> tuple[int, ...]:
    """Among targets that score alike: a kill, then the leader, then the fewest cards."""
    table, seat = prompt.table, prompt.need.seat
    target = table.target(seat, shot.words)
    player = table.players[target]
    return _threat(table, table.weapon(seat), target), player.frags, -len(player.hand)


@cache
def _cost(cards: tuple[Card, ...]) -> int:
    return sum(_KEEP.get(card, FACES[card].av) for card in cards)


def _discard(prompt: Prompt[FpsTable], move: Move) -> int:
    return -_cost(move.cards)


def _response(prompt: Prompt[FpsTable], move: Move) -> int:
    if move == PASS:
        return 0
    table, seat = prompt.table, prompt.need.seat
    if move.shows == (LAG,):
        return 1 if lag_turns_it(table.fight, seat, prompt.hand.count(LAG)) else -1
    return 1 if _threat(table, table.weapon(seat), table.target(seat, move.words)) > 1 else -1


def _threat(table: FpsTable, weapon: str, victim: int) -> int:
    """What a hit would cost its victim. Any kill counts as the worst."""
    damage, player = WEAPONS[weapon].damage, table.players[victim]
    return 20 if damage - absorbed(player, damage) >= player.health else damage


def _defence(prompt: Prompt[FpsTable], move: Move) -> int:
    if move.lays is None:
        return 0
    table, seat, attack = prompt.table, prompt.need.seat, prompt.table.fight
    guard = FACES[move.lays].av + sum(by for by, _ in card_modifiers(table, seat, None))
    if attack.strike.seal is None and not attack.hits():
        chance = 0
    elif move.lays == SWEET_MOVE:
        chance = 10
    elif attack.strike.seal is None:
        chance = 10 if guard >= attack.strike.value else 0
    else:
        changes = card_modifiers(table, attack.attacker, attack.weapon) + attack.strike.modifiers
        expected = _TYPICAL_AV + sum(by for by, _ in changes)
        chance = max(0, min(10, 5 + 2 * (guard - expected)))
    return chance * _threat(table, attack.weapon, seat) - 2 * _cost(move.cards)


def _action(prompt: Prompt[FpsTable], move: Move) -> int:
    table, seat = prompt.table, prompt.need.seat
    if move.verb == "take":
        gain = _gain(table, seat, move.words[0])
        return 100 + 10 * gain - _cost(move.cards) if gain > 0 else -1
    if move.verb == "wield":
        return 300 + _FIREPOWER[move.words[0]] if _gain(table, seat, move.words[0]) > 0 else -1
    if move.verb == "attack" or (move.verb, move.shows) == ("play", (CAREFUL_AIM,)):
        return _attack(prompt, move)
    if move.verb == "play":
        return _effect(table, seat, move)
    return 0 if move.verb == "end" else -1


def _attack(prompt: Prompt[FpsTable], move: Move) -> int:
    table, seat = prompt.table, prompt.need.seat
    weapon, target = table.weapon(seat), table.target(seat, move.words)
    strike = 2 if move.verb == "play" else 0
    if move.lays:
        strike += FACES[move.lays].av + sum(by for by, _ in card_modifiers(table, seat, weapon))
    if strike <= 0:
        return -1
    if not table.hand(target):
        return 30 - _cost(move.cards) + len(move.shows)  # any value hits: spend the least
    if move.lays in (None, SWEET_MOVE):
        return -1
    worthwhile = _threat(table, weapon, target) > 1 or len(prompt.hand) > HAND_SIZE
    # The best card goes to the ordinary attack, and the next best to Careful Aim.
    return 10 + strike - 3 * len(move.shows) if worthwhile else -1


def _gain(table: FpsTable, seat: int, thing: str) -> int:
    player = table.players[seat]
    if thing in WEAPONS:
        return 2 * (_FIREPOWER[thing] - _FIREPOWER[player.wielding])
    if thing == MEDI_KIT:
        return min(3, FULL_HEALTH - player.health) - 1
    if thing == MEGA_HEALTH:
        return 8
    return 1 if thing == ARMOUR_SHARD else (ARMOUR[thing] - player.armour) // 2


def _effect(table: FpsTable, seat: int, move: Move) -> int:
    (card,) = move.shows
    rival = table.target(seat, move.words if card == ROGUE_SNIPER else ())
    mine, theirs = table.players[seat], table.players[rival]
    lead = _FIREPOWER[mine.wielding] + mine.armour - _FIREPOWER[theirs.wielding] - theirs.armour
    if card in (J_FORCE, CABLE_MODEM) and card not in mine.things:
        return 90 if card == J_FORCE else 5
    if card == INSTA_GIB:
        # Ahead of picking up a lesser weapon, which it would only make dormant.
        return 170 if lead <= 0 and len(mine.hand) > 1 else -1
    if FACES[card].kind == "Mod":
        faster = card == SHOTGUNS_SHOOT_FASTER and mine.wielding == SHOTGUN
        return 50 if (lead > 0 if table.mod == INSTA_GIB else faster) else -1
    if card == ROGUE_SNIPER:
        # A kill by the sniper gives no frag and a fresh hand, so it must soften or disarm.
        kills = _threat(table, RAIL_GUN, rival) > WEAPONS[RAIL_GUN].damage
        return 40 if not kills or lead < -2 else -1
    return -1
