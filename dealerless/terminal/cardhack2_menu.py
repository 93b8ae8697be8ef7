"""CardHack 2 in a terminal: its menus and questions."""

from collections.abc import Iterator

from dealerless.terminal.cardhack import offered, page_of
from engine.cardhack.party import FULL_BACKPACK, KNOCK_OUT
from engine.cardhack.two.cards import KEYWORDS
from engine.cardhack.two.table import Hero, Journey, Piece
from engine.cardhack.two.travel import bundle
from engine.game import Names, Prompt
from engine.moves import Card, Move
from engine.words import counted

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
    others = (move for move in prompt.moves if move.verb != "pick")
    return {_path(prompt, move): move for move in others} | dict(_catalogue(prompt))


def _catalogue(prompt: Prompt[Journey]) -> Iterator[tuple[tuple[str, ...], Move]]:
    """A new hero looks for what they lack, so an item is under each of its keywords."""
    table, items = prompt.table, prompt.table.cards.items
    start = () if table.heroes[prompt.need.seat].owns else (_PICK,)
    affordable = offered(prompt, "pick")
    for keyword in KEYWORDS:
        shelf = [card for card in affordable if keyword in items[card].keywords]
        for card in shelf:
            label = f"{with_keywords(table, card)} {items[card].price}"
            yield (*start, keyword, *page_of(card, shelf, 10), label), Move("pick", (card,))


def _path(prompt: Prompt[Journey], move: Move) -> tuple[str, ...]:
    table, seat = prompt.table, prompt.need.seat
    match move.verb, move.words:
        case "kit", (name,):
            return (name,)
        case "buy", (card,):
            return ("buy", card)
        case "sell", (card,):
            return (
                "sell",
                *page_of(card, offered(prompt, "sell"), 10),
                f"{card} for {table.resale(card)}",
            )
        case "tap", (card, challenge):
            alone = len(table.answered_by(Piece(card))) == 1
            return (f"{card} for {challenge}",) if alone else (f"{card} for", challenge)
        case "swap", (which,):
            count = len(bundle(table, seat, which))
            labels = {"useless": f"useless here ({count})", "tapped": f"tapped ({count})"}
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
            return (*page_of(card, offered(prompt, "take"), 8), with_keywords(table, card))
    return (_PLAIN.get(move.verb, move.verb),)


def question(prompt: Prompt[Journey], names: Names, chosen: tuple[str, ...]) -> str:
    table = prompt.table
    hero = table.heroes[prompt.need.seat]
    match prompt.need.about, chosen:
        case "outfit", () if not hero.owns:
            return "Choose a kit for your new hero."
        case "outfit", _:
            return f"You have {hero.gold} gold to spend. Look by keyword, or type pick ITEM."
        case "shop", ():
            return f"You have {hero.gold} gold. Selling pays half."
        case "shop", (verb, *_):
            return "Buy what?" if verb == "buy" else "Sell what, for half its price?"
        case "act", ():
            return _your_turn(prompt)
        case "act", ("swap",):
            return "Put which under your backpack, and refill from the top?"
        case "act", (label,):
            return f"Tap {label} which challenge?"
        case (("stow" | "draw"), ()):
            return f"Refill your hand, which has room for {hero.can_draw} more."
        case (("act" | "stow"), ("swap", _) | (_,)):
            return "Stow which item?"
        case (("act" | "stow"), _):
            return f"Stow {chosen[-1]} where in your backpack?"
        case "propose", ():
            return f"You propose these shares, and all must agree.{_overflow(hero)}"
        case "propose", _:
            return f"{' '.join(chosen)}:"
        case "vote", _:
            who = names[table.sharers[0]]
            return f"{who} proposes these shares. If anyone objects, you draft.{_overflow(hero)}"
    return "Take which item?"


def _overflow(hero: Hero) -> str:
    extra = len(hero.owns) + len(hero.share) - FULL_BACKPACK
    return f" For lack of room, you would sell {counted(extra, 'item')}." if extra > 0 else ""


def _your_turn(prompt: Prompt[Journey]) -> str:
    table = prompt.table
    last = table.heroes[prompt.need.seat].hits == KNOCK_OUT - 1
    swap = "A swap would knock you out." if last else "A swap costs a hit."
    if table.present != [prompt.need.seat]:
        run = " Running loses your share." if table.at_final else ""
    else:
        run = " Running loses the adventure." if table.at_final else " Running bypasses this place."
    return f"Your turn. {swap}{run}"
