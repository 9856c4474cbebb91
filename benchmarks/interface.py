"""Launch to the title, and key to reply, against a bare Textual app. Both run on a terminal."""

import os
import pty
import re
import select
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.ratios import Ratio, report
from benchmarks.saves import LONG, play_long_game
from tavern.saves import archive
from tavern.saves.fork import fork
from tavern.saves.store import Store

_BARE = "benchmarks.bare_app"
_LAP = re.compile(rb"<lap (\S+) (\S+)>")
_LAUNCHES = 7
_KEYS = 15
_QUIET_SECONDS = 0.5
_SECONDS_BEFORE_GIVING_UP = 120


class Lap(NamedTuple):
    cpu: float
    clock: float


class Watched:
    """An app at the far end of a terminal. `drawn` is when it last drew."""

    def __init__(self, keyboard: int) -> None:
        self._keyboard = keyboard
        self.drawn = Lap(0, 0)

    def wait_for(self, words: str) -> Lap:
        """The lap of the drawing that has these words."""
        shown = b""
        while not (lap := _LAP.search(shown.partition(words.encode())[2])):
            if not (more := self._read(_SECONDS_BEFORE_GIVING_UP)):
                raise TimeoutError(f"{words!r} never came after {shown[-500:]!r}")
            shown += more
        self.drawn = Lap(*map(float, lap.groups()))
        return self.drawn

    def settle(self) -> Lap:
        """Wait until nothing more is being drawn."""
        shown = b""
        while more := self._read(_QUIET_SECONDS):
            shown += more
        for lap in _LAP.findall(shown)[-1:]:
            self.drawn = Lap(*map(float, lap))
        return self.drawn

    def press(self, key: str) -> Lap:
        """Milliseconds to the last drawing that it brings."""
        before = Lap(self.drawn.cpu, time.monotonic())
        os.write(self._keyboard, key.encode())
        select.select([self._keyboard], [], [], _SECONDS_BEFORE_GIVING_UP)
        return Lap(*(1000 * (b - a) for a, b in zip(before, self.settle(), strict=True)))

    def _read(self, seconds: float) -> bytes:
        ready = select.select([self._keyboard], [], [], seconds)[0]
        return os.read(self._keyboard, 65536) if ready else b""


def measure(long_save: Path | None = None) -> Iterator[Ratio]:
    """`long_save` is a sandbox game that has reached night 100. Without one, one is played."""
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        if long_save is None:
            play_long_game(long_save := home / "long.tavern")
        with closing(Store(long_save)) as store:
            openings = {each.day: each.turn for each in archive.headings(store) if each.dusk}
        saves = {
            night: home / "saves" / f"{night}.tavern" for night in (1, min(LONG, max(openings)))
        }
        for night, save in saves.items():
            fork(long_save, openings[night], save)
        yield _launch(home)
        for night, save in saves.items():
            yield from _keys(home, save, night)


def _launch(home: Path) -> Ratio:
    def seconds(module: str, words: str) -> float:
        with _watched(home, module) as app:
            return app.wait_for(words).cpu

    tries = [(seconds("tavern", "New game"), seconds(_BARE, "Press")) for _ in range(_LAUNCHES + 1)]
    # The first of each writes its bytecode, which an installed program already has.
    ours, bare = map(median, zip(*tries[1:], strict=True))
    return Ratio("launch to the title screen, in CPU time", ours, bare, "s", "at most", 2)


def _keys(home: Path, save: Path, night: int) -> Iterator[Ratio]:
    first = _last_turn(save)
    with _watched(home, "tavern", "play", "--save", save) as game, _watched(home, _BARE) as bare:
        game.wait_for("Whom will you turn to?")
        bare.wait_for("Press")
        for app in (game, bare):
            app.settle()
        laps = [(game.press(key), bare.press(key)) for key in islice(cycle("123"), _KEYS)]
    if _last_turn(save) != first + _KEYS:
        raise RuntimeError("Some key made no move, so the figure would flatter the game.")
    for number, kind in enumerate(("in CPU time", "by the clock")):
        ours, theirs = (median(lap[number] for lap in side) for side in zip(*laps, strict=True))
        yield Ratio(f"key to reply on night {night}, {kind}", ours, theirs, "ms", "at most", 2)


def _last_turn(save: Path) -> int:
    with closing(Store(save)) as store:
        return archive.last_turn(store)


@contextmanager
def _watched(home: Path, module: str, *arguments: str | Path) -> Iterator[Watched]:
    keyboard, screen = pty.openpty()
    env = os.environ | {"TERM": "xterm-256color", "PYTHONUTF8": "1", "COLUMNS": "80", "LINES": "24"}
    env |= {"TAVERN_HOME": str(home), "PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, "-m", "benchmarks.stopwatch", module, *arguments]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), screen)
    with subprocess.Popen(command, env=env, **streams) as process:
        os.close(screen)
        try:
            yield Watched(keyboard)
        finally:
            process.kill()
            os.close(keyboard)


if __name__ == "__main__":
    sys.exit(report(measure(*map(Path, sys.argv[1:]))))
