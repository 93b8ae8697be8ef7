"""`heroes`, and `audit --hero`."""

from typing import Any

from dealerless.failures import Failure
from dealerless.output import emit, say
from dealerless.reports import local_time, seat_fields
from dealerless.store.careers import check_sheet, describe, sheet_lines, tally, up_to_date
from dealerless.store.heroes import Hero, HeroStore, Unplayable
from dealerless.store.home import checked_name, open_store
from engine.words import listed
from p2p.identity import fingerprint
from replays.career import BadCareer, Chapter, Outcome, UnsupportedCareer, read_career


def list_heroes(as_json: bool) -> None:
    heroes = HeroStore(open_store())
    saved, faults = heroes.survey()
    if not (saved or faults or as_json):
        say('You have no heroes yet. Try "dealerless play cardrpg".')
    for hero in saved:
        _print_sheet(up_to_date(heroes, hero), as_json)
    if faults:
        raise Failure(" ".join(map(str, faults)))


def show_hero(name: str, as_json: bool) -> None:
    heroes = HeroStore(open_store())
    hero = up_to_date(heroes, heroes.find(name))
    chapters = list(heroes.chapters(hero, hero.matches))
    if as_json:
        emit(**_fields(hero), history=list(map(_chapter_fields, chapters)))
    else:
        _print_sheet(hero, as_json)
        _print_history(chapters)


def audit_career(name: str, as_json: bool) -> int:
    heroes = HeroStore(open_store())
    hero = up_to_date(heroes, heroes.find(name))
    chapters: list[Chapter] = []
    try:
        chapters = read_career(hero.identity.key, heroes.logs(hero))
        check_sheet(heroes, hero)
        verdict, reason = "complete", f"The logs bear out the sheet: {tally(chapters)}."
    except UnsupportedCareer as error:
        verdict, reason = "unsupported", str(error)
    except (BadCareer, Unplayable) as error:
        verdict, reason = "corrupt", str(error)
    if as_json:
        witnessed = sum(chapter.witnessed for chapter in chapters)
        emit(
            verdict=verdict,
            reason=reason,
            hero=hero.name,
            solo=len(chapters) - witnessed,
            witnessed=witnessed,
            abandoned_duels=sum(chapter.is_abandoned_duel for chapter in chapters),
            history=list(map(_chapter_fields, chapters)),
        )
    else:
        say(f"{hero.name}: {verdict}")
        say(f"  {reason}")
        _print_history(chapters)
    return int(verdict != "complete")


def rename_hero(name: str, new_name: str) -> None:
    heroes = HeroStore(open_store())
    with heroes.hold(heroes.find(name)) as hero:
        old_name = hero.name
        heroes.save_as(hero, checked_name(new_name))
    say(f"{old_name} is now called {hero.name}.")


def retire_hero(name: str, undo: bool) -> None:
    heroes = HeroStore(open_store())
    with heroes.hold(heroes.find(name)) as hero:
        hero.retired = not undo
        heroes.save(hero)
    say(f"{hero.name} is back." if undo else f"{hero.name} has retired. --undo reverses that.")


def repair_hero(name: str) -> None:
    heroes = HeroStore(open_store())
    with heroes.hold(heroes.find(name)) as hero:
        hero.sheet = heroes.true_sheet(hero)
        heroes.save(hero)
    _print_sheet(hero, as_json=False)
    heroes.check_logs(hero)


def _fields(hero: Hero) -> dict[str, Any]:
    return (hero.sheet or {}) | {
        "name": hero.name,
        "game": hero.game,
        "fingerprint": fingerprint(hero.identity.key),
        "matches": len(hero.matches),
        "unfinished": hero.pending,
        "retired": hero.retired,
    }


def _print_sheet(hero: Hero, as_json: bool) -> None:
    if as_json:
        emit(**_fields(hero))
        return
    first, *rest = sheet_lines(hero)
    say(f"{hero.name} ({hero.game}{', retired' if hero.retired else ''}): {first}")
    for line in rest:
        say(f"  {line}")
    if hero.pending:
        say(f'  In an unfinished match: "dealerless resume {hero.pending[:8]}"')


def _chapter_fields(chapter: Chapter) -> dict[str, Any]:
    return {
        "match": chapter.agreement.match.hex(),
        "started": chapter.agreement.header.started,
        "seats": seat_fields(chapter.agreement.header),
        "seat": chapter.seat,
        "witnessed": chapter.witnessed,
        "outcome": chapter.outcome,
        "won": chapter.won,
        "sheet": chapter.sheet,
    }


def _print_history(chapters: list[Chapter]) -> None:
    for chapter in chapters:
        agreement = chapter.agreement
        others = [agreement.header.seats[seat - 1].name for seat in chapter.witnesses]
        company = f"witnessed by {listed(others)}" if chapter.witnessed else "solo"
        outcome = "won" if chapter.won else "lost" if chapter.lost else chapter.outcome
        if chapter.outcome is Outcome.ABANDONED and chapter.was_due:
            outcome = "abandoned on its own move"
        after = describe(agreement.game, chapter.sheet)[0]
        date = local_time(agreement.header.started)
        say(f"  {agreement.match.hex()[:8]}  {date}  {company}, {outcome}: {after}")
