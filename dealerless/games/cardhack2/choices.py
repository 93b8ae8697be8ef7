"""The choices that lead to each move of CardHack 2."""

from functools import partial

from dealerless.games.cardhack.choices import menu_page, offer_draft, offered, who
from dealerless.games.choices import ChoiceTree, Step, Weight, button, card_at
from engine.cardhack.party import FULL_BACKPACK, KNOCK_OUT
from engine.cardhack.two.cards import KEYWORDS
from engine.cardhack.two.legality import AGREE, DRAFT, PROPOSE, READY, RUN, candidates, stowing
from engine.cardhack.two.table import BOTTOM, TOP, HackTwoTable, Hero, Piece
from engine.cardhack.two.travel import BUNDLES, BYPASS_COST, bundle
from engine.game import Names
from engine.moves import PASS, Card, Move
from engine.piles import distinct
from engine.words import counted, listed

_BACKPACK = card_at("backpack", "mine", "")
_SWAP = Step("swap")


def offer(tree: ChoiceTree[HackTwoTable], names: Names) -> None:
    table, need = tree.prompt.table, tree.prompt.need
    hero = table.heroes[need.seat]
    match need.about:
        case "outfit":
            _outfit(tree, hero)
        case "shop":
            _shop(tree, hero)
        case "act":
            _turn(tree, hero)
        case "stow" | "draw":
            _refill(tree, hero)
        case "propose" | "vote":
            _share(tree, hero, names)
        case _:
            offer_draft(tree, partial(_with_keywords, table))


def _with_keywords(table: HackTwoTable, card: Card) -> str:
    return f"{card} ({' '.join(table.cards.items[card].keywords)})"


def _held(piece: Piece, label: str = "") -> Step:
    return card_at("tapped" if piece.tapped else "hand", piece.card, label)


def _outfit(tree: ChoiceTree[HackTwoTable], hero: Hero) -> None:
    table, items = tree.prompt.table, tree.prompt.table.cards.items
    start = () if hero.owns else (Step("pick item by item"),)
    tree.ask("Choose a kit for your new hero, or pick items one by one.")
    tree.ask(
        f"Pick more items, with {hero.gold} gold left, or set out.",
        *start,
        in_menu=f"You have {hero.gold} gold to spend. Look by keyword, or type pick ITEM.",
    )
    for name, kit in table.cards.kits.items():
        take = button(f"Take this kit, for {kit.price} gold")
        tree.add(Move("kit", (name,)), take, card_at("kit", name))
    # A new hero looks for what they lack, so the menu has an item under each of its keywords.
    tree.menu_order = lambda path, move: (
        move.verb == "pick" and 1 + KEYWORDS.index(path[len(start)])
    )
    for keyword in KEYWORDS:
        cards = [card for card, item in items.items() if keyword in item.keywords]
        affordable = set(cards).intersection(offered(tree, "pick"))
        for card in cards:
            buy = button(f"Buy for {items[card].price} gold", keyword)
            item = card_at("store", card, f"{_with_keywords(table, card)} {items[card].price}")
            tree.add(Move("pick", (card,)), *start, buy, menu_page(card, affordable), item)
    if hero.owns:
        tree.add(READY, button("Ready: keep the change", "ready: keep the change"))
    tree.hint("outfit", "An item beats a challenge that shares a keyword. A kit covers most.")


def _shop(tree: ChoiceTree[HackTwoTable], hero: Hero) -> None:
    table = tree.prompt.table
    tree.ask(f"The store is open, and you have {hero.gold} gold.")
    tree.add(PASS, button("Leave the store", "leave the store"))
    tree.ask("Buy what?", Step("buy"))
    for card in table.store:
        buy = button(f"Buy for {table.cards.items[card].price} gold", "buy")
        tree.add(Move("buy", (card,)), buy, card_at("store", card))
    tree.ask("Sell what, for half its price?", Step("sell"))
    for card in hero.owns:
        price, page = table.resale(card), menu_page(card, offered(tree, "sell"))
        sell, item = (
            button(f"Sell for {price} gold", "sell"),
            card_at("owned", card, f"{card} for {price}"),
        )
        tree.add(Move("sell", (card,)), sell, page, item, weight="grave")
    tree.hint("shop", "Look for keywords that your backpack lacks. Selling pays half.")


def _turn(tree: ChoiceTree[HackTwoTable], hero: Hero) -> None:
    table, seat = tree.prompt.table, tree.prompt.need.seat
    for piece in distinct(hero.held):
        _tap(tree, piece)
        _stow(tree, piece, _SWAP, Step("item by item"))
    tree.ask("Put which under your backpack, and refill from the top?", _SWAP)
    for which in BUNDLES:
        _swap(tree, which)
    alone = table.present == [seat]
    cost = _cost_of_running(table, alone)
    tree.ask(f"{cost} Run?", button("Run away"), weight="plain")
    tree.add(RUN, button("Run away"), button("Run", "run away"), weight="grave")
    swap = "would knock you out" if hero.hits == KNOCK_OUT - 1 else "costs a hit"
    in_menu = f"Your turn. A swap {swap}." + f" {cost}" * (alone or table.at_final)
    if any(move.verb == "tap" for move in tree.prompt.moves):
        tree.ask(f"Your turn. Tap an item, or swap, which {swap}.", in_menu=in_menu)
        tree.hint("tap", "A tapped item stays tapped for the whole adventure. Spend with care.")
    else:
        question = f"Nothing you hold is of use here. Swapping from your backpack {swap}."
        tree.ask(question, in_menu=in_menu)
        tree.tag(_BACKPACK, "swap")
        tree.hint("swap", "Choose your backpack to swap. Hits clear when the party moves on.")


