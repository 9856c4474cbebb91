"""How much a person wants what an act would do: Oliver and Mateas's action weighting."""

import math
from collections.abc import Iterable

from worldsim.agency.forecast import forecast, reach
from worldsim.agency.goal import Goal
from worldsim.definitions.expressions import Change
from worldsim.definitions.vocabulary import Term
from worldsim.state.intents import Act
from worldsim.state.pondering import Pondering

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

    def __init__(self, outlook: Pondering, goals: Iterable[Goal]) -> None:
        self.outlook = outlook
        self._to_do: dict[str, list[tuple[Goal, Act]]] = {}
        # For each term: a goal, the way that it wants the term to go, the gap, and the stride.
        self._wanting: dict[Term, list[tuple[Goal, int, float, float]]] = {}
        strides = outlook.almanac.tuning.choosing.strides
        for goal in goals:
            if goal.act:
                self._to_do.setdefault(goal.act.action, []).append((goal, goal.act))
            for want in goal.wants:
                value = outlook.read(want.term)
                sign, stride = want.direction(value), strides.get(want.term.name, 1)
                wanting = (goal, sign, sign * (want.bound - value), stride)
                self._wanting.setdefault(want.term, []).append(wanting)
        self._terms = frozenset(self._wanting)

    def of_act(self, act: Act) -> Shares:
        """The expected gain of an act, for each pair of goal and effect that it touches."""
        shares: Shares = {}
        for goal, wish in self._to_do.get(act.action, ()):
            if act.fulfils(wish):
                shares[goal, None] = goal.weight
        wanted = self._terms.intersection(reach(self.outlook, act))
        for term, prospects in (
            forecast(self.outlook, act, wanted).changes.items() if wanted else ()
        ):
            for goal, sign, gap, stride in self._wanting[term]:
                made = 0.0
                for chance, by in prospects:
                    made += chance * progress(gap, sign * by, stride)
                shares[goal, term] = goal.weight * made
        return shares

    def of_changes(self, changes: Iterable[Change]) -> float:
        return math.fsum(
            goal.weight * progress(gap, sign * by, stride)
            for term, by in changes
            for goal, sign, gap, stride in self._wanting.get(term, ())
        )
