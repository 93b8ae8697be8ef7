"""Which moves are legal. The list of moves is filtered by the same objections that refuse one."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations

from msgspec.structs import replace

from engine.fps.cards import (
    CAREFUL_AIM,
    DEFAULT,
    FACES,
    GAME_THINGS,
    HAND_SIZE,
    HARD_TO_REACH,
    INSTA_GIB,
    LAG,
    RIGHT_OUT,
    ROGUE_SNIPER,
    SWEET_MOVE,
    WEAPONS,
)
from engine.fps.table import FpsTable
from engine.moves import FACE_DOWN, PASS, Card, Move
from engine.needs import Choose
from engine.piles import without
from engine.words import counted, listed

END = Move("end")
RESPONSES = {"lag": LAG, "dodge": RIGHT_OUT}
_SHOTS = ((CAREFUL_AIM,), (ROGUE_SNIPER,), (RIGHT_OUT,))

_OWN_MOMENTS = {
    LAG: "Lag is a response, played once the cards of an attack are revealed. It needs a card "
    "to target, and no Cable Modem guarding it.",
    SWEET_MOVE: "Sweet Move works only when you lay it as your defence.",
    RIGHT_OUT: f"{RIGHT_OUT} can be played only straight after a dodge.",
}
_NOT_ON_YOUR_TURN = {
    "defend": "Nobody is attacking you.",
    "pass": "There is nothing to respond to. To finish your turn, say end.",
    "discard": f"You discard only after end, and only down to {HAND_SIZE} cards.",
}


def objection(table: FpsTable, need: Choose, move: Move) -> str | None:
    unaimed = replace(move, words=()) if is_shot(move) else move
    return (
        _rule_objection(table, need, unaimed)
        or _warm_up_objection(table, move)
        or _target_objection(table, need.seat, move)
        or _hand_objection(table, need.seat, move)
    )


def is_shot(move: Move) -> bool:
    """Whether a move has a target. Its one word is that seat, unless there is no choice."""
    return move.verb == "attack" or (move.verb == "play" and move.shows in _SHOTS)


def aimed(move: Move, table: FpsTable, seat: int) -> dict[int, Move]:
    """A shot at each opponent, in the order of their turns."""
    return _aimed(move, table.opponents(seat))


@lru_cache(4096)
def _aimed(move: Move, targets: tuple[int, ...]) -> dict[int, Move]:
    return {each: replace(move, words=(str(each),) * (len(targets) > 1)) for each in targets}


def _warm_up_objection(table: FpsTable, move: Move) -> str | None:
    if table.turns < table.first_shot_turn and is_shot(move):
        return f"This is the warm-up: nobody shoots before turn {table.first_shot_turn}."
    return None


def _target_objection(table: FpsTable, seat: int, move: Move) -> str | None:
    if not is_shot(move) or move in aimed(replace(move, words=()), table, seat).values():
        return None
    if move.words == (str(seat),):
        return "You cannot shoot at yourself."
    if move.words in [(str(each),) for each in table.gone]:
        return f"Seat {move.words[0]} has left the match."
    return f"The target must be seat {listed(sorted(table.opponents(seat)), 'or')}."


def _hand_objection(table: FpsTable, seat: int, move: Move) -> str | None:
    """What public facts say against these cards being in the hand."""
    for card in move.shows:
        if card not in FACES or card in GAME_THINGS:
            return f"{card} is not a card that a hand can hold."
    if len(move.cards) > len(table.hand(seat)):
        return f"That takes {counted(len(move.cards), 'card')}, which is more than you hold."
    return None


def _rule_objection(table: FpsTable, need: Choose, move: Move) -> str | None:
    if need.about == "act":
        return _action_objection(table, need.seat, move)
    if need.about == "defend":
        if move != Move("defend", lays=move.lays):
            return "You are under attack: defend with a card, or with none."
    elif need.about == "discard":
        if move != Move("discard", shows=move.shows) or len(move.shows) != 1:
            return f"Your turn is ending: discard one card at a time, down to {HAND_SIZE}."
    elif move not in (PASS, Move("play", shows=(RESPONSES[need.about],))):
        return f"You can only play {RESPONSES[need.about]} now, or pass."
    return None


def _action_objection(table: FpsTable, seat: int, move: Move) -> str | None:
    match move.verb, move.words, move.shows, move.lays:
        case "attack", (), (), card:
            return _attack_objection(table, seat, card)
        case (("take" | "stash"), (thing,), paid, None):
            return _pick_up_objection(table, move.verb, thing, len(paid))
        case "wield", (weapon,), (), None:
            return _wield_objection(table, seat, weapon)
        case "play", targets, (card,), lays:
            return _play_objection(table, card, targets, lays)
        case "end", (), (), None:
            return None
    return _NOT_ON_YOUR_TURN.get(move.verb, "That is not a move in this game.")


def _attack_objection(table: FpsTable, seat: int, card: Card | None) -> str | None:
    if not table.has_attacked:
        return None
    if not table.has_following_fire(table.weapon(seat)):
        return "You have already attacked this turn, and your weapon has no Following Fire."
    return None if card is not None else "Each attack after the turn's first needs a card."


def _pick_up_objection(table: FpsTable, verb: str, thing: Card, paid: int) -> str | None:
    if thing not in table.centre:
        return f"{thing} is not in the centre."
    if verb == "stash" and thing not in WEAPONS:
        return f"Only a weapon can be stashed. Take {thing} instead."
    if thing in WEAPONS and table.mod == INSTA_GIB:
        return "Nobody can pick up a weapon while Insta-Gib is in play."
    if paid not in (prices := table.prices(thing)):
        why = ", since it is Hard to Reach" if prices == (2,) else ""
        return f"{thing} costs {listed([counted(price, 'card') for price in prices], 'or')}{why}."
    return None


def _wield_objection(table: FpsTable, seat: int, weapon: str) -> str | None:
    player = table.players[seat]
    if weapon in _spare_weapons(player.things, player.wielding):
        return _change_objection(table)
    if weapon == player.wielding:
        return "That weapon is already active."
    return f"{weapon} is not one of your weapons."


def _change_objection(table: FpsTable) -> str | None:
    if table.mod == INSTA_GIB:
        return "Nobody can change weapon while Insta-Gib is in play."
    return "You have already changed weapon this turn." if table.has_changed_weapon else None


@lru_cache(1024)
def _spare_weapons(things: tuple[Card, ...], wielding: str) -> dict[str, Move]:
    """Each with the move that wields it."""
    spare = [each for each in (*things, DEFAULT) if each in WEAPONS and each != wielding]
    return {weapon: Move("wield", (weapon,)) for weapon in spare}


def _play_objection(
    table: FpsTable, card: Card, targets: tuple[str, ...], lays: Card | None
) -> str | None:
    if card in _OWN_MOMENTS:
        return _OWN_MOMENTS[card]
    if lays is not None and card != CAREFUL_AIM:
        return f"{card} is not played with another card."
    if card != HARD_TO_REACH:
        return f"{card} is not played on anything." if targets else None
    if len(targets) != 1 or targets[0] not in table.centre:
        return "Hard to Reach goes on a Game Thing in the centre."
    return None if 1 in table.prices(targets[0]) else f"{targets[0]} is already Hard to Reach."


def legal_moves(table: FpsTable, need: Choose, hand: Sequence[Card]) -> list[Move]:
    moves = _actions(table, need.seat, hand) if need.about == "act" else _answers(need, hand)
    if table.turns < table.first_shot_turn:
        return [move for move in moves if not _warm_up_objection(table, move)]
    if len(table.players) == 2:  # aiming would change nothing, and takes time
        return moves
    return [
        each
        for move in moves
        for each in (aimed(move, table, need.seat).values() if is_shot(move) else (move,))
    ]


def _answers(need: Choose, hand: Sequence[Card]) -> list[Move]:
    if need.about == "defend":
        return [*map(_DEFENCES.__getitem__, dict.fromkeys(hand)), _DEFENCES[None]]
    if need.about == "discard":
        return [Move("discard", shows=(card,)) for card in dict.fromkeys(hand)]
    response = RESPONSES[need.about]
    return [PASS, Move("play", shows=(response,))] if response in hand else [PASS]


def _actions(table: FpsTable, seat: int, hand: Sequence[Card]) -> list[Move]:
    """Simulations spend more time here than anywhere, so it asks each question only once."""
    cards = dict.fromkeys(hand) if len(hand) > 1 else hand
    player = table.players[seat]
    moves: list[Move] = []
    if cards and not _attack_objection(table, seat, FACE_DOWN):
        for card in cards:
            moves.append(_ATTACKS[card])
    if not _attack_objection(table, seat, None):
        moves.append(_ATTACKS[None])
    if cards and table.centre:
        _add_pick_ups(moves, table, hand, cards)
    if player.things and not _change_objection(table):
        moves += _spare_weapons(player.things, player.wielding).values()
    for card in cards:
        if card in (HARD_TO_REACH, CAREFUL_AIM):
            moves += _plays_with_another(card, table, hand)
        elif card in _PLAYS:
            moves.append(_PLAYS[card])
    moves.append(END)
    return moves


def _add_pick_ups(
    moves: list[Move], table: FpsTable, hand: Sequence[Card], cards: Iterable[Card]
) -> None:
    for thing in dict.fromkeys(table.centre):
        for price in table.prices(thing):
            for verb, for_one_card in _FOR_ONE_CARD[thing]:
                if _pick_up_objection(table, verb, thing, price):
                    continue
                if price == 1:
                    for card in cards:
                        moves.append(for_one_card[card])
                else:
                    for paid in dict.fromkeys(combinations(sorted(hand), price)):
                        moves.append(Move(verb, (thing,), paid))


def _plays_with_another(card: Card, table: FpsTable, hand: Sequence[Card]) -> list[Move]:
    if card == HARD_TO_REACH:
        things = [thing for thing in dict.fromkeys(table.centre) if 1 in table.prices(thing)]
        return [Move("play", (thing,), (card,)) for thing in things]
    others = dict.fromkeys(without(tuple(hand), card))
    return [Move("play", (), (card,), laid) for laid in (*others, None)]


# The commonest moves are made once, and shared.
_ATTACKS = {card: Move("attack", lays=card) for card in (*FACES, None)}
_DEFENCES = {card: Move("defend", lays=card) for card in (*FACES, None)}
_PLAYS = {card: Move("play", shows=(card,)) for card in FACES if card not in _OWN_MOMENTS}
_FOR_ONE_CARD = {
    thing: [
        (verb, {card: Move(verb, (thing,), (card,)) for card in FACES})
        for verb in (("take", "stash") if thing in WEAPONS else ("take",))
    ]
    for thing in GAME_THINGS
}
