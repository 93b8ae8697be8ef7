"""CardHack 2 in a terminal: its menus and questions."""

from dealerless.terminal.cardhack import page_of
from engine.cardhack.party import KNOCK_OUT
from engine.cardhack.two.table import Journey, Piece
from engine.cardhack.two.travel import bundle
from engine.game import Names, Prompt
from engine.moves import Card, Move

_PICK, _BY_ITEM, _GIVE = "pick item by item", "item by item", "move an item"
_PLAIN = {
    "ready": "ready: keep the change",
    "pass": "leave the store",
    "run": "run away",
    "propose": "propose this",
    "draft": "draft instead",
}


def with_keywords(table: Journey, card: Card) -> str:
    return f"{card} ({' '.join(table.cards.items[card].keywords)})"


def paths(prompt: Prompt[Journey]) -> dict[tuple[str, ...], Move]:
    return {_path(prompt, move): move for move in prompt.moves}


def _path(prompt: Prompt[Journey], move: Move) -> tuple[str, ...]:
    table, seat, items = prompt.table, prompt.need.seat, prompt.table.cards.items
    match move.verb, move.words:
        case "kit", (name,):
            return (name,)
        case "pick", (card,):
            start = () if table.heroes[seat].owns else (_PICK,)
            label = f"{with_keywords(table, card)} {items[card].price}"
            return (*start, *page_of(prompt, move, 5), label)
        case "buy", (card,):
            return ("buy", card)
        case "sell", (card,):
            return ("sell", *page_of(prompt, move, 10), f"{card} for {table.resale(card)}")
        case "tap", (card, challenge):
            alone = len(table.answered_by(Piece(card))) == 1
            return (f"{card}: {challenge}",) if alone else (f"tap {card}", challenge)
        case "swap", (which,):
            count = len(bundle(table, seat, which))
            labels = {"useless": f"the {count} of no use here", "tapped": f"the {count} tapped"}
            return ("swap", labels.get(which, which))
        case "stow", (card, end, *tapped):
            lead = ("swap", _BY_ITEM) if prompt.need.about == "act" else ("stow another",)
            return (*lead, str(Piece(card, bool(tapped))), f"on the {end}")
        case "refill", (end,):
            return (f"refill from the {end}",)
        case "draw", (end,):
            return (f"draw one from the {end}",)
        case "give", (card, giver, taker):
            return (_GIVE, f"from seat {giver}", card, f"to seat {taker}")
        case "take", (card,):
            return (*page_of(prompt, move, 8), with_keywords(table, card))
    return (_PLAIN.get(move.verb, move.verb),)


def question(prompt: Prompt[Journey], names: Names, chosen: tuple[str, ...]) -> str:
    table = prompt.table
    hero = table.heroes[prompt.need.seat]
    match prompt.need.about, chosen:
        case "outfit", () if not hero.owns:
            return "Choose a kit for your new hero."
        case "outfit", _:
            return f"Pick an item, with {hero.gold} gold to spend."
        case "shop", ():
            return f"You have {hero.gold} gold."
        case "shop", (verb, *_):
            return "Buy what?" if verb == "buy" else "Sell what, for half its price?"
        case "act", ():
            return _your_turn(prompt)
        case "act", ("swap",):
            return "Put which under your backpack, and refill from the top?"
        case "act", (label,):
            return f"{label[0].upper()}{label[1:]} for which challenge?"
        case (("stow" | "draw"), ()):
            return f"You have room for {hero.can_draw}."
        case (("act" | "stow"), ("swap", _) | (_,)):
            return "Stow which item?"
        case (("act" | "stow"), _):
            return f"Stow {chosen[-1]} where in your backpack?"
        case "propose", ():
            return "Here are even shares. You propose the division, and all must agree."
        case "propose", _:
            return f"{' '.join(chosen)}:"
        case "vote", _:
            return f"{names[table.sharers[0]]} proposes these shares. If anyone objects, you draft."
    return "Take which item?"


def _your_turn(prompt: Prompt[Journey]) -> str:
    table = prompt.table
    last = table.heroes[prompt.need.seat].hits == KNOCK_OUT - 1
    swap = "A swap would knock you out." if last else "A swap costs a hit."
    if table.present != [prompt.need.seat]:
        run = " Running loses your share." if table.at_final else ""
    else:
        run = " Running loses the adventure." if table.at_final else " Running bypasses this place."
    return f"Your turn. {swap}{run}"
