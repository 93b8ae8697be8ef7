"""CardRPG in a browser."""

from typing import Any

from dealerless.web.present.cues import Cue, loss
from dealerless.web.present.offers import Offers, say
from engine.cardrpg import events, results
from engine.cardrpg.cards import ATTACK_DECK, FACES, Cards, Rank
from engine.cardrpg.narration import monster_name
from engine.cardrpg.notation import FIGHT, STOP, attack, buy
from engine.cardrpg.table import PVP, Field, other
from engine.game import Names
from engine.options import Setup
from engine.table import Event


def catalogue(setup: Setup) -> dict[str, Any]:
    return {"vital": "HP", "monsters": {face: monster_name(rank) for rank, face in FACES.items()}}


def embellish(view: dict[str, Any], table: Field) -> None:
    view["friendly"] = table.friendly
    for shown, (seat, player) in zip(view["seats"], table.players.items(), strict=True):
        del shown["str_gains"], shown["hp_gains"], shown["quests_spent"]
        shown["hp_left"] = player.hp_left
        shown["next_level"] = player.character.exp_to_leave
        shown["kills_to_quest"] = player.character.kills_to_quest
        shown["throwaway"] = seat in table.throwaways


def vitals(table: Field) -> dict[int, int]:
    return {seat: player.hp_left for seat, player in table.players.items()}


def is_highlight(event: Event) -> bool:
    return isinstance(event, events.Slain | events.Fell)


def cue(event: Event, names: Names) -> Cue | None:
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
        case results.Rewarded(seat, before, after):
            gains = [("+", after.exp - before.exp, "EXP"), ("+", after.gold - before.gold, "gold")]
            return {"title": f"Spoils for {names[seat]}", "sum": gains}
        case results.LevelGained(seat, _, after):
            return {
                "banner": f"{names[seat]} reaches level {after.level}",
                "title": f"{names[seat]} is level {after.level}: more STR and HP",
                "dice": [after.str_gains[-1:], after.hp_gains[-1:]],
            }
    return None


def _blow(title: str, at: str, hp_left: int, cards: Cards) -> Cue:
    return loss(title, at, hp_left, "HP", *((card, "card") for card in cards))


def offer(offers: Offers[Field], names: Names) -> None:
    table, need = offers.prompt.table, offers.prompt.need
    hand = table.players[need.seat].hand
    if need.about == "rest":
        _rest(offers)
    else:
        offers.ask("Your attack. Choose a card.")
        offers.hint(
            "attack", "A card hits for its number and is spent, so win as cheaply as you can."
        )
    for rank in dict.fromkeys(hand):
        _attack(offers, (rank,))
        if hand.count(rank) > 1:
            _attack(offers, (rank, rank))
    for rank in dict.fromkeys(table.piles[ATTACK_DECK]):
        _purchase(offers, rank)


def _rest(offers: Offers[Field]) -> None:
    table = offers.prompt.table
    if table.waiting:
        offers.ask(f"The {monster_name(table.waiting.rank)} is waiting. Face it again?")
    else:
        offers.ask("Fight on?" if table.battles else "Ready for the first battle?")
    offers.add(FIGHT, say("Fight"))
    offers.add(FIGHT, "deck:monsters", say("Turn up a monster"))
    offers.add(STOP, say("Stop and save"), weight="plain")
    if any(move.verb == "buy" for move in offers.prompt.moves):
        offers.hint("buy", "A card in the attack deck costs its number in gold. A pair is a combo.")
    else:
        offers.hint("fight", "Slay monsters for EXP and gold. Wounds heal after every battle.")


def _attack(offers: Offers[Field], cards: Cards) -> None:
    table, seat = offers.prompt.table, offers.prompt.need.seat
    held, damage = f"hand:{cards[0]}", sum(cards)
    label = f"Attack for {damage}" if len(cards) == 1 else f"Combo for {damage}"
    targets = {number: monster.hp_left for number, monster in table.living.items()}
    if table.mode == PVP:
        targets = {1: table.players[other(seat)].hp_left}
    if len(targets) > 1:
        offers.ask(f"Strike which monster for {damage}?", held, say(label))
    for number, hp_left in targets.items() or [(1, 0)]:
        move = attack(table, cards, number)
        kills = offers.allows(move) and damage >= hp_left
        if len(targets) > 1:
            offers.add(move, held, say(label), f"monster:{number}")
        else:
            offers.add(move, held, say(f"{label}, and kill" if kills else label))
        if kills and (len(cards) == 1 or cards[0] < min(targets.values())):
            offers.tag(held, "kills" if len(cards) == 1 else "pair kills")


def _purchase(offers: Offers[Field], rank: Rank) -> None:
    table, seat = offers.prompt.table, offers.prompt.need.seat
    offers.add(buy(rank), f"shop:{rank}", say(f"Buy for {rank} gold"))
    if offers.allows(buy(rank)) and table.mode != PVP and table.players[seat].hand.count(rank) % 2:
        offers.tag(f"shop:{rank}", "pair")
