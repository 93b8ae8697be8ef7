"""The choices that lead to each move of First-Person Shooter."""

from functools import partial
from itertools import permutations

from dealerless.games.choices import ChoiceTree, Step, Weight, button, card_at
from engine.fps.attack import AIM_BONUS, card_modifiers, lag_turns_it
from engine.fps.cards import (
    CAREFUL_AIM,
    DEFAULT,
    FACES,
    HAND_SIZE,
    HARD_TO_REACH,
    SWEET_MOVE,
    WEAPONS,
)
from engine.fps.legality import END, RESPONSES, aimed, is_shot
from engine.fps.narration import weapon_name
from engine.fps.table import FpsTable
from engine.game import Names
from engine.moves import Card, Move
from engine.piles import without
from engine.words import counted

_NO_CARD = Step("no card")
_PLAYING = {"Mod": "Play this Mod", "Real World Thing": "Install it"}


def offer(tree: ChoiceTree[FpsTable], names: Names) -> None:
    need, verbs = tree.prompt.need, [move.verb for move in tree.prompt.moves]
    if need.response:
        return _response(tree, names)
    tree.menu_order = lambda path, move: (
        verbs.index(move.verb),
        () if move.verb in ("play", "attack") else move.words,
        -sum(FACES[card].av for card in move.cards),
    )
    if need.about == "act":
        return _turn(tree, names)
    if need.about == "defend":
        return _defence(tree, names)
    tree.ask(f"Discard down to {HAND_SIZE} cards.")
    for card in tree.prompt.hand:
        tree.add(Move("discard", shows=(card,)), button("Discard it", "discard"), _valued(card))
    return None


def _valued(card: Card, change: int = 0) -> Step:
    """A card in the hand, labelled with what it counts for."""
    av = FACES[card].av
    plain = card if card.endswith(f" {av}") else f"{card} ({av})"
    return card_at("hand", card, f"{card} (counts {av + change})" if change else plain)


def _modifier(tree: ChoiceTree[FpsTable], weapon: str | None) -> int:
    return sum(by for by, _ in card_modifiers(tree.prompt.table, tree.prompt.need.seat, weapon))


def _add(
    tree: ChoiceTree[FpsTable], names: Names, move: Move, *steps: Step, weight: Weight = "main"
) -> None:
    """Add a move, with a last step for its target if there is a choice of them."""
    table = tree.prompt.table
    shots = aimed(move, table, tree.prompt.need.seat) if is_shot(move) else {}
    if len(shots) < 2 or not any(map(tree.allows, shots.values())):
        tree.add(next(iter(shots.values()), move), *steps, weight=weight)
        return
    for target, shot in shots.items():
        tree.add(shot, *steps, card_at("seat", target, f"at {target}: {names[target]}"))
    tree.ask("At whom? Choose a player.", *steps, weight=weight, in_menu="At whom?")


def _turn(tree: ChoiceTree[FpsTable], names: Names) -> None:
    table, seat = tree.prompt.table, tree.prompt.need.seat
    weapon = table.weapon(seat)
    can_attack = any(move.verb == "attack" for move in tree.prompt.moves)
    doings = "Attack with a card, play one" if can_attack else "Play a card"
    tree.ask(
        f"Your turn. {doings}, or pick up a Thing."
        if tree.prompt.hand
        else f"Your turn. You hold no cards{', but can still fire your weapon' * can_attack}."
    )
    gun, change = card_at("gun", "active", ""), _modifier(tree, weapon)
    fire = (gun, button("Fire with a card", "attack"))
    for card in tree.prompt.hand:
        attack, laid = Move("attack", lays=card), _valued(card, change)
        _add(
            tree,
            names,
            attack,
            button(f"Attack with it, at {FACES[card].av + change}", "attack"),
            laid,
        )
        _add(tree, names, attack, *fire, laid)
        _play(tree, names, card, change)
    tree.ask(f"Fire the {weapon_name(weapon)} with which card?", *fire)
    _add(
        tree,
        names,
        Move("attack"),
        gun,
        button("Fire with no card", "attack"),
        _NO_CARD,
        weight="plain",
    )
    tree.ask("Play which card for its effect?", Step("play"))
    tree.ask("Change to which weapon?", Step("wield"))
    for spare in (*table.players[seat].weapons, DEFAULT):
        if spare != weapon:
            tree.add(
                Move("wield", (spare,)), button("Switch to it", "wield"), card_at("spare", spare)
            )
    tree.ask("Pick up what?", Step("take"))
    tree.ask("Pick up which weapon, without making it active?", Step("stash"))
    for thing in dict.fromkeys(table.centre):
        _pick_up(tree, thing)
    tree.add(END, button("End turn", "end"), weight="main" if table.has_attacked else "plain")
    if table.has_attacked:
        tree.hint("end", "You draw only one card a turn, so keep some back to defend with.")
    elif weapon == DEFAULT and any(thing in WEAPONS for thing in table.centre):
        tree.hint("take", "Your weapon does only 1 damage. Any card buys one from the centre.")
    else:
        tree.hint("attack", "Attack with a card: it hits if its number beats their defence.")


