"""How much a person wants what an act would do: Oliver and Mateas's action weighting."""

import math
from collections.abc import Iterable

from worldsim.agency.forecast import Forecasts
from worldsim.agency.goal import Goal
from worldsim.definitions.expressions import Change, Want
from worldsim.definitions.vocabulary import Term
from worldsim.state.intents import Act

Shares = dict[tuple[Goal, Term | None], float]


def progress(gap: float, advance: float, stride: float) -> float:
    """How well an effect serves a want that is `gap` away, from -1 to 1.

    A full stride counts in full however far off the want is, and so does closing the gap.
    """
    if advance < 0:
        return max(-1.0, min(0.0, advance - min(gap, 0.0)) / stride)
    return min(1.0, advance / min(gap, stride)) if gap > 0 else 0.0


class Desires:
    """A set of goals, arranged for weighing effects against them."""

    def __init__(self, forecasts: Forecasts, goals: Iterable[Goal]) -> None:
        self.forecasts = forecasts
        self.outlook = forecasts.outlook
        self._to_do: list[tuple[Goal, Act]] = []
        self._wanting: dict[Term, list[tuple[Goal, Want]]] = {}
        for goal in goals:
            if goal.act:
                self._to_do.append((goal, goal.act))
            for want in goal.wants:
                self._wanting.setdefault(want.term, []).append((goal, want))

    def of_act(self, act: Act) -> Shares:
        """The expected gain of an act, for each pair of goal and effect that it touches."""
        shares: Shares = {(g, None): g.weight for g, wish in self._to_do if act.fulfils(wish)}
        for branch in self.forecasts[act]:
            for pair, gain in self._of_each(branch.changes):
                shares[pair] = shares.get(pair, 0) + branch.chance * gain
        return shares

    def of_changes(self, changes: Iterable[Change]) -> float:
        return math.fsum(gain for _, gain in self._of_each(changes))

    def _of_each(self, changes: Iterable[Change]) -> Iterable[tuple[tuple[Goal, Term], float]]:
        strides = self.outlook.almanac.tuning.choosing.strides
        for term, by in changes:
            for goal, want in self._wanting.get(term, ()):
                value = self.outlook.read(term)
                sign = want.direction(value)
                made = progress(sign * (want.bound - value), sign * by, strides.get(term.name, 1))
                yield (goal, term), goal.weight * made
