"""The sentence for each event, with every die and sum shown."""

from collections import Counter
from collections.abc import Iterable

from engine.cardrpg import events
from engine.cardrpg.cards import ATTACK_DECK, ROYAL_NAMES, Cards, Rank, Taken, name
from engine.cardrpg.character import KILLS_PER_QUEST, Character
from engine.cardrpg.table import PVP, QUEST
from engine.game import Names
from engine.table import Event, Knowledge
from engine.words import counted, listed


def narrate(event: Event, names: Names, known: Knowledge) -> str | None:
    if isinstance(event, events.MonsterEvent):
        return _monster(event, names)
    if isinstance(event, events.SheetChanged):
        return _sheet(event, names[event.seat], event.before, event.after)
    return _cards(event, names) or _course(event, names)


def monster_name(rank: Rank) -> str:
    """Such as "King" or "7-monster", which cannot be mistaken for an attack card."""
    return ROYAL_NAMES.get(rank, f"{rank}-monster")


def in_a_row(cards: Iterable[Rank]) -> str:
    return " ".join(map(name, sorted(cards, reverse=True)))


def _a(noun: object) -> str:
    return f"{'an' if str(noun)[0] in 'A8' else 'a'} {noun}"


def _die(die: events.Die) -> str:
    return "→".join(map(str, die))


def _blow(cards: Cards) -> str:
    return f"{cards[0]} + {cards[1]} = {sum(cards)}" if len(cards) > 1 else str(cards[0])


def _wound(hp_left: int, damage: int) -> str:
    if damage > hp_left:
        return f"that takes the last {hp_left} HP"
    return f"{hp_left} − {damage} leaves {hp_left - damage} HP"


def _haul(taken: tuple[Taken, ...]) -> str:
    loans = Counter(card.pile for card in taken if card.pile != ATTACK_DECK)
    sources = [f"{count} from the {pile}" for pile, count in loans.items()]
    borrowed = f" (borrowing {listed(sources)})" if sources else ""
    return in_a_row(card.rank for card in taken) + borrowed


def _cards(event: Event, names: Names) -> str | None:
    match event:
        case events.PortraitTaken(seat, rank):
            return f"{names[seat]} takes {_a(name(rank))} as a portrait."
        case events.DeckSplit(cards):
            return f"The attack deck holds {in_a_row(cards)}."
        case events.Drew(seat, (), _):
            return f"There is no card for {names[seat]} to draw."
        case events.Drew(seat, taken, wanted):
            short = f", {wanted - len(taken)} short" if len(taken) < wanted else ""
            return f"{names[seat]} draws {_haul(taken)}{short}."
        case events.HandReturned(seat, cards):
            return f"{names[seat]} puts back {in_a_row(cards)}."
        case events.Bought(seat, rank, gold_left):
            return f"{names[seat]} buys {_a(rank)}, and has {gold_left} gold left."
        case events.DeadPileShuffled(size):
            return f"The dead pile ({size}) is shuffled into a new monster deck."
    return None


