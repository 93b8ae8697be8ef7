"""Moves at a free table, as they are typed."""

import re
from contextlib import suppress

from engine.free import card_actions as cards
from engine.free import pile_actions as pile
from engine.free import proposals, table_actions
from engine.free.action import Action
from engine.free.cards import MAX_CARDS, Face, face_objection
from engine.free.flow import action_of, objection, read_action
from engine.free.lookup import Lookup
from engine.free.table import CENTRE, Counters, FreeTable, hand_of
from engine.free.table_actions import MAX_COUNT, MAX_COUNTER_NAME, MAX_DICE, MAX_SIDES
from engine.game import Prompt
from engine.moves import IllegalMove, MalformedMove, Move, MoveError
from engine.needs import MAX_SEAL
from engine.notation import not_a_move
from engine.words import fold

MAX_LINE = 4000

FORMS = {
    "draw": "draw [N]",
    "deal": "deal N",
    "turn": "turn [N]",
    "play": "play CARD [down] [to centre|SEAT]",
    "discard": "discard CARD",
    "aside": "aside CARD",
    "take": "take CARD, or after a search, take none",
    "put": "put CARD on top|bottom",
    "give": "give CARD to SEAT",
    "show": "show CARD|hand [to SEAT]",
    "steal": "steal SEAT",
    "peek": "peek [N], or peek CARD",
    "search": "search",
    "shuffle": "shuffle [discards|all|hand]",
    "flip": "flip CARD",
    "tap": "tap CARD",
    "count": "count CARD|SEAT NAME +N|-N|=N",
    "roll": "roll [N]dS, as in roll 2d6",
    "seal": "seal TEXT",
    "unseal": "unseal",
    "end": "end",
    "create": "create NAME | TYPE | TEXT",
    "change": "change CARD | NAME | TYPE | TEXT",
    "repeal": "repeal CARD",
    "undo": "undo",
    "win": "win [SEAT...]",
    "yes": "yes",
    "no": "no",
}
_FIXED: dict[str, Action] = {
    "search": pile.Search(),
    "take none": pile.TakeNone(),
    "shuffle": pile.Shuffle(),
    "shuffle pile": pile.Shuffle(),
    "shuffle discards": pile.ShuffleDiscards(),
    "shuffle discard": pile.ShuffleDiscards(),
    "shuffle all": pile.ShuffleAll(),
    "shuffle hand": cards.ShuffleHand(),
    "unseal": table_actions.Unseal(),
}
_FROM_TOP = {"draw": pile.Draw, "deal": pile.Deal, "turn": pile.Turn, "peek": pile.Peek}


def parse(text: str, prompt: Prompt[FreeTable]) -> Move:
    if len(text) > MAX_LINE:
        raise MalformedMove(f"A move takes up to {MAX_LINE:,} characters.")
    if re.search("[\ud800-\udfff]", text):
        raise MalformedMove("That is not valid text in this terminal's encoding.")
    typed, rest = [*text.strip().split(maxsplit=1), "", ""][:2]
    verb = fold(typed)
    if verb == "seal" and rest:
        if len(rest) > MAX_SEAL:
            raise MalformedMove(f"A seal takes up to {MAX_SEAL} characters.")
        return Move(verb, lays=rest)
    if (action := _FIXED.get(fold(text)) or _action(verb, rest, Lookup(prompt))) is None:
        raise not_a_move(verb[:40], FORMS)
    return action.move()


def spell(move: Move) -> str:
    return f"{move.verb} {move.lays}" if move.lays else action_of(move).spell()


def plain_moves(table: FreeTable, seat: int) -> list[Move]:
    """The legal moves that name no card or text. There are too many of the rest to list."""
    actions = [
        pile.Draw(1),
        pile.Deal(1),
        pile.Turn(1),
        pile.Peek(1),
        *dict.fromkeys(_FIXED.values()),
    ]
    actions += [table_actions.EndTurn(table.turns), proposals.Undo(table.actions)]
    if proposal := table.proposal_for([seat]):
        actions += [proposals.Answer(proposal.number, answer) for answer in (True, False)]
    return [move for each in actions if not objection(table, seat, move := each.move())]


