"""CardHack 1 in a browser."""

from itertools import permutations
from typing import Any

from dealerless.web.present.cardhack import (
    LIMITS,
    common_cue,
    is_knock_out,
    offer_draft,
    vitals,
    who,
)
from dealerless.web.present.cues import Cue, loss
from dealerless.web.present.offers import Offers, Step, say
from engine.cardhack.one import events
from engine.cardhack.one.cards import DEFENSIVE, EFFECTS, HEAL, OFFENSIVE, TYPES, briefly, load
from engine.cardhack.one.legality import READY, candidates
from engine.cardhack.one.table import LIGHTEST_BACKPACK, PATIENCE, STARTING_ITEMS, Dungeon
from engine.cardhack.party import KNOCK_OUT
from engine.game import Names
from engine.moves import PASS, Card, Move
from engine.options import Setup
from engine.table import Event

__all__ = ["catalogue", "cue", "embellish", "is_highlight", "offer", "vitals"]


def catalogue(setup: Setup) -> dict[str, Any]:
    cards = load(setup.cards)
    items = {
        card: {
            "type": item.type,
            "technique": item.technique,
            "attacks": item.attacks,
            "blocks": briefly(item.blocks),
            "effect": EFFECTS.get(item.effect, ""),
            "flavour": item.flavour,
            "by": item.by,
        }
        for card, item in cards.items.items()
    }
    challenges = {
        card: {
            "weaknesses": face.weaknesses,
            "attacks": face.attacks,
            "toughness": face.toughness,
            "flavour": face.flavour,
            "by": face.by,
        }
        for card, face in cards.challenges.items()
    }
    starters = {type: cards.starters(type) for type in (OFFENSIVE, DEFENSIVE)}
    return {
        **LIMITS,
        "starting_items": STARTING_ITEMS,
        "types": TYPES,
        "starters": starters,
        "items": items,
        "foes": challenges,
    }


def embellish(view: dict[str, Any], table: Dungeon) -> None:
    view["won"] = table.won
    if view["challenge"]:
        quiet = max(hero.quiet_turns for hero in table.heroes.values())
        view["challenge"]["restless"] = quiet == PATIENCE


def is_highlight(event: Event) -> bool:
    return isinstance(event, events.Beaten) or is_knock_out(event)


def cue(event: Event, names: Names) -> Cue | None:
    match event:
        case events.Spent(seat, card, _, how, keyword):
            return {"title": f"{names[seat]} {how}", "card": card, "keyword": keyword}
        case events.Wounded(_, by, left):
            wounds = (by, "wound" if by == 1 else "wounds")
            return loss("It is wounded", "foe", left + by, "to go", wounds) if left else None
        case events.Unharmed():
            return {"title": "No effect"}
        case events.Healed(seat):
            return {"title": f"{names[seat]} is healed"}
        case events.Blasted(roll):
            return {"title": "It backfires" if roll == 1 else "The blast", "dice": [[roll]]}
        case events.Attacked(seat, _, keyword):
            return {"title": f"It attacks {names[seat]} with", "keyword": keyword}
        case events.Enraged(foe):
            return {"banner": f"Enraged: {foe}"}
        case events.Beaten(foe):
            return {"banner": f"The party beats {foe}", "scene": True}
        case events.Rewarded(card):
            return {"title": "A new reward", "card": card}
    return common_cue(event, names)


def offer(offers: Offers[Dungeon], names: Names) -> None:
    table, about = offers.prompt.table, offers.prompt.need.about
    match about:
        case "offensive" | "defensive":
            _starters(offers, about)
        case "lighten":
            offers.ask(
                f"Set out, or drop items (down to {LIGHTEST_BACKPACK}) to see the rest sooner."
            )
            offers.add(READY, say("Set out"))
            for card in table.heroes[offers.prompt.need.seat].owns:
                drop = Move("drop", (card,))
                offers.add(drop, f"owned:{card}", say("Drop it for good"), weight="grave")
        case "send":
            offers.ask("Send which challenge against the party?")
            for move in offers.prompt.moves:
                offers.add(move, _held(move.shows[0]), say("Send it"))
            offers.hint("send", "You win if they all fall. Send what their items cannot block.")
        case "attack":
            offers.ask(f"Attack {names[table.turn]} with what?")
            for move in offers.prompt.moves:
                offers.add(move, say(move.words[0].capitalize()))
                offers.add(move, "foe:met", say(f"Attack with {move.words[0]}"))
        case "act":
            _turn(offers, names)
        case "block":
            _block(offers)
        case "guard":
            _guard(offers, names)
        case _:
            offer_draft(offers)


