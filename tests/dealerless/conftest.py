import pytest

from tests.dealerless.programs import Player


@pytest.fixture
def ann(tmp_path):
    return Player(tmp_path / "Ann's home")


@pytest.fixture
def bob(tmp_path):
    return Player(tmp_path / "bob")


@pytest.fixture
def cat(tmp_path):
    return Player(tmp_path / "cat")
