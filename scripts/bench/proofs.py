"""What the proofs cost, in plain multiplications on the curve."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from time import perf_counter

from p2p.fair.elgamal import card_point, open_deck
from p2p.fair.group import G, public_times, random_scalar, random_scalars, secret_times
from p2p.fair.parallel import Map, spreading
from p2p.fair.shares import prove_shares, verify_shares
from p2p.fair.shuffle import prove_shuffle, verify_shuffle

from .measuring import Figure, Timer, ratio, timer
from .peers import peer

CONTEXT = bytes(32)
SECRET = random_scalar()
KEY = secret_times(SECRET, G)


def multiplications(work: Callable[[], object], repeats: int = 1) -> float:
    """The unit is a variable-time multiplication of a point other than the generator."""
    point, scalars = card_point(0), cycle(random_scalars(100))
    unit = timer(lambda: public_times(next(scalars), point), repeats=300)
    return ratio(timer(work, repeats), unit, rounds=31)


def shuffle() -> Iterator[Figure]:
    def both_players() -> None:
        deck = open_deck(KEY, 52)
        for _ in range(2):
            deck = verify_shuffle(CONTEXT, KEY, deck, prove_shuffle(CONTEXT, KEY, deck))

    with peer("shuffle") as theirs:
        faster = ratio(theirs, timer(both_players), rounds=9)
    yield Figure("Two proved shuffles of 52, times faster than mentalpoker", faster, at_least=6)

    deck = open_deck(KEY, 52)  # shuffled once, since an open deck is a special case
    deck = verify_shuffle(CONTEXT, KEY, deck, prove_shuffle(CONTEXT, KEY, deck))
    proof = prove_shuffle(CONTEXT, KEY, deck)
    proving = multiplications(lambda: prove_shuffle(CONTEXT, KEY, deck))
    verifying = multiplications(lambda: verify_shuffle(CONTEXT, KEY, deck, proof))
    yield Figure("One shuffle of 52, in multiplications", proving + verifying, at_most=1100)
    yield Figure("  to prove", proving)
    yield Figure("  to verify", verifying)
    yield Figure("  bytes, with the cards", len(proof))


def two_cores() -> Iterator[Figure]:
    """By the clock on the wall, so it needs two idle cores."""
    for size in (200, 600):
        yield from _two_cores(size)


def _two_cores(size: int) -> Iterator[Figure]:
    def elapsed(work: Callable[[], object], parallel_map: Map) -> Timer:
        def seconds() -> float:
            started = perf_counter()
            with spreading(parallel_map):
                work()
            return perf_counter() - started

        return seconds

    deck = open_deck(KEY, size)
    deck = verify_shuffle(CONTEXT, KEY, deck, prove_shuffle(CONTEXT, KEY, deck))
    proof = prove_shuffle(CONTEXT, KEY, deck)
    jobs: dict[str, Callable[[], object]] = {
        "Proving": lambda: prove_shuffle(CONTEXT, KEY, deck),
        "Verifying": lambda: verify_shuffle(CONTEXT, KEY, deck, proof),
    }
    with ThreadPoolExecutor(2) as pool:
        for name, job in jobs.items():
            faster = ratio(elapsed(job, map), elapsed(job, pool.map), rounds=9)
            yield Figure(f"{name} a shuffle of {size}, times faster on two cores", faster, 1.5)


def shares() -> Iterator[Figure]:
    deck = open_deck(KEY, 5)
    card = verify_shuffle(CONTEXT, KEY, deck, prove_shuffle(CONTEXT, KEY, deck))[:1]
    proof = prove_shares(CONTEXT, SECRET, card)
    proving = multiplications(lambda: prove_shares(CONTEXT, SECRET, card), repeats=20)
    verifying = multiplications(lambda: verify_shares(CONTEXT, KEY, card, proof), repeats=20)
    yield Figure("One decryption share, in multiplications: to prove", proving)
    yield Figure("  to verify", verifying)
    yield Figure("  bytes", len(proof))
