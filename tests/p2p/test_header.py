import pytest
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from msgspec.structs import replace

from engine.cardhack.cardfile import packaged
from p2p.fair.hashing import digest
from p2p.identity import fingerprint, is_signed, is_weak, tidy_name
from p2p.match.entries import Signed
from p2p.match.header import BadHeader, read_header, sign_header
from p2p.room.handshake import safety_phrase
from p2p.wire import encode
from tests.p2p.tables import Veteran, header, identity, in_format_1

FIELD = 2**255 - 19
NEUTRAL = (1).to_bytes(32, "little")
ORDER_8 = bytes.fromhex("26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05")


def signed(**changes):
    return sign_header(replace(header(), **changes), identity("Ann"))


def with_two_games():
    body = encode(header())
    body = bytes([body[0] + 1]) + encode("game") + encode("cardrpg") + body[1:]
    return Signed(body, identity("Ann").sign(digest("header", body)))


def with_second_key(key):
    ann, bob = header().seats
    return signed(seats=(ann, replace(bob, key=key)))


@pytest.mark.parametrize(
    ("proposal", "why"),
    [
        (Signed(encode({"format": 3}), bytes(64)), "format 3"),
        (signed(rules=99), "version 99 of the rules"),
        (signed(game="chess"), "chess"),
        (signed(options={"frags": 51, "cold-start": False}), "1 to 50"),
        (signed(options={"frags": True, "cold-start": False}), "1 to 50"),
        (signed(options={"frags": 5}), "every option"),
        (signed(options={"frags": "5" * 81, "cold-start": False}), "damaged"),
        (with_two_games(), "one proper form"),
        (signed(first=3), "no seat 3"),
        (signed(seats=header().seats[:1]), "2 to 6 players"),
        (with_second_key(identity("Ann").key), "same key"),
        (with_second_key(NEUTRAL), "anyone could sign"),
        (with_second_key(b"short"), "damaged"),
        (sign_header(header(), identity("Bob")), "not what its host signed"),
        (Signed(b"\x81\xa1x" + b"\x91" * 100_000, bytes(64)), "damaged"),
    ],
)
def test_a_bad_header_is_refused_with_its_reason(proposal, why):
    with pytest.raises(BadHeader, match=why):
        read_header(proposal)


def test_every_part_of_the_header_changes_the_match_id():
    ann, bob = header().seats
    proposals = [
        signed(),
        signed(first=1),
        signed(options={"frags": 4, "cold-start": False}),
        signed(seats=(ann, replace(bob, name="Rob"))),
        signed(seats=(ann, replace(bob, nonce=bytes(32)))),
        with_second_key(identity("Cat").key),
    ]
    assert len({read_header(each).match for each in proposals}) == len(proposals)


def test_the_library_would_let_one_signature_fit_any_message_under_a_weak_key():
    assert all(is_signed(NEUTRAL, text, NEUTRAL + bytes(32)) for text in (b"a", b"b"))


@pytest.mark.parametrize("sign_bit", [0, 2**255])
def test_every_encoding_of_a_small_order_point_is_weak(sign_bit):
    y8 = int.from_bytes(ORDER_8, "little")
    for y in (0, FIELD - 1, y8, FIELD - y8):
        # Its Montgomery twin gives the zero shared secret only if its order is small.
        u = (1 + y) * pow(1 - y, -1, FIELD) % FIELD
        twin = X25519PublicKey.from_public_bytes(u.to_bytes(32, "little"))
        with pytest.raises(ValueError):
            X25519PrivateKey.generate().exchange(twin)
    for y in (0, 1, FIELD - 1, y8, FIELD - y8, FIELD, FIELD + 1):
        assert is_weak((y + sign_bit).to_bytes(32, "little"))
    assert not is_weak(identity("Ann").key)


def test_a_fingerprint_never_changes():
    assert fingerprint(bytes(range(32))) == "blaqv-2ppmn-4ury4-qhuwh"


def test_names_are_tidied_or_refused():
    assert tidy_name("  Zoe\u0308 \t M ") == "Zoë M"
    for name in ("", "  ", "x" * 65, "\udcff"):
        with pytest.raises(ValueError, match="name"):
            tidy_name(name)


def test_the_safety_phrase_depends_on_both_keys_and_both_nonces():
    parts = [bytes([n]) * 32 for n in range(4)]
    changed = [[*parts[:n], b"x" * 32, *parts[n + 1 :]] for n in range(4)]
    assert len({safety_phrase(*each) for each in (parts, *changed)}) == 5


def test_only_a_home_made_card_set_takes_a_hero_who_starts_with_a_sheet():
    sheet = {"backpack": ["Rope"], "gold": 5, "adventures": 1, "wins": 1}
    standard = header("cardhack2", 1, heroes={1: Veteran(identity("Wren"), sheet)})
    cards = packaged("engine.cardhack.two").replace("challenges = 4", "challenges = 5", 1)
    home_made = replace(standard, cards=cards)
    assert read_header(sign_header(home_made, identity("Ann"))).setup.sheets == {1: sheet}
    for refused in (standard, in_format_1(home_made)):
        with pytest.raises(BadHeader, match="has never played"):
            read_header(sign_header(refused, identity("Ann")))
