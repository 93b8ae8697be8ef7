"""CardHack 1 in a terminal: its menus and questions."""

from dealerless.terminal.cardhack import offered, page_of
from engine.cardhack.one.table import LIGHTEST_BACKPACK, Dungeon
from engine.cardhack.party import KNOCK_OUT
from engine.game import Names, Prompt
from engine.moves import PASS, Move
from engine.piles import distinct

_OTHER_USES, _HEAL = "other uses", "heal"
_FEW = 2


def paths(prompt: Prompt[Dungeon]) -> dict[tuple[str, ...], Move]:
    routes = [(_path(prompt, move), move) for move in prompt.moves]
    return dict(sorted(routes, key=lambda route: route[0][0] == _OTHER_USES))


def _path(prompt: Prompt[Dungeon], move: Move) -> tuple[str, ...]:
    match move.verb:
        case "pick":
            return (" + ".join(move.words),)
        case "drop":
            (card,) = move.words
            return ("drop an item", *page_of(card, offered(prompt, "drop"), 10), card)
        case "ready":
            return ("set out",)
        case "use":
            return _use(prompt, move)
        case "discard":
            return ("discard", move.shows[0])
        case "pass":
            return ("take the hit" if prompt.need.about == "block" else "pass",)
    return (*move.words, *move.shows)


def _use(prompt: Prompt[Dungeon], move: Move) -> tuple[str, ...]:
    table, card, words = prompt.table, move.shows[0], move.words
    item = table.cards.items[card]
    match item.effect:
        case "lend":
            return (card, move.shows[1], f"to seat {words[0]}")
        case "revive":
            return (f"{card} on {_patient(prompt, words[0])}",)
        case "expose":
            users = distinct(it for it in prompt.hand if words[0] in table.cards.items[it].attacks)
            return (card, f"{words[0]} ({', '.join(users)})" if users else words[0])
        case "blast" | "stun":
            return (card,)
    if len(words) > 1:
        cure = f"{_patient(prompt, words[1])} with {card}"
        cures = sum(len(each.words) > 1 for each in prompt.moves)
        return (_HEAL, cure) if cures > _FEW else (f"{_HEAL} {cure}",)
    best = next((each for each in item.keywords if each in table.facing.weaknesses), None)
    return (f"wound with {card}",) if words[0] == best else (_OTHER_USES, card, words[0])


def _patient(prompt: Prompt[Dungeon], seat: str) -> str:
    return "yourself" if int(seat) == prompt.need.seat else f"seat {seat}"


def question(prompt: Prompt[Dungeon], names: Names, chosen: tuple[str, ...]) -> str:
    table, about = prompt.table, prompt.need.about
    match about, chosen:
        case (("offensive" | "defensive"), _):
            return f"Pick your two {about} cards."
        case "lighten", ():
            return (
                f"You may drop items for good, down to {LIGHTEST_BACKPACK}, to see the rest sooner."
            )
        case "lighten", _:
            return "Drop which item, for good?"
        case "send", _:
            return "Send which challenge?"
        case "attack", _:
            return f"Attack {names[table.turn]} with:"
        case "block", _ if list(prompt.moves) == [PASS]:
            return f"Nothing that you hold blocks {table.attack}."
        case "guard", _ if list(prompt.moves) == [PASS]:
            return f"{names[table.turn]} is about to take a hit, and you cannot step in."
        case "block", _:
            last = table.heroes[table.turn].hits == KNOCK_OUT - 1
            return f"Block the {table.attack}?{' One more hit knocks you out.' if last else ''}"
        case "guard", _:
            return f"{names[table.turn]} is about to take a hit. Step in?"
        case "draft", _:
            return "Take which reward?"
        case _, ():
            return "Your turn. It attacks you afterwards."
        case _, ("discard",):
            return "Put which item under your backpack?"
    if chosen[0] == _OTHER_USES:
        return "Only a weakness wounds. Use what?"
    if chosen[0] not in table.cards.items:
        return "Heal whom?"
    if table.cards.items[chosen[0]].effect == "expose":
        return "Make it weak to what?"
    return "Hand over which item?" if len(chosen) == 1 else f"Hand {chosen[1]} to whom?"
