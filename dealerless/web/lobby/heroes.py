"""The lobby's heroes and backups: all that `heroes`, `backup` and `restore` do in a terminal."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from dealerless.failures import Failure
from dealerless.store.archive import back_up, export_hero, open_archive
from dealerless.store.careers import describe_chapter, outline, sheet_lines, tally, up_to_date
from dealerless.store.heroes import Hero, HeroStore
from dealerless.store.home import load_identity
from dealerless.store.restoring import import_hero, restore_backup
from dealerless.web.actions import Action, Details, taking
from dealerless.web.live.session import PageSession
from dealerless.web.lobby.saved import title_of
from p2p.advice import for_page
from p2p.identity import fingerprint

D = TypeVar("D", bound=Details)


class _Which(Details):
    name: str
    new_name: str = ""
    retired: bool = False


class _Archive(Details):
    """What to do with the file that was sent last."""

    file: str
    name: str = ""
    replace_identity: bool = False
    allow_damaged: bool = False


class HeroActions:
    def __init__(self, session: PageSession) -> None:
        self._session = session
        self._heroes = HeroStore(session.player.store)
        self._sent = b""

    @property
    def actions(self) -> dict[str, Action]:
        def on_disk(shape: type[D], work: Callable[[D], object]) -> Action:
            return taking(shape, lambda it: self._session.player.runtime.offload(partial(work, it)))

        heroes = self._heroes
        return {
            "heroes": on_disk(Details, lambda _: self._list()),
            "hero-history": on_disk(_Which, self._history),
            "rename-hero": on_disk(_Which, lambda it: heroes.rename(it.name, it.new_name).name),
            "retire-hero": on_disk(_Which, lambda it: heroes.retire(it.name, it.retired).name),
            "repair-hero": on_disk(_Which, lambda it: heroes.check_logs(heroes.repair(it.name))),
            "export-hero": on_disk(_Which, lambda it: _text(export_hero(heroes, it.name))),
            "backup": on_disk(Details, lambda _: self._back_up()),
            "archive": self._take_archive,
            "import-hero": on_disk(_Archive, self._import),
            "restore": on_disk(_Archive, self._restore),
        }

    def _list(self) -> dict[str, Any]:
        def row(hero: Hero) -> dict[str, Any]:
            marks = {
                "Of a home-made card set": hero.has_own_cards,
                "Retired": hero.retired,
                "In an unfinished match": hero.pending,
            }
            return {
                "name": hero.name,
                "title": title_of(hero.game),
                "lines": sheet_lines(hero) + [mark for mark, is_so in marks.items() if is_so],
                "retired": hero.retired,
            }

        saved, faults = self._heroes.survey()
        return {
            "heroes": [row(up_to_date(self._heroes, each)) for each in saved],
            "faults": [for_page(fault.advice) for fault in faults],
        }

    def _history(self, which: _Which) -> dict[str, Any]:
        hero = up_to_date(self._heroes, self._heroes.find(which.name))
        chapters = list(self._heroes.chapters(hero, hero.matches))
        matches = [
            {
                "log": each.agreement.match.hex(),
                "started": each.agreement.header.started,
                "text": describe_chapter(each),
            }
            for each in reversed(chapters)
        ]
        return {"tally": tally(chapters), "matches": matches}

    def _back_up(self) -> dict[str, Any]:
        saved, faults = self._heroes.survey()
        lacks = [f"The backup lacks a hero. {for_page(fault.advice)}" for fault in faults]
        return {"file": _text(back_up(self._heroes.store, saved)), "faults": lacks}

    def _take_archive(self, packed: bytes) -> None:
        self._sent = packed

    def _import(self, form: _Archive) -> str:
        with open_archive(Path(form.file), self._sent) as archive:
            hero = import_hero(self._heroes, archive, form.name.strip() or None)
        return f"{hero.name} is here, with a verified career: {outline(hero)}."

    def _restore(self, form: _Archive) -> str:
        if self._session.screen:
            raise Failure("Leave your table first, since a backup can change who you are.")
        with open_archive(Path(form.file), self._sent) as archive:
            restore_backup(self._heroes, archive, form.replace_identity, form.allow_damaged)
        me = load_identity(self._heroes.store)
        self._session.player = replace(self._session.player, me=me)
        return f"Restored. You are {me.name}, with the key {fingerprint(me.key)}."


def _text(file: bytes) -> str:
    return b64encode(file).decode()
