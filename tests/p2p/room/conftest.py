import pytest

from tests.p2p.room.laps import laps_registered


@pytest.fixture(autouse=True)
def laps():
    with laps_registered():
        yield
