"""Towns in processes of their own, which take turns so that a busy machine slows them alike.

This needs only the standard library, since the peer's Python runs it too.
"""

import json
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

_ROOT = Path(__file__).parent.parent


class WorkerError(Exception):
    """A town's process ended. It has said why on standard error."""


class Worker:
    """`person_steps` and CPU `seconds` add up over the turns that count. `megabytes` is a peak."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process = process
        self.person_steps = 0
        self.seconds = 0.0
        self.megabytes = 0.0

    def take_turn(self, steps: int, counts: bool = True) -> None:
        assert self._process.stdin
        assert self._process.stdout
        print(steps, file=self._process.stdin, flush=True)
        if not (answer := self._process.stdout.readline()):
            raise WorkerError(f"{self._process.args!r} stopped early.")
        person_steps, seconds, self.megabytes = json.loads(answer)
        if counts:
            self.person_steps += person_steps
            self.seconds += seconds

    @property
    def microseconds(self) -> float:
        """The cost of a person-step."""
        return 1e6 * self.seconds / self.person_steps


@contextmanager
def worker(module: str, *args: object, python: str = sys.executable) -> Iterator[Worker]:
    command, pipe = [python, "-m", module, *map(str, args)], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, cwd=_ROOT) as process:
        try:
            yield Worker(process)
        finally:
            process.kill()


def serve(advance: Callable[[int], int]) -> None:
    """The worker's side. `advance` takes so many steps, and returns the person-steps in them."""
    for line in sys.stdin:
        began = time.process_time()
        person_steps = advance(int(line))
        print(json.dumps([person_steps, time.process_time() - began, _peak() / 1e6]), flush=True)


def _peak() -> int:
    """The most bytes ever resident. On Linux `ru_maxrss` would count the parent's too."""
    status = Path("/proc/self/status")
    if not status.exists():
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return 1024 * int(status.read_text(encoding="utf-8").split("VmHWM:")[1].split()[0])
