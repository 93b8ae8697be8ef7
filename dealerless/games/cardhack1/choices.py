"""The choices that lead to each move of CardHack 1."""

from functools import partial
from itertools import permutations

from dealerless.games.cardhack.choices import menu_page, offer_draft, offered, who
from dealerless.games.choices import ChoiceTree, Step, button, card_at
from engine.cardhack.one.cards import HEAL
from engine.cardhack.one.legality import READY, candidates
from engine.cardhack.one.table import LIGHTEST_BACKPACK, HackOneTable
from engine.cardhack.party import KNOCK_OUT
from engine.game import Names
from engine.moves import PASS, Move
from engine.piles import distinct

_OTHER_USES = Step("other uses")
_FEW_HEALS = 2


def offer(tree: ChoiceTree[HackOneTable], names: Names) -> None:
    table, about = tree.prompt.table, tree.prompt.need.about
    match about:
        case "offensive" | "defensive":
            _starters(tree, about)
        case "lighten":
            tree.ask(
                f"Set out, or drop items (down to {LIGHTEST_BACKPACK}) to see the rest sooner."
            )
            tree.add(READY, button("Set out", "set out"))
            drop = button("Drop it for good", "drop an item")
            tree.ask("Drop which item, for good?", Step(drop.label))
            for card in table.heroes[tree.prompt.need.seat].owns:
                page = menu_page(card, offered(tree, "drop"))
                tree.add(Move("drop", (card,)), drop, page, card_at("owned", card), weight="grave")
        case "send":
            tree.ask("Send which challenge against the party?")
            for move in tree.prompt.moves:
                tree.add(move, button("Send it"), card_at("hand", move.shows[0]))
            tree.hint("send", "You win if they all fall. Send what their items cannot block.")
        case "attack":
            tree.ask(f"Attack {names[table.turn]} with what?")
            for move in tree.prompt.moves:
                tree.add(move, button(move.words[0].capitalize(), move.words[0]))
                tree.add(move, button(f"Attack with {move.words[0]}"), card_at("foe", "met", ""))
        case "act":
            _turn(tree, names)
        case "block":
            _block(tree)
        case "guard":
            _guard(tree, names)
        case _:
            offer_draft(tree)


def _starters(tree: ChoiceTree[HackOneTable], type: str) -> None:
    tree.ask(f"Pick two {type} cards for your new hero.")
    for first, second in permutations(tree.prompt.table.cards.starters(type), 2):
        move = Move("pick", tuple(sorted((first, second))))
        start = (button("Pick it"), card_at("starter", first, ""))
        tree.ask(f"{first}, and which other?", *start)
        tree.add(move, *start, card_at("starter", second, " + ".join(move.words)))
    tree.hint("pick", "Only a challenge's weaknesses wound it, so cover many different keywords.")


def _turn(tree: ChoiceTree[HackOneTable], names: Names) -> None:
    prompt = tree.prompt
    table, foe = prompt.table, prompt.table.facing
    tree.menu_order = lambda path, move: path[0] == _OTHER_USES.label
    tree.ask(
        "Your turn. Use an item, or discard one.", in_menu="Your turn. It attacks you afterwards."
    )
    tree.ask("Put which item under your backpack?", Step("discard"))
    tree.ask("Only a weakness wounds. Use what?", _OTHER_USES)
    tree.ask("Heal whom?", Step(HEAL))
    uses = [move for move in candidates(table, prompt.need, prompt.hand) if move.verb == "use"]
    for move in sorted(uses, key=lambda move: not set(move.words) & set(foe.weaknesses)):
        _use(tree, move, names)
    for card in prompt.hand:
        held, discard = card_at("hand", card), button("Discard it, and draw", "discard")
        if not any(move.shows[0] == card for move in uses):
            tree.add(Move("use", shows=(card,)), button("Use it"), held)
        tree.add(Move("discard", shows=(card,)), discard, held, weight="plain")
    tree.hint(
        "act", "It attacks you next, so try not to wound with the only item that would block."
    )


