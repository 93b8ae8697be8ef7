"""Before the adventure: new heroes pick their gear, and then everyone may trade."""

from engine.cardhack.events import Packed, PartedWith, PhaseBegan, Picked
from engine.cardhack.party import FULL_BACKPACK
from engine.cardhack.two import events
from engine.cardhack.two.dealing import turn_up
from engine.cardhack.two.table import STORE, STORE_SIZE, HackTwoTable
from engine.needs import Choose, Played, Steps


def outfit(table: HackTwoTable) -> Steps:
    seat = table.packer
    if seat is None:
        table.record(PhaseBegan("shopping"))
        return
    hero, cards = table.heroes[seat], table.cards
    played: Played = yield Choose(seat, "outfit")
    match played.move.verb, played.move.words:
        case "kit", (name,):
            table.record(Picked(seat, cards.kits[name].items, cards.kits[name].price, name))
        case "pick", (card,):
            table.record(Picked(seat, (card,), cards.items[card].price))
            cheapest = min(item.price for item in cards.items.values())
            if hero.gold >= cheapest and len(hero.owns) < FULL_BACKPACK:
                return
    table.record(Packed(seat))


def shop(table: HackTwoTable) -> Steps:
    shoppers = [seat for seat in table.staying if not table.heroes[seat].shopped]
    if not table.stocked:
        catalogue, size = tuple(table.cards.items), STORE_SIZE + len(table.staying)
        stock, _ = yield from turn_up(table, STORE, size, catalogue, catalogue)
        table.record(events.Stocked(stock))
    elif shoppers:
        yield from _trade(table, table.next_of(shoppers))
    else:
        table.record(events.Shuffled())
        table.record(PhaseBegan("adventuring"))


def _trade(table: HackTwoTable, seat: int) -> Steps:
    played: Played = yield Choose(seat, "shop")
    match played.move.verb, played.move.words:
        case "buy", (card,):
            item = table.cards.items[card]
            table.record(events.Bought(seat, card, item.price, item.flavour))
        case "sell", (card,):
            table.record(PartedWith(seat, card, table.resale(card)))
        case _:
            table.record(events.LeftStore(seat))
