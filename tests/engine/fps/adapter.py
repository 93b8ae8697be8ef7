"""What the conformance suite needs to know about First-Person Shooter."""

from itertools import combinations_with_replacement

from engine.fps.cards import DECK, FACES, GAME_THINGS
from engine.fps.table import PILE
from engine.moves import Move


def all_cards(setup):
    return DECK * (2 if setup.seats >= 4 else 1)


def census(table, dealer):
    """The true face of every card, wherever it lies."""
    pile = dealer._hidden[PILE]
    assert len(pile) == table.pile_hidden
    cards = [*pile, *table.pile_things, *table.discard, *table.centre, table.mod]
    for seat, player in table.players.items():
        cards += [*player.things, *(dealer.known[seat].faces[handle] for handle in player.hand)]
    cards += ["Hard to Reach"] * len(table.hard_to_reach)
    if table.attack:
        cards += [table.attack.strike.card, table.attack.guard.card]
    return [card for card in cards if card]


def candidates(prompt):
    """Every move that the notation can spell with this hand, legal or not."""
    for move in _unaimed(prompt):
        yield move
        if move.verb in ("attack", "play") and not move.words and {*move.cards} <= {*prompt.hand}:
            seats = range(1, len(prompt.table.players) + 2)
            yield from (Move(move.verb, (str(at),), move.shows, move.lays) for at in seats)


def _unaimed(prompt):
    cards = sorted({*prompt.hand, "Lag"})
    things = sorted(GAME_THINGS)
    yield from (Move(verb) for verb in ("pass", "end", "attack", "defend"))
    yield from (Move("wield", (weapon,)) for weapon in ("default", *things))
    for card in FACES:
        yield from (Move(verb, lays=card) for verb in ("attack", "defend"))
        yield from (Move(verb, shows=(card,)) for verb in ("play", "discard"))
    for card in cards:
        yield from (Move("play", (thing,), (card,)) for thing in things)
        yield from (Move("play", shows=(card,), lays=laid) for laid in cards)
    for price in (0, 1, 2):
        for paid in combinations_with_replacement(cards, price):
            yield from (
                Move(verb, (thing,), paid) for verb in ("take", "stash") for thing in things
            )


def as_listed(move):
    """The cards of a payment may come in any order, and are listed in one."""
    return Move(move.verb, move.words, tuple(sorted(move.shows)), move.lays)
