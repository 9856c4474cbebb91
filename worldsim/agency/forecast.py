"""How an act may turn out: the chance of each outcome, and what it would change."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from worldsim.definitions.expressions import Change, Read
from worldsim.definitions.models import Action
from worldsim.definitions.vocabulary import Binding
from worldsim.state.intents import Act
from worldsim.state.outlook import Outlook


class Branch(NamedTuple):
    outcome: str
    chance: float
    changes: list[Change]


def odds(
    action: Action, outcomes: Iterable[str], read: Read, binding: Binding
) -> list[tuple[str, float]]:
    """The chances of `outcomes`, scaled to sum to 1. `otherwise` takes what the rest leave."""
    formulas = {name: action.outcome[name].chance for name in sorted(outcomes)}
    stated = {
        name: min(1.0, max(0.0, formula.evaluate(read, binding)))
        for name, formula in formulas.items()
        if formula is not None
    }
    left = max(0.0, 1 - math.fsum(stated.values()))
    chances = [(name, stated.get(name, left)) for name in formulas]
    total = math.fsum(chance for _, chance in chances)
    return [(name, chance / total if total else 1 / len(chances)) for name, chance in chances]


def changes_of(action: Action, outcome: str, read: Read, binding: Binding) -> list[Change]:
    """Every amount is worked out from the state before any of them is applied."""
    effects = (*action.effects, *action.outcome[outcome].effects)
    return [effect.ground(read, binding) for effect in effects]


def forecast(outlook: Outlook, act: Act) -> list[Branch]:
    """What this person expects of an act, from the outcomes and yields that they know of."""
    action, read, binding = outlook.almanac.actions[act.action], outlook.read, outlook.bind(act)
    foreseen = (name for name in action.outcome if outlook.foresees(act.action, name))
    bindings = [binding]
    if action.binds.item == "yield":
        yields = outlook.yields(act.action, act.place)
        bindings = [binding._replace(item=item) for item in yields] or bindings
    return [
        Branch(outcome, chance / len(bindings), changes_of(action, outcome, read, each))
        for outcome, chance in odds(action, foreseen, read, binding)
        if chance > 0
        for each in bindings
    ]
