"""Fuzz one parser with atheris, which needs Linux or macOS and the "fuzz" extra.

Run from the repository's root: python -m scripts.fuzz TARGET [-max_total_time=SECONDS]
An input that fails is saved in tests/fixtures/fuzz, where the tests run it from then on.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris

FINDINGS = Path(__file__).parents[2] / "tests" / "fixtures" / "fuzz"
INSTRUMENTED = ["dealerless", "engine", "p2p", "replays", "zipfile", "tomllib"]


def main() -> None:
    with atheris.instrument_imports(include=INSTRUMENTED):
        from .targets import TARGETS

    name, *flags = sys.argv[1:] or [""]
    if name not in TARGETS:
        sys.exit(f"{__doc__}\nThe targets are: {', '.join(TARGETS)}.")
    FINDINGS.mkdir(exist_ok=True)
    with TemporaryDirectory() as corpus:
        for number, sample in enumerate(TARGETS[name].samples()):
            Path(corpus, str(number)).write_bytes(sample)
        settings = [f"-artifact_prefix={FINDINGS / name}-", "-timeout=10", "-max_total_time=180"]
        atheris.Setup([sys.argv[0], *settings, *flags, corpus], TARGETS[name].run)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