def _action(verb: str, rest: str, lookup: Lookup) -> Action | None:
    table, words = lookup.table, fold(rest)
    if verb in _FROM_TOP and re.fullmatch("[0-9]*", words) and (words or verb != "deal"):
        return _FROM_TOP[verb](_number(words or "1", MAX_CARDS, "cards"))
    match verb:
        case "play":
            return _play(words, lookup)
        case "discard" | "aside" | "take":
            place, piece = lookup.card(rest, hand_first=verb != "take")
            kinds = {"discard": cards.Discard, "aside": cards.SetAside, "take": cards.Take}
            return kinds[verb](piece.id, place)
        case "put" if found := re.fullmatch("(.+?) (?:(?:on|at) )?(?:the )?(top|bottom)", words):
            place, piece = lookup.card(found[1])
            return cards.Put(piece.id, place, found[2] == "top")
        case "give" if " to " in words:
            card, whom = _split_at_to(words, lookup)
            place, piece = lookup.card(card)
            return cards.Give(
                piece.id, place, lookup.other_seat(whom or words.rpartition(" to ")[2])
            )
        case "show":
            card, whom = _split_at_to(words, lookup)
            shown = table.at(hand_of(lookup.seat)) if card == "hand" else [lookup.card(card)[1]]
            ids = " ".join(str(piece.id) for piece in shown)
            return cards.Show(ids, lookup.other_seat(whom) if whom else 0)
        case "steal" if words:
            return cards.Steal(lookup.other_seat(words.removeprefix("from ")))
        case "peek" | "flip" | "tap" | "repeal":
            piece = lookup.card(rest, hand_first=False)[1]
            return {
                "peek": cards.PeekAt(piece.id),
                "flip": cards.Flip(piece.id, not piece.laid_by),
                "tap": cards.Tap(piece.id, not piece.tapped),
                "repeal": proposals.Repeal(piece.id),
            }[verb]
        case "count":
            return _count(" ".join(rest.split()), lookup)
        case "roll" if found := re.fullmatch("([0-9]*) ?d ?([0-9]+)", words or "d6"):
            sides = _number(found[2], MAX_SIDES, "sides", least=2)
            return table_actions.RollDice(_number(found[1] or "1", MAX_DICE, "dice"), sides)
        case "end" if words in ("", "turn"):
            return table_actions.EndTurn(table.turns)
        case "create" if rest:
            return proposals.Create(*_card_text(rest))
        case "change" if "|" in rest:
            card, _, text = rest.partition("|")
            return proposals.Change(lookup.card(card, hand_first=False)[1].id, *_card_text(text))
        case "undo" if not words:
            return proposals.Undo(table.actions)
        case "win":
            return _win(words, lookup)
        case "yes" | "no" if re.fullmatch("([1-9][0-9]{0,8})?", words):
            if not (proposal := table.proposal_for([lookup.seat])):
                raise IllegalMove("No proposal or request is open.")
            return proposals.Answer(int(words or proposal.number), verb == "yes")
    return None


def _number(digits: str, most: int, things: str, least: int = 1) -> int:
    if not least <= int(digits) <= most:
        raise MalformedMove(f"That takes {least} to {most:,} {things}.")
    return int(digits)


def _split_at_to(words: str, lookup: Lookup) -> tuple[str, str]:
    """A card and whom it goes to, if anyone. Both names may have a "to" of their own."""
    splits = [(words[: at.start()], words[at.end() :]) for at in re.finditer(" to ", words)]
    if lookup.is_full_name(words) or not splits:
        return words, ""
    for card, whom in reversed(splits):
        if _is_centre(whom) or lookup.find_seat(whom):
            return card, whom
    with suppress(MoveError):
        lookup.card(words)
        return words, ""
    return splits[-1]


def _is_centre(words: str) -> bool:
    return words.removeprefix("the ") in (CENTRE, "center")


def _play(words: str, lookup: Lookup) -> Action:
    card, whom = _split_at_to(words, lookup)
    down = None if lookup.is_full_name(card) else re.fullmatch("(.+?) (?:face )?down", card)
    place, piece = lookup.card(down[1] if down else card)
    to = 0 if _is_centre(whom) else lookup.other_seat(whom) if whom else lookup.seat
    return cards.Play(piece.id, place, bool(down), to)


def _count(text: str, lookup: Lookup) -> Action | None:
    """With no card or seat, the counter is the player's own."""
    if not (found := re.fullmatch(r"(.+?) ?([-+=]) ?((?<==)-[0-9]+|[0-9]+)", text)):
        return None
    words, sign, amount = found[1].split(), found[2], int(found[3])
    if abs(amount) > MAX_COUNT:
        raise MalformedMove(f"A counter goes up to {MAX_COUNT:,}.")
    error = None
    for split in range(len(words) - 1, 0, -1) if len(words) > 1 else [0]:
        holder, name = " ".join(words[:split]), " ".join(words[split:])
        if len(name) > MAX_COUNTER_NAME:
            raise error or MalformedMove(f"A counter's name takes {MAX_COUNTER_NAME} characters.")
        if seat := lookup.find_seat(holder or "me", in_full=True):
            name = _counter_name(name, lookup.table.layout.counters.get(seat, ()))
            return read_action(Move("count", (str(seat), name, sign, str(amount))))
        try:
            if holder.isdecimal() and len(holder) == 1:  # a slip for a seat must not reach a card
                lookup.other_seat(holder)
            piece = lookup.card(holder, hand_first=False)[1]
        except MoveError as problem:
            error = error or problem
        else:
            name = _counter_name(name, piece.counters)
            return read_action(Move("count on", (str(piece.id), name, sign, str(amount))))
    assert error is not None
    raise error


def _counter_name(typed: str, counters: Counters) -> str:
    return next((name for name, _ in counters if fold(name) == fold(typed)), typed)


def _card_text(text: str) -> tuple[str, str, str]:
    name, kind, rules = [*text.split("|", 2), "", ""][:3]
    face = Face(" ".join(name.split()), " ".join(kind.split()), rules.strip())
    if reason := face_objection(face):
        raise MalformedMove(reason)
    return face.name, face.type, face.text


def _win(words: str, lookup: Lookup) -> Action:
    if lookup.find_seat(words, in_full=True):
        named = [words]
    else:
        named = [each for each in re.split("," if "," in words else " ", words) if each.strip()]
    named = [each for each in named if each not in ("and", "none", "nobody")]
    return proposals.Win(" ".join(map(str, sorted(set(map(lookup.other_seat, named))))))