def _play(tree: ChoiceTree[FpsTable], names: Names, card: Card, change: int) -> None:
    table, face = tree.prompt.table, FACES[card]
    plain, held = Move("play", shows=(card,)), card_at("hand", card)
    if card == CAREFUL_AIM:
        start = (button(f"Take an extra shot, at +{AIM_BONUS}", "play"), held)
        tree.ask("Aim with which card?", *start)
        for laid in without(tree.prompt.hand, card):
            _add(
                tree,
                names,
                Move("play", (), (card,), laid),
                *start,
                _valued(laid, change + AIM_BONUS),
            )
        _add(tree, names, plain, *start, button("With no card", _NO_CARD.label), weight="plain")
    elif card == HARD_TO_REACH and table.centre:
        start = (button("Put it on a Thing", "play"), held)
        tree.ask("Which Thing becomes Hard to Reach?", *start)
        for thing in table.centre:
            tree.add(Move("play", (thing,), (card,)), *start, card_at("centre", thing))
    elif face.text:
        _add(tree, names, plain, button(_PLAYING.get(face.kind, "Play it"), "play"), held)
    else:
        start = (button("Throw it away", "play"), Step("a card with no effect"))
        tree.ask("Throw away which card?", *start)
        tree.add(plain, *start, held, weight="plain")


def _pick_up(tree: ChoiceTree[FpsTable], thing: Card) -> None:
    verbs = {"take": "Pick up"} | ({"stash": "Stash, unwielded,"} if thing in WEAPONS else {})
    for price in tree.prompt.table.prices(thing):
        for verb, text in verbs.items():
            start = (button(f"{text} for {counted(price, 'card')}", verb), card_at("centre", thing))
            question = f"Pay for {thing} with which {'card' if price == 1 else 'two cards'}?"
            in_menu = f"Pay for {thing} with:"  # it lists both prices of two copies together
            tree.ask(
                question, *start, weight="main" if verb == "take" else "plain", in_menu=in_menu
            )
            if len(tree.prompt.hand) < price:
                tree.add(Move(verb, (thing,), tree.prompt.hand), *start)
            for paid in permutations(tree.prompt.hand, price):
                move = Move(verb, (thing,), tuple(sorted(paid)))
                payment = Step(" + ".join(_valued(card).label for card in move.shows))
                tree.add(move, *start, payment, *(card_at("hand", card, "") for card in paid))


def _defence(tree: ChoiceTree[FpsTable], names: Names) -> None:
    attack, change = tree.prompt.table.fight, _modifier(tree, None)
    hidden = attack.strike.seal is not None
    strike = "A face-down card" if hidden else f"An attack of {attack.strike.value}"
    if len(names) > 2:
        strike += f" from {names[attack.attacker]}"
    tree.ask(f"Defend! {strike} threatens {WEAPONS[attack.weapon].damage} damage.")
    for card in tree.prompt.hand:
        worth, laid = f"at {FACES[card].av + change}", _valued(card, change)
        if card == SWEET_MOVE:
            worth, laid = "and dodge for sure", card_at("hand", card, f"{card} (always dodges)")
        tree.add(Move("defend", lays=card), button(f"Defend with it, {worth}", "defend"), laid)
    tree.add(Move("defend"), button("Defend with no card", "defend"), _NO_CARD, weight="plain")
    tree.hint(
        "defend",
        f"Match {names[attack.attacker]}'s number to dodge, or save your cards and take the hit.",
    )


def _response(tree: ChoiceTree[FpsTable], names: Names) -> None:
    need, attack = tree.prompt.need, tree.prompt.table.fight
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
        if len(tree.prompt.table.opponents(need.seat)) > 1:
            chance = "You can hit anyone at once."
    held, copies = card_at("hand", card, f"play {card}"), tree.prompt.hand.count(card)
    is_useful = copies > 0 and (need.about != "lag" or lag_turns_it(attack, need.seat, copies))
    if not copies:
        chance = "You hold no response."
    elif not is_useful:
        chance = "Your Lag is not enough to turn it."
        tree.add(response, held, button("Play it anyway"), weight="plain")
    tree.ask(f"{situation} {chance}")
    for other in tree.prompt.hand:
        if other != card:
            tree.add(Move("play", shows=(other,)), card_at("hand", other))
    add = partial(_add, tree, names, response) if is_useful else None
    tree.offer_response(add, f"Play {card}", held)
