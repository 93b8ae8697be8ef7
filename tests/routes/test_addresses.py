import re
from ipaddress import ip_address

import pytest
from ifaddr import IP, Adapter

from p2p.errors import BadAddress
from p2p.routes.address import (
    Address,
    parse_address,
    parse_interface,
    reachable_hosts,
    split_addresses,
)
from p2p.routes.invite import MAX_PASTE, Invite, parse_target

INVITE = Invite(
    bytes(range(32)),
    bytes(range(16)),
    (
        Address("192.0.2.7", 7373),
        Address("2001:db8::7", 1),
        Address("example.org", 65535),
        Address("relay.example.org", 4001, bytes(range(12))),
    ),
)


@pytest.mark.parametrize(
    ("typed", "host", "port"),
    [
        ("192.0.2.7", "192.0.2.7", 7373),
        (" 192.0.2.7 : 80\r\n", "192.0.2.7", 80),
        ("Example.ORG:9", "example.org", 9),
        ("bücher.example", "xn--bcher-kva.example", 7373),
        ("localhost", "localhost", 7373),
        ("::1", "::1", 7373),
        ("[::1]", "::1", 7373),
        ("[::1]:9000", "::1", 9000),
        ("ff:\x1f3", "ff", 3),
        ("2001:DB8:0:0::7:7373", "2001:db8::7:7373", 7373),
        ("[fe80::1%eth0]:5", "fe80::1%eth0", 5),
        ("http://example.org:7373/", "example.org", 7373),
        ("HTTPS://[::1]:9/", "::1", 9),
        ("http://attic/", "attic", 7373),
        ('"192.0.2.7:80"', "192.0.2.7", 80),
        ("“attic:80”,", "attic", 80),
        ("(**192.0.2.7**).", "192.0.2.7", 7373),
        ("attic 7400", "attic", 7400),
        ("192.0.2.7, Port 7400", "192.0.2.7", 7400),
        ("2001:db8::7 7400", "2001:db8::7", 7400),
        ("[::1]\t7400", "::1", 7400),
        ("192.0.\u200b2.7\uff1a80\u200e", "192.0.2.7", 80),
        ("dealerless join attic 80", "attic", 80),
        ("Join me at 192.0.2.7 port 7400, please!", "192.0.2.7", 7400),
        ("It's example.org:80.", "example.org", 80),
        ("<http://example.org:80|example.org:80>", "example.org", 80),
        ("dl1.example.org", "dl1.example.org", 7373),
    ],
)
def test_an_address_as_people_type_it(typed, host, port):
    assert parse_target(typed) == Address(host, port)
    assert parse_address(str(Address(host, port))) == Address(host, port)


@pytest.mark.parametrize(
    "typed",
    [
        "",
        ":80",
        "a b",
        "999.1.1.1",
        "1.2.3",
        "[::1",
        "::g",
        "http://x/y",
        "a..b",
        "-x",
        "é" * 99,
        "192.0.2.7 or 192.0.2.8",
        "192.0.2.7 on 7400",
        "see you soon.Ann",
        "192.0.2.7 80 81",
    ],
)
def test_what_is_no_address(typed):
    with pytest.raises(BadAddress, match=r"not an address|port"):
        parse_target(typed)


@pytest.mark.parametrize(
    "typed", ["x:", "x:0", "x:65536", "x:http", "[::1]:-1", "x:²", "x:" + "9" * 5000]
)
def test_what_is_no_port(typed):
    with pytest.raises(BadAddress, match="1 to 65535"):
        parse_target(typed)


@pytest.mark.parametrize("zone", ["0]:1", "a b", "\x1b[2J", "é", "x" * 65, ""])
def test_what_is_no_zone(zone):
    for parse in (parse_address, parse_interface):
        with pytest.raises(BadAddress, match="not an address"):
            parse(f"fe80::1%{zone}")


def test_an_invite_is_one_word_that_a_shell_leaves_alone():
    assert re.fullmatch("[a-z0-9_]+", str(INVITE))


