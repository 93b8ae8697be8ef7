"""`heroes export`, `heroes import`, `backup` and `restore`."""

from dealerless.failures import BadUsage, Failure
from dealerless.output import say, warn
from dealerless.store.archive import back_up, export_hero, open_archive
from dealerless.store.careers import check_sheet, outline
from dealerless.store.files import CannotOpen, typed_path
from dealerless.store.folder import Store
from dealerless.store.heroes import HeroStore, Unplayable
from dealerless.store.home import checked_name, load_identity, open_store
from dealerless.store.restoring import import_hero, restore
from p2p.identity import fingerprint


def export_to(name: str, file: str) -> None:
    heroes = HeroStore(open_store())
    hero = heroes.settled(heroes.find(name))
    heroes.check_logs(hero)
    check_sheet(heroes, hero)
    _write(heroes.store, file, export_hero(heroes, hero))
    say(f"{hero.name} is in {file}. Whoever has that file can play the hero.")
    say("A hero has one history, so play on one machine at a time, and export again to come back.")


def import_from(file: str, name: str | None) -> None:
    heroes = HeroStore(open_store())
    new_name = None if name is None else checked_name(name)
    with open_archive(typed_path(file)) as archive:
        hero = import_hero(heroes, archive, new_name)
    say(f"{hero.name} is here, with a verified career: {outline(hero)}.")
    if new_name not in (None, hero.name):
        say('You already had this hero, so the name was kept. "heroes rename" changes it.')


def back_up_to(file: str) -> None:
    store = open_store()
    load_identity(store)
    heroes = HeroStore(store)
    saved, faults = heroes.survey()
    _write(store, file, back_up(store, saved))
    say(f"Your identity, heroes and matches are in {file}. It holds your keys: keep it private.")
    for hero in saved:
        try:
            heroes.log_paths(hero, hero.matches)
        except Unplayable as missing:
            warn(str(missing))
    if faults:
        raise Failure(f"The backup lacks a hero. {' '.join(map(str, faults))}")


def restore_from(file: str, replace_identity: bool, allow_damaged: bool) -> None:
    store = open_store()
    with open_archive(typed_path(file)) as archive:
        restore(HeroStore(store), archive, replace_identity, allow_damaged)
    me = load_identity(store)
    say(f"Restored. You are {me.name}, with the key {fingerprint(me.key)}.")


def _write(store: Store, file: str, data: bytes) -> None:
    try:
        if (path := typed_path(file)).exists():
            raise BadUsage(f"{file} already exists. Choose another name, or move it away.")
        store.disk.write_whole(path, data)
    except OSError as error:
        raise CannotOpen(f"Cannot write {file}: {error.strerror}.") from error
