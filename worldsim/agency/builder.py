"""The Action Builder: binds the actions that places, features and people offer."""

from collections.abc import Iterator

from worldsim.agency.goal import Goal
from worldsim.definitions.almanac import Lever
from worldsim.definitions.expressions import Want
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
            partial += [Act(action, *binding[1:4]) for action, _, binding in self.levers(want)]
        return list(dict.fromkeys(a for act in dict.fromkeys(partial) for a in self._complete(act)))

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