def _course(event: Event, names: Names) -> str | None:
    match event:
        case events.CharacterRolled(seat, strength, hp):
            again = " (a 1 or 2 is rolled again)" if len(strength + hp) > 2 else ""
            return f"{names[seat]} rolls {_die(strength)} for STR and {_die(hp)} for HP{again}."
        case events.RolledToLevel(seat, rolled):
            strength_sum = _total(rolled.strength, rolled.str_gains)
            hp_sum = _total(rolled.hp, rolled.hp_gains)
            return (
                f"{names[seat]} rolls up to level {rolled.level}: STR {strength_sum}, HP {hp_sum}."
            )
        case events.Ready(seat):
            return f"{names[seat]} is ready to fight."
        case events.BattleBegan(number, mode):
            return {QUEST: "The quest begins.", PVP: "The duel begins."}.get(
                mode, f"Battle {number}."
            )
        case events.Flipped(rank):
            return f"{_a(monster_name(rank)).replace('a', 'A', 1)} appears."
        case events.MonsterReturned(monster):
            return f"The {monster_name(monster.rank)} is back, healed to {monster.hp} HP."
        case events.RoundBegan(number, die, seat) if die:
            return f"Round {number}: the die shows {die}, so {names[seat]} attacks first."
        case events.Skipped(seat):
            return f"{names[seat]} skips the attack."
        case events.StruckPlayer(seat, cards, target, hp_left):
            wound = _wound(hp_left, sum(cards))
            return f"{names[seat]} hits {names[target]} for {_blow(cards)}: {wound}."
        case events.Fell(seat):
            return f"{names[seat]} falls."
        case events.BattleEnded(waits) if waits:
            return f"The {monster_name(waits)} waits for the next battle."
        case events.QuestEnded(won):
            return "The quest is won!" if won else "The quest is lost, but it costs no death."
        case events.DuelWon(seat):
            return f"{names[seat]} wins the duel."
        case events.Resigned(seat):
            return f"{names[seat]} resigns."
        case events.Stopped(seat, battles):
            return f"{names[seat]} stops after {counted(battles, 'battle')}."
    return None


def _total(total: int, gains: tuple[int, ...]) -> str:
    return f"{'+'.join(map(str, (total - sum(gains), *gains)))} = {total}"


def _monster(event: events.MonsterEvent, names: Names) -> str | None:
    it = monster_name(event.rank) + (f" (#{event.number})" if event.one_of_several else "")
    match event:
        case events.Armed(taken=()):
            return f"There is no card for the {it} to take."
        case events.Armed(taken=taken):
            return f"The {it} takes {_haul(taken)}."
        case events.HpRolled(dice=dice):
            again = " (a 6 is rolled again)" if any(len(die) > 1 for die in dice) else ""
            hp = sum(die[-1] for die in dice)
            return f"It rolls {' + '.join(map(_die, dice))} = {hp} HP{again}."
        case events.StruckMonster(seat=seat, cards=cards, hp_left=hp_left):
            return f"{names[seat]} hits the {it} for {_blow(cards)}: {_wound(hp_left, sum(cards))}."
        case events.MonsterStruck(card=card, die=die, seat=seat, hp_left=hp_left):
            aims = f"rolls {die} and " if die else ""
            return f"The {it} {aims}hits {names[seat]} for {card}: {_wound(hp_left, card)}."
        case events.OutOfCards():
            return f"The {it} has no card left to attack with."
        case events.Slain(seat=seat):
            return f"{names[seat]} slays the {it}."
    return None


def _sheet(event: Event, who: str, before: Character, after: Character) -> str | None:
    exp, gold = abs(after.exp - before.exp), abs(after.gold - before.gold)
    purse = f"{exp} EXP and {gold} gold"
    match event:
        case events.KillsCounted() if after.quests > before.quests:
            kills = after.kills - after.kills % KILLS_PER_QUEST
            return f"{who} reaches {kills} kills, and earns a quest."
        case events.Rewarded():
            return f"{who} gains {purse}."
        case events.Died():
            return f"{who} takes a death" + (f", and loses {purse}." if exp or gold else ".")
        case events.LevelGained():
            price = f" for {exp} EXP" if exp else ""
            return f"{who} reaches level {after.level}{price}: {_growth(before, after)}."
        case events.LevelLost():
            return f"{who} drops to level {after.level}: {_growth(before, after)}."
        case events.SpoilsTaken():
            return f"{who} takes a PK" + (f", with {purse}." if exp or gold else ".")
        case events.Refunded():
            return f"{who} gets back the {gold} gold spent."
    return None


def _growth(before: Character, after: Character) -> str:
    sign = "+" if after.level > before.level else "−"
    return ", ".join(
        f"{label} {old} {sign} {abs(new - old)} = {new}"
        for label, old, new in (
            ("STR", before.strength, after.strength),
            ("HP", before.hp, after.hp),
        )
    )
