"""What counts as luck in CardHack 1."""

from collections.abc import Iterator

from dealerless.games.cardhack.display import DUNGEON
from dealerless.games.luck import Chance, HiddenPiles, dice
from engine.cardhack.one import events
from engine.cardhack.one.fight import DIE
from engine.cardhack.one.table import HackOneTable
from engine.cardhack.one.views import hand_faces
from engine.table import Event


def chances(event: Event, table: HackOneTable, piles: HiddenPiles) -> Iterator[Chance]:
    def uses(card: str) -> int:
        item = table.cards.items[card]
        return len(item.keywords) + len(item.blocks)

    match event:
        case events.Shuffled(seat) if seat != table.dealer:
            piles.unseen[seat] = table.heroes[seat].owns
        case events.DrewUnseen(seat, handle) if seat != table.dealer:
            card, pile = piles.draw(seat, handle)
            value = uses(card) if card else None
            yield Chance(seat, "Keywords on items drawn", value, [*map(uses, pile)])
        case events.Blasted(roll):
            yield from dice(table.turn, "Dice for blasts", (roll,), 1, DIE)
        case events.Attacked(seat, _, keyword) if not (table.dealer or table.enraged):
            hand = hand_faces(table, seat, piles.known)
            held = [table.cards.items[card] for card in hand if card]
            blocked = {
                attack: any(item.stops(attack, on_friend=False) for item in held)
                for attack in table.facing.attacks
            }
            if len(blocked) > 1 and len(held) == len(hand):
                measure = "Attacks met with a block in hand"
                yield Chance(seat, measure, blocked[keyword], [*blocked.values()])
        case events.Met(foe) if not table.dealer:
            faces = table.cards.challenges
            pool = [faces[card].toughness for card in table.unmet]
            yield Chance(DUNGEON, "Toughness of challenges", faces[foe.card].toughness, pool)