def _use(tree: ChoiceTree[HackOneTable], move: Move, names: Names) -> None:
    prompt, card, words = tree.prompt, move.shows[0], move.words
    items, weaknesses = prompt.table.cards.items, prompt.table.facing.weaknesses
    effect, held, unlisted = items[card].effect, card_at("hand", card), card_at("hand", card, "")
    if effect == "lend":
        start, lent = (button("Hand an item to a friend"), held), card_at("hand", move.shows[1])
        tree.ask("Hand over which item?", *start)
        tree.ask(f"Hand {lent.label} to whom?", *start, Step(lent.label))
        tree.add(move, *start, lent, button(f"To {who(names, words[0])}", f"to seat {words[0]}"))
    elif effect == "revive":
        label = f"{card} on {_patient(tree, words[0])}"
        tree.add(move, unlisted, button(f"Revive {who(names, words[0])}", label))
    elif not words:
        if tree.allows(move):
            tree.add(move, button("Use it"), held)
    elif effect == "expose":
        start = (button("Name a weakness"), held)
        users = ", ".join(distinct(it for it in prompt.hand if words[0] in items[it].attacks))
        label = f"{words[0]} ({users})" if users else words[0]
        tree.ask("Which new weakness?", *start)
        tree.add(move, *start, button(words[0], label), weight="plain")
    elif words[0] == HEAL and len(words) > 1:
        cure = f"{_patient(tree, words[1])} with {card}"
        many = sum(len(each.words) > 1 for each in prompt.moves) > _FEW_HEALS
        labels = [HEAL, cure] if many else [f"{HEAL} {cure}"]
        tree.add(move, *map(Step, labels), unlisted, button(f"Heal {who(names, words[1])}"))
    elif words[0] in weaknesses:
        best = next(each for each in items[card].keywords if each in weaknesses)
        labels = [f"wound with {card}"] if words[0] == best else [_OTHER_USES.label, card, *words]
        tree.add(move, *map(Step, labels), unlisted, button(f"Wound it with {words[0]}"))
        tree.tag(held, "wounds")
    else:
        start = (button("Use it to no effect", _OTHER_USES.label), held)
        tree.ask("Only a weakness wounds. Use which keyword?", *start, weight="plain")
        tree.add(move, *start, button(words[0], words[0]), weight="plain")


def _patient(tree: ChoiceTree[HackOneTable], seat: str) -> str:
    return "yourself" if int(seat) == tree.prompt.need.seat else f"seat {seat}"


def _block(tree: ChoiceTree[HackOneTable]) -> None:
    table = tree.prompt.table
    last = table.heroes[table.turn].hits == KNOCK_OUT - 1
    moves = {card_at("hand", card): Move("block", shows=(card,)) for card in tree.prompt.hand}
    able = any(map(tree.allows, moves.values()))
    question = f"Block the {table.attack}?" if able else f"Nothing you hold blocks {table.attack}."
    tree.ask(question + " One more hit knocks you out." * last)
    for held, move in moves.items():
        tree.add(move, button(f"Block the {table.attack}"), held)
        if tree.allows(move):
            tree.tag(held, "blocks")
    tree.add(PASS, button("Take the hit", "take the hit"), weight="grave" if able else "main")
    tree.hint("block", "Hits carry over from one challenge to the next. The third knocks you out.")


def _guard(tree: ChoiceTree[HackOneTable], names: Names) -> None:
    moves = {card: Move("block", shows=(card,)) for card in tree.prompt.hand}
    usable = next((card for card, move in moves.items() if tree.allows(move)), "")
    chance = "You can step in." if usable else "You hold no response."
    tree.ask(f"{names[tree.prompt.table.turn]} is about to take a hit. {chance}")
    for card, move in moves.items():
        tree.add(move, card_at("hand", card))
    add = partial(tree.add, moves[usable]) if usable in moves else None
    tree.offer_response(add, f"Step in with {usable}", card_at("hand", usable))
