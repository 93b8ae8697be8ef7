"""Cards as points, hidden by ElGamal encryption under the players' joint key."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from p2p.fair.group import G, Point, hash_to_point, secret_times


class Ciphertext(NamedTuple):
    """(r*G, card + r*joint_key). Taking every player's share from c2 leaves the card."""

    c1: Point
    c2: Point


@cache
def card_point(index: int) -> Point:
    """The point of one physical card. Hashed, so that no card is a known mix of others."""
    return hash_to_point("card", index)


def encrypt_openly(joint_key: Point, card: Point) -> Ciphertext:
    """A card that everyone knows, with public randomness 1. Only a shuffle hides it."""
    return Ciphertext(G, card + joint_key)


def open_deck(joint_key: Point, size: int, first: int = 0) -> list[Ciphertext]:
    """The deck that the first shuffler starts from, in order."""
    return [encrypt_openly(joint_key, card_point(index)) for index in range(first, first + size)]


def reencrypt(joint_key: Point, ciphertext: Ciphertext, randomness: int) -> Ciphertext:
    """The same card, unrecognisable to anyone who does not know the randomness."""
    return Ciphertext(
        ciphertext.c1 + secret_times(randomness, G),
        ciphertext.c2 + secret_times(randomness, joint_key),
    )


def decrypt(secret: int, ciphertext: Ciphertext) -> Point:
    """The card in a ciphertext that is under this secret's key alone."""
    return ciphertext.c2 - secret_times(secret, ciphertext.c1)


def points_of(ciphertexts: Iterable[Ciphertext]) -> list[Point]:
    """c1 then c2 of each ciphertext: the order in which they are hashed and sent."""
    return [point for ciphertext in ciphertexts for point in ciphertext]
