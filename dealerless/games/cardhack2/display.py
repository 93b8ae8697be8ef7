"""CardHack 2's display: its parts, and the data that the page draws it from."""

from typing import Any

from msgspec import to_builtins

from dealerless.games.cardhack.display import LIMITS, CardHackDisplay
from dealerless.games.cardhack2 import choices, luck, pace, terminal
from dealerless.games.cues import Cue
from engine.cardhack.two import events
from engine.cardhack.two.cards import KEYWORDS, load
from engine.cardhack.two.table import HackTwoTable
from engine.game import Names, Prompt
from engine.moves import Move
from engine.options import Setup
from engine.table import Event


class Display(CardHackDisplay[HackTwoTable]):
    help = terminal.HELP
    board = staticmethod(terminal.board)
    details = staticmethod(terminal.details)
    offer = staticmethod(choices.offer)
    chances = staticmethod(luck.chances)
    standing_answers = staticmethod(pace.standing_answers)

    def catalogue(self, setup: Setup) -> dict[str, Any]:
        cards = load(setup.cards)
        sections = {
            "items": cards.items,
            "challenges": cards.challenges,
            "locations": cards.locations,
            "kits": cards.kits,
        }
        return {**LIMITS, "keywords": KEYWORDS, **to_builtins(sections)}

    def extend_view(self, view: dict[str, Any], table: HackTwoTable) -> None:
        view["must_clear"] = table.must_clear
        for challenge in view["challenges"]:
            challenge["answerers"] = [
                seat
                for seat in table.present
                if any(
                    challenge["card"] in table.answered_by(each) for each in table.heroes[seat].held
                )
            ]
        for shown, hero in zip(view["seats"], table.heroes.values(), strict=True):
            shown["backpack"] = [piece and [piece.card, piece.tapped] for piece in hero.backpack]
            shown["unseen"] = sorted(hero.unseen)
            shown["agreed"], shown["packed"] = hero.agreed, hero.packed

    def obvious_move(self, prompt: Prompt[HackTwoTable]) -> Move | None:
        """A new hero has only just chosen the items that they could sell."""
        is_new = prompt.table.heroes[prompt.need.seat].came_with is None
        return (pace.leave_store(prompt) if is_new else None) or super().obvious_move(prompt)

    def is_highlight(self, event: Event) -> bool:
        return isinstance(event, events.Departed) or super().is_highlight(event)

    def cue(self, event: Event, names: Names) -> Cue | None:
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
        return super().cue(event, names)
