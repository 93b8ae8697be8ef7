"""A disk in memory, which fails in each way that `Disk` says a real one can."""

import errno
from contextlib import contextmanager

from dealerless.store.disk import Busy, Disk


class Drive:
    """What outlasts a process."""

    def __init__(self, owner):
        self.owner = owner
        self.files = {}
        self.times = {}
        self.locks = {}
        self.is_full = False

    def put(self, path, data):
        if data is not None:
            self.files[path] = data
            self.times[path] = max(self.times.values(), default=0) + 1
        elif self.files.pop(path, None) is None:
            return
        self.owner.monitor.wrote(self.owner, path, data)


class FakeDisk(Disk):
    """One process's use of a drive. With no process, nothing goes wrong."""

    def __init__(self, drive, process=None):
        self._drive = drive
        self._process = process

    def exists(self, path):
        return path in self._drive.files

    def list(self, folder):
        return sorted(path for path in self._drive.files if path.parent == folder)

    def modified(self, path):
        return self._drive.times.get(path, 0)

    def identify(self, folder):
        return str(self._drive.owner.settings.port)

    def read(self, path, limit):
        if path not in self._drive.files:
            raise FileNotFoundError(errno.ENOENT, "No such file or directory", str(path))
        return self._drive.files[path][: limit + 1]

    def write_all(self, files):
        for path, data, _ in files:
            self._write(path, data, lambda chance, path=path: self._drive.files.get(path))

    def write_at(self, path, offset, data):
        def part(chance):
            torn = data[: chance.randrange(len(data))]
            zeros = bytes(len(data) - len(torn))
            return chance.choice([old, kept, kept + torn, kept + torn + zeros, kept + zeros])

        old = self._drive.files.get(path, b"")
        kept = old[:offset]
        self._write(path, kept + data, part)

    def remove(self, path):
        self._write(path, None, lambda chance: self._drive.files.get(path))

    @contextmanager
    def lock(self, path, wait=0):
        locks = self._drive.locks
        if path in locks and locks[path].is_live:
            raise Busy
        if self.is_live:
            locks[path] = self
        try:
            yield
        finally:
            if locks.get(path) is self:
                del locks[path]

    @property
    def is_live(self):
        return self._process is None or self._process.is_alive

    def _write(self, path, whole, part):
        drive, process = self._drive, self._process
        if not self.is_live:
            return
        if process:
            process.world.before_write(process)
        if not self.is_live:
            chance = process.world.chance
            drive.put(path, whole if chance.random() < 0.3 else part(chance))
        elif process and drive.is_full and whole is not None:
            drive.put(path, part(process.world.chance))
            raise OSError(errno.ENOSPC, "No space left on device")
        else:
            drive.put(path, whole)
