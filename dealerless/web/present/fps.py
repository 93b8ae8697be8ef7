"""First-Person Shooter in a browser."""

import re
from importlib.resources import files
from itertools import permutations
from typing import Any

from dealerless.web.present.cues import Cue, loss
from dealerless.web.present.offers import Offers, Step, say
from engine.fps import events
from engine.fps.attack import AIM_BONUS, card_modifiers
from engine.fps.cards import (
    ARMOUR,
    CAREFUL_AIM,
    DEFAULT,
    FACES,
    FULL_HEALTH,
    HAND_SIZE,
    HARD_TO_REACH,
    INSTA_GIB,
    SWEET_MOVE,
    WEAPONS,
)
from engine.fps.legality import END, RESPONSES
from engine.fps.narration import weapon_name
from engine.fps.table import Arena, Attack, Side
from engine.game import Names
from engine.moves import PASS, Card, Move
from engine.options import Setup
from engine.table import Event
from engine.words import counted

_GUN = "gun:active"
_PLAYING = {"Mod": "Play this Mod", "Real World Thing": "Install it"}
_PLAIN = {
    "text": "attack, defend or pay",
    "rule": "No effect of its own. Attack or defend with its value, or pay for a Thing with it.",
}
_MANUAL_ENTRY = re.compile(r"^- ([^:(\n]+?)(?: \([^)]*\))?: (.*(?:\n  .*)*)", re.MULTILINE)


def catalogue(setup: Setup) -> dict[str, Any]:
    manual = files("engine.fps").joinpath("rules.md").read_text(encoding="utf-8")
    rules = {
        name: " ".join(text.replace("◆", "").split())
        for name, text in _MANUAL_ENTRY.findall(manual)
    }
    cards: dict[str, Any] = {
        DEFAULT: {"kind": "weapon", "text": "", "rule": "Everyone always has this weapon."}
    }
    for card, face in FACES.items():
        rule = rules.get(card) or rules[card.rpartition(" ")[0]]
        cards[card] = {"kind": _kind(card), "text": face.text, "rule": rule[0].upper() + rule[1:]}
        if face.kind != "Game Thing":
            cards[card]["av"] = face.av
        if not face.text:
            cards[card] |= _PLAIN
    for weapon, facts in WEAPONS.items():
        cards[weapon]["damage"] = facts.damage
    return {"vital": "Health", "full_health": FULL_HEALTH, "cards": cards}


def _kind(card: Card) -> str:
    if FACES[card].kind != "Game Thing":
        return {"Real World Thing": "hardware"}.get(FACES[card].kind, FACES[card].kind.lower())
    return "weapon" if card in WEAPONS else "armour" if card in ARMOUR else "health"


def embellish(view: dict[str, Any], table: Arena) -> None:
    for shown, player in zip(view["seats"], table.players.values(), strict=True):
        idle = (each for each in (*player.weapons, DEFAULT) if each != shown["weapon"])
        shown["spares"] = list(idle)
        shown["dormant"] = table.mod == INSTA_GIB
    if table.attack:
        for name in ("strike", "guard"):
            view["attack"][name] |= _sums(getattr(table.attack, name))


def _sums(side: Side) -> dict[str, Any]:
    return {"av": side.av, "modifiers": side.modifiers}


def vitals(table: Arena) -> dict[int, int]:
    return {seat: max(player.health, 0) for seat, player in table.players.items()}


def is_highlight(event: Event) -> bool:
    return isinstance(event, events.Died)


def cue(event: Event, names: Names) -> Cue | None:
    match event:
        case events.Attacked():
            return {"scene": True}
        case events.Defended():
            return {"answered": True}
        case events.Judged(attack, hit):
            return {"clash": _clash(attack) | {"hit": hit}}
        case events.Damaged(seat, weapon, damage, absorbed, health):
            blows = [(damage, weapon_name(weapon))] + [(-absorbed, "armour")] * bool(absorbed)
            before = health + damage - absorbed
            return loss(f"{names[seat]} is hit", f"seat:{seat}", before, "health", *blows)
        case events.HealthChanged(seat, _, before, after) if after != before:
            return {"at": f"seat:{seat}", "change": after - before}
        case events.Died(seat, scored):
            return {"banner": f"{names[seat]} is {'fragged' if scored else 'sniped'}"}
    return None


def _clash(attack: Attack) -> dict[str, Any]:
    sides = {
        name: {"face_down": False, "card": side.card, "value": side.value} | _sums(side)
        for name, side in (("strike", attack.strike), ("guard", attack.guard))
    }
    return {"attacker": attack.attacker, "weapon": attack.weapon, "source": attack.source, **sides}


def offer(offers: Offers[Arena], names: Names) -> None:
    about = offers.prompt.need.about
    if about == "act":
        _turn(offers)
    elif about == "defend":
        _defence(offers, names)
    elif about == "discard":
        offers.ask(f"Discard down to {HAND_SIZE} cards.")
        for card in offers.prompt.hand:
            offers.add(Move("discard", shows=(card,)), _held(card), say("Discard it"))
    else:
        _window(offers)


def _held(card: Card) -> Step:
    return f"hand:{card}"


def _counts(offers: Offers[Arena], card: Card, weapon: str | None) -> int:
    modifiers = card_modifiers(offers.prompt.table, offers.prompt.need.seat, weapon)
    return FACES[card].av + sum(amount for amount, _ in modifiers)


