"""Choosing a player's heroes for a room, keeping them from other rooms, and saving them."""

import secrets
from contextlib import ExitStack
from functools import partial
from itertools import count
from threading import Lock
from typing import Any, Self

from dealerless.failures import BadUsage, Failure
from dealerless.rooms.player import Player
from dealerless.screens.base import HeroOffer
from dealerless.store.careers import check_sheet, outline, up_to_date
from dealerless.store.files import InUse, StoreError
from dealerless.store.heroes import Hero, HeroStore, InAnotherMatch, Unplayable
from dealerless.store.home import checked_name
from engine.game import Game
from engine.options import Setup, Sheet
from engine.words import fold
from p2p.advice import Advice, Fix
from p2p.identity import MAX_NAME
from p2p.match.header import Agreement, hero_kind
from p2p.match.hero import Claim, make_claim
from p2p.room.careers import within_limit
from p2p.room.inputs import Career


class HeroManager:
    """One player's heroes in one room: one of each kind, locked until this is closed.

    The coroutines do their disk work off the reactor's thread. The other methods block.
    """

    def __init__(self, player: Player, is_local: bool = False) -> None:
        """In a match on this machine nobody checks a career, so its older logs are not needed."""
        self._player = player
        self._is_local = is_local
        self._store = HeroStore(player.store)
        self._heroes: dict[str, Hero] = {}
        self._copies: dict[str, Sheet] = {}
        """The sheets that were last offered from other card sets, by their new names."""
        self._named_kind: str | None = None
        """The kind that `--hero` applies to."""
        self._locks: ExitStack | None = ExitStack()
        self._closing = Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._closing:
            if self._locks:
                self._locks.close()
            self._locks = None

    async def check_named(self) -> None:
        """Before joining a room: fail now if the hero of `--hero` could not take any seat."""

        def check(name: str) -> None:
            if saved := self._store.look_up(checked_name(name)):
                with self._store.hold(saved) as hero:
                    self._check(hero)

        if self._player.hero is not None:
            await self._player.runtime.offload(partial(check, self._player.hero))

    async def prepare(self, game: Game[Any], setup: Setup, seat: int) -> Hero | None:
        """The hero for this seat, if it takes one. The screen is asked once for each kind."""
        if (kind := hero_kind(game, setup, seat)) is None or game.heroes is None:
            return None
        hero = self._heroes.get(kind) or await self._choose(game, kind, setup, seat)
        if hero.pending:  # a match of this room's was put aside
            raise InAnotherMatch(hero.name, hero.pending)
        if reason := game.heroes.objection(setup, seat, hero.sheet):
            raise Failure(f"{hero.name} cannot play. {reason}")
        return hero

    async def claim(self, game: Game[Any], setup: Setup, seat: int, nonce: bytes) -> Claim | None:
        if (hero := await self.prepare(game, setup, seat)) is None:
            return None
        previous = bytes.fromhex(hero.matches[-1]) if hero.matches else None
        return make_claim(hero.identity, hero.sheet, previous, self._player.me.key, nonce)

    def career(self, claim: Claim | None) -> Career:
        """The logs behind a claim that this made, or None if they are too big to send."""
        heroes = (it for it in self._heroes.values() if claim and it.identity.key == claim.key)
        return within_limit(log for hero in heroes for log in self._store.logs(hero))

    def enter(self, agreement: Agreement) -> None:
        """Call before the log is made, so that no match of the hero's can go unrecorded.

        A new hero is first saved here, so a room that starts no match leaves nothing behind.
        """
        if hero := self._hero_in(agreement):
            hero.pending = agreement.match.hex()
            self._store.save(hero)

    def reenter(self, agreement: Agreement) -> None:
        """Take up the hero who is in a match that is being resumed."""
        for hero in self._store.survey()[0]:
            if hero.pending == agreement.match.hex() and not self._hero_in(agreement):
                with ExitStack() as locks:
                    self._keep(locks.enter_context(self._store.hold(hero)), locks)

    def unsettle(self, agreement: Agreement) -> None:
        """Call before a match's log is replaced: take back any outcome that it gave our hero."""
        match = agreement.match.hex()
        for saved in (each for each in self._store.survey()[0] if match in each.matches):
            if (hero := self._hero_in(agreement)) is None:
                with ExitStack() as locks:
                    self._keep(hero := locks.enter_context(self._store.hold(saved)), locks)
            if hero.history[-1] != match:
                raise StoreError(
                    f"The others removed you before your last move reached them. {hero.name} has "
                    "since played on from your own log of that match, so it is kept as it is."
                )
            (chapter,) = self._store.chapters(hero, [match])
            hero.sheet, hero.pending = chapter.claim.read_sheet(), hero.matches.pop()
            self._store.save(hero)

    def settle(self) -> None:
        """Bring the outcome of a match that has ended to its hero's sheet."""
        for hero in list(self._heroes.values()):
            self._store.settle(hero)

    def _hero_in(self, agreement: Agreement) -> Hero | None:
        seats, me = agreement.header.seats, self._player.me.key
        keys = [seat.hero.key for seat in seats if seat.hero and seat.key == me]
        return next((hero for hero in self._heroes.values() if hero.identity.key in keys), None)

    async def _choose(self, game: Game[Any], kind: str, setup: Setup, seat: int) -> Hero:
        player, offload = self._player, self._player.runtime.offload
        self._named_kind = self._named_kind or kind
        if player.hero is not None and kind == self._named_kind:
            return await offload(partial(self._take, player.hero, game, kind))
        complaint = Advice()
        while True:
            offer = await offload(partial(self._offer, game, kind, setup, seat))
            name = await player.screen.choose_hero(offer._replace(complaint=complaint))
            try:
                return await offload(partial(self._take, name, game, kind))
            except (BadUsage, InUse, Unplayable) as error:
                complaint = error.advice

    def _take(self, typed: str, game: Game[Any], kind: str) -> Hero:
        name = checked_name(typed)
        with ExitStack() as locks:
            if saved := self._store.look_up(name):
                _check_kind(saved, game, kind)
                hero = locks.enter_context(self._store.hold(saved))
                self._check(hero)
            else:
                hero = Hero(
                    name, game.name, kind, secrets.token_hex(32), self._copies.get(fold(name))
                )
                locks.enter_context(self._store.reserve(hero, name))
                locks.enter_context(self._store.lock(hero))
            self._keep(hero, locks)
        return hero

    def _check(self, hero: Hero) -> None:
        if hero.pending:
            raise InAnotherMatch(hero.name, hero.pending)
        if not self._is_local:
            self._store.check_logs(hero)
        check_sheet(self._store, hero)

    def _keep(self, hero: Hero, locks: ExitStack) -> None:
        """A thread's work outlasts a cancelled wait for it, and must then hold no lock."""
        with self._closing:
            if self._locks:
                self._locks.push(locks.pop_all())
                self._heroes[hero.kind] = hero

    def _offer(self, game: Game[Any], kind: str, setup: Setup, seat: int) -> HeroOffer:
        assert game.heroes
        heroes = [up_to_date(self._store, each) for each in self._store.survey()[0]]
        taken, saved, unfit, self._copies = {fold(hero.name) for hero in heroes}, {}, {}, {}
        for hero in (each for each in heroes if each.game == game.name and not each.retired):
            if hero.kind != kind:
                name = f"{hero.name[: MAX_NAME - 7]} (copy)"
                sheet = hero.sheet and game.heroes.copied(setup, seat, hero.sheet)
                if sheet and kind != game.name and fold(name) not in taken:
                    self._copies[fold(name)] = sheet
                    about = f"a marked copy of {hero.name}, for this card set"
                    saved[name] = f"{about}: {game.heroes.describe(sheet)[0]}"
            elif not hero.pending and (reason := game.heroes.objection(setup, seat, hero.sheet)):
                unfit[hero.name] = reason
            else:
                saved[hero.name] = outline(hero)
        stem = self._player.me.name[: MAX_NAME - 8]
        names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
        unsaved = (name for name in names if fold(name) not in taken)
        return HeroOffer(
            game,
            saved,
            next(name for name in unsaved if not self._store.is_reserved(name)),
            unfit=unfit,
            no_new=game.heroes.objection(setup, seat, None),
            unfinished={hero.name: hero.pending for hero in heroes if hero.pending},
        )


def _check_kind(hero: Hero, game: Game[Any], kind: str) -> None:
    if hero.kind != kind:
        home = "another card set" if hero.game == game.name else hero.game
        raise BadUsage(f"{hero.name} is a hero of {home}. Choose another name for this one.")
    if hero.retired:
        raise BadUsage(f"{hero.name} has retired.", Fix.UNRETIRE_HERO)
