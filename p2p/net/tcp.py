"""One outgoing TCP connection, with its failure put in our terms."""

from typing import Any

from twisted.internet import error
from twisted.internet.defer import CancelledError
from twisted.internet.endpoints import HostnameEndpoint
from twisted.internet.interfaces import IProtocolFactory

from p2p.routes.address import Address
from p2p.routes.diagnosis import Cause, Unreachable


async def connect(
    reactor: Any, address: Address, factory: IProtocolFactory, seconds: float
) -> None:
    endpoint = HostnameEndpoint(reactor, address.host, address.port, timeout=seconds)
    try:
        await endpoint.connect(factory)
    except error.ConnectingCancelledError:
        raise CancelledError from None
    except (error.DNSLookupError, ValueError):  # the second, for a name that IDNA 2008 forbids
        raise Unreachable(Cause.UNKNOWN_NAME, address) from None
    except error.ConnectionRefusedError:
        raise Unreachable(Cause.REFUSED, address) from None
    except (error.TimeoutError, error.TCPTimedOutError):
        raise Unreachable(Cause.TIMED_OUT, address) from None
    except (error.ConnectError, OSError):
        raise Unreachable(Cause.NO_ROUTE, address) from None
