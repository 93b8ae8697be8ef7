from dataclasses import FrozenInstanceError
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from p2p.fair.group import (
    IDENTITY,
    ORDER,
    BadProof,
    G,
    decode_point,
    decode_scalar,
    encode_scalar,
    hash_to_point,
    public_sum,
    public_times,
    scalar_from,
    secret_sum,
    secret_times,
    total,
)
from tests.p2p.fair.proving import STRAY

FIELD = 2**256 - 2**32 - 977
scalars = st.integers(1, ORDER - 1) | st.binary(min_size=32, max_size=32).map(scalar_from)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)


@pytest.fixture(scope="module")
def coincurve():
    return pytest.importorskip("coincurve")


@seeded
@given(scalar=scalars, index=st.integers(0, 1000))
def test_multiplication_agrees_with_coincurve(coincurve, scalar, index):
    for point in (G, hash_to_point("test", index)):
        expected = coincurve.PublicKey(bytes(point)).multiply(scalar.to_bytes(32)).format()
        assert bytes(secret_times(scalar, point)) == expected
        assert bytes(public_times(scalar, point)) == expected
    assert (
        bytes(secret_times(scalar, G)) == coincurve.PrivateKey.from_int(scalar).public_key.format()
    )


@seeded
@given(factors=st.lists(scalars, min_size=1, max_size=5))
def test_sums_agree_with_coincurve(coincurve, factors):
    points = [hash_to_point("test", index) for index in range(len(factors))]
    theirs = [coincurve.PublicKey(bytes(point)) for point in points]
    products = [key.multiply(k.to_bytes(32)) for key, k in zip(theirs, factors, strict=True)]
    expected = coincurve.PublicKey.combine_keys(products).format()
    assert bytes(total(points)) == coincurve.PublicKey.combine_keys(theirs).format()
    assert bytes(secret_sum(factors, points)) == expected
    assert bytes(public_sum(factors, points)) == expected


@seeded
@given(a=scalars, b=scalars)
def test_points_add_and_subtract_like_their_scalars(a, b):
    first, second = secret_times(a, STRAY), secret_times(b, STRAY)
    assert first + second == secret_times(a + b, STRAY)
    assert first - second == secret_times(a - b, STRAY)


@seeded
@given(scalar=scalars)
def test_encodings_round_trip(scalar):
    point = secret_times(scalar, G)
    assert decode_point(bytes(point)) == point
    assert decode_scalar(encode_scalar(scalar)) == scalar


def test_the_identity_is_an_ordinary_value():
    assert STRAY - STRAY == total([]) == total([IDENTITY]) == -IDENTITY == IDENTITY
    assert STRAY + IDENTITY == IDENTITY + STRAY == STRAY - IDENTITY == STRAY
    assert total([STRAY, -STRAY, G]) == G


@pytest.mark.parametrize("times", [secret_times, public_times])
def test_products_can_be_the_identity(times):
    assert times(0, G) == times(ORDER, STRAY) == times(5, IDENTITY) == IDENTITY
    assert times(ORDER - 1, STRAY) + STRAY == IDENTITY


@pytest.mark.parametrize("weighted", [secret_sum, public_sum])
def test_weighted_sums_take_zeros_and_the_identity(weighted):
    assert weighted([], []) == weighted([0], [G]) == weighted([3, -3], [G, G]) == IDENTITY
    assert weighted([ORDER, 7, 1], [G, IDENTITY, STRAY]) == STRAY
    with pytest.raises(ValueError):
        weighted([1, 2], [G])


def test_points_are_immutable_and_hashable():
    assert len({G + G, secret_times(2, G), G}) == 2
    with pytest.raises(FrozenInstanceError):
        G._sec = None


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(b"", id="empty"),
        pytest.param(bytes(IDENTITY), id="identity"),
        pytest.param(bytes(G)[1:], id="x only"),
        pytest.param(G._sec, id="uncompressed"),
        pytest.param(b"\x04" + bytes(G)[1:], id="wrong prefix"),
        pytest.param(b"\x02" + (5).to_bytes(32), id="off the curve"),
        pytest.param(b"\x02" + (FIELD + 1).to_bytes(32), id="x not reduced"),
    ],
)
def test_a_point_has_only_one_encoding(data):
    with pytest.raises(BadProof):
        decode_point(data)


@pytest.mark.parametrize("data", [b"", bytes(31), bytes(33), ORDER.to_bytes(32), b"\xff" * 32])
def test_a_scalar_has_only_one_encoding(data):
    with pytest.raises(BadProof):
        decode_scalar(data)


def test_hashed_points_depend_on_purpose_and_parts():
    inputs = [("a",), ("b",), ("a", 0), ("a", 1), ("a", 0, 0), ("a", b"xy"), ("a", b"x", b"y")]
    assert len({hash_to_point(*each) for each in inputs}) == len(inputs)


@pytest.mark.parametrize("hashed", [0, ORDER - 1, ORDER, 2**256 - 1])
def test_no_seed_gives_a_zero_scalar(hashed):
    with patch("p2p.fair.group.digest", return_value=hashed.to_bytes(32)):
        assert 0 < scalar_from(bytes(32)) < ORDER


def test_a_short_seed_is_refused():
    with pytest.raises(ValueError, match="32 bytes"):
        scalar_from(bytes(16))
