"""The choices that lead to each move of CardRPG."""

from dealerless.games.choices import ChoiceTree, Step, button, card_at
from engine.cardrpg.cards import ATTACK_DECK, Cards, Rank
from engine.cardrpg.narration import in_a_row, monster_name
from engine.cardrpg.notation import FIGHT, STOP, attack, buy
from engine.cardrpg.table import PVP, RpgTable, other
from engine.game import Names


def offer(tree: ChoiceTree[RpgTable], names: Names) -> None:
    table, need = tree.prompt.table, tree.prompt.need
    hand = table.players[need.seat].hand
    if need.about == "rest":
        _rest(tree)
    else:
        tree.ask("Your attack. Choose a card.", in_menu=f"Your attack.{_stakes(tree, names)}")
        tree.hint(
            "attack", "A card hits for its number and is spent, so win as cheaply as you can."
        )
    for rank in dict.fromkeys(hand):
        _attack(tree, (rank,))
        if hand.count(rank) > 1:
            _attack(tree, (rank, rank))
    gold = table.character(need.seat).gold
    tree.ask(f"A card costs its number, and you have {gold} gold.", Step("buy"))
    for rank in dict.fromkeys(table.piles[ATTACK_DECK]):
        _purchase(tree, rank)


def _stakes(tree: ChoiceTree[RpgTable], names: Names) -> str:
    table, seat = tree.prompt.table, tree.prompt.need.seat
    if table.mode == PVP:
        return f" {names[other(seat)]} has {table.players[other(seat)].hp_left} HP left."
    if len(table.living) > 1:
        return ""
    (monster,) = table.living.values()
    deadly = [rank >= table.players[seat].hp_left for rank in monster.cards]
    sure = all(deadly) and len(table.players) == 1
    danger = f" Its next blow {'will' if sure else 'could'} kill you." * any(deadly)
    return f" The {monster_name(monster.rank)} has {monster.hp_left} HP left.{danger}"


def _rest(tree: ChoiceTree[RpgTable]) -> None:
    table = tree.prompt.table
    if table.waiting:
        tree.ask(f"The {monster_name(table.waiting.rank)} is waiting. Face it again?")
    else:
        tree.ask("Fight on?" if table.battles else "Ready for the first battle?")
    tree.add(FIGHT, button("Fight", "fight"))
    tree.add(FIGHT, button("Turn up a monster"), card_at("deck", "monsters", ""))
    tree.add(STOP, button("Stop and save", "stop"), weight="plain")
    if any(move.verb == "buy" for move in tree.prompt.moves):
        tree.hint("buy", "A card in the attack deck costs its number in gold. A pair is a combo.")
    else:
        tree.hint("fight", "Slay monsters for EXP and gold. Wounds heal after every battle.")


def _attack(tree: ChoiceTree[RpgTable], cards: Cards) -> None:
    table, seat = tree.prompt.table, tree.prompt.need.seat
    held, damage = card_at("hand", cards[0], ""), sum(cards)
    text, label = (
        f"{'Attack' if len(cards) == 1 else 'Combo'} for {damage}",
        f"attack {in_a_row(cards)}",
    )
    targets = {number: monster.hp_left for number, monster in table.living.items()}
    if table.mode == PVP:
        targets = {1: table.players[other(seat)].hp_left}
    if len(targets) > 1:
        tree.ask(f"Strike which monster for {damage}?", held, button(text, label))
    for number, hp_left in targets.items() or [(1, 0)]:
        move = attack(table, cards, number)
        kills = tree.allows(move) and damage >= hp_left
        if len(targets) > 1:
            at = f"at {number}: {monster_name(table.living[number].rank)}{' (kills)' * kills}"
            tree.add(move, held, button(text, label), card_at("monster", number, at))
        else:
            tree.add(move, held, button(text + ", and kill" * kills, label + " (kills)" * kills))
        if kills and (len(cards) == 1 or cards[0] < min(targets.values())):
            tree.tag(held, "kills" if len(cards) == 1 else "pair kills")


def _purchase(tree: ChoiceTree[RpgTable], rank: Rank) -> None:
    table, seat = tree.prompt.table, tree.prompt.need.seat
    pairs = table.mode != PVP and table.players[seat].hand.count(rank) % 2 == 1
    living = list(table.living.values()) if table.phase == "fighting" else []
    kills = len(living) == 1 and rank * (1 + pairs) >= living[0].hp_left
    notes = ", ".join(["makes a pair"] * pairs + ["can kill"] * kills)
    card = card_at("shop", rank, f"buy {rank} ({notes})" if notes else f"buy {rank}")
    tree.add(buy(rank), button(f"Buy for {rank} gold", "buy"), card)
    if pairs and tree.allows(buy(rank)):
        tree.tag(card, "pair")
