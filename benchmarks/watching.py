"""A Textual app at the far end of a terminal, and how long it takes to answer a key."""

import os
import pty
import re
import select
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

_MARK = re.compile(rb"(.*?)<(drawn|asked) ([\d.]+)>", re.DOTALL)
_ESCAPE = re.compile(rb"\x1b\[[\d;?]*[a-zA-Z]")
_QUIET_SECONDS = 0.1
_IDLE_CPU_SECONDS = 0.001
_SECONDS_BEFORE_GIVING_UP = 120


class Lap(NamedTuple):
    """The app's own CPU time, and the clock at this end of the terminal."""

    cpu: float
    clock: float

    def since(self, earlier: "Lap") -> "Lap":
        """In milliseconds."""
        return Lap(1000 * (self.cpu - earlier.cpu), 1000 * (self.clock - earlier.clock))


class Timing(NamedTuple):
    """From a key to the drawing of its reply, to its last drawing, and to the app being idle."""

    reply: Lap
    last_drawing: Lap
    idle: Lap


class Watched:
    def __init__(self, process: "subprocess.Popen[bytes]", keyboard: int) -> None:
        self._process = process
        self._keyboard = keyboard
        self._unread = b""
        self._arrived = 0.0
        self._drawn = Lap(0, 0)

    def wait_for(self, words: str) -> Lap:
        """The lap of the next drawing that has these words."""
        while True:
            shown, mark, lap = self._next_mark()
            if mark == b"drawn" and words.encode() in _ESCAPE.sub(b"", shown):
                return lap

    def settle(self) -> Lap:
        """Wait until the app has stopped working, as it would have while a player read."""
        lap = self._ask()
        while True:
            while self._read(_QUIET_SECONDS):
                self._pass_marks()
            earlier, lap = lap, self._ask()
            if lap.cpu - earlier.cpu < _IDLE_CPU_SECONDS:
                return earlier

    def type(self, keys: str) -> None:
        os.write(self._keyboard, keys.encode())

    def time(self, key: str, reply: str) -> Timing:
        """Press a key, once the app is idle and has gone cold."""
        self.settle()
        cpu = self._ask().cpu
        time.sleep(_QUIET_SECONDS)
        before = Lap(cpu, time.monotonic())
        self.type(key)
        replied = self.wait_for(reply)
        while self._read(_QUIET_SECONDS):
            self._pass_marks()
        idle = self.settle()
        return Timing(*(lap.since(before) for lap in (replied, self._drawn, idle)))

    def _ask(self) -> Lap:
        self._process.send_signal(signal.SIGUSR1)
        while True:
            _, mark, lap = self._next_mark()
            if mark == b"asked":
                return lap

    def _pass_marks(self) -> None:
        while _MARK.match(self._unread):
            self._next_mark()

    def _next_mark(self) -> tuple[bytes, bytes, Lap]:
        """What was shown before it, its kind, and its lap."""
        while not (found := _MARK.match(self._unread)):
            if not self._read(_SECONDS_BEFORE_GIVING_UP):
                raise TimeoutError(f"Nothing came after {self._unread[-500:]!r}")
        self._unread = self._unread[found.end() :]
        lap = Lap(float(found[3]), self._arrived)
        if found[2] == b"drawn":
            self._drawn = lap
        return found[1], found[2], lap

    def _read(self, seconds: float) -> bool:
        if not select.select([self._keyboard], [], [], seconds)[0]:
            return False
        self._unread += os.read(self._keyboard, 65536)
        self._arrived = time.monotonic()
        return True


@contextmanager
def watched(home: Path, module: str, *arguments: str | Path) -> Iterator[Watched]:
    keyboard, screen = pty.openpty()
    env = os.environ | {"TERM": "xterm-256color", "PYTHONUTF8": "1", "COLUMNS": "80", "LINES": "24"}
    env |= {"TAVERN_HOME": str(home), "PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, "-m", "benchmarks.stopwatch", module, *arguments]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), screen)
    with subprocess.Popen(command, env=env, **streams) as process:
        os.close(screen)
        try:
            yield Watched(process, keyboard)
        finally:
            process.kill()
            os.close(keyboard)
