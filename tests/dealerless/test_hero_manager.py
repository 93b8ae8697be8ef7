"""One player's heroes over an evening of different games."""

import asyncio
from types import SimpleNamespace

import pytest

from dealerless.rooms.hero_manager import HeroManager
from dealerless.store.folder import Store
from dealerless.store.heroes import HeroStore
from engine.registry import find_game
from tests.p2p.tables import identity
from tests.replays.lives import files_in


@pytest.fixture
def manager(tmp_path):
    """Its disk work is done in other threads, and its screen takes the name on offer."""

    async def choose_hero(offer):
        return offer.new_name

    def manager(hero=None):
        runtime = SimpleNamespace(offload=asyncio.to_thread)
        screen = SimpleNamespace(choose_hero=choose_hero)
        parts = {"runtime": runtime, "screen": screen, "me": identity("Ann"), "hero": hero}
        return HeroManager(SimpleNamespace(store=Store(tmp_path), **parts))

    return manager


def prepare(heroes, name):
    game = find_game(name)
    hero = asyncio.run(heroes.prepare(game, game.set_up(2, {}), 1))
    return hero and hero.name


def test_the_named_hero_is_for_the_first_kind_and_the_screen_chooses_the_others(manager):
    with manager("Asha") as heroes:
        games = ("fps", "cardrpg", "cardhack2", "cardrpg", "cardhack2")
        assert [prepare(heroes, game) for game in games] == [None, "Asha", "Ann", "Asha", "Ann"]


def test_a_new_name_is_reserved_until_the_room_closes_and_nothing_is_saved(manager, tmp_path):
    with manager() as one, manager() as two:
        assert [prepare(each, "cardrpg") for each in (one, two)] == ["Ann", "Ann 2"]
    assert not HeroStore(Store(tmp_path)).is_reserved("Ann")
    assert files_in(tmp_path) == {}


def test_a_choice_that_ends_after_the_room_has_closed_holds_no_lock(manager, tmp_path):
    with manager() as heroes:
        pass
    prepare(heroes, "cardrpg")
    assert not HeroStore(Store(tmp_path)).is_reserved("Ann")
