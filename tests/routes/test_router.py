"""Port mapping against a real miniupnpd."""

from tests.routes.lab import wait_until

KEEPER = """
import sys, threading
from p2p.routes import router
router.LEASE_SECONDS = 5
stop = threading.Event()
threading.Thread(target=lambda: (sys.stdin.read(), stop.set())).start()
router.keep_port_open(None, 7373, 7373, print, stop)
"""


def test_a_port_is_shared_out_renewed_after_a_restart_and_closed(lab):
    home = lab.home().go_online(lab.internet())
    ann, bob = home.computer(), home.computer()
    upnp = home.start_upnp()
    first = ann.python(KEEPER)
    assert first.read_line().strip() == f"{home.outside}:7373"
    second = bob.python(KEEPER)
    assert second.read_line().strip() == f"{home.outside}:7374"
    assert home.open_ports() == {7373: f"{ann.address}:7373", 7374: f"{bob.address}:7373"}
    first.finish()
    assert list(home.open_ports()) == [7374]

    upnp.process.kill()
    upnp.process.wait()
    home.run(
        "nft", "flush chain inet filter prerouting_miniupnpd; flush chain inet filter miniupnpd"
    )
    home.start_upnp()
    wait_until(lambda: home.open_ports() == {7374: f"{bob.address}:7373"})
    second.finish()
    assert home.open_ports() == {}
