"""A player's hero at one table: chosen, kept from other tables, and saved after each match."""

import secrets
from contextlib import ExitStack
from itertools import count
from typing import Any

from dealerless.careers import check_sheet, outline
from dealerless.failures import BadUsage, Failure
from dealerless.screen import HeroOffer
from dealerless.store.heroes import Hero, HeroStore
from dealerless.store.home import checked_name
from dealerless.tables.player import Player
from engine.game import Game
from engine.options import Setup
from engine.words import fold
from p2p.identity import MAX_NAME
from p2p.match.header import Agreement, hero_kind
from p2p.match.hero import Claim, make_claim
from p2p.net.vetting import MAX_CAREER, Career


class InAnotherMatch(Failure):
    def __init__(self, name: str, match: str) -> None:
        super().__init__(
            f'{name} is in an unfinished match. Go on with "dealerless resume {match[:8]}", '
            "or add --abandon to close it."
        )
        self.match = match


class Squire(ExitStack):
    """It holds the hero's lock until it is closed."""

    def __init__(self, player: Player, game: Game[Any], is_host: bool) -> None:
        super().__init__()
        self._player = player
        self._game = game
        self._is_host = is_host
        self._heroes = HeroStore(player.store)
        self._hero: Hero | None = None
        self._is_new = False

    async def prepare(self, setup: Setup) -> Hero | None:
        """The hero to bring, if this match takes one. A guest does not know its seat yet."""
        game = self._game
        seats = [1] if self._is_host else range(2, setup.seats + 1)
        seat = next((seat for seat in seats if hero_kind(game, setup, seat)), None)
        if seat is None or game.heroes is None:
            return None
        hero = self._hero or await self._choose(hero_kind(game, setup, seat) or "")
        if reason := game.heroes.objection(setup, seat, hero.sheet):
            raise Failure(f"{hero.name} cannot play. {reason}")
        return hero

    async def claim(self, setup: Setup, nonce: bytes) -> Claim | None:
        if (hero := await self.prepare(setup)) is None:
            return None
        previous = bytes.fromhex(hero.matches[-1]) if hero.matches else None
        return make_claim(hero.identity, hero.sheet, previous, self._player.me.key, nonce)

    def career(self) -> Career:
        logs, size = [], 0
        for log in self._heroes.logs(self._hero) if self._hero else ():
            logs.append(log)
            if (size := size + len(log)) > MAX_CAREER:
                return None
        return logs

    def enter(self, agreement: Agreement, seat: int) -> None:
        """Call before the log is made, so that no match of the hero's can go unrecorded."""
        if self._hero and agreement.header.seats[seat - 1].hero:
            if self._is_new:  # only now, so that a table that never starts leaves nothing behind
                self._heroes.save_as(self._hero, self._hero.name)
                self._hero, self._is_new = self.enter_context(self._heroes.hold(self._hero)), False
            self._hero.pending = agreement.match.hex()
            self._heroes.save(self._hero)

    def reenter(self, agreement: Agreement) -> None:
        for hero in self._heroes.survey()[0]:
            if hero.pending == agreement.match.hex():
                self._hero = self.enter_context(self._heroes.hold(hero))

    async def settle(self) -> None:
        if hero := self._hero:
            await self._player.runtime.offload(lambda: self._heroes.settle(hero))

    async def _choose(self, kind: str) -> Hero:
        player, complaint = self._player, ""
        while True:
            name = player.hero
            if name is None:
                name = await player.screen.choose_hero(self._offer(kind, complaint))
            try:
                hero = self._look_up(checked_name(name), kind)
                break
            except BadUsage as error:
                if player.hero is not None:
                    raise
                complaint = str(error)
        if not self._is_new:
            hero = self.enter_context(self._heroes.hold(hero))
            if hero.pending:
                raise InAnotherMatch(hero.name, hero.pending)
            await player.runtime.offload(lambda: check_sheet(self._heroes, hero))
        self._hero = hero
        return hero

    def _look_up(self, name: str, kind: str) -> Hero:
        game, hero = self._game.name, self._heroes.look_up(name)
        if hero and hero.kind != kind:
            home = "another card set" if hero.game == game else hero.game
            raise BadUsage(f"{hero.name} is a hero of {home}. Choose another name for this one.")
        if hero and hero.retired:
            raise BadUsage(
                f'{hero.name} has retired. "dealerless heroes retire NAME --undo" reverses that.'
            )
        self._is_new = hero is None
        return hero or Hero(name, game, kind, secrets.token_hex(32))

    def _offer(self, kind: str, complaint: str) -> HeroOffer:
        heroes, stem = self._heroes.survey()[0], self._player.me.name[: MAX_NAME - 8]
        taken = {fold(hero.name) for hero in heroes}
        names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
        fitting = [hero for hero in heroes if hero.kind == kind and not hero.retired]
        saved = {hero.name: outline(hero) for hero in fitting}
        new_name = next(name for name in names if fold(name) not in taken)
        return HeroOffer(self._game, saved, new_name, complaint)
