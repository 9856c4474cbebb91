"""The Goal Manager: works a person's goals out afresh from their beliefs and feelings."""

from collections.abc import Iterator
from functools import cached_property, partial
from itertools import product

from worldsim.agency.builder import ActionBuilder
from worldsim.agency.goal import Goal
from worldsim.definitions.expressions import COMPARISONS, Number, Want, all_hold
from worldsim.definitions.models import GoalModule
from worldsim.definitions.vocabulary import REGARDS, Binding, Nature, Term
from worldsim.state.intents import Act, Aim
from worldsim.state.person import Suggestion
from worldsim.state.pondering import Pondering


class GoalManager:
    """One person's goals at one moment."""

    def __init__(self, outlook: Pondering) -> None:
        self.outlook = outlook
        self.almanac = outlook.almanac
        self.builder = ActionBuilder(outlook)

    def goals(self) -> list[Goal]:
        """Top goals and the subgoals that would improve their chances, weightiest first."""
        found = list(self._found())
        goals = [goal for goal, _ in found] + [each for _, subgoals in found for each in subgoals]
        goals += map(self.from_suggestion, self.outlook.person.suggestions)
        return sorted(goals, key=lambda goal: -goal.weight)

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

    def _found(self) -> Iterator[tuple[Goal, list[Goal]]]:
        """Each top goal, with its subgoals."""
        for name, module in self.almanac.goals.items():
            if not module.does or module.does in self.almanac.actions:
                for roles in self._bindings(module):
                    yield from self.outlook.recall(
                        (name, roles), partial(self._from_module, name, roles)
                    )

    def _from_module(self, name: str, roles: tuple[str, ...]) -> list[tuple[Goal, list[Goal]]]:
        module, read, binding = (
            self.almanac.goals[name],
            self.outlook.read,
            Binding(self.outlook.me, *roles),
        )
        if not all_hold(module.when, read, binding):
            return []
        wants = tuple(want.ground(read, binding) for want in module.wants)
        if wants and all(want.holds(read(want.term)) for want in wants):
            return []
        goal = Goal(
            Aim("goal", name, *roles),
            module.weight,
            wants,
            Act(module.does, *roles[:3]) if module.does else None,
            grounds=tuple(condition.ground(read, binding) for condition in module.when),
        )
        return [(goal, self._from_modifiers(goal))]

    def _bindings(self, module: GoalModule) -> Iterator[tuple[str, ...]]:
        """Roles range over what is part of this person's life, so strangers cost nothing."""
        outlook, me, binds = self.outlook, self.outlook.me, module.binds
        targets, items = [""], [""]
        if binds.target:
            held = self._sifted(module, "target")
            targets = (
                self._acquaintances
                if held is None
                else [p for p in held if p in self.almanac.people]
            )
        if binds.item:
            held = self._sifted(module, "item")
            items = (
                sorted({*outlook.row("has", me), *outlook.row("taste", me)})
                if held is None
                else held
            )
        places = self._places if binds.place else [""]
        skills = sorted(self.almanac.definitions.skill) if binds.skill else [""]
        return product(targets, items, places, skills)

    def _sifted(self, module: GoalModule, role: str) -> list[str] | None:
        """Who or what passes a module's first prerequisite, if that can be read off one row."""
        first = next(iter(module.when), None)
        if (
            first is None
            or first.subject.args != ("actor", role)
            or not isinstance(first.bound, Number)
        ):
            return None
        name, passes = first.subject.name, COMPARISONS[first.comparison]
        quantity, person = self.almanac.quantities[name], self.outlook.person
        if passes(quantity.start, first.bound.value):
            return None
        if name in ("near", "with"):
            return list(person.circle if name == "near" else person.company)
        if quantity.nature is not Nature.STORED:
            return None
        row = self.outlook.row(name, person.id)
        return sorted(key for key, value in row.items() if passes(value, first.bound.value))

    @cached_property
    def _places(self) -> list[str]:
        me, now = self.outlook.me, self.outlook.now
        expected = self.almanac.expected_at(me, now.day, now.minute)
        return list(dict.fromkeys([*self.almanac.haunts(me), expected]))

    @cached_property
    def _acquaintances(self) -> list[str]:
        return self.outlook.acquaintances()

    def _from_modifiers(self, goal: Goal) -> list[Goal]:
        """Subgoals for whatever would make a helpful outcome likelier."""
        read, found = self.outlook.read, dict[Term, Want]()
        for want in self.modifiers(goal):
            term = want.term
            if self._bound(term) and self.pursuable(term) and not want.holds(read(term)):
                found.setdefault(term, want)
        own = {want.term for want in goal.wants}
        return [self.subgoal(want, goal) for term, want in found.items() if term not in own]

    def modifiers(self, goal: Goal) -> Iterator[Want]:
        """What would raise the chance of each known outcome that serves a goal.

        A role that the goal leaves open is empty in the term.
        """
        outlook = self.outlook
        for want in goal.wants:
            for action, outcome, binding in self.builder.levers(want):
                ways = self.almanac.actions[action].outcome[outcome].modifiers if outcome else ()
                if ways and outcome in outlook.foreseen(action) and self._in_reach(action, binding):
                    yield from (modifier.ground(outlook.read, binding) for modifier in ways)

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
