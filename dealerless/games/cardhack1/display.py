"""CardHack 1's display: its parts, and the data that the page draws it from."""

from typing import Any

from msgspec import to_builtins

from dealerless.games.cardhack.display import LIMITS, CardHackDisplay
from dealerless.games.cardhack1 import choices, luck, pace, terminal
from dealerless.games.cues import Cue, loss
from engine.cardhack.one import events
from engine.cardhack.one.cards import DEFENSIVE, EFFECTS, OFFENSIVE, TYPES, briefly, load
from engine.cardhack.one.table import PATIENCE, STARTING_ITEMS, HackOneTable
from engine.game import Names
from engine.options import Setup
from engine.table import Event


class Display(CardHackDisplay[HackOneTable]):
    help = terminal.HELP
    board = staticmethod(terminal.board)
    details = staticmethod(terminal.details)
    offer = staticmethod(choices.offer)
    chances = staticmethod(luck.chances)
    standing_answers = staticmethod(pace.standing_answers)

    def role(self, setup: Setup, seat: int) -> str:
        return "deals" if setup.options["dealer"] == "player" and seat == setup.seats else ""

    def catalogue(self, setup: Setup) -> dict[str, Any]:
        cards = load(setup.cards)
        items = {
            card: to_builtins(item)
            | {"blocks": briefly(item.blocks), "effect": EFFECTS.get(item.effect, "")}
            for card, item in cards.items.items()
        }
        starters = {type: cards.starters(type) for type in (OFFENSIVE, DEFENSIVE)}
        return {
            **LIMITS,
            "starting_items": STARTING_ITEMS,
            "types": TYPES,
            "starters": starters,
            "items": items,
            "foes": to_builtins(cards.challenges),
        }

    def extend_view(self, view: dict[str, Any], table: HackOneTable) -> None:
        view["won"] = table.won
        if view["challenge"]:
            quiet = max(hero.quiet_turns for hero in table.heroes.values())
            view["challenge"]["restless"] = quiet == PATIENCE

    def is_highlight(self, event: Event) -> bool:
        return isinstance(event, events.Beaten) or super().is_highlight(event)

    def cue(self, event: Event, names: Names) -> Cue | None:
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
        return super().cue(event, names)
