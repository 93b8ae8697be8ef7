"""The `heroes` command with its subcommands, and the report of `audit --hero`."""

from typing import Any

import click

from dealerless.cli import options
from dealerless.cli.backup import write_archive
from dealerless.failures import Failure
from dealerless.output import emit, say
from dealerless.reports import local_time, seat_fields
from dealerless.store.archive import export_hero, open_archive
from dealerless.store.careers import (
    check_sheet,
    describe_chapter,
    outline,
    sheet_lines,
    tally,
    up_to_date,
)
from dealerless.store.files import typed_path
from dealerless.store.heroes import Hero, HeroStore, Unplayable
from dealerless.store.home import checked_name, open_store
from dealerless.store.restoring import import_hero
from p2p.identity import fingerprint
from replays.career import BadCareer, Chapter, UnsupportedCareer, read_career


@click.group(invoke_without_command=True)
@options.as_json
@click.pass_context
def heroes(context: click.Context, as_json: bool) -> None:
    """List and manage your CardRPG characters and CardHack heroes."""
    if context.invoked_subcommand:
        return
    hero_store = HeroStore(open_store())
    saved, faults = hero_store.survey()
    if not (saved or faults or as_json):
        say('You have no heroes yet. Try "dealerless play cardrpg".')
    for hero in saved:
        _print_sheet(up_to_date(hero_store, hero), as_json)
    if faults:
        raise Failure(" ".join(map(str, faults)))


@heroes.command()
@click.argument("name")
@options.as_json
def show(name: str, as_json: bool) -> None:
    """Show a hero's sheet and history."""
    hero_store = HeroStore(open_store())
    hero = up_to_date(hero_store, hero_store.find(name))
    chapters = list(hero_store.chapters(hero, hero.matches))
    if as_json:
        emit(**_fields(hero), history=list(map(_chapter_fields, chapters)))
    else:
        _print_sheet(hero, as_json)
        _print_history(chapters)


def audit_career(name: str, as_json: bool) -> int:
    hero_store = HeroStore(open_store())
    hero = up_to_date(hero_store, hero_store.find(name))
    chapters: list[Chapter] = []
    try:
        chapters = read_career(hero.identity.key, hero_store.logs(hero))
        check_sheet(hero_store, hero)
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


@heroes.command()
@click.argument("name")
@click.argument("new_name")
def rename(name: str, new_name: str) -> None:
    """Give a hero another name."""
    hero_store = HeroStore(open_store())
    old_name = hero_store.find(name).name
    hero = hero_store.rename(name, checked_name(new_name))
    say(f"{old_name} is now called {hero.name}.")


@heroes.command()
@click.argument("name")
@click.option("--undo", is_flag=True, help="Bring the hero back.")
def retire(name: str, undo: bool) -> None:
    """Stop offering a hero for play. Nothing is deleted."""
    hero = HeroStore(open_store()).retire(name, not undo)
    say(f"{hero.name} is back." if undo else f"{hero.name} has retired. --undo reverses that.")


@heroes.command()
@click.argument("name")
def repair(name: str) -> None:
    """Put an edited sheet right, and check that its logs are here."""
    hero_store = HeroStore(open_store())
    hero = hero_store.repair(name)
    _print_sheet(hero, as_json=False)
    hero_store.check_logs(hero)


@heroes.command()
@click.argument("name")
@click.argument("file")
def export(name: str, file: str) -> None:
    """Write a hero, with its key and its logs, to a zip file."""
    hero_store = HeroStore(open_store())
    hero = hero_store.find(name)
    write_archive(hero_store.store, file, export_hero(hero_store, name))
    say(f"{hero.name} is in {file}. Whoever has that file can play the hero.")
    say("A hero has one history, so play on one machine at a time, and export again to come back.")


@heroes.command("import")
@click.argument("file")
@click.option("--name", metavar="NAME", help="Save the hero under this name.")
def import_(file: str, name: str | None) -> None:
    """Check an exported hero's career, and add the hero."""
    hero_store = HeroStore(open_store())
    new_name = None if name is None else checked_name(name)
    with open_archive(typed_path(file)) as archive:
        hero = import_hero(hero_store, archive, new_name)
    say(f"{hero.name} is here, with a verified career: {outline(hero)}.")
    if new_name not in (None, hero.name):
        say('You already had this hero, so the name was kept. "heroes rename" changes it.')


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
    marks = ", of a home-made card set" * hero.has_own_cards + ", retired" * hero.retired
    say(f"{hero.name} ({hero.game}{marks}): {first}")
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
        date = local_time(agreement.header.started)
        say(f"  {agreement.match.hex()[:8]}  {date}  {describe_chapter(chapter)}")
