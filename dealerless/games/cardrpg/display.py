"""CardRPG's display: its parts, and the data that the page draws it from."""

from typing import Any

from msgspec.structs import replace

from dealerless.games.cardrpg import choices, luck, pace, terminal
from dealerless.games.cues import Cue, loss
from dealerless.games.display import PlainDisplay
from engine.cardrpg import events
from engine.cardrpg.cards import FACES, Cards
from engine.cardrpg.narration import monster_name
from engine.cardrpg.table import RpgTable
from engine.game import Names
from engine.options import Setup
from engine.table import Event, Knowledge


class Display(PlainDisplay[RpgTable]):
    help = terminal.HELP
    board = staticmethod(terminal.board)
    details = staticmethod(terminal.details)
    offer = staticmethod(choices.offer)
    chances = staticmethod(luck.chances)
    standing_answers = staticmethod(pace.standing_answers)

    def catalogue(self, setup: Setup) -> dict[str, Any]:
        return {
            "vital": "HP",
            "monsters": {face: monster_name(rank) for rank, face in FACES.items()},
        }

    def extend_view(self, view: dict[str, Any], table: RpgTable) -> None:
        view["friendly"], left = table.friendly, self.vitals(table)
        if table.last_monsters:
            ended = replace(table, monsters=table.last_monsters)
            view["monsters"] = self.game.view(ended, Knowledge(), [])["monsters"]
        for shown, (seat, player) in zip(view["seats"], table.players.items(), strict=True):
            del shown["str_gains"], shown["hp_gains"], shown["quests_spent"]
            shown["hp_left"] = left[seat]
            shown["fallen"] |= player.last_hp == 0 < player.character.hp
            shown["next_level"] = player.character.exp_to_leave
            shown["kills_to_quest"] = player.character.kills_to_quest
            shown["throwaway"] = seat in table.throwaways

    def vitals(self, table: RpgTable) -> dict[int, int]:
        return {
            seat: player.hp_left if player.last_hp is None else min(player.last_hp, player.hp_left)
            for seat, player in table.players.items()
        }

    def is_highlight(self, event: Event) -> bool:
        return isinstance(event, events.Slain | events.Fell)

    def cue(self, event: Event, names: Names) -> Cue | None:
        match event:
            case events.CharacterRolled(seat, strength, hp):
                return {"title": f"{names[seat]} rolls STR and HP", "dice": [strength, hp]}
            case events.BattleBegan():
                return {"scene": True}
            case events.HpRolled(rank=rank, dice=dice):
                hp_sum = [("=", sum(die[-1] for die in dice), "HP")]
                return {"title": f"The {monster_name(rank)} rolls", "dice": dice, "sum": hp_sum}
            case events.RoundBegan(_, die, seat) if die:
                return {"title": f"{names[seat]} strikes first", "dice": [[die]]}
            case events.StruckMonster(number=number, seat=seat, cards=cards, hp_left=hp_left):
                return _blow(f"{names[seat]} strikes", f"monster:{number}", hp_left, cards)
            case events.StruckPlayer(seat, cards, target, hp_left):
                return _blow(f"{names[seat]} strikes", f"seat:{target}", hp_left, cards)
            case events.MonsterStruck(rank=rank, card=card, die=die, seat=seat, hp_left=hp_left):
                title = f"The {monster_name(rank)} hits {names[seat]}"
                blow = _blow(title, f"seat:{seat}", hp_left, (card,))
                return {**blow, "dice": [[die]]} if die else blow
            case events.Slain(rank=rank):
                return {"banner": f"The {monster_name(rank)} is slain", "card": FACES[rank]}
            case events.Fell(seat):
                return {"banner": f"{names[seat]} falls"}
            case events.Rewarded(seat, before, after):
                gains = [
                    ("+", after.exp - before.exp, "EXP"),
                    ("+", after.gold - before.gold, "gold"),
                ]
                return {"title": f"Spoils for {names[seat]}", "sum": gains}
            case events.LevelGained(seat, _, after):
                return {
                    "banner": f"{names[seat]} reaches level {after.level}",
                    "title": f"{names[seat]} is level {after.level}: more STR and HP",
                    "dice": [after.str_gains[-1:], after.hp_gains[-1:]],
                }
        return None


def _blow(title: str, at: str, hp_left: int, cards: Cards) -> Cue:
    return loss(title, at, hp_left, "HP", *((card, "card") for card in cards))
