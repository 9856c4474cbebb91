"""A goal module's prerequisites at one hour, sorted so that whatever cannot pass goes soonest."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from worldsim.definitions.expressions import COMPARISONS, Condition, Number, calls, settled
from worldsim.definitions.models import GoalModule
from worldsim.definitions.vocabulary import ROLES, Nature, Quantity

# These are 1 for the few people or places in someone's circumstances, and 0 for all the rest.
CIRCUMSTANCES = ("near", "with", "due", "drawn")


@dataclass(frozen=True, slots=True, eq=False)
class Sieve:
    """`role` is filled from what passes the `first` prerequisite, if one row can show that.

    The `gates` mention no role but the actor, and so rule out every binding or none.
    """

    module: str
    when: tuple[Condition, ...]
    role: str
    first: Condition | None
    gates: tuple[Condition, ...]
    tests: tuple[Condition, ...]


class Sieves:
    """A module has the same sieve at all the hours that make no difference to it."""

    def __init__(self, modules: Mapping[str, GoalModule], quantities: Mapping[str, Quantity]):
        self._modules = modules
        self._quantities = quantities
        self._distinct: dict[tuple[str, tuple[Condition, ...]], Sieve] = {}
        self._by_minute: dict[int, list[Sieve]] = {}

    def at(self, minute: int) -> list[Sieve]:
        """The modules that the time of day does not rule out."""
        if minute not in self._by_minute:
            sieves = (self._sieve(name, minute / 60) for name in self._modules)
            self._by_minute[minute] = [sieve for sieve in sieves if sieve]
        return self._by_minute[minute]

    def _sieve(self, name: str, hour: float) -> Sieve | None:
        written = self._modules[name].when
        when = tuple(replace(each, bound=settled(each.bound, "hour", hour)) for each in written)
        first = written[0] if written and self._picks_out(written[0]) else None
        gates, tests = list[Condition](), list[Condition]()
        for condition in when[1:] if first else when:
            if condition.subject.name != "hour" or not isinstance(condition.bound, Number):
                roles = {arg for call in calls(condition) for arg in call.args if arg in ROLES}
                (gates if roles <= {"actor"} else tests).append(condition)
            elif not COMPARISONS[condition.comparison](hour, condition.bound.value):
                return None
        role = first.subject.args[1] if first else ""
        sieve = Sieve(name, when, role, first, tuple(gates), tuple(tests))
        return self._distinct.setdefault((name, when), sieve)

    def _picks_out(self, condition: Condition) -> bool:
        """Whether it holds only of the few for whom the actor has other than the default value."""
        name, args, bound = condition.subject.name, condition.subject.args, condition.bound
        if not isinstance(bound, Number) or len(args) != 2 or args[0] != "actor":
            return False
        quantity, passes = self._quantities[name], COMPARISONS[condition.comparison]
        if passes(quantity.start, bound.value):
            return False
        if name in CIRCUMSTANCES:
            return args[1] in ("target", "place") and passes(1, bound.value)
        return args[1] in ("target", "item") and quantity.nature is Nature.STORED
