"""First-Person Shooter's display: its parts, and the data that the page draws it from."""

from typing import Any

from dealerless.games.cues import Cue, loss
from dealerless.games.display import PlainDisplay
from dealerless.games.fps import choices, luck, pace, terminal
from engine.fps import events
from engine.fps.cards import (
    ARMOUR,
    DEFAULT,
    FACES,
    FULL_HEALTH,
    INSTA_GIB,
    RIGHT_OUT,
    RULES,
    WEAPONS,
)
from engine.fps.narration import weapon_name
from engine.fps.table import Attack, FpsTable, Side
from engine.game import Names, Prompt
from engine.moves import Card, Move
from engine.options import Setup
from engine.table import Event

_NO_EFFECT = "No effect of its own. Attack or defend with its value, or pay for a Thing with it."


class Display(PlainDisplay[FpsTable]):
    help = terminal.HELP
    board = staticmethod(terminal.board)
    details = staticmethod(terminal.details)
    offer = staticmethod(choices.offer)
    chances = staticmethod(luck.chances)
    standing_answers = staticmethod(pace.standing_answers)

    def obvious_move(self, prompt: Prompt[FpsTable]) -> Move | None:
        return pace.obvious_move(prompt) or super().obvious_move(prompt)

    def catalogue(self, setup: Setup) -> dict[str, Any]:
        cards: dict[str, Any] = {
            DEFAULT: {"kind": "weapon", "text": "", "rule": "Everyone always has this weapon."}
        }
        for card, face in FACES.items():
            text = face.text or "attack, defend or pay"
            cards[card] = {"kind": _kind(card), "text": text, "rule": RULES.get(card, _NO_EFFECT)}
            if face.kind != "Game Thing":
                cards[card]["av"] = face.av
        for weapon, facts in WEAPONS.items():
            cards[weapon]["damage"] = facts.damage
        return {"vital": "Health", "full_health": FULL_HEALTH, "cards": cards}

    def extend_view(self, view: dict[str, Any], table: FpsTable) -> None:
        del view["cards"]  # the page has the catalogue
        for shown, player in zip(view["seats"], table.players.values(), strict=True):
            shown["spares"] = [
                *dict.fromkeys(
                    each for each in (*player.weapons, DEFAULT) if each != shown["weapon"]
                )
            ]
            shown["dormant"] = table.mod == INSTA_GIB
        if table.attack:
            for name in ("strike", "guard"):
                view["attack"][name] |= _sums(getattr(table.attack, name))

    def vitals(self, table: FpsTable) -> dict[int, int]:
        return {
            seat: 0 if seat in table.gone else max(player.health, 0)
            for seat, player in table.players.items()
        }

    def is_highlight(self, event: Event) -> bool:
        return isinstance(event, events.Died)

    def cue(self, event: Event, names: Names) -> Cue | None:
        match event:
            case events.Attacked() | events.Lapsed():
                return {"scene": True}
            case events.Defended():
                return {"answered": True}
            case events.Judged(attack, hit):
                return {"clash": _clash(attack) | {"hit": hit}}
            case events.Damaged():
                return _damage(event, names)
            case events.HealthChanged(seat, _, before, after) if after != before:
                return {"at": f"seat:{seat}", "change": after - before}
            case events.Died(seat, scored):
                return {"banner": f"{names[seat]} is {'fragged' if scored else 'sniped'}"}
            case events.Left(seat):
                return {"banner": f"{names[seat]} has left"}
        return None


def _kind(card: Card) -> str:
    if FACES[card].kind != "Game Thing":
        return {"Real World Thing": "hardware"}.get(FACES[card].kind, FACES[card].kind.lower())
    return "weapon" if card in WEAPONS else "armour" if card in ARMOUR else "health"


def _damage(event: events.Damaged, names: Names) -> Cue:
    seat, damage, absorbed = event.seat, event.damage, event.absorbed
    blows = [(damage, weapon_name(event.weapon))] + [(-absorbed, "armour")] * bool(absorbed)
    cue = loss(
        f"{names[seat]} is hit", f"seat:{seat}", event.health + damage - absorbed, "health", *blows
    )
    if event.source == RIGHT_OUT:  # it takes the place of the attack that was dodged
        shot = Attack(event.shooter, seat, event.weapon, RIGHT_OUT, Side(card=RIGHT_OUT))
        cue["scene"], cue["title"] = True, f"{RIGHT_OUT} hits {names[seat]}"
        cue["clash"] = _clash(shot) | {"hit": True, "outright": True}
    return cue


def _sums(side: Side) -> dict[str, Any]:
    return {"av": side.av, "modifiers": side.modifiers}


def _clash(attack: Attack) -> dict[str, Any]:
    sides = {
        name: {"face_down": False, "card": side.card, "value": side.value} | _sums(side)
        for name, side in (("strike", attack.strike), ("guard", attack.guard))
    }
    return {
        "attacker": attack.attacker,
        "defender": attack.defender,
        "weapon": attack.weapon,
        "source": attack.source,
        **sides,
    }
