"""What the lobby can ask for."""

from dataclasses import replace
from functools import partial
from typing import Any

from dealerless.rooms import start
from dealerless.rooms.resume import ResumeRoute, resume
from dealerless.store.home import load_identity
from dealerless.store.host_settings import HostSettings, Port
from dealerless.store.unfinished import abandon
from dealerless.web.actions import Action, Details, MatchId, bare, taking
from dealerless.web.game_form import FormValues, GameForm, games_on_offer
from dealerless.web.live.screen import WebScreen
from dealerless.web.live.session import PageSession
from dealerless.web.lobby.connection import DoctorForm, hosting_choices, run_doctor
from dealerless.web.lobby.decks import DeckText, grown_for_form, grown_sheet, read_for_form
from dealerless.web.lobby.heroes import HeroActions
from dealerless.web.lobby.saved import saved_matches, scores, title_of
from engine.bots import LEVELS, find_bot
from engine.registry import find_game
from p2p.identity import fingerprint
from p2p.routes.address import split_addresses
from p2p.routes.invite import Invite, parse_target
from p2p.routes.nearby import find_tables
from p2p.wire import Clock


class _Play(Details):
    wanted: FormValues
    level: str = "normal"


class _Host(Details):
    wanted: FormValues
    port: Port
    listen: str
    advertise: str
    relay: str
    map_port: bool
    announce: bool
    spectators: bool
    clock: Clock | None
    internet: bool | None = None
    internet_relays: str = ""


class _Join(Details):
    target: str
    only_to_watch: bool = False


class _Hosting(Details):
    """What is left empty stays as it was, or as is usual."""

    port: Port | None
    listen: str


class _Saved(Details):
    log: MatchId
    target: str = ""
    """The host's new invite or address, if the old one no longer works."""
    hosting: _Hosting | None = None


class _Name(Details):
    name: str


class LobbyActions:
    def __init__(self, session: PageSession) -> None:
        self._session = session
        self._store = session.player.store
        self._offload = session.player.runtime.offload
        self._resumed: tuple[_Saved, WebScreen | None] | None = None

    @property
    def actions(self) -> dict[str, Action]:
        store, offload = self._store, self._offload
        return {
            "home": bare(lambda: offload(self._home)),
            "matches": bare(lambda: offload(partial(saved_matches, store, self._key))),
            "record": bare(lambda: offload(partial(scores, store, self._key))),
            "nearby": bare(lambda: offload(_nearby)),
            "doctor": taking(DoctorForm, partial(run_doctor, self._session.player.runtime, store)),
            "terms": taking(FormValues, lambda wanted: GameForm(wanted).as_data()),
            "standard-cards": taking(FormValues, lambda it: find_game(it.game).standard_cards()),
            "deck": taking(DeckText, lambda given: offload(partial(read_for_form, given))),
            "grown": taking(_Saved, lambda it: offload(partial(grown_for_form, store, it.log))),
            "sheet": taking(_Saved, lambda it: offload(partial(grown_sheet, store, it.log))),
            "rename": taking(_Name, self._rename),
            "play": taking(_Play, self._play),
            "host": taking(_Host, self._host),
            "join": taking(_Join, self._join),
            "resume": taking(_Saved, self._resume),
            "close": taking(_Saved, self._close),
        } | HeroActions(self._session).actions

    @property
    def _key(self) -> bytes:
        return self._session.player.me.key

    def _home(self) -> dict[str, Any]:
        return {
            "player": {"name": self._session.player.me.name, "fingerprint": fingerprint(self._key)},
            "games": games_on_offer(),
            "levels": list(LEVELS),
            **hosting_choices(self._store),
        }

    async def _rename(self, new: _Name) -> None:
        me = await self._offload(partial(load_identity, self._store, new.name, keep_name=True))
        self._session.player = replace(self._session.player, me=me)

    def _play(self, form: _Play) -> None:
        find_bot(form.level)  # one of ours: a page never names code to load
        terms = GameForm(form.wanted)
        game, setup = terms.game, terms.setup
        self._session.enter(game.title, lambda player: start.play(player, game, setup, form.level))

    def _host(self, form: _Host) -> None:
        terms = GameForm(form.wanted)
        game, setup = terms.game, terms.setup
        relays = form.internet_relays.replace(",", " ").split()
        settings = HostSettings(
            form.port,
            listen=form.listen.strip() or None,
            advertise=tuple(split_addresses(form.advertise)),
            spectators=form.spectators,
            announce=form.announce,
            map_port=form.map_port,
            relay=form.relay.strip() or None,
            internet=form.internet,
            internet_relays=tuple(relays) if form.internet else (),
        )
        self._session.enter(
            game.title, lambda player: start.host(player, game, setup, settings, form.clock)
        )

    def _join(self, form: _Join) -> None:
        target = parse_target(form.target)
        if form.only_to_watch or (isinstance(target, Invite) and target.watch_only):
            self._session.enter(
                "Watching a table", partial(start.join, target=target, only_to_watch=True)
            )
        else:
            self._session.enter("Joining a table", partial(start.join, target=target))

    async def _resume(self, saved: _Saved) -> None:
        route = ResumeRoute(parse_target(saved.target) if saved.target.strip() else None)
        if hosting := saved.hosting:
            given = {"port": hosting.port, "listen": hosting.listen.strip() or None}
            route = ResumeRoute(
                take_over=True, settings={k: v for k, v in given.items() if v is not None}
            )
        path, session = await self._offload(partial(self._store.log_path, saved.log)), self._session
        screen = session.screen
        if screen and self._resumed == (saved, screen) and not session.feed.state["ending"]:
            return  # a second click
        if screen and screen.seating and screen.seating.log == path:
            await session.leave()
        session.enter("Resuming a match", partial(resume, path=path, route=route))
        self._resumed = saved, session.screen

    async def _close(self, saved: _Saved) -> None:
        me, store = self._session.player.me, self._store
        await self._offload(lambda: abandon(store, me, store.log_path(saved.log)))


def _nearby() -> list[dict[str, str]]:
    return [
        {"name": table.name, "title": title_of(table.game), "target": str(table.invite)}
        for table in find_tables()
    ]
