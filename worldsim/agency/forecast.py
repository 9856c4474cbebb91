"""How an act may turn out: the chance of each outcome, and what it would change."""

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


class Forecasts(dict[Act, list[Branch]]):
    """What one person expects of each act, from the outcomes and yields that they know of.

    Each is worked out when it is first asked for, so one of these is good for one moment only.
    """

    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook

    def __missing__(self, act: Act) -> list[Branch]:
        outlook = self.outlook
        action, read, binding = outlook.almanac.actions[act.action], outlook.read, outlook.bind(act)
        bindings = [binding]
        if action.binds.item == "yield":
            yields = outlook.yields(act.action, act.place)
            bindings = [binding._replace(item=item) for item in yields] or bindings
        self[act] = [
            Branch(outcome, chance / len(bindings), changes_of(action, outcome, read, each))
            for outcome, chance in odds(action, outlook.foreseen(act.action), read, binding)
            if chance > 0
            for each in bindings
        ]
        return self[act]
