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
WITH_BROKEN_DESCRIPTIONS = """
import dataclasses
from p2p.routes import router

class Requester(router.AiohttpRequester):
    async def async_http_request(self, request):
        if request.url.endswith({}):  # the router answers 404 to this
            request = dataclasses.replace(request, url=request.url + ".gone")
        return await super().async_http_request(request)

router.AiohttpRequester = Requester
try:
    print(router.find_router().public_host())
except router.NoMapping as refusal:
    print(refusal)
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


def test_a_description_that_fails_to_load_spoils_only_its_own_service(lab):
    home = lab.home().go_online(lab.internet())
    ann = home.computer()
    home.start_upnp()

    def ask_without(*descriptions):
        return ann.python(WITH_BROKEN_DESCRIPTIONS.format(descriptions)).finish().out

    assert ask_without("L3F.xml", "WANCfg.xml").split() == [home.outside]
    assert "has UPnP on" in ask_without("WANIPCn.xml")
