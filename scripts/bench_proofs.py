"""Print what the proofs cost, in plain multiplications timed within the same run.

Run from the repository's root: python -m scripts.bench_proofs
"""

from collections.abc import Callable
from statistics import median
from time import perf_counter

from p2p.fair.elgamal import card_point, open_deck
from p2p.fair.group import G, public_times, random_scalar, random_scalars, secret_times
from p2p.fair.shares import prove_shares, verify_shares
from p2p.fair.shuffle import prove_shuffle, verify_shuffle

CONTEXT = bytes(32)
ROUNDS = 31


def multiplication_seconds() -> float:
    """One variable-time multiplication of a point other than the generator."""
    point, scalars = card_point(0), random_scalars(100)
    start = perf_counter()
    for scalar in scalars:
        public_times(scalar, point)
    return (perf_counter() - start) / len(scalars)


def cost(work: Callable[[], object]) -> float:
    """The median ratio. Each round times its own unit, because a machine's speed drifts."""
    ratios = []
    for _ in range(ROUNDS):
        unit = multiplication_seconds()
        start = perf_counter()
        work()
        ratios.append((perf_counter() - start) / unit)
    return median(ratios)


def report(name: str, prove: Callable[[], bytes], verify: Callable[[bytes], object]) -> None:
    blob = prove()
    proving, verifying = cost(prove), cost(lambda: verify(blob))
    print(f"{name:<20}{proving:>8.1f}{verifying:>8.1f}{proving + verifying:>8.1f}{len(blob):>8}")


def report_deck(size: int) -> None:
    key = secret_times(random_scalar(), G)
    # A deck already shuffled once: the open deck's c1 are all the generator.
    deck = open_deck(key, size)
    deck = verify_shuffle(CONTEXT, key, deck, prove_shuffle(CONTEXT, key, deck))
    report(
        f"shuffle of {size}",
        lambda: prove_shuffle(CONTEXT, key, deck),
        lambda blob: verify_shuffle(CONTEXT, key, deck, blob),
    )


def report_shares(size: int) -> None:
    secret = random_scalar()
    key = secret_times(secret, G)
    deck = open_deck(key, 52)
    cards = verify_shuffle(CONTEXT, key, deck, prove_shuffle(CONTEXT, key, deck))[:size]
    report(
        f"shares for {size}",
        lambda: prove_shares(CONTEXT, secret, cards),
        lambda blob: verify_shares(CONTEXT, key, cards, blob),
    )


def main() -> None:
    unit = median(multiplication_seconds() for _ in range(ROUNDS))
    print(f"One multiplication takes {unit * 1e6:.0f} microseconds. In multiplications:")
    print(f"{'':<20}{'prove':>8}{'verify':>8}{'both':>8}{'bytes':>8}")
    report_deck(25)
    report_deck(52)
    report_shares(1)
    report_shares(5)


if __name__ == "__main__":
    main()
