import signal

import pytest

from tests.dealerless.programs import Player

# A shell starts a background job with Ctrl-C ignored, which the tested programs would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def ann(tmp_path):
    return Player(tmp_path / "Ann's home")


@pytest.fixture
def bob(tmp_path):
    return Player(tmp_path / "bob")


@pytest.fixture
def cat(tmp_path):
    return Player(tmp_path / "cat")
