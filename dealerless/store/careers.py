"""Checking heroes' careers, and putting them and their sheets into words."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from dealerless.reports import Remark
from dealerless.store.files import StoreError
from dealerless.store.heroes import Hero, HeroStore, Unplayable
from engine.game import Game
from engine.options import Sheet
from engine.registry import current_games
from engine.words import counted, listed
from p2p.advice import Fix
from p2p.match.header import Agreement, hero_kind
from p2p.room.careers import MAX_CAREER
from p2p.room.inputs import Career
from replays.career import BadCareer, Chapter, Outcome, check_follows, read_career

_COPY = "a copy from another card set, whose first sheet no log bears out"


def describe(game: Game[Any] | None, sheet: Sheet | None) -> list[str]:
    if sheet is None:
        return ["a new hero"]
    if game is None or game.heroes is None:
        return ["a hero of a game that this program does not have"]
    try:
        return game.heroes.describe(sheet)
    except (ValueError, KeyError, TypeError):  # a saved sheet may have been edited into anything
        return ["a sheet that no play could have led to"]


def sheet_lines(hero: Hero) -> list[str]:
    return describe(current_games().get(hero.game), hero.sheet)


def outline(hero: Hero) -> str:
    return sheet_lines(hero)[0] + (" (in an unfinished match)" if hero.pending else "")


def up_to_date(heroes: HeroStore, hero: Hero) -> Hero:
    """With the outcome that a crash kept from its sheet, if its log can be read."""
    with suppress(StoreError):
        return heroes.settled(hero)
    return hero


def check_sheet(heroes: HeroStore, hero: Hero) -> None:
    if hero.sheet != heroes.true_sheet(hero):
        raise Unplayable(
            f"The sheet of {hero.name} has been edited: it is not what the logs give.",
            Fix.REPAIR_HERO,
        )


def describe_chapter(chapter: Chapter) -> str:
    agreement = chapter.agreement
    others = [agreement.header.seats[seat - 1].name for seat in chapter.witnesses]
    company = f"witnessed by {listed(others)}" if chapter.witnessed else "solo"
    outcome = "won" if chapter.won else "lost" if chapter.lost else chapter.outcome
    if chapter.outcome is Outcome.ABANDONED and chapter.was_due:
        outcome = "abandoned on its own move"
    return f"{company}, {outcome}: {describe(agreement.game, chapter.sheet)[0]}"


def tally(chapters: Sequence[Chapter]) -> str:
    witnessed = sum(chapter.witnessed for chapter in chapters)
    matches = "1 match" if len(chapters) == 1 else f"{len(chapters)} matches"
    abandoned = counted(sum(chapter.is_abandoned_duel for chapter in chapters), "abandoned duel")
    return (
        f"{matches}, {len(chapters) - witnessed} solo and {witnessed} witnessed by another "
        f"player, with {abandoned}"
    ) + f", from a start as {_COPY}" * bool(chapters and chapters[0].claim.is_copy)


def verify_careers(agreement: Agreement, careers: Mapping[int, Career]) -> list[Remark]:
    """What these seats' logs show. Raises `BadCareer` unless each bears out its sheet."""
    remarks = []
    for number, logs in sorted(careers.items()):
        seat = agreement.header.seats[number - 1]
        assert seat.hero is not None
        sheet = describe(agreement.game, agreement.setup.sheets.get(number))[0]
        brings = f"{seat.name} brings {seat.hero.name}: {sheet}."
        if logs is None:
            why = f"their program says that it is over {MAX_CAREER >> 20} MB"
            remarks.append(Remark(f"{brings} The career is unverified: {why}.", is_warning=True))
            continue
        try:
            chapters = read_career(seat.hero.key, logs)
            check_follows(seat.hero, hero_kind(agreement.game, agreement.setup, number), chapters)
        except BadCareer as error:
            raise BadCareer(f"The sheet of {seat.hero.name} is refused. {error}") from error
        verified = f" The career is verified: {tally(chapters)}." if chapters else ""
        remarks.append(Remark(brings + (f" It is {_COPY}." if seat.hero.is_copy else verified)))
    return remarks