def _held(card: Card) -> Step:
    return f"hand:{card}"


def _starters(offers: Offers[Dungeon], type: str) -> None:
    offers.ask(f"Pick two {type} cards for your new hero.")
    for first, second in permutations(offers.prompt.table.cards.starters(type), 2):
        start = (f"starter:{first}", say("Pick it"))
        offers.ask(f"{first}, and which other?", *start)
        offers.add(Move("pick", tuple(sorted((first, second)))), *start, f"starter:{second}")
    offers.hint("pick", "Only a challenge's weaknesses wound it, so cover many different keywords.")


def _turn(offers: Offers[Dungeon], names: Names) -> None:
    prompt = offers.prompt
    table, foe = prompt.table, prompt.table.facing
    offers.ask("Your turn. Use an item, or discard one.")
    uses = [move for move in candidates(table, prompt.need, prompt.hand) if move.verb == "use"]
    for move in sorted(uses, key=lambda move: not set(move.words) & set(foe.weaknesses)):
        _use(offers, move, names)
    for card in prompt.hand:
        if not any(move.shows[0] == card for move in uses):
            offers.add(Move("use", shows=(card,)), _held(card), say("Use it"))
        discard = Move("discard", shows=(card,))
        offers.add(discard, _held(card), say("Discard it, and draw"), weight="plain")
    offers.hint(
        "act", "It attacks you next, so try not to wound with the only item that would block."
    )


def _use(offers: Offers[Dungeon], move: Move, names: Names) -> None:
    table, card, words = offers.prompt.table, move.shows[0], move.words
    item, held = table.cards.items[card], _held(card)
    if item.effect == "lend":
        start = (held, say("Hand an item to a friend"))
        offers.ask("Hand over which item?", *start)
        offers.add(move, *start, _held(move.shows[1]), say(f"To {who(names, words[0])}"))
    elif item.effect == "revive":
        offers.add(move, held, say(f"Revive {who(names, words[0])}"))
    elif item.effect == "expose" and words:
        offers.ask("Which new weakness?", held, say("Name a weakness"))
        offers.add(move, held, say("Name a weakness"), say(words[0]), weight="plain")
    elif not words:
        if offers.allows(move):
            offers.add(move, held, say("Use it"))
    elif words[0] == HEAL and len(words) > 1:
        offers.add(move, held, say(f"Heal {who(names, words[1])}"))
    elif words[0] in table.facing.weaknesses:
        offers.add(move, held, say(f"Wound it with {words[0]}"))
        offers.tag(held, "wounds")
    else:
        start = (held, say("Use it to no effect"))
        offers.ask("Only a weakness wounds. Use which keyword?", *start, weight="plain")
        offers.add(move, *start, say(words[0]), weight="plain")


def _block(offers: Offers[Dungeon]) -> None:
    table = offers.prompt.table
    last = table.heroes[table.turn].hits == KNOCK_OUT - 1
    moves = {card: Move("block", shows=(card,)) for card in offers.prompt.hand}
    able = any(map(offers.allows, moves.values()))
    question = f"Block the {table.attack}?" if able else f"Nothing you hold blocks {table.attack}."
    offers.ask(question + " One more hit knocks you out." * last)
    for card, move in moves.items():
        offers.add(move, _held(card), say(f"Block the {table.attack}"))
        if offers.allows(move):
            offers.tag(_held(card), "blocks")
    offers.add(PASS, say("Take the hit"), weight="grave" if able else "main")
    offers.hint(
        "block", "Hits carry over from one challenge to the next. The third knocks you out."
    )


def _guard(offers: Offers[Dungeon], names: Names) -> None:
    table = offers.prompt.table
    moves = {card: Move("block", shows=(card,)) for card in offers.prompt.hand}
    usable = next((card for card, move in moves.items() if offers.allows(move)), "")
    chance = "You can step in." if usable else "You hold no response."
    offers.ask(f"{names[table.turn]} is about to take a hit. {chance}")
    for card, move in moves.items():
        offers.add(move, _held(card))
    offers.open_window(PASS, moves.get(usable), f"Step in with {usable}", _held(usable))
    offers.hint("window", "You are asked even with no response, so a pause gives nothing away.")
