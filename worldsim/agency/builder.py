"""The Action Builder: binds the actions that places, features and people offer."""

from collections.abc import Iterator

from worldsim.agency.goal import Goal
from worldsim.definitions.almanac import Lever
from worldsim.definitions.expressions import Want
from worldsim.definitions.vocabulary import Binding
from worldsim.state.intents import Act
from worldsim.state.outlook import Outlook


class ActionBuilder:
    """Only acts that touch a goal are bound, since any other would weigh nothing."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook
        self.almanac = outlook.almanac

    def serving(self, goal: Goal) -> list[Act]:
        """Bound acts with an effect that could advance a goal, here or elsewhere."""
        partial = [goal.act] if goal.act else []
        for want in goal.wants:
            partial += [Act(lever.action, *binding[1:4]) for lever, binding in self.levers(want)]
        return list(dict.fromkeys(a for act in dict.fromkeys(partial) for a in self._complete(act)))

    def levers(self, want: Want) -> Iterator[tuple[Lever, Binding]]:
        """The effects that could move this person toward an unmet want, with the roles it fills."""
        value, me = self.outlook.read(want.term), Binding(self.outlook.me)
        if want.holds(value):
            return
        direction = want.direction(value)
        for lever in self.almanac.levers.get(want.term.name, ()):
            binding = lever.effect.may_move(direction) and lever.effect.subject.unify(want.term, me)
            if binding and binding.target != me.actor and self._gives(lever.action, binding.item):
                yield lever, binding

    def _gives(self, name: str, item: str) -> bool:
        """Whether, as far as this person knows, an action's item can be `item`."""
        action = self.almanac.actions[name]
        if not item or action.binds.item == "item":
            return True
        places = self.almanac.sites.get(name, ()) if action.binds.item else ()
        return item == action.makes or any(item in self.outlook.yields(name, p) for p in places)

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
        return self.outlook.acquaintances() if hosts is None else sorted(hosts - {self.outlook.me})

    def _items(self, partial: Act, target: str, place: str) -> list[str]:
        domain, wished = self.almanac.actions[partial.action].binds.item, partial.item
        if domain is None:
            return [""]
        if domain == "item":
            # An open choice is among what they hold and what the target has a known taste for.
            row, me = self.outlook.row, self.outlook.me
            return [wished] if wished else sorted({*row("has", me), *row("taste", target)})
        stocked = [i for i in self.outlook.yields(partial.action, place) if wished in ("", i)]
        if domain == "ware":
            return stocked
        return [""] if stocked or not wished else []