def _cost_of_running(table: HackTwoTable, is_last: bool) -> str:
    if table.at_final:
        return "Running loses the adventure." if is_last else "Running loses your share."
    held = [piece for seat in table.conscious for piece in table.heroes[seat].held]
    fresh = sum(not piece.tapped for piece in held)
    cost = min(BYPASS_COST * len(table.open), fresh)
    taps = "every item that the party holds" if cost == fresh else f"{cost} of the items it holds"
    if table.cleared + table.length - len(table.visited) < table.must_clear:
        bypass = "too few places are left to clear, and the adventure is lost"
    else:
        bypass = f"that taps {taps}, for the rest of the adventure" if cost else "nothing is tapped"
    if is_last:
        return f"The party would bypass this place: {bypass}."
    return f"You would rejoin at the next place. If the rest run too, {bypass}."


def _tap(tree: ChoiceTree[HackTwoTable], piece: Piece) -> None:
    table, card, held = tree.prompt.table, piece.card, _held(piece)
    answered = table.answered_by(piece)
    tree.ask(f"Tap {card} for which challenge?", Step(f"{card} for"))
    for challenge in answered:
        move, target = Move("tap", (card, challenge)), card_at("challenge", challenge, "")
        verb = "Weaken" if table.open.count(challenge) > 1 else "Beat"
        labels = (f"{card} for", challenge) if len(answered) > 1 else (f"{card} for {challenge}",)
        tree.add(move, *map(Step, labels), held, button(f"{verb} {challenge}"))
        tree.add(move, target, button(f"Tap {card}"))
        tree.tag(held, "usable")
        tree.tag(target, verb.lower())
    if not answered and not tree.allows(futile := Move("tap", (card, table.open[0]))):
        tree.add(futile, held, button(f"Beat {table.open[0]}"))


def _stow(tree: ChoiceTree[HackTwoTable], piece: Piece, *start: Step) -> None:
    tree.ask("Stow which item?", *start)
    tree.ask(f"Stow {piece} where in your backpack?", *start, Step(str(piece)))
    for end, text in ((BOTTOM, "Swap: put under the backpack"), (TOP, "Swap: put on top")):
        where = button(text, f"on the {end}")
        tree.add(stowing(piece, end), *start, _held(piece, str(piece)), where, weight="plain")


def _swap(tree: ChoiceTree[HackTwoTable], which: str) -> None:
    count = len(bundle(tree.prompt.table, tree.prompt.need.seat, which))
    text, label = {
        "useless": (f"Swap the {count} of no use here", f"useless here ({count})"),
        "tapped": (f"Swap the {count} tapped", f"tapped ({count})"),
        "all": ("Swap all that you hold", which),
        "nothing": ("Swap nothing", which),
    }[which]
    if not count and which in ("useless", "tapped"):
        text = f"Swap the {which} items"
    weight: Weight = "main" if which == "useless" else "plain"
    tree.add(Move("swap", (which,)), _SWAP, _BACKPACK, button(text, label), weight=weight)


def _refill(tree: ChoiceTree[HackTwoTable], hero: Hero) -> None:
    more = " or put more away" if tree.prompt.need.about == "stow" else ""
    tree.ask(f"You have room for {counted(hero.can_draw, 'item')}. Draw from your backpack{more}.")
    tree.add(Move("refill", (TOP,)), button("Refill from the top"))
    for end in (TOP, BOTTOM):
        refill, draw = f"Refill from the {end}", f"Draw one from the {end}"
        tree.add(Move("refill", (end,)), _BACKPACK, button(refill, refill.lower()))
        tree.add(Move("draw", (end,)), _BACKPACK, button(draw, draw.lower()), weight="plain")
    for piece in distinct(hero.held):
        _stow(tree, piece, Step("stow another"))


def _share(tree: ChoiceTree[HackTwoTable], hero: Hero, names: Names) -> None:
    table, need = tree.prompt.table, tree.prompt.need
    worth = listed(f"{table.share_price(seat)} gold to {names[seat]}" for seat in table.sharers)
    if need.about == "vote":
        proposer = names[table.sharers[0]]
        question = f"{proposer} proposes shares worth {worth}. If anyone objects, you all draft."
        tree.add(AGREE, button("Agree", "agree"))
    else:
        question = f"The shares are worth {worth}. Move any card, then propose: all must agree."
        tree.add(PROPOSE, button("Propose these shares", "propose this"))
    tree.add(DRAFT, button("Draft instead", "draft instead"), weight="plain")
    extra = len(hero.owns) + len(hero.share) - FULL_BACKPACK
    overflow = f" For lack of room, you would sell {counted(extra, 'item')}." * (extra > 0)
    tree.ask(question, in_menu=question + overflow)
    tree.ask("Move which item, and to whom?", give := Step("move an item"))
    for move in candidates(table, need, ()):
        if move.verb == "give":
            card, giver, taker = move.words
            to = button(f"Give to {who(names, taker)}", f"to seat {taker}")
            tree.add(move, give, Step(f"from seat {giver}"), card_at(f"share{giver}", card), to)
