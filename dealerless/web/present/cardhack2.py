"""CardHack 2 in a browser."""

from typing import Any

from msgspec import to_builtins

from dealerless.web.present.cardhack import (
    LIMITS,
    common_cue,
    is_knock_out,
    offer_draft,
    vitals,
    who,
)
from dealerless.web.present.cues import Cue
from dealerless.web.present.offers import Offers, Step, Weight, say
from engine.cardhack.party import KNOCK_OUT
from engine.cardhack.two import events
from engine.cardhack.two.cards import KEYWORDS, load
from engine.cardhack.two.legality import AGREE, DRAFT, PROPOSE, READY, RUN, candidates, stowing
from engine.cardhack.two.table import BOTTOM, TOP, Journey, Piece
from engine.cardhack.two.travel import BUNDLES, bundle
from engine.game import Names
from engine.moves import PASS, Move
from engine.options import Setup
from engine.piles import distinct
from engine.table import Event
from engine.words import counted

__all__ = ["catalogue", "cue", "embellish", "is_highlight", "offer", "vitals"]


_BACKPACK = "backpack:mine"


def catalogue(setup: Setup) -> dict[str, Any]:
    cards = load(setup.cards)
    sections = {
        "items": cards.items,
        "challenges": cards.challenges,
        "locations": cards.locations,
        "kits": cards.kits,
    }
    return {**LIMITS, "keywords": KEYWORDS, **to_builtins(sections)}


def embellish(view: dict[str, Any], table: Journey) -> None:
    view["must_clear"] = table.must_clear
    for challenge in view["challenges"]:
        challenge["answerers"] = [
            seat
            for seat in table.present
            if any(challenge["card"] in table.answered_by(each) for each in table.heroes[seat].held)
        ]
    for shown, hero in zip(view["seats"], table.heroes.values(), strict=True):
        shown["backpack"] = [piece and [piece.card, piece.tapped] for piece in hero.backpack]
        shown["unseen"] = sorted(hero.unseen)
        shown["agreed"], shown["packed"] = hero.agreed, hero.packed


def is_highlight(event: Event) -> bool:
    return isinstance(event, events.Departed) or is_knock_out(event)


def cue(event: Event, names: Names) -> Cue | None:
    match event:
        case events.Tapped(seat, card, challenge, keyword, left):
            title = f"{names[seat]} {'weakens' if left else 'beats'} {challenge}"
            return {"title": title, "card": card, "keyword": keyword}
        case events.Bought(seat, card):
            return {"title": f"{names[seat]} buys", "card": card}
        case events.Ran(seat):
            return {"title": f"{names[seat]} runs away"}
        case events.Departed(location, cleared):
            return {
                "banner": f"{location} is {'cleared' if cleared else 'bypassed'}",
                "scene": True,
            }
    return common_cue(event, names)


def offer(offers: Offers[Journey], names: Names) -> None:
    match offers.prompt.need.about:
        case "outfit":
            _outfit(offers)
        case "shop":
            _shop(offers)
        case "act":
            _turn(offers)
        case "stow" | "draw":
            _swap(offers)
        case "propose":
            _propose(offers, names)
        case "vote":
            proposer = names[offers.prompt.table.sharers[0]]
            offers.ask(f"{proposer} proposes these shares. If anyone objects, you all draft.")
            offers.add(AGREE, say("Agree"))
            offers.add(DRAFT, say("Draft instead"), weight="plain")
        case _:
            offer_draft(offers)


def _held(piece: Piece) -> Step:
    return f"{'tapped' if piece.tapped else 'hand'}:{piece.card}"


def _outfit(offers: Offers[Journey]) -> None:
    cards, hero = offers.prompt.table.cards, offers.prompt.table.heroes[offers.prompt.need.seat]
    offers.ask(
        f"Pick more items, with {hero.gold} gold left, or set out."
        if hero.owns
        else "Choose a kit for your new hero, or pick items one by one."
    )
    for name, kit in cards.kits.items():
        offers.add(Move("kit", (name,)), f"kit:{name}", say(f"Take this kit, for {kit.price} gold"))
    for card, item in cards.items.items():
        offers.add(Move("pick", (card,)), f"store:{card}", say(f"Buy for {item.price} gold"))
    if hero.owns:
        offers.add(READY, say("Ready: keep the change"))
    offers.hint("outfit", "An item beats a challenge that shares a keyword. A kit covers most.")


