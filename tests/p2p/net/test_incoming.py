"""A caller who arrives at an awkward moment."""

import pytest
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport

from p2p.identity import Identity
from p2p.net.sockets import tls_server


class Socket(StringTransport):
    def setTcpNoDelay(self, enabled):
        pass


@pytest.mark.parametrize("hang_up", ["close", "abort"])
def test_a_closing_room_can_hang_up_on_a_link_as_soon_as_it_is_given_one(hang_up):
    clock, socket, links = Clock(), Socket(), []

    def take(link):
        links.append(link)
        getattr(link, hang_up)()

    protocol = tls_server(clock, Identity(bytes(32), "Ann"), take).buildProtocol(socket.getPeer())
    assert not links, "it has no transport yet"
    protocol.makeConnection(socket)
    assert socket.disconnecting
    protocol.connectionLost(None)
    assert [link.is_lost for link in links] == [True]
    assert not clock.getDelayedCalls()
