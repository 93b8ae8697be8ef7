"""`matches` and `record` in real processes, on data folders of 10 and of 1,000 known logs."""

import os
import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from dealerless.store.folder import Profile, Store
from p2p.identity import Identity

from .logs import play
from .measuring import Figure, Timer, ratio
from .processes import DEALERLESS, keeping_bytecode

FEW, MANY = 10, 1000
_SEED = bytes(range(32))


def known_logs() -> Iterator[Figure]:
    """Each log is a different one-frag FPS match of the folder's own player."""
    with TemporaryDirectory() as folder:
        few, many = Store(Path(folder, "few")), Store(Path(folder, "many"))
        logs = [play("greedy", 1, Identity(_SEED, "One")) for _ in range(MANY)]
        for store, count in ((few, FEW), (many, MANY)):
            store.save(store.identity_path, Profile("One", _SEED.hex()))
            for each in logs[:count]:
                store.write(store.new_log_path(each.match), each.log)
        for command in ("matches", "record"):
            top, bottom = (_runner(command, each, f"{folder}/bytecode") for each in (many, few))
            top(), bottom()  # the first run audits
            name = f"dealerless {command} with {MANY:,} known logs, over {FEW}"
            yield Figure(name, ratio(top, bottom), at_most=3)
        yield Figure("  a log's mean size, bytes", sum(len(each.log) for each in logs) / MANY)


def _runner(command: str, store: Store, bytecode: str) -> Timer:
    environment = keeping_bytecode(bytecode) | {"DEALERLESS_HOME": str(store.home)}

    def cpu_seconds() -> float:
        """Not on Windows, which does not count a child's time."""
        before = os.times()
        subprocess.run([*DEALERLESS, command], env=environment, capture_output=True, check=True)
        return sum(os.times()[2:4]) - sum(before[2:4])

    return cpu_seconds