def _shop(offers: Offers[Journey]) -> None:
    table, hero = offers.prompt.table, offers.prompt.table.heroes[offers.prompt.need.seat]
    offers.ask(f"The store is open, and you have {hero.gold} gold.")
    offers.add(PASS, say("Leave the store"))
    for card in table.store:
        price = table.cards.items[card].price
        offers.add(Move("buy", (card,)), f"store:{card}", say(f"Buy for {price} gold"))
    for card in hero.owns:
        label = say(f"Sell for {table.resale(card)} gold")
        offers.add(Move("sell", (card,)), f"owned:{card}", label, weight="grave")
    offers.hint("shop", "Look for keywords that your backpack lacks. Selling pays half.")


def _turn(offers: Offers[Journey]) -> None:
    table, seat = offers.prompt.table, offers.prompt.need.seat
    hero = table.heroes[seat]
    for piece in distinct(hero.held):
        _tap(offers, piece)
        _stow(offers, piece)
    for challenge in distinct(table.open):
        spot = f"challenge:{challenge}"
        for piece in distinct(hero.held):
            if challenge in table.answered_by(piece):
                offers.add(Move("tap", (piece.card, challenge)), spot, say(f"Tap {piece.card}"))
                offers.tag(spot, "beatable")
    for which in BUNDLES:
        _bundle(offers, which)
    alone = table.present == [seat]
    if table.at_final:
        cost = "Running loses the adventure." if alone else "Running loses your share."
    else:
        cost = "Running bypasses this place." if alone else "You would rejoin at the next place."
    offers.ask(f"{cost} Run?", say("Run away"), weight="plain")
    offers.add(RUN, say("Run away"), say("Run"), weight="grave")
    swap = "would knock you out" if hero.hits == KNOCK_OUT - 1 else "costs a hit"
    if any(move.verb == "tap" for move in offers.prompt.moves):
        offers.ask(f"Your turn. Tap an item, or swap, which {swap}.")
        offers.hint("tap", "A tapped item stays tapped for the whole adventure. Spend with care.")
    else:
        offers.ask(f"Nothing you hold is of use here. Swapping from your backpack {swap}.")
        offers.tag(_BACKPACK, "swap")
        offers.hint("swap", "Choose your backpack to swap. Hits clear when the party moves on.")


def _tap(offers: Offers[Journey], piece: Piece) -> None:
    table = offers.prompt.table
    answered = table.answered_by(piece)
    for challenge in answered:
        verb = "Weaken" if table.open.count(challenge) > 1 else "Beat"
        offers.add(Move("tap", (piece.card, challenge)), _held(piece), say(f"{verb} {challenge}"))
    if answered:
        offers.tag(_held(piece), "usable")
    elif not offers.allows(futile := Move("tap", (piece.card, table.open[0]))):
        offers.add(futile, _held(piece), say(f"Beat {table.open[0]}"))


def _stow(offers: Offers[Journey], piece: Piece) -> None:
    for end, label in ((BOTTOM, "Swap: put under the backpack"), (TOP, "Swap: put on top")):
        offers.add(stowing(piece, end), _held(piece), say(label), weight="plain")


def _bundle(offers: Offers[Journey], which: str) -> None:
    count = len(bundle(offers.prompt.table, offers.prompt.need.seat, which))
    label = {
        "useless": f"Swap the {count} of no use here",
        "tapped": f"Swap the {count} tapped",
        "all": "Swap all that you hold",
        "nothing": "Swap nothing",
    }[which]
    if not count and which in ("useless", "tapped"):
        label = f"Swap the {which} items"
    weight: Weight = "main" if which == "useless" else "plain"
    offers.add(Move("swap", (which,)), _BACKPACK, say(label), weight=weight)


def _swap(offers: Offers[Journey]) -> None:
    hero = offers.prompt.table.heroes[offers.prompt.need.seat]
    more = " or put more away" if offers.prompt.need.about == "stow" else ""
    offers.ask(
        f"You have room for {counted(hero.can_draw, 'item')}. Draw from your backpack{more}."
    )
    offers.add(Move("refill", (TOP,)), say("Refill from the top"))
    for end in (TOP, BOTTOM):
        offers.add(Move("refill", (end,)), _BACKPACK, say(f"Refill from the {end}"))
        draw = Move("draw", (end,))
        offers.add(draw, _BACKPACK, say(f"Draw one from the {end}"), weight="plain")
    for piece in distinct(hero.held):
        _stow(offers, piece)


def _propose(offers: Offers[Journey], names: Names) -> None:
    offers.ask("Here are even shares. Move any card, then propose: all must agree.")
    offers.add(PROPOSE, say("Propose these shares"))
    offers.add(DRAFT, say("Draft instead"), weight="plain")
    for move in candidates(offers.prompt.table, offers.prompt.need, ()):
        if move.verb == "give":
            card, giver, taker = move.words
            offers.add(move, f"share{giver}:{card}", say(f"Give to {who(names, taker)}"))
