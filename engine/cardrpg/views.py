"""The table as plain data: for screens and scripts, and for the state hash."""

from collections.abc import Sequence
from typing import Any

from engine.cardrpg.cards import ATTACK_DECK, DEAD_PILE, FACES, MONSTER_DECK, PLAYED
from engine.cardrpg.table import Monster, Player, RpgTable
from engine.table import Knowledge


def view(table: RpgTable, known: Knowledge, seats: Sequence[int]) -> dict[str, Any]:
    """Hands are open, so every seat has the same view."""
    return {
        "mode": table.mode,
        "turn": table.turn,
        "turns": table.turns,
        "battles": table.battles,
        "round": table.round,
        "over": table.over,
        "winners": list(table.winners),
        "monsters": [_monster(monster) for monster in table.monsters],
        "waiting": table.waiting and _monster(table.waiting),
        "attack": list(table.piles[ATTACK_DECK]),
        "played": list(table.piles[PLAYED]),
        "dead": [FACES[rank] for rank in table.piles[DEAD_PILE]],
        "monster_deck_size": len(table.piles[MONSTER_DECK]),
        "seats": [_seat(player) for player in table.players.values()],
    }


def _monster(monster: Monster) -> dict[str, Any]:
    return {
        "card": FACES[monster.rank],
        "hp": monster.hp,
        "hits": monster.hits,
        "cards": list(monster.cards),
    }


def _seat(player: Player) -> dict[str, Any]:
    return {
        **player.character.sheet(),
        "quests": player.character.quests,
        "hits": player.hits,
        "fallen": player.fallen,
        "hand": list(player.hand),
        "portrait": player.portrait and FACES[player.portrait],
    }


def summary(table: RpgTable) -> object:
    return (
        (table.mode, table.fresh_hand, table.friendly, sorted(table.throwaways.items())),
        (table.phase, table.battles, table.round, table.turn, table.turns),
        (table.over, table.winners),
        [table.piles[pile] for pile in (ATTACK_DECK, MONSTER_DECK, DEAD_PILE, PLAYED)],
        [(loan.rank, loan.pile) for loan in table.loans],
        [(each.rank, each.hp, each.hits, each.cards, each.slayer) for each in table.monsters],
        table.waiting and (table.waiting.rank, table.waiting.hp),
        [_standing(player) for player in table.players.values()],
    )


def _standing(player: Player) -> object:
    sheet = player.character
    return (
        (sheet.level, sheet.hp, sheet.strength, sheet.exp, sheet.gold),
        (sheet.kills, sheet.pks, sheet.deaths, sheet.quests_spent),
        (sheet.str_gains, sheet.hp_gains),
        (player.portrait, player.hand, player.hits, player.fallen, player.gold_spent),
    )
