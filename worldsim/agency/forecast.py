"""How an act may turn out: the chance of each outcome, and what it would change."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

from worldsim.definitions.expressions import Change, Read
from worldsim.definitions.models import Action
from worldsim.definitions.vocabulary import Binding, Term
from worldsim.state.intents import Act
from worldsim.state.pondering import Pondering


def odds(
    action: Action, outcomes: Iterable[str], read: Read, binding: Binding
) -> list[tuple[str, float]]:
    """The chances of `outcomes`, scaled to sum to 1. `otherwise` takes what the rest leave."""
    chances, otherwise, total = [], None, 0.0
    for name in sorted(outcomes):
        formula = action.outcome[name].chance
        if formula is None:
            otherwise = name
        else:
            chance = min(1.0, max(0.0, formula.evaluate(read, binding)))
            chances.append((name, chance))
            total += chance
    if otherwise is not None and total <= 1:
        return [*chances, (otherwise, 1 - total)]
    return [(name, chance / total if total else 1 / len(chances)) for name, chance in chances]


def changes_of(action: Action, outcome: str, read: Read, binding: Binding) -> list[Change]:
    """Every amount is worked out from the state before any of them is applied."""
    effects = (*action.effects, *action.outcome[outcome].effects)
    return [effect.ground(read, binding) for effect in effects]


@dataclass(frozen=True, slots=True)
class Forecast:
    """What someone expects of an act: the chance of each outcome, and of each change to a term."""

    outcomes: list[tuple[str, float]]
    changes: dict[Term, list[tuple[float, float]]]

    def expected_change(self, term: Term) -> float:
        return math.fsum(chance * by for chance, by in self.changes.get(term, ()))


def forecast(outlook: Pondering, act: Act) -> Forecast:
    """It takes in only the outcomes and yields that the person knows of."""
    return outlook.recall((act, act.place or outlook.person.place), lambda: _forecast(outlook, act))


def _forecast(outlook: Pondering, act: Act) -> Forecast:
    action, read, binding = outlook.almanac.actions[act.action], outlook.read, outlook.bind(act)
    bindings = [binding]
    if action.binds.item == "yield":
        yields = outlook.yields(act.action, act.place)
        bindings = [binding._replace(item=item) for item in yields] or bindings
    outcomes = [
        (o, c) for o, c in odds(action, outlook.foreseen(act.action), read, binding) if c > 0
    ]
    changes: dict[Term, list[tuple[float, float]]] = {}
    for (outcome, chance), each in product(outcomes, bindings):
        for term, by in changes_of(action, outcome, read, each):
            changes.setdefault(term, []).append((chance / len(bindings), by))
    return Forecast(outcomes, changes)
