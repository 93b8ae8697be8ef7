"""Characters that last: who may take a seat, what is saved, and what a duellist must be told."""

from engine.bots import find_bot
from engine.cardrpg.character import KILLS_PER_QUEST, Character, read_sheet
from engine.cardrpg.options import NO_LEVEL
from engine.cardrpg.outcomes import QUEST_OWNER
from engine.cardrpg.table import PVP, QUEST, RpgTable, other
from engine.game import Game
from engine.heroes import Heroes
from engine.options import Setup, SetupError, Sheet
from engine.simulation import play_out
from engine.words import counted

ODDS_DUELS = 200
ODDS_DECISIONS = 3000
"""Long duels are simulated fewer times, so that nobody waits for the odds."""


class Characters(Heroes[RpgTable]):
    def __init__(self, game: Game[RpgTable]) -> None:
        self._game = game

    def kind(self, setup: Setup, seat: int) -> str | None:
        return self._game.name if setup.options["level"] == NO_LEVEL else None

    def objection(self, setup: Setup, seat: int, sheet: Sheet | None) -> str | None:
        if sheet is not None and self.kind(setup, seat) is None:
            return "This duel is between throwaway characters, so no saved one can play."
        try:
            character = Character() if sheet is None else read_sheet(sheet)
        except SetupError as error:
            return str(error)
        if setup.options["mode"] == QUEST and seat == QUEST_OWNER and not character.quests:
            return (
                f"This character has no quest to spend. Every {KILLS_PER_QUEST} kills earn one, "
                f"and the next is {counted(character.kills_to_quest, 'kill')} away."
            )
        return None

    def sheet_after(self, table: RpgTable, seat: int) -> Sheet | None:
        character = table.character(seat)
        return character.sheet() if character.is_rolled and seat not in table.throwaways else None

    def describe(self, sheet: Sheet) -> list[str]:
        character = read_sheet(sheet)
        cost = character.exp_to_leave
        level = (
            f"Level {character.level + 1} takes {cost} EXP" if cost else "Only quests add levels"
        )
        return [
            _outline(character),
            f"{counted(character.kills, 'kill')}, {counted(character.pks, 'PK')}, "
            f"{counted(character.deaths, 'death')}",
            f"{counted(character.quests, 'quest')} to spend, {character.quests_spent} spent, "
            f"the next in {counted(character.kills_to_quest, 'kill')}",
            level,
        ]

    def is_duel(self, setup: Setup) -> bool:
        return setup.options["mode"] == PVP

    def warnings(self, setup: Setup, seat: int) -> list[str]:
        if not self.is_duel(setup):
            return []
        table = self._game.new_table(setup)
        mine, theirs = table.character(seat), table.character(other(seat))
        if table.throwaways:
            level = table.throwaways[seat]
            lines = [f"You both play throwaway characters of level {level}. Nothing is at stake."]
        else:
            level = max(mine.level, theirs.level)
            lines = [f"You: {_outline(mine)}.", f"Your rival: {_outline(theirs)}."]
            if table.friendly:
                lines.append("The duel is friendly: neither sheet will change.")
            else:
                loss = _losses(mine, "lose", "the winner")
                gain = _losses(theirs, "your rival loses", "you")
                lines.append(f"If you lose or resign, you take a death{loss}.")
                lines.append(f"If you win, you take a PK{gain}.")
        lines.append(self._odds(setup, seat))
        if level == 1:
            lines.append("At level 1, whoever strikes first nearly always wins. A die picks who.")
        return lines

    def _odds(self, setup: Setup, seat: int) -> str:
        bots = [find_bot("greedy")] * 2
        duels = wins = decisions = 0
        while duels < ODDS_DUELS and decisions < ODDS_DECISIONS:
            playout = play_out(self._game, setup, bots, f"odds {duels}")
            duels += 1
            wins += seat in playout.table.winners
            decisions += playout.decisions
        simulated = counted(duels, "simulated duel")
        return f"Your side won {round(100 * wins / duels)}% of {simulated} between bots."


def _outline(character: Character) -> str:
    if not character.is_rolled:
        return "a new character, to be rolled at the table"
    return (
        f"level {character.level}, HP {character.hp}, STR {character.strength}, "
        f"{character.exp} EXP, {character.gold} gold"
    )


def _losses(character: Character, who_loses: str, who_gains: str) -> str:
    """How a sentence about the stakes goes on, if this character has anything to lose."""
    losses = []
    if character.gold or character.exp:
        losses.append(f"{character.gold} gold and {character.exp} EXP to {who_gains}")
    if character.level > 1:
        gave = f"{character.str_gains[-1]} STR and {character.hp_gains[-1]} HP"
        losses.append(f"level {character.level} with its {gave}")
    return f" and {who_loses} {', and '.join(losses)}" if losses else ""
