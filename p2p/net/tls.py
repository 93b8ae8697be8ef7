"""TLS 1.3 between two identity keys. Certificates only carry the keys, which callers pin."""

from datetime import datetime

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from OpenSSL import SSL
from twisted.internet.interfaces import (
    IOpenSSLClientConnectionCreator,
    IOpenSSLServerConnectionCreator,
)
from twisted.protocols.tls import TLSMemoryBIOProtocol
from zope.interface import implementer

from p2p.identity import Identity, is_weak


@implementer(IOpenSSLClientConnectionCreator, IOpenSSLServerConnectionCreator)
class KeyedTLS:
    """TLS options for one identity key. Twisted's own insist on a certificate authority."""

    def __init__(self, identity: Identity) -> None:
        context = self._context = SSL.Context(SSL.TLS_METHOD)
        context.set_min_proto_version(SSL.TLS1_3_VERSION)
        context.use_certificate(_certificate(identity))
        context.use_privatekey(identity.private_key)
        # Any certificate will do: the handshake itself proves that the peer holds its key.
        context.set_verify(SSL.VERIFY_PEER | SSL.VERIFY_FAIL_IF_NO_PEER_CERT, lambda *_: True)
        context.set_session_cache_mode(SSL.SESS_CACHE_OFF)
        context.set_options(SSL.OP_NO_TICKET)

    def clientConnectionForTLS(self, tlsProtocol: TLSMemoryBIOProtocol) -> SSL.Connection:
        return SSL.Connection(self._context)

    def serverConnectionForTLS(self, tlsProtocol: TLSMemoryBIOProtocol) -> SSL.Connection:
        return SSL.Connection(self._context)


def peer_key(connection: SSL.Connection) -> bytes | None:
    """The identity key that the other side proved, or None if it is not a usable one."""
    try:
        certificate = connection.get_peer_certificate(as_cryptography=True)
        key = certificate and certificate.public_key()
    except (ValueError, UnsupportedAlgorithm, x509.InvalidVersion):
        return None
    if isinstance(key, Ed25519PublicKey) and not is_weak(key.public_bytes_raw()):
        return key.public_bytes_raw()
    return None


def _certificate(identity: Identity) -> x509.Certificate:
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "dealerless")])
    builder = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=identity.private_key.public_key(),
        serial_number=1,
        not_valid_before=datetime(2000, 1, 1),
        not_valid_after=datetime(9999, 12, 31),
    )
    return builder.sign(identity.private_key, None)
