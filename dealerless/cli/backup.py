"""Commands that move a whole data folder: `backup` and `restore`."""

import click

from dealerless.failures import BadUsage, Failure
from dealerless.output import say, warn
from dealerless.store.archive import back_up, open_archive
from dealerless.store.files import CannotOpen, typed_path
from dealerless.store.folder import Store
from dealerless.store.heroes import HeroStore, Unplayable
from dealerless.store.home import load_identity, open_store
from dealerless.store.restoring import restore_backup
from p2p.identity import fingerprint


@click.command()
@click.argument("file")
def backup(file: str) -> None:
    """Write your identity, heroes and matches to a zip file."""
    store = open_store()
    load_identity(store)
    heroes = HeroStore(store)
    saved, faults = heroes.survey()
    write_archive(store, file, back_up(store, saved))
    say(f"Your identity, heroes and matches are in {file}. It holds your keys: keep it private.")
    for hero in saved:
        try:
            heroes.log_paths(hero, hero.matches)
        except Unplayable as missing:
            warn(str(missing))
    if faults:
        raise Failure(f"The backup lacks a hero. {' '.join(map(str, faults))}")


@click.command()
@click.argument("file")
@click.option(
    "--replace-identity", is_flag=True, help="Use the backup's key, though this one has played."
)
@click.option("--allow-damaged", is_flag=True, help="Restore it, though a log in it is corrupt.")
def restore(file: str, replace_identity: bool, allow_damaged: bool) -> None:
    """Add a backup to this machine. Nothing newer is overwritten."""
    store = open_store()
    with open_archive(typed_path(file)) as archive:
        restore_backup(HeroStore(store), archive, replace_identity, allow_damaged)
    me = load_identity(store)
    say(f"Restored. You are {me.name}, with the key {fingerprint(me.key)}.")


def write_archive(store: Store, file: str, data: bytes) -> None:
    """Write a new file, and never over one that exists."""
    try:
        if (path := typed_path(file)).exists():
            raise BadUsage(f"{file} already exists. Choose another name, or move it away.")
        store.disk.write_whole(path, data)
    except OSError as error:
        raise CannotOpen(f"Cannot write {file}: {error.strerror}.") from error
