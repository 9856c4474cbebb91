"""Finds what an event turned on. It cites what mattered, not all that was near."""

import math
from collections.abc import Callable, Iterator
from itertools import chain

from worldsim.agency.heuristic import Plan
from worldsim.definitions.expressions import Read, calls
from worldsim.definitions.models import Action
from worldsim.definitions.vocabulary import REGARDS, Binding, Term
from worldsim.state.facts import Reading
from worldsim.state.mind import Claim
from worldsim.state.outlook import Outlook
from worldsim.state.person import Cause
from worldsim.state.world import World


def claims_behind(outlook: Outlook, plan: Plan) -> tuple[Claim, ...]:
    """The beliefs on which a plan's goal, chances and route rest."""
    action = outlook.almanac.actions[plan.act.action]
    terms = chain(
        (ground.term for goal in plan.goal.lineage() for ground in goal.grounds),
        _chance_terms(action, outlook.bind(plan.act)),
    )
    facts = [*(Reading(term, 0) for term in terms), *plan.route.relies_on]
    return tuple(dict.fromkeys(filter(None, map(outlook.mind.on, facts))))


def behind_goal(world: World, actor: str, plan: Plan) -> Iterator[Cause]:
    """The deed or the changes of heart without which the actor would not have this goal."""
    for goal in plan.goal.lineage():
        if goal.urge:
            yield Cause(goal.urge.cause, goal.urge.day, 0, goal.urge.turns)
        for ground in (ground for ground in goal.grounds if ground.term.first == actor):
            if ground.term.name in REGARDS:
                value = world.read(ground.term)
                causes = _toward(world, ground.term, ground.direction(value))
                if not ground.holds(value - math.fsum(cause.by for cause in causes)):
                    yield from causes


def behind_items(world: World, action: Action, binding: Binding) -> Iterator[Cause]:
    """How the actor came by what the act requires them to have."""
    for condition in action.requires:
        if condition.subject.name == "has":
            yield from world.causes(condition.subject.ground(binding))


def behind_outcome(
    world: World, action: Action, binding: Binding, outcome_with: Callable[[Read], str]
) -> Iterator[Cause]:
    """Changes of heart without which the same roll would have ended another way."""
    outcome = outcome_with(world.read)
    for term in dict.fromkeys(_chance_terms(action, binding)):
        for direction in (1, -1) if term.name in REGARDS else ():
            causes = _toward(world, term, direction)
            if causes and outcome_with(_without(world, term, causes)) != outcome:
                yield from causes


def _chance_terms(action: Action, binding: Binding) -> Iterator[Term]:
    for _, outcome in sorted(action.outcome.items()):
        if outcome.chance is not None:
            yield from (call.ground(binding) for call in calls(outcome.chance))


def _toward(world: World, term: Term, direction: int) -> list[Cause]:
    return [cause for cause in world.causes(term) if cause.by * direction > 0]


def _without(world: World, term: Term, causes: list[Cause]) -> Read:
    value = world.read(term) - math.fsum(cause.by for cause in causes)
    return lambda asked: value if asked == term else world.read(asked)
