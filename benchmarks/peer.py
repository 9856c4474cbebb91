"""Person-steps a second at 130 people, against Neighborly's in a town of that size."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.own_town import TURN, TURNS_A_DAY
from benchmarks.ratios import Ratio
from benchmarks.turns import worker
from worldsim import STEPS_PER_DAY

_PEOPLE = 130
_SEEDS = (1, 2, 3)
_DAYS = 3
# The peer's town starts empty, and takes two years of its monthly steps to fill.
_PEERS_WARM_UP = 24
_PEERS_TURN = 5


def measure(folder: Path | None = None, python: str = sys.executable) -> Iterator[Ratio]:
    """The middle one of three seeds. It is skipped unless the peer can be run."""
    if reason := _lacking(folder, python):
        print(f"skip  Person-steps a second against Neighborly: {reason}", flush=True)
        return
    assert folder
    ratios = [_race(seed, folder.resolve(), python) for seed in _SEEDS]
    yield sorted(ratios, key=lambda each: each.measured / each.against)[len(ratios) // 2]


def _lacking(folder: Path | None, python: str) -> str | None:
    if folder is None or not (folder / "settlements.json").exists():
        return "give --peer-data the folder tests/data of its source at v2.5.0."
    if subprocess.run([python, "-c", "import neighborly"], capture_output=True).returncode:
        return "give --peer-python a Python that has neighborly==2.5.0 and attrs."
    return None


def _race(seed: int, folder: Path, python: str) -> Ratio:
    with (
        worker("benchmarks.own_town", seed, _PEOPLE) as ours,
        worker("benchmarks.peer_town", seed, folder, python=python) as theirs,
    ):
        ours.take_turn(STEPS_PER_DAY, counts=False)
        theirs.take_turn(_PEERS_WARM_UP, counts=False)
        for _ in range(_DAYS * TURNS_A_DAY):
            ours.take_turn(TURN)
            theirs.take_turn(_PEERS_TURN)
    people = theirs.person_steps / (_DAYS * TURNS_A_DAY * _PEERS_TURN)
    what = f"Rate at {_PEOPLE} people, against Neighborly's at {people:.0f}"
    rates = 1e6 / ours.microseconds, 1e6 / theirs.microseconds
    return Ratio(what, *rates, "person-steps a second", "at least", 2)
