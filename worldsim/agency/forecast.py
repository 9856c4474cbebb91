"""How an act may turn out: the chance of each outcome, and what it would change."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, product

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
        return math.fsum([chance * by for chance, by in self.changes.get(term, ())])


def reach(outlook: Pondering, act: Act) -> tuple[Term, ...]:
    """The terms that an act could change, however it ended."""
    return outlook.recall(act, _reach, outlook, act)


def forecast(outlook: Pondering, act: Act, terms: frozenset[Term] = frozenset()) -> Forecast:
    """It takes in only the outcomes and yields that the person knows of, and only `terms`."""
    return outlook.recall((act, terms), _forecast, outlook, act, terms)


def _bindings(outlook: Pondering, act: Act) -> list[Binding]:
    """One for each thing that the act might yield."""
    binding = outlook.bind(act)
    if outlook.almanac.actions[act.action].binds.item != "yield":
        return [binding]
    yields = outlook.yields(act.action, act.place)
    return [binding._replace(item=item) for item in yields] or [binding]


def _reach(outlook: Pondering, act: Act) -> tuple[Term, ...]:
    action = outlook.almanac.actions[act.action]
    effects = chain(action.effects, *[outcome.effects for outcome in action.outcome.values()])
    pairs = product(effects, _bindings(outlook, act))
    return tuple({effect.subject.ground(binding): None for effect, binding in pairs})


def _forecast(outlook: Pondering, act: Act, terms: frozenset[Term]) -> Forecast:
    action, read = outlook.almanac.actions[act.action], outlook.read
    chances = odds(action, outlook.foreseen(act.action), read, outlook.bind(act))
    outcomes = [(outcome, chance) for outcome, chance in chances if chance > 0]
    bindings, changes = _bindings(outlook, act), dict[Term, list[tuple[float, float]]]()
    for (outcome, chance), binding in product(outcomes, bindings) if terms else ():
        for effect in action.effects + action.outcome[outcome].effects:
            if effect.subject.ground(binding) in terms:
                term, by = effect.ground(read, binding)
                changes.setdefault(term, []).append((chance / len(bindings), by))
    return Forecast(outcomes, changes)
