"""A week at a thousand people, against a week at a hundred."""

import sys
from collections.abc import Iterator

from benchmarks.own_town import TURN, TURNS_A_DAY
from benchmarks.ratios import Ratio, report
from benchmarks.turns import worker

_SEED = 1


def measure(many: int = 1000, few: int = 100, days: int = 7) -> Iterator[Ratio]:
    with (
        worker("benchmarks.own_town", _SEED, many) as large,
        worker("benchmarks.own_town", _SEED, few) as small,
    ):
        for _ in range(days * TURNS_A_DAY):
            large.take_turn(TURN)
            small.take_turn(TURN)
    sizes = f"at {many:,} people, against {few:,}"
    yield Ratio(
        f"A person-step {sizes}", large.microseconds, small.microseconds, "µs", "at most", 1.5
    )
    yield Ratio(f"Memory {sizes}", large.megabytes, small.megabytes, "MB", "at most", 12)
    yield Ratio(
        f"Memory at {many:,} people, against 1 GB", large.megabytes, 1000, "MB", "at most", 1
    )


if __name__ == "__main__":
    sys.exit(report(measure()))
