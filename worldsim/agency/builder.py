"""The Action Builder: binds the actions that places, features and people offer."""

from collections.abc import Iterator
from functools import cached_property

from worldsim.agency.goal import Goal
from worldsim.definitions.almanac import Lever
from worldsim.definitions.expressions import Want
from worldsim.state.intents import Act
from worldsim.state.pondering import Pondering

_FRIENDS_IN_MIND = 2


class ActionBuilder:
    """Only acts that touch a goal are bound, since any other would weigh nothing."""

    def __init__(self, outlook: Pondering) -> None:
        self.outlook = outlook
        self.almanac = outlook.almanac

    def serving(self, goal: Goal) -> list[Act]:
        """Bound acts with an effect that could advance a goal, here or elsewhere."""
        partial = self.outlook.recall(("ways", goal.act, goal.wants), lambda: self._ways(goal))
        acts: dict[Act, None] = {}
        for act, bound in partial:
            if bound:
                acts[act] = None
            else:
                acts |= dict.fromkeys(self._complete(act))
        return list(acts)

    def _ways(self, goal: Goal) -> list[tuple[Act, bool]]:
        """Acts that could serve a goal. Those that hang on company or stock are not yet bound."""
        partial = [goal.act] if goal.act else []
        for want in goal.wants:
            partial += [Act(action, *binding[1:4]) for action, _, binding in self.levers(want)]
        ways: list[tuple[Act, bool]] = []
        for act in dict.fromkeys(partial):
            binds = self.almanac.actions[act.action].binds
            if (binds.target and not act.target) or (binds.item == "item" and not act.item):
                ways.append((act, False))
            else:
                ways += [(bound, True) for bound in self._complete(act)]
        return ways

    def levers(self, want: Want) -> list[Lever]:
        """The effects that, for all this person knows, could move them toward an unmet want."""
        value = self.outlook.read(want.term)
        if want.holds(value):
            return []
        levers = self.almanac.levers(want.term, want.direction(value), self.outlook.me)
        return [lever for lever in levers if self._gives(lever.action, lever.binding.item)]

    def _gives(self, action: str, item: str) -> bool:
        """A feature gives only what it is believed to."""
        if not item or self.almanac.actions[action].binds.item not in ("ware", "yield"):
            return True
        return any(item in self.outlook.yields(action, at) for at in self.almanac.sites[action])

    def _complete(self, partial: Act) -> Iterator[Act]:
        """Every way that this person knows of to fill in the open variables of an act."""
        for place in self._places(partial):
            for target in self._targets(partial):
                for item in self._items(partial, target, place):
                    yield Act(partial.action, target, item, place)

    def _places(self, partial: Act) -> list[str]:
        sites = self.almanac.sites.get(partial.action)
        if sites is not None:
            return [place for place in sites if partial.place in ("", place)]
        if self.almanac.actions[partial.action].binds.place and not partial.place:
            return list(self.almanac.places)
        return [partial.place]

    def _targets(self, partial: Act) -> list[str]:
        if not self.almanac.actions[partial.action].binds.target:
            return [""]
        hosts = self.almanac.hosts.get(partial.action)
        if partial.target:
            return [partial.target] if hosts is None or partial.target in hosts else []
        if hosts is not None:
            return sorted(hosts & self.almanac.people.keys() - {self.outlook.me})
        if partial.item:
            return [p for p in self._acquaintances if self.outlook.row("has", p).get(partial.item)]
        return self._to_hand

    @cached_property
    def _acquaintances(self) -> list[str]:
        return self.outlook.acquaintances()

    @cached_property
    def _to_hand(self) -> list[str]:
        """When anyone would do, people think of those beside them and of their best friends."""
        fondness = self.outlook.row("friendship", self.outlook.me)
        friends = sorted(self._acquaintances, key=lambda person: -fondness.get(person, 0))
        return sorted({*self.outlook.person.circle, *friends[:_FRIENDS_IN_MIND]})

    def _items(self, partial: Act, target: str, place: str) -> list[str]:
        domain, wished = self.almanac.actions[partial.action].binds.item, partial.item
        if domain is None:
            return [""]
        if domain == "item":
            return [wished] if wished else self._items_in_mind(target)
        stocked = [i for i in self.outlook.yields(partial.action, place) if wished in ("", i)]
        if domain == "ware":
            return stocked
        return [""] if stocked or not wished else []

    def _items_in_mind(self, target: str) -> list[str]:
        """What they hold. For someone else: what they have most of, and that one's known tastes."""
        held = self.outlook.row("has", self.outlook.me)
        if not target:
            return sorted(held)
        goods = sorted(item for item in held if self.almanac.items[item].price)
        spare = [max(goods, key=held.__getitem__)] if goods else []
        return sorted({*spare, *self.outlook.row("taste", target)})
