"""`heroes export`, `heroes import`, `backup` and `restore`."""

from pathlib import Path

from dealerless.failures import BadUsage
from dealerless.output import say
from dealerless.store.archive import (
    MAX_ARCHIVE,
    Members,
    back_up,
    export_hero,
    import_hero,
    restore,
    unpack,
)
from dealerless.store.careers import check_sheet, outline
from dealerless.store.files import CannotOpen
from dealerless.store.folder import Store
from dealerless.store.heroes import HeroStore, InAnotherMatch
from dealerless.store.home import checked_name, load_identity, open_store
from p2p.identity import fingerprint


def export_to(name: str, file: str) -> None:
    heroes = HeroStore(open_store())
    with heroes.hold(heroes.find(name)) as hero:
        if hero.pending:
            raise InAnotherMatch(hero.name, hero.pending)
        check_sheet(heroes, hero)
        _write(heroes.store, file, export_hero(heroes, hero))
    say(f"{hero.name} is in {file}. Whoever has that file can play the hero.")
    say("A hero has one history, so play on one machine at a time, and export again to come back.")


def import_from(file: str, name: str | None) -> None:
    heroes = HeroStore(open_store())
    new_name = None if name is None else checked_name(name)
    hero = heroes.find(import_hero(heroes, _read(heroes.store, file), new_name).name)
    say(f"{hero.name} is here, with a verified career: {outline(hero)}.")
    if new_name not in (None, hero.name):
        say('You already had this hero, so the name was kept. "heroes rename" changes it.')


def back_up_to(file: str) -> None:
    store = open_store()
    load_identity(store)
    _write(store, file, back_up(store))
    say(f"Your identity, heroes and matches are in {file}. It holds your keys: keep it private.")


def restore_from(file: str, replace_identity: bool) -> None:
    store = open_store()
    restore(HeroStore(store), _read(store, file), replace_identity)
    me = load_identity(store)
    say(f"Restored. You are {me.name}, with the key {fingerprint(me.key)}.")


def _read(store: Store, file: str) -> Members:
    return unpack(store.read(Path(file), MAX_ARCHIVE), file)


def _write(store: Store, file: str, data: bytes) -> None:
    try:
        if Path(file).exists():
            raise BadUsage(f"{file} already exists. Choose another name, or move it away.")
        store.disk.write_whole(Path(file), data)
    except OSError as error:
        raise CannotOpen(f"Cannot write {file}: {error.strerror}.") from error
