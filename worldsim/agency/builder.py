"""The Action Builder: binds the actions that places, features and people offer."""

from worldsim.agency.goal import Goal
from worldsim.definitions.almanac import Lever
from worldsim.definitions.expressions import Want
from worldsim.definitions.vocabulary import Term
from worldsim.state.intents import Act
from worldsim.state.pondering import Pondering

_FRIENDS_IN_MIND = 2


class ActionBuilder:
    """Only acts that touch a goal are bound, since any other would weigh nothing."""

    def __init__(self, outlook: Pondering) -> None:
        self.outlook = outlook
        self.almanac = outlook.almanac
        self._sites = self.almanac.sites_of(outlook.me)

    def serving(self, goal: Goal) -> list[Act]:
        """Bound acts with an effect that could advance a goal, here or elsewhere."""
        acts = self._binding(goal.act) if goal.act else []
        for want in goal.wants:
            if way := self.way(want):
                moving = self.outlook.recall(("moving", way), self._moving, *way)
                acts = list(dict.fromkeys(acts + moving)) if acts else moving
        return acts

    def way(self, want: Want) -> tuple[Term, int] | None:
        """The term that must move for a want to be met, and which way, or None if it is met."""
        value = self.outlook.read(want.term)
        return None if want.holds(value) else (want.term, want.direction(value))

    def levers(self, term: Term, direction: int) -> list[Lever]:
        """The effects that, for all this person knows, could move a term up (1) or down (-1)."""
        way = term, direction
        levers = self.outlook.recall(("levers", way), self.almanac.levers, *way, self.outlook.me)
        return [lever for lever in levers if self._gives(lever.action, lever.binding.item)]

    def _moving(self, term: Term, direction: int) -> list[Act]:
        way, acts = (term, direction), list[Act]()
        for act, bound in self.outlook.recall(("ways", way), self._ways, *way):
            acts += [act] if bound else self._binding(act)
        return list(dict.fromkeys(acts))

    def _ways(self, term: Term, direction: int) -> list[tuple[Act, bool]]:
        """Acts that could move a term. Those that hang on company or stock are not yet bound."""
        levers, ways = self.levers(term, direction), list[tuple[Act, bool]]()
        for act in dict.fromkeys(Act(action, *binding[1:4]) for action, _, binding in levers):
            binds = self.almanac.actions[act.action].binds
            if (binds.target and not act.target) or (binds.item == "item" and not act.item):
                ways.append((act, False))
            else:
                ways += [(bound, True) for bound in self._complete(act)]
        return ways

    def _binding(self, partial: Act) -> list[Act]:
        return self.outlook.recall(("binding", partial), self._complete, partial)

    def _gives(self, action: str, item: str) -> bool:
        """A feature gives only what it is believed to."""
        if not item or self.almanac.actions[action].binds.item not in ("ware", "yield"):
            return True
        return any(item in self.outlook.yields(action, at) for at in self._sites[action])

    def _complete(self, partial: Act) -> list[Act]:
        """Every way that this person knows of to fill in the open variables of an act."""
        return [
            Act(partial.action, target, item, place)
            for place in self._places(partial)
            for target in self._targets(partial)
            for item in self._items(partial, target, place)
        ]

    def _places(self, partial: Act) -> list[str]:
        sites = self._sites.get(partial.action)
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
            return sorted(hosts - {self.outlook.me})
        if partial.item:
            return self.outlook.recall("holders", self._holders).get(partial.item, [])
        return self.outlook.recall("to hand", self._to_hand)

    def _holders(self) -> dict[str, list[str]]:
        """For each item, the acquaintances who are believed to have it."""
        holders: dict[str, list[str]] = {}
        for person in self.outlook.acquaintances():
            for item, count in self.outlook.row("has", person).items():
                if count:
                    holders.setdefault(item, []).append(person)
        return holders

    def _to_hand(self) -> list[str]:
        """When anyone would do, people think of those beside them and of their best friends."""
        outlook = self.outlook
        fondness = outlook.row("friendship", outlook.me)
        friends = sorted(outlook.acquaintances(), key=lambda person: -fondness.get(person, 0))
        return sorted({*outlook.circumstance("near"), *friends[:_FRIENDS_IN_MIND]})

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
