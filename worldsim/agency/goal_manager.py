"""The Goal Manager: works a person's goals out afresh from their beliefs and feelings."""

from collections.abc import Iterator, Sequence
from itertools import product
from operator import attrgetter

from worldsim.agency.builder import ActionBuilder
from worldsim.agency.goal import Goal
from worldsim.definitions.expressions import COMPARISONS, Condition, Want, all_hold
from worldsim.definitions.sieve import CIRCUMSTANCES, Sieve
from worldsim.definitions.vocabulary import REGARDS, Binding, Nature, Term
from worldsim.state.intents import Act, Aim
from worldsim.state.person import Suggestion
from worldsim.state.pondering import Pondering

# A top goal, and its subgoals.
_Family = tuple[Goal, list[Goal]]


class GoalManager:
    """One person's goals at one moment."""

    def __init__(self, outlook: Pondering) -> None:
        self.outlook = outlook
        self.almanac = outlook.almanac
        self.builder = ActionBuilder(outlook)
        self._unbound = Binding(outlook.me)

    def goals(self) -> list[Goal]:
        """Top goals and the subgoals that would improve their chances, weightiest first."""
        found = self._found()
        goals = [goal for goal, _ in found] + [each for _, subgoals in found for each in subgoals]
        goals += map(self.from_suggestion, self.outlook.person.suggestions)
        return sorted(goals, key=attrgetter("weight"), reverse=True)

    def top_goals(self) -> list[Goal]:
        return [goal for goal, _ in self._found()]

    def from_suggestion(self, suggestion: Suggestion) -> Goal:
        """Advice presses hard until it has been tried. Then it is a habit, done once a day."""
        advice, result = self.almanac.tuning.advice, suggestion.result
        if result is None:
            weight = advice.fresh_weight
        else:
            weight = advice.habit_weight if result.when.day < self.outlook.now.day else 0
        aim = Aim("advice", *suggestion.act)
        return Goal(aim, weight, act=suggestion.act, turn=suggestion.turn)

    def subgoal(self, want: Want, parent: Goal) -> Goal:
        """The goal of meeting `want` for the sake of `parent`."""
        term, rising = want.term, want.direction(self.outlook.read(want.term)) > 0
        sorts = self.almanac.quantities[term.name].sorts
        named = {
            "target" if sort == "person" else sort: arg
            for arg, sort in zip(term[1:], sorts, strict=False)
            if arg != self.outlook.me
        }
        aim = Aim("raise" if rising else "lower", term.name, **named)
        weight = parent.weight * self.almanac.tuning.choosing.subgoal_share
        return Goal(aim, weight, (want,), parent=parent)

    def pursuable(self, term: Term) -> bool:
        """Whether changing this can be a means to an end.

        Nobody schemes to change their own heart, to start or end a courtship for another purpose,
        or to alter what someone else has or is.
        """
        quantity = self.almanac.quantities[term.name]
        if quantity.nature is not Nature.STORED or term.name in ("dating", "taste", "reputation"):
            return False
        if term.name in REGARDS:
            return term.second == self.outlook.me
        return quantity.sorts[0] == "place" or term.first == self.outlook.me

    def _found(self) -> list[_Family]:
        found, recall, from_module = list[_Family](), self.outlook.recall, self._from_module
        for sieve in self.almanac.sieves.at(self.outlook.now.minute):
            found += recall(sieve, from_module, sieve)
        return found

    def _from_module(self, sieve: Sieve) -> list[_Family]:
        outlook, read, found = self.outlook, self.outlook.read, list[_Family]()
        if all_hold(sieve.gates, read, self._unbound):
            for roles in self._roles(sieve):
                found += outlook.recall((sieve, roles), self._family, sieve, roles)
        return found

    def _family(self, sieve: Sieve, roles: tuple[str, ...]) -> list[_Family]:
        """The goal with its subgoals, or nothing if it is not called for or is already met."""
        outlook, module = self.outlook, self.almanac.goals[sieve.module]
        read, binding = outlook.read, Binding(outlook.me, *roles)
        if not all_hold(sieve.tests, read, binding):
            return []
        wants = tuple([want.ground(read, binding) for want in module.wants])
        if wants and all(want.holds(read(want.term)) for want in wants):
            return []
        grounds = tuple([condition.ground(read, binding) for condition in sieve.when])
        aim = Aim("goal", sieve.module, *roles)
        act = Act(module.does, *roles[:3]) if module.does else None
        goal = self._same(Goal(aim, module.weight, wants, act, grounds=grounds))
        return [(goal, self._from_modifiers(goal) if wants else [])]

    def _same(self, goal: Goal) -> Goal:
        """A goal that comes back is the one held before, so that the plans made for it stand."""
        return self.outlook.recall((goal.aim, goal.wants, goal.grounds, goal.parent), lambda: goal)

    def _roles(self, sieve: Sieve) -> Iterator[tuple[str, ...]]:
        """Roles range over what is part of this person's life, so strangers cost nothing."""
        binds = self.almanac.goals[sieve.module].binds
        return product(
            self._range("target", sieve) if binds.target else [""],
            self._range("item", sieve) if binds.item else [""],
            self._range("place", sieve) if binds.place else [""],
            sorted(self.almanac.definitions.skill) if binds.skill else [""],
        )

    def _range(self, role: str, sieve: Sieve) -> Sequence[str]:
        outlook, me = self.outlook, self.outlook.me
        if sieve.first and role == sieve.role:
            held = self._sifted(sieve.first)
            return [p for p in held if p in self.almanac.people] if role == "target" else held
        if role == "target":
            return outlook.acquaintances()
        if role == "item":
            return sorted({*outlook.row("has", me), *outlook.row("taste", me)})
        return list(dict.fromkeys([*self.almanac.haunts(me), *outlook.circumstance("due")]))

    def _sifted(self, first: Condition) -> Sequence[str]:
        """Who or what passes a module's first prerequisite."""
        outlook, name = self.outlook, first.subject.name
        if name in CIRCUMSTANCES:
            return outlook.circumstance(name)
        passes, bound = (
            COMPARISONS[first.comparison],
            first.bound.evaluate(outlook.read, self._unbound),
        )
        row = outlook.row(name, outlook.me)
        return sorted([key for key, value in row.items() if passes(value, bound)])

    def _from_modifiers(self, goal: Goal) -> list[Goal]:
        """Subgoals for whatever would make a helpful outcome likelier."""
        read, found = self.outlook.read, dict[Term, Want]()
        for want in goal.wants:
            way = self.builder.way(want)
            for means in self.outlook.recall(("means", way), self._means, *way) if way else ():
                if not means.holds(read(means.term)):
                    found.setdefault(means.term, means)
        own = {want.term for want in goal.wants}
        return [self._same(self.subgoal(w, goal)) for term, w in found.items() if term not in own]

    def modifiers(self, goal: Goal) -> Iterator[Want]:
        """What would raise the chance of each known outcome that serves a goal.

        A role that the goal leaves open is empty in the term.
        """
        for want in goal.wants:
            if way := self.builder.way(want):
                yield from self.outlook.recall(("modifiers", way), self._modifiers, *way)

    def _means(self, term: Term, direction: int) -> list[Want]:
        """The modifiers that this person could set out to meet."""
        wants = self._modifiers(term, direction)
        return [want for want in wants if self._bound(want.term) and self.pursuable(want.term)]

    def _modifiers(self, term: Term, direction: int) -> list[Want]:
        outlook, found = self.outlook, list[Want]()
        for action, outcome, binding in self.builder.levers(term, direction):
            ways = self.almanac.actions[action].outcome[outcome].modifiers if outcome else ()
            if ways and outcome in outlook.foreseen(action) and self._in_reach(action, binding):
                found += [modifier.ground(outlook.read, binding) for modifier in ways]
        return list(dict.fromkeys(found))

    def _in_reach(self, action: str, binding: Binding) -> bool:
        """Whether they know how, and nothing that they would never set out to change forbids it."""
        for condition in self.almanac.actions[action].requires:
            term = condition.subject.ground(binding)
            settled = (
                term.name not in ("with", "at") and self._bound(term) and not self.pursuable(term)
            )
            if settled and not condition.holds(self.outlook.read, binding):
                return False
        return self.outlook.knows_how(action)

    def _bound(self, term: Term) -> bool:
        return all(term[1 : 1 + len(self.almanac.quantities[term.name].sorts)])
