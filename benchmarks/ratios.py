"""How a benchmark states its result."""

from collections.abc import Iterable
from typing import Literal, NamedTuple


class Ratio(NamedTuple):
    """`measured` and `against` are in `unit`, and their ratio is held to `target`."""

    what: str
    measured: float
    against: float
    unit: str
    bound: Literal["at most", "at least"]
    target: float

    @property
    def met(self) -> bool:
        ratio = self.measured / self.against
        return ratio <= self.target if self.bound == "at most" else ratio >= self.target

    def __str__(self) -> str:
        figures = f"{self.measured:,.4g} / {self.against:,.4g} {self.unit}"
        verdict = f"{self.measured / self.against:.2f}×, {self.bound} {self.target:g}×"
        return f"{'met ' if self.met else 'MISS'}  {self.what}: {figures} = {verdict}"


def report(ratios: Iterable[Ratio]) -> int:
    """Print each as it is measured. The exit status is 1 if any missed its target."""
    missed = False
    for ratio in ratios:
        print(ratio, flush=True)
        missed |= not ratio.met
    return int(missed)
