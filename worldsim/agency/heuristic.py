"""The Action Heuristic Manager: weighs bound acts against goals, and picks among the best."""

import math
from collections import Counter
from dataclasses import dataclass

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
        self.desires = Desires(outlook, self.goals)

    def decide(self, seed: int, reconsider: bool) -> Decision:
        """Go on with the plan in hand, unless it has failed or is now clearly beaten."""
        intention = self.outlook.person.intention
        held = self.weigh(intention.act) if intention else None
        if held is not None and not held.route.open:
            held = None
        if intention and held and not reconsider:
            return self._follow(held, intention.rejected, intention.invalid)

        plans = self.plans()
        ranked = sorted((p for p in plans if p.route.open), key=lambda p: (-p.score, p.act))
        bar = held.score * self.tuning.clearly_better if held else 0
        shortlist = [plan for plan in ranked[: self.tuning.shortlist] if plan.score > bar]
        chosen = self._pick(shortlist, seed) if shortlist else held
        if chosen is None:
            return Decision(Act(self.tuning.idle), self.goals)
        rejected = [Rejected(plan.act, plan.score) for plan in ranked if plan.act != chosen.act]
        invalid = [
            Invalid(plan.act, tuple(i.lack for i in plan.route.impasses), plan.route.obstacle)
            for plan in plans
            if not plan.route.open
        ]
        kept = slice(_ALTERNATIVES_KEPT)
        return self._follow(chosen, tuple(rejected[kept]), tuple(invalid[kept]))

    def plans(self) -> list[Plan]:
        """A plan for every act that would do some good, open or not, by gain."""
        acts = dict.fromkeys(a for goal in self.goals for a in self.planner.builder.serving(goal))
        plans = sorted(filter(None, map(self.weigh, acts)), key=lambda p: (-p.gain, p.act))
        self._reserve(plans)
        return plans

    def weigh(self, act: Act) -> Plan | None:
        shares = self.desires.of_act(act)
        total = math.fsum(shares.values())
        if total <= 0:
            return None
        goal, _ = max(shares, key=shares.__getitem__)
        gain = min(1.0, total / self.goals[0].weight)
        route = self.planner.route(act, goal)
        times = self.outlook.person.times_today.get(act.habit, 0)
        appetite = 1 if goal.turn else self.outlook.almanac.actions[act.action].sates ** times
        trouble = self.tuning.walking_cost * route.walk / self.goals[0].weight
        score = (gain * appetite - trouble) / (1 + self.tuning.step_discount * route.cost)
        return Plan(act, goal, shares, gain, route, round(score, 6))

    def _reserve(self, plans: list[Plan]) -> None:
        """Rule out plans that would use up what a clearly better one needs."""
        # Each goal's best plan keeps its items, even while it only waits for the right moment.
        keepers: dict[Goal, Plan] = {}
        for plan in plans:
            route = plan.route
            if route.open and route.uses:
                kept = Counter[str]()
                for keeper in keepers.values():
                    if keeper.gain > plan.gain * self.tuning.clearly_better:
                        kept |= keeper.route.uses
                route.obstacle = self._shortfall(route.uses, kept)
            if route.in_prospect and route.uses:
                keepers.setdefault(plan.goal, plan)

    def _shortfall(self, uses: Counter[str], kept: Counter[str]) -> Obstacle | None:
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
