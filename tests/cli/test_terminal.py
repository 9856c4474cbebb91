"""The command as a process of its own, on a real terminal and on streams that fail."""

import os
import select
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tavern.saves import archive, shelf
from tavern.saves.store import Store

pty = pytest.importorskip("pty", reason="Windows has no pseudo-terminals")

TAVERN = [sys.executable, "-m", "tavern"]
ENTER, ESC, CTRL_C = "\r", "\x1b", "\x03"
SECONDS_BEFORE_GIVING_UP = 120


class Terminal:
    def __init__(self, keyboard):
        self.keyboard = keyboard

    def type(self, keys, until):
        """Waits for `until` to be drawn, so nothing depends on how fast the machine is."""
        os.write(self.keyboard, keys.encode())
        drawn = b""
        while until.encode() not in drawn:
            ready, _, _ = select.select([self.keyboard], [], [], SECONDS_BEFORE_GIVING_UP)
            more = os.read(self.keyboard, 65536) if ready else b""
            assert more, f"{until!r} never came after {drawn[-2000:]!r}"
            drawn += more


@contextmanager
def on_a_terminal(command):
    keyboard, screen = pty.openpty()
    env = os.environ | {"TERM": "xterm-256color", "PYTHONUTF8": "1", "COLUMNS": "80", "LINES": "24"}
    with subprocess.Popen(command, stdin=screen, stdout=screen, stderr=screen, env=env) as process:
        os.close(screen)
        try:
            yield Terminal(keyboard)
            assert process.wait(SECONDS_BEFORE_GIVING_UP) == 0
        finally:
            process.kill()
            os.close(keyboard)


def test_a_whole_night_is_played_and_saved():
    with on_a_terminal([*TAVERN, "play", "--seed", "7"]) as terminal:
        terminal.type("", until="Whom will you turn to?")
        for guest in ("sammy", "avery", "finley"):
            terminal.type(f"talk {guest}{ENTER}", until="What will you serve?")
            terminal.type("1", until=f"What do you say to {guest.title()}?")
            terminal.type(f"ask preferences{ENTER}{ESC}", until="Whom will you turn to?")
        terminal.type(f"close{ENTER}", until="Send them home")
        terminal.type(ENTER, until="Night 2")
        terminal.type(CTRL_C, until="Your game is saved")
    (game,) = shelf.saved_games()
    with closing(Store(game.path)) as store:
        chosen = [turn.chose for turn in archive.turns(store)]
    assert (chosen.count("ask_preferences"), chosen[-1], game.day) == (3, "close", 2)


@pytest.mark.parametrize(
    ("redirection", "complaint"),
    [
        (">&-", "Error: Standard output is closed."),
        pytest.param(
            ">/dev/full",
            "Error: Cannot read or write:",
            marks=pytest.mark.skipif(not Path("/dev/full").exists(), reason="no full device"),
        ),
    ],
)
def test_output_that_cannot_be_written_gets_one_line_of_complaint(redirection, complaint):
    done = subprocess.run(
        ["sh", "-c", f'"$@" {redirection}', "sh", *TAVERN, "saves"],
        env=os.environ | {"PYTHONUNBUFFERED": ""},
        capture_output=True,
        text=True,
    )
    (line,) = done.stderr.splitlines()
    assert (done.returncode, line[: len(complaint)]) == (1, complaint)