def _turn(offers: Offers[Arena]) -> None:
    table, seat = offers.prompt.table, offers.prompt.need.seat
    weapon = table.weapon(seat)
    can_attack = any(move.verb == "attack" for move in offers.prompt.moves)
    doings = "Attack with a card, play one" if can_attack else "Play a card"
    offers.ask(
        f"Your turn. {doings}, or pick up a Thing."
        if offers.prompt.hand
        else f"Your turn. You hold no cards{', but can still fire your weapon' * can_attack}."
    )
    with_card = (_GUN, say("Fire with a card"))
    for card in offers.prompt.hand:
        attack = Move("attack", lays=card)
        offers.add(attack, _held(card), say(f"Attack with it, at {_counts(offers, card, weapon)}"))
        offers.add(attack, *with_card, _held(card))
        _play(offers, card)
    offers.ask(f"Fire the {weapon_name(weapon)} with which card?", *with_card)
    offers.add(Move("attack"), _GUN, say("Fire with no card"), weight="plain")
    for spare in (*table.players[seat].weapons, DEFAULT):
        if spare != weapon:
            offers.add(Move("wield", (spare,)), f"spare:{spare}", say("Switch to it"))
    for thing in dict.fromkeys(table.centre):
        _pick_up(offers, thing)
    offers.add(END, say("End turn"), weight="main" if table.has_attacked else "plain")
    if table.has_attacked:
        offers.hint("end", "You draw only one card a turn, so keep some back to defend with.")
    elif weapon == DEFAULT and any(thing in WEAPONS for thing in table.centre):
        offers.hint("take", "Your weapon does only 1 damage. Any card buys one from the centre.")
    else:
        offers.hint("attack", "Attack with a card: it hits if its number beats their defence.")


def _play(offers: Offers[Arena], card: Card) -> None:
    table, face = offers.prompt.table, FACES[card]
    plain = Move("play", shows=(card,))
    if card == CAREFUL_AIM:
        start = (_held(card), say(f"Take an extra shot, at +{AIM_BONUS}"))
        offers.ask("Aim with which card?", *start)
        for laid in offers.prompt.hand:
            if laid != card:
                offers.add(Move("play", (), (card,), laid), *start, _held(laid))
        offers.add(plain, *start, say("With no card"), weight="plain")
    elif card == HARD_TO_REACH and table.centre:
        start = (_held(card), say("Put it on a Thing"))
        offers.ask("Which Thing becomes Hard to Reach?", *start)
        for thing in table.centre:
            offers.add(Move("play", (thing,), (card,)), *start, f"centre:{thing}")
    elif face.text:
        offers.add(plain, _held(card), say(_PLAYING.get(face.kind, "Play it")))
    else:
        offers.add(plain, _held(card), say("Throw it away"), weight="plain")


def _pick_up(offers: Offers[Arena], thing: Card) -> None:
    verbs = {"take": "Pick up"} | ({"stash": "Stash, unwielded,"} if thing in WEAPONS else {})
    for price in offers.prompt.table.prices(thing):
        for verb, label in verbs.items():
            start = (f"centre:{thing}", say(f"{label} for {counted(price, 'card')}"))
            question = f"Pay for {thing} with which {'card' if price == 1 else 'two cards'}?"
            offers.ask(question, *start, weight="main" if verb == "take" else "plain")
            if len(offers.prompt.hand) < price:
                offers.add(Move(verb, (thing,), offers.prompt.hand), *start)
            for paid in permutations(offers.prompt.hand, price):
                offers.add(Move(verb, (thing,), tuple(sorted(paid))), *start, *map(_held, paid))


def _defence(offers: Offers[Arena], names: Names) -> None:
    attack = offers.prompt.table.fight
    hidden = attack.strike.seal is not None
    strike = "A face-down card" if hidden else f"An attack of {attack.strike.value}"
    offers.ask(f"Defend! {strike} threatens {WEAPONS[attack.weapon].damage} damage.")
    for card in offers.prompt.hand:
        worth = "and dodge for sure" if card == SWEET_MOVE else f"at {_counts(offers, card, None)}"
        offers.add(Move("defend", lays=card), _held(card), say(f"Defend with it, {worth}"))
    offers.add(Move("defend"), say("Defend with no card"), weight="plain")
    offers.hint(
        "defend",
        f"Match {names[attack.attacker]}'s number to dodge, or save your cards and take the hit.",
    )


def _window(offers: Offers[Arena]) -> None:
    need, attack = offers.prompt.need, offers.prompt.table.fight
    card = RESPONSES[need.about]
    response = Move("play", shows=(card,))
    if need.about == "lag":
        attacking = attack.attacker == need.seat
        first, second = ("Your", "their") if attacking else ("Their", "your")
        theirs = "defence" if attacking else "attack"
        standing = f"{first} {attack.strike.value} against {second} {attack.guard.value}"
        situation = f"{standing} would {'hit' if attack.hits() else 'miss'}."
        chance = f"Lag takes 1 off their {theirs}."
    else:
        situation, chance = "A dodge!", "You can hit them at once."
    usable = offers.allows(response)
    offers.ask(f"{situation} {chance if usable else 'You hold no response.'}")
    for held in offers.prompt.hand:
        if held != card:
            offers.add(Move("play", shows=(held,)), _held(held))
    offers.open_window(PASS, response if usable else None, f"Play {card}", _held(card))
    offers.hint("window", "You are asked even with no response, so a pause gives nothing away.")
