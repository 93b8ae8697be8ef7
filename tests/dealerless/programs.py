"""The real program, in real processes."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from threading import Timer

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "fixtures"
STUCK_SECONDS = 240
BOT = ("--bot", "greedy", "--json")


class Player:
    command = (sys.executable, "-m", "dealerless")

    def __init__(self, home, **environment):
        self.home = home
        self.environment = os.environ | {"DEALERLESS_HOME": str(home)} | environment

    @contextmanager
    def start(self, *arguments):
        process = subprocess.Popen(
            [*self.command, *map(str, arguments)],
            cwd=ROOT,
            env=self.environment,
            encoding="utf-8",
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
        watchdog = Timer(STUCK_SECONDS, process.kill)
        watchdog.start()
        with process:
            try:
                yield Running(process)
            finally:
                watchdog.cancel()
                process.kill()

    def run(self, *arguments, typed="", code=0):
        with self.start(*arguments) as running:
            return running.finish(typed, code)

    def json(self, *arguments, code=0):
        return self.run(*arguments, "--json", code=code).lines

    @contextmanager
    def host(self, *arguments, game="fps", listen="127.0.0.1"):
        with self.start("host", game, "--listen", listen, "--port", 0, *arguments) as running:
            yield running


class Running:
    def __init__(self, process):
        self.process = process
        self.out = self.err = ""

    def read_line(self):
        line = self.process.stdout.readline()
        assert line, f"it ended early:\n{self.out[-800:]}\n{self.process.stderr.read()}"
        self.out += line
        return line

    def read_until(self, *texts):
        while not any(text in line for line in [self.read_line()] for text in texts):
            pass
        return self.out.splitlines()[-1]

    def next(self, *kinds):
        while (line := json.loads(self.read_line()))["type"] not in kinds:
            pass
        return line

    def type(self, text):
        self.process.stdin.write(text + "\n")
        self.process.stdin.flush()

    def finish(self, typed="", code=0):
        if typed:
            self.process.stdin.write(typed)
        self.process.stdin.close()
        self.out += self.process.stdout.read()
        self.err = self.process.stderr.read()
        assert "Traceback" not in self.err, self.err
        assert "has a bug" not in self.err
        assert self.process.wait() == code, self.err
        return self

    def play(self, prompts=None, pick=lambda moves: moves[0]):
        """Answer this many prompts, or all of them, and give the line that follows."""
        while (line := self.next("prompt", "result"))["type"] == "prompt" and prompts != 0:
            self.type(pick(line["moves"]))
            prompts = prompts and prompts - 1
        return line

    def kill(self):
        self.process.kill()
        self.process.wait()

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


def finish_together(*programs):
    """Read them all at once, since one whose pipe is full holds up the rest."""
    with ThreadPoolExecutor(len(programs)) as pool:
        return list(pool.map(Running.finish, programs))