def test_an_invite_survives_being_passed_on():
    word = str(INVITE)
    for typed in (word, word.upper(), f' "{word}". ', f"{word[:50]}\r\n {word[50:]}", f"`{word}`"):
        assert parse_target(typed) == parse_target(f"dealerless join {typed}") == INVITE


@pytest.mark.parametrize(
    "message",
    [
        "({word})",
        "**{word}**",
        "_{word}_",
        "Here you go: {word}, see you at 8",
        "join{word}now",
        "{start}\u200b{end}",
        "{start}\u00ad{end}",
        "{start}-\n{end}",
        "> {start}\r\n> {end}\r\n> \r\n> Ann",
        "{start}=\n{end}",
        "dl1\\_{letters}",
        "dl1{letters}",
        "[{word}](http://{word})",
        "Not {start}, but {word}",
        "dealerless watch {watch}\ndealerless join {word}",
    ],
)
def test_an_invite_is_found_in_whatever_chat_made_of_it(message):
    for invite in (INVITE._replace(addresses=(Address("a" * size, 1),)) for size in range(1, 6)):
        word, watch = str(invite), invite._replace(secret=bytes(16), watch_only=True)
        parts = {"start": word[:50], "end": word[50:], "letters": word[4:]}
        assert parse_target(message.format(word=word, watch=watch, **parts)) == invite


@pytest.mark.parametrize("change", [{"secret": bytes(16)}, {"key": bytes(32), "watch_only": True}])
def test_two_invites_are_not_guessed_between(change):
    with pytest.raises(BadAddress, match="more than one invite"):
        parse_target(f"{INVITE} {INVITE._replace(**change)}")


def test_a_paste_has_a_limit():
    assert parse_target(str(INVITE).rjust(MAX_PASTE, "x")) == INVITE
    with pytest.raises(BadAddress, match="over 20,000 characters"):
        parse_target(str(INVITE).rjust(MAX_PASTE + 1))


def test_a_list_of_addresses_keeps_each_port_with_its_host():
    words = split_addresses("attic 7400, 192.0.2.7 192.0.2.8 : 9;[::1]:5")
    places = ["attic:7400", "192.0.2.7:7373", "192.0.2.8:9", "[::1]:5"]
    assert [parse_address(word).place for word in words] == places
    assert parse_interface('"127.0.0.1"') == ip_address("127.0.0.1")


@pytest.mark.parametrize("change", [{"watch_only": True}, {"secret": None}])
def test_an_invite_says_what_it_admits_to(change):
    other = INVITE._replace(**change)
    assert parse_target(str(other)) == other != INVITE


def test_every_kind_of_address_can_be_saved_as_text():
    assert tuple(parse_address(str(each)) for each in INVITE.addresses) == INVITE.addresses


def test_a_cut_or_mistyped_invite_is_told_from_a_wrong_one():
    word = str(INVITE)
    for position in range(4, len(word) - 1):
        typo = word[:position] + ("a" if word[position] != "a" else "b") + word[position + 1 :]
        for typed in (word[:position], typo, f"Try **{typo}** now"):
            with pytest.raises(BadAddress, match="cut short or mistyped"):
                parse_target(typed)
    with pytest.raises(BadAddress, match="newer"):
        parse_target("dl3_" + word[4:])


def test_the_invite_names_every_usable_interface(monkeypatch):
    own = ["127.0.0.1", ("::1", 0, 0), ("fe80::1", 0, 2), ("2001:db8::7", 0, 0), "169.254.0.9"]
    own += ["192.0.2.7", "198.51.100.7"]
    adapters = [Adapter("eth", "eth", [IP(each, 24, "eth")]) for each in own]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert reachable_hosts(None) == ["192.0.2.7", "198.51.100.7", "2001:db8::7"]
    assert reachable_hosts(ip_address("0.0.0.0")) == ["192.0.2.7", "198.51.100.7"]
    assert reachable_hosts(parse_interface(" [::1]")) == ["::1"]
    del adapters[5:], adapters[3]
    assert reachable_hosts(None) == ["169.254.0.9"]
    del adapters[3:]
    assert reachable_hosts(None) == ["127.0.0.1"]
