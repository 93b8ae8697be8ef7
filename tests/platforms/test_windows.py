"""Windows' ways, acted out on any system. test_wine.py meets those that Wine shares."""

import os
from pathlib import Path

import pytest
from ifaddr import IP, Adapter

from dealerless.store.disk import Disk
from dealerless.store.home import windows_home
from p2p.routes.address import own_addresses


def test_a_save_waits_for_a_reader_to_let_go_but_not_for_ever(tmp_path, monkeypatch):
    refusals, replace, path = [PermissionError()] * 3, Path.replace, tmp_path / "hero"

    def replace_unless_read(draft, target):
        if refusals:
            raise refusals.pop()
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", replace_unless_read)
    monkeypatch.setattr("dealerless.store.disk.SHARING_SECONDS", 60)
    Disk().write_whole(path, b"saved")
    monkeypatch.setattr("dealerless.store.disk.SHARING_SECONDS", 0)
    refusals.append(PermissionError())
    with pytest.raises(PermissionError):
        Disk().write_whole(path, b"refused")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"saved"]


def test_an_unknown_prefix_length_is_a_network_of_one_and_a_dead_adapter_is_left_out(monkeypatch):
    vpn = [IP("192.0.2.7", 255, "VPN"), IP(("2001:db8::7", 0, 0), 255, "VPN")]
    adapters = [Adapter("1", "Tunnel", vpn), Adapter("2", "Card", [IP("10.0.0.7", 8, "Ethernet")])]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    monkeypatch.setattr("p2p.routes.address._adapters_down", lambda: {"Ethernet"})
    assert [str(it.interface) for it in own_addresses()] == ["192.0.2.7/32", "2001:db8::7/128"]


@pytest.mark.parametrize("is_store_python", [False, True])
def test_what_the_stores_python_saved_outlives_that_python(tmp_path, is_store_python):
    usual = tmp_path / "AppData" / "Local" / "dealerless"
    for age, version in enumerate(("3.12", "3.11"), 1):
        package = usual.parent / "Packages" / f"PythonSoftwareFoundation.Python.{version}_x"
        (heroes := package / "LocalCache" / "Local" / "dealerless" / "heroes").mkdir(parents=True)
        (heroes / "asha.json").write_text(version)
        os.utime(heroes.parent, (1000 / age, 1000 / age))
    home = windows_home(usual, tmp_path, is_store_python)
    assert (home.parent, (home / "heroes" / "asha.json").read_text()) == (tmp_path, "3.12")
    assert windows_home(usual, tmp_path, not is_store_python) == home


def test_only_the_stores_python_leaves_the_usual_folder(tmp_path):
    usual = tmp_path / "AppData" / "Local" / "dealerless"
    assert windows_home(usual, tmp_path, is_store_python=False) == usual
    assert windows_home(usual, tmp_path, is_store_python=True) == tmp_path / ".dealerless"
    usual.mkdir(parents=True)
    (usual / "identity.json").write_text("mine")
    assert windows_home(usual, tmp_path, is_store_python=False) == usual
    assert (windows_home(usual, tmp_path, True) / "identity.json").read_text() == "mine"
