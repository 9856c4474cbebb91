"""The Action Heuristic Manager: weighs bound acts against goals, and picks among the best."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from worldsim import chance
from worldsim.agency.desire import Desires, Shares
from worldsim.agency.goal import Goal
from worldsim.agency.planner import Planner, Route, Step
from worldsim.definitions.vocabulary import Term
from worldsim.state.events import Invalid, Rejected
from worldsim.state.intents import Act, Obstacle
from worldsim.state.outlook import Outlook
from worldsim.state.person import Intention

_ALTERNATIVES_KEPT = 3


class _Wanted(NamedTuple):
    act: Act
    shares: Shares
    gain: float


@dataclass(slots=True)
class Plan:
    """An act worth doing, and the way to it. `gain` is scaled by the weightiest goal."""

    act: Act
    goal: Goal
    shares: Shares
    gain: float
    route: Route
    score: float


@dataclass(slots=True)
class Decision:
    """What to do this step. With no plan, it is to rest."""

    act: Act
    goals: list[Goal]
    plan: Plan | None = None
    intention: Intention | None = None

    @property
    def step(self) -> Step | None:
        return self.plan.route.steps[0] if self.plan else None


class ActionHeuristicManager:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook
        self.tuning = outlook.almanac.tuning.choosing
        self.planner = Planner(outlook)
        self.goals = [goal for goal in self.planner.goals.goals() if goal.weight > 0]
        self.desires = Desires(self.planner.forecasts, self.goals)

    def decide(self, seed: int, newcomers: Collection[str]) -> Decision:
        """Go on with the plan in hand, unless it has failed or is clearly beaten.

        It is held against everything at dawn, and after that against what newcomers make possible.
        """
        intention = self.outlook.person.intention
        wanted = self._weigh(intention.act) if intention else None
        held = self._plan(wanted) if wanted else None
        if intention is None or held is None or not held.route.open:
            return self._choose(seed, self.goals, 0) or Decision(Act(self.tuning.idle), self.goals)
        dawn = self.outlook.now.step == 0
        rivals = [goal for goal in self.goals if dawn or goal.aim.target in newcomers]
        better = self._choose(seed, rivals, max(0, held.score) * self.tuning.clearly_better)
        return better or self._follow(held, intention.rejected, intention.invalid)

    def plans(self, goals: Iterable[Goal]) -> Iterator[Plan]:
        """A plan, open or not, for every act that would do some good, in order of gain."""
        acts = dict.fromkeys(act for goal in goals for act in self.planner.builder.serving(goal))
        # Each goal's best plan keeps its items, even while it only waits for the right moment.
        keepers: dict[Goal, Plan] = {}
        for wanted in sorted(filter(None, map(self._weigh, acts)), key=lambda w: (-w.gain, w.act)):
            plan = self._plan(wanted)
            if plan.route.open and plan.route.uses:
                plan.route.obstacle = self._shortfall(plan, keepers.values())
            if plan.route.in_prospect and plan.route.uses:
                keepers.setdefault(plan.goal, plan)
            yield plan

    def _choose(self, seed: int, goals: Iterable[Goal], bar: float) -> Decision | None:
        """Pick among the best open plans that score above `bar`, if there are any."""
        shortlist: list[Plan] = []
        invalid: list[Invalid] = []
        for plan in self.plans(goals):
            # No plan scores more than its gain, so none from here on could make the list.
            full = len(shortlist) == self.tuning.shortlist
            if plan.gain < (shortlist[-1].score if full else bar):
                break
            if not plan.route.open:
                lacks = tuple(impasse.lack for impasse in plan.route.impasses)
                invalid.append(Invalid(plan.act, lacks, plan.route.obstacle))
            elif plan.score > bar:
                ranked = sorted([*shortlist, plan], key=lambda each: (-each.score, each.act))
                shortlist = ranked[: self.tuning.shortlist]
        if not shortlist:
            return None
        chosen = self._pick(shortlist, seed)
        rejected = [Rejected(plan.act, plan.score) for plan in shortlist if plan is not chosen]
        kept = slice(_ALTERNATIVES_KEPT)
        return self._follow(chosen, tuple(rejected[kept]), tuple(invalid[kept]))

    def _weigh(self, act: Act) -> _Wanted | None:
        shares = self.desires.of_act(act)
        total = math.fsum(shares.values())
        return _Wanted(act, shares, min(1.0, total / self.goals[0].weight)) if total > 0 else None

    def _plan(self, wanted: _Wanted) -> Plan:
        act, shares, gain = wanted
        goal, _ = max(shares, key=shares.__getitem__)
        route = self.planner.route(act, goal)
        times = self.outlook.person.times_today.get(act.habit, 0)
        appetite = 1 if goal.turn else self.outlook.almanac.actions[act.action].sates ** times
        trouble = self.tuning.walking_cost * route.walk / self.goals[0].weight
        score = (gain * appetite - trouble) / (1 + self.tuning.step_discount * route.cost)
        return Plan(act, goal, shares, gain, route, round(score, 6))

    def _shortfall(self, plan: Plan, keepers: Iterable[Plan]) -> Obstacle | None:
        """Whether a plan would use up what a clearly better one needs."""
        uses, kept = plan.route.uses, Counter[str]()
        for keeper in keepers:
            if keeper.gain > plan.gain * self.tuning.clearly_better:
                kept |= keeper.route.uses
        for item in sorted(uses.keys() & kept.keys()):
            stock = Term("has", self.outlook.me, item)
            if self.outlook.read(stock) < uses[item] + kept[item]:
                return Obstacle("saving", stock)
        return None

    def _pick(self, shortlist: list[Plan], seed: int) -> Plan:
        weighted = [(p, math.prod([p.score] * self.tuning.decisiveness)) for p in shortlist]
        return chance.pick(weighted, chance.draw(seed, *self.outlook.now, self.outlook.me, "pick"))

    def _follow(
        self, plan: Plan, rejected: tuple[Rejected, ...], invalid: tuple[Invalid, ...]
    ) -> Decision:
        act, where, _ = plan.route.steps[0]
        intention = Intention(plan.act, act.target, rejected, invalid)
        leg = self.outlook.almanac.leg(self.outlook.person.place, where)
        if leg and leg.total:
            act = Act(self.tuning.travel, place=leg.to)
        return Decision(act, self.goals, plan, intention)
