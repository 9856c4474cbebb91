"""Chains backward from an act, through its preconditions, to something that can be done now."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from worldsim.agency.forecast import forecast
from worldsim.agency.goal import Goal
from worldsim.agency.goal_manager import GoalManager
from worldsim.definitions.expressions import Want
from worldsim.definitions.vocabulary import Term
from worldsim.state.facts import Fact, Find, Method
from worldsim.state.intents import Act, Aim, Lack, Obstacle
from worldsim.state.pondering import Pondering


class Step(NamedTuple):
    act: Act
    where: str
    goal: Goal


class Impasse(NamedTuple):
    """A goal that is stuck, and the question that it is stuck on."""

    lack: Lack
    goal: Goal


@dataclass(slots=True)
class Route:
    """The way to an act: its steps, their cost in time, and the items and knowledge they use."""

    steps: list[Step] = field(default_factory=list)
    cost: float = 0
    walk: int = 0
    uses: dict[str, int] = field(default_factory=dict)
    relies_on: list[Fact] = field(default_factory=list)
    impasses: list[Impasse] = field(default_factory=list)
    obstacle: Obstacle | None = None

    @property
    def open(self) -> bool:
        return not self.impasses and self.obstacle is None

    @property
    def in_prospect(self) -> bool:
        """Whether it is open, or only waits for the right moment."""
        waiting = self.obstacle is not None and self.obstacle.kind in ("too_soon", "absent")
        return self.open or (waiting and not self.impasses)

    def copy(self) -> "Route":
        steps, uses, relies_on = self.steps[:], self.uses.copy(), self.relies_on[:]
        return Route(steps, self.cost, self.walk, uses, relies_on, self.impasses[:], self.obstacle)

    def include(self, part: "Route") -> None:
        self.steps += part.steps
        self.cost += part.cost
        self.walk += part.walk
        for item, count in part.uses.items():
            self.uses[item] = self.uses.get(item, 0) + count
        self.relies_on += part.relies_on
        self.impasses += part.impasses
        self.obstacle = self.obstacle or part.obstacle


def unmet(want: Want, value: float) -> Obstacle:
    return Obstacle("too_low" if want.direction(value) > 0 else "too_high", want.term)


class Planner:
    def __init__(self, outlook: Pondering) -> None:
        self.outlook = outlook
        self.almanac = outlook.almanac
        self.goals = GoalManager(outlook)
        self.builder = self.goals.builder

    def route(self, act: Act, goal: Goal, trail: tuple[Term, ...] = ()) -> Route:
        """How to come to do `act` for the sake of `goal`. `trail` holds the wants above it."""
        if trail:
            errands = self._errands(act, goal, trail)
        else:
            errands = self.outlook.recall((act, goal), self._errands, act, goal, trail)
        route, action = errands.copy(), self.almanac.actions[act.action]
        if not route.open:
            return route
        # Errands take time too, so they can begin before the act has quite cooled down.
        if self.outlook.too_soon(act, action.cooldown - (route.cost - action.steps)):
            route.obstacle = Obstacle("too_soon")
        else:
            self._finish(route, act, goal)
        return route

    def dead_end(self, goal: Goal) -> Route:
        """Why the builder has no act at all for a goal."""
        item = goal.act.item if goal.act else ""
        for want in goal.wants:
            if want.term[:2] == ("has", self.outlook.me) and want.comparison in (">=", ">"):
                item = want.term.second
        if item and item not in self.almanac.recipes and not self.outlook.sources(item):
            return Route(impasses=[Impasse(Lack("where", item), goal)])
        return Route(obstacle=Obstacle("nowhere"))

    def _errands(self, act: Act, goal: Goal, trail: tuple[Term, ...]) -> Route:
        """The way as far as the act itself, whose own time and items it already counts."""
        action = self.almanac.actions[act.action]
        if not self.outlook.knows_how(act.action):
            lack = Lack("recipe", action.makes) if action.makes else Lack("how", act.action)
            return Route(impasses=[Impasse(lack, goal)])
        route = Route(cost=action.steps, uses=self._uses(act), relies_on=[Method(act.action)])
        for part in sorted(self._preconditions(act, goal, trail), key=self._distance_to_start):
            route.include(part)
        return route

    def _preconditions(self, act: Act, goal: Goal, trail: tuple[Term, ...]) -> list[Route]:
        read, binding = self.outlook.read, self.outlook.bind(act)
        action = self.almanac.actions[act.action]
        doing = goal if goal.act else Goal(Aim("do", *act), goal.weight, act=act, parent=goal)
        parts = []
        for condition in action.requires:
            want = condition.ground(read, binding)
            value = read(want.term)
            if want.holds(value) or self._met_by_going(want, act, goal):
                continue
            too_deep = want.term in trail or len(trail) >= self.almanac.tuning.choosing.plan_depth
            if too_deep or not self.goals.pursuable(want.term):
                return [Route(obstacle=unmet(want, value))]
            parts.append(self._achieve(self.goals.subgoal(want, doing), (*trail, want.term)))
        return parts

    def _met_by_going(self, want: Want, act: Act, goal: Goal) -> bool:
        """What is only done in passing is worth a walk to someone who has been advised to do it."""
        me = self.outlook.me
        arrivals = (("with", me, act.target), ("with", act.target, me), ("at", me, act.place))
        sought = goal.aim.kind == "advice" and want.term == ("near", me, act.target)
        return (sought or want.term in arrivals) and want.holds(1)

    def _achieve(self, goal: Goal, trail: tuple[Term, ...]) -> Route:
        """The cheapest way to meet a subgoal, or else the fewest questions that would open one."""
        (want,) = goal.wants
        value = self.outlook.read(want.term)
        # It is no use getting money by a way that starts with spending it.
        aims = (w.term for above in goal.lineage()[1:] for w in above.wants)
        sought = {term.second for term in aims if term.name == "has"}
        routes, direction, terms = [], want.direction(value), frozenset([want.term])
        for act in self.builder.serving(goal):
            each_try = direction * forecast(self.outlook, act, terms).expected_change(want.term)
            if each_try > 0:
                route = self.route(act, goal, trail)
                tries = max(1.0, abs(want.bound - value) / each_try)
                route.cost += (tries - 1) * self.almanac.actions[act.action].steps
                route.relies_on.append(Find(want.term.second, act.place, act.action))
                if sought.isdisjoint(route.uses):
                    routes.append(route)
        if any(route.open for route in routes):
            return min((route for route in routes if route.open), key=lambda route: route.cost)
        stuck = [r for r in (*routes, self.dead_end(goal)) if r.impasses and not r.obstacle]
        if stuck:
            return min(stuck, key=lambda route: len(route.impasses))
        return Route(obstacle=unmet(want, value))

    def _finish(self, route: Route, act: Act, goal: Goal) -> None:
        """Add the act itself, and the walk to where it is done."""
        here = self.outlook.here()
        where = act.place or here
        if act.target:
            found = self.outlook.where_to_look(act.target)
            if found is not None and act.place in ("", found):
                where = found
            elif not route.steps:  # With errands still to run, there is time for them to turn up.
                route.obstacle = Obstacle("absent")
                return
        leg = self.almanac.leg(here, where)
        if leg is None:
            route.obstacle = Obstacle("nowhere")
        else:
            route.steps.append(Step(act, where, goal))
            route.cost += leg.total
            route.walk += leg.total

    def _uses(self, act: Act) -> dict[str, int]:
        outlook, uses = self.outlook, dict[str, int]()
        for effect in self.almanac.actions[act.action].effects:
            if effect.subject.name == "has" and effect.assignment == "-=":
                term, by = effect.ground(outlook.read, outlook.bind(act))
                if term.first == outlook.me and by < 0:
                    uses[term.second] = uses.get(term.second, 0) + math.ceil(-by)
        return uses

    def _distance_to_start(self, route: Route) -> int:
        leg = self.almanac.leg(self.outlook.here(), route.steps[0].where) if route.steps else None
        return leg.total if leg else 0
