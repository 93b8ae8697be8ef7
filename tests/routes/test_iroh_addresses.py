"""The iroh route in invites, saved matches, flags and advice. Nothing here opens a socket."""

import pytest

from p2p.errors import BadAddress
from p2p.routes.address import Address
from p2p.routes.diagnosis import Cause
from p2p.routes.invite import addresses_of, parse_target
from p2p.routes.iroh import MAX_DIRECT, MAX_RELAYS, IrohAddress, parse_relay_urls, parse_route
from tests.routes.test_addresses import INVITE
from tests.routes.test_diagnosis import HOME, OTHER_HOME, told

IROH = IrohAddress(
    bytes(range(32, 64)),
    ("https://relay.example.org", "http://[2001:db8::9]:3340"),
    (Address("192.0.2.7", 7373), Address("2001:db8::7", 40000)),
)
FROM_THE_FIRST_RELEASE = (
    "dl1_stccaaabaibqibiga4eascqlbqgq4dyqcejbgfavcylrqgi2dmob2hq7yqiaaaicamcakbqhbaequcymbuha7quu"
    "stb4ibgaaabapti4zxcabfgdyqicaainxaaaaaaaaaaaaaaaaaaaoaoeackmfralmv4gc3lqnrss433sm7g7776eackm"
    "frarojswyylzfzsxqylnobwgkltpojt42d5byqgaaaicamcakbqhbaequc7ssafq"
)


def test_an_invite_without_the_route_is_as_the_first_release_wrote_it():
    assert parse_target(FROM_THE_FIRST_RELEASE) == INVITE
    assert str(INVITE) == FROM_THE_FIRST_RELEASE


@pytest.mark.parametrize("iroh", [IROH, IROH._replace(relays=()), IROH._replace(direct=())])
def test_the_route_survives_a_chat_message_and_a_saved_match(iroh):
    invite = INVITE._replace(iroh=iroh)
    word = str(invite)
    assert parse_target(f"> Join **{word[:70]}\r\n> {word[70:].upper()}** at 8") == invite
    assert [parse_route(str(each)) for each in addresses_of(invite)] == [*INVITE.addresses, iroh]
    with pytest.raises(BadAddress, match="cut short"):
        parse_target(word[:-8])


@pytest.mark.parametrize(
    "change",
    [
        {"key": bytes(31)},
        {"relays": ("https://relay.example.org/path",)},
        {"relays": tuple(f"https://{n}.example.org" for n in range(MAX_RELAYS + 1))},
        {"direct": (Address("224.0.0.1", 9),)},
        {"direct": (Address("192.0.2.7", 0),)},
        {"direct": (Address("192.0.2.7", 9),) * (MAX_DIRECT + 1)},
    ],
)
def test_an_invite_with_an_unfit_route_is_refused(change):
    with pytest.raises(BadAddress):
        parse_target(str(INVITE._replace(iroh=IROH._replace(**change))))


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("relay.example.org", "https://relay.example.org"),
        (" HTTPS://Relay.Example.org:443/\r\n", "https://relay.example.org"),
        ("https://relay.example.org./", "https://relay.example.org"),
        ('"https://relay.example.org:8443"', "https://relay.example.org:8443"),
        ("<http://192.0.2.7:3340>", "http://192.0.2.7:3340"),
        ("http://[2001:db8::7]", "http://[2001:db8::7]"),
    ],
)
def test_a_relay_is_read_as_people_type_it(typed, url):
    assert parse_relay_urls([typed, url]) == (url,)


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "https://",
        "ftp://relay.example.org",
        "https://relay.example.org/relay",
        "https://relay.example.org?token=1",
        "https://ann@relay.example.org",
        "https://relay.example.org:70000",
        "http://0.0.0.0:3340",
    ],
)
def test_what_is_not_a_relay_is_refused_with_an_example(typed):
    with pytest.raises(BadAddress, match="Write it like https://"):
        parse_relay_urls([typed])


@pytest.mark.parametrize(
    ("failures", "words"),
    [
        ({OTHER_HOME: Cause.TIMED_OUT}, "host again with --internet"),
        ({OTHER_HOME: Cause.TIMED_OUT, IROH: Cause.UNATTENDED}, "table is not there"),
        ({OTHER_HOME: Cause.TIMED_OUT, IROH: Cause.TIMED_OUT}, "Check that this machine is online"),
        ({OTHER_HOME: Cause.TIMED_OUT, IROH: Cause.NO_IROH}, "none for Intel Macs"),
        ({HOME: Cause.TIMED_OUT, IROH: Cause.WRONG_KEY}, "another key"),
    ],
)
def test_a_guest_is_told_which_end_failed(failures, words):
    assert words in told(failures)
