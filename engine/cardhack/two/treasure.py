"""Opening the cache, and agreeing who gets what."""

from engine.cardhack.events import PhaseBegan
from engine.cardhack.loot import take
from engine.cardhack.two import events
from engine.cardhack.two.dealing import turn_up
from engine.cardhack.two.table import TREASURE, HackTwoTable
from engine.moves import Card
from engine.needs import Choose, Played, Steps
from engine.piles import without


def divide(table: HackTwoTable) -> Steps:
    undecided = [seat for seat in table.sharers if not table.heroes[seat].agreed]
    if table.cache:
        equipment = table.cards.equipment
        treasure, _ = yield from turn_up(table, TREASURE, table.cache, equipment, equipment)
        table.record(events.CacheOpened(treasure))
        suggest_shares(table)
    elif undecided and len(table.sharers) > 1:
        yield from _bargain(table, undecided[0])
    else:
        for seat in table.sharers:
            if share := table.heroes[seat].share:
                take(table, seat, share)


def suggest_shares(table: HackTwoTable) -> None:
    """The poorest share so far gets the dearest item left, if possible one that is new to them."""
    items, left = table.cards.items, table.loot
    in_turn = sorted(table.sharers, key=lambda seat: (seat < table.first, seat))
    shares: dict[int, tuple[Card, ...]] = dict.fromkeys(in_turn, ())
    while left and shares:
        seat = min(shares, key=lambda seat: sum(items[card].price for card in shares[seat]))
        has = table.heroes[seat].owns + shares[seat]
        card = max(left, key=lambda card: (items[card].price, card not in has))
        shares[seat], left = (*shares[seat], card), without(left, card)
    table.record(events.Divided(tuple(shares.items())))


def _bargain(table: HackTwoTable, seat: int) -> Steps:
    proposes = seat == table.sharers[0]
    played: Played = yield Choose(seat, "propose" if proposes else "vote")
    match played.move.verb, played.move.words:
        case "give", (card, giver, taker):
            table.record(events.Moved(card, int(giver), int(taker)))
        case "draft", _:
            table.record(events.Refused(seat))
            table.record(PhaseBegan("drafting"))
        case _:
            table.record(events.Agreed(seat, proposes))
