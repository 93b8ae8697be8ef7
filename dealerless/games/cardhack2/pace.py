"""CardHack 2's empty store, and the way out of an adventure that cannot be won."""

from dealerless.games.pace import StandingAnswer
from engine.cardhack.two.legality import RUN
from engine.cardhack.two.table import HackTwoTable, Hero, Piece
from engine.game import Prompt
from engine.moves import PASS, Move
from engine.options import Setup
from engine.piles import distinct


def standing_answers(setup: Setup, seat: int, is_alone: bool) -> list[StandingAnswer]:
    return [
        StandingAnswer(
            "store",
            "Leave the store when I can afford nothing",
            leave_store,
            offer="Always leave when I can afford nothing",
        ),
        StandingAnswer(
            "run",
            "Run away once the party cannot win",
            lambda prompt: RUN if prompt.need.about == "act" and cannot_win(prompt.table) else None,
            offer="We cannot win now: keep running, and give up any treasure",
            lasts=False,
        ),
    ]


def leave_store(prompt: Prompt[HackTwoTable]) -> Move | None:
    table = prompt.table
    if prompt.need.about != "shop":
        return None
    gold = table.heroes[prompt.need.seat].gold
    return PASS if all(table.cards.items[card].price > gold for card in table.store) else None


def cannot_win(table: HackTwoTable) -> bool:
    """Whether no luck and no play could win it for the party as it stands."""
    here, ahead = len(table.visited), table.length - len(table.visited)
    can_clear_here = _can_clear(table)
    if not ahead:
        return not can_clear_here or table.cleared + 1 < table.must_clear
    unvisited = (it for name, it in table.cards.locations.items() if name not in table.visited)
    fewest = min(place.challenges for place in unvisited) + table.extra_challenges
    *others, final = (fewest + table.extra_taps(here + 1 + step) for step in range(ahead))
    others += [len(table.open)] * can_clear_here
    wanted = max(table.must_clear - table.cleared - 1, 0)
    items = sum(len(_untapped(table.heroes[seat])) for seat in table.conscious)
    return wanted > len(others) or final + sum(sorted(others)[:wanted]) > items


def _can_clear(table: HackTwoTable) -> bool:
    items = [piece for seat in table.present for piece in _untapped(table.heroes[seat])]
    answers = [answered for piece in items if (answered := table.answered_by(piece))]
    return len(answers) >= len(table.open) and all(
        sum(challenge in each for each in answers) >= table.open.count(challenge)
        for challenge in distinct(table.open)
    )


def _untapped(hero: Hero) -> list[Piece]:
    pieces = (*hero.held, *filter(None, hero.backpack), *map(Piece, hero.unseen))
    return [piece for piece in pieces if not piece.tapped]
