"""One world's definitions, indexed: the map, what is offered where, and what leads to what."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from worldsim.definitions.customs import Customs
from worldsim.definitions.expressions import Condition, Effect, Expression, calls
from worldsim.definitions.fields import minutes_of
from worldsim.definitions.masks import Link, LinkEntry
from worldsim.definitions.models import Action, Character, Definitions, Feature, Place
from worldsim.definitions.sieve import Sieves
from worldsim.definitions.vocabulary import Binding, Term


class Site(NamedTuple):
    """An action on offer at a place. `known` says that everyone knows what it yields."""

    yields: Mapping[str, float]
    known: bool


class Lever(NamedTuple):
    """An effect that could serve a want, and the roles that the want fills.

    `outcome` is empty if the effect comes whatever the outcome.
    """

    action: str
    outcome: str
    binding: Binding


class Leanings(NamedTuple):
    """The categories of event that a person likes, hates and never forgets."""

    likes: frozenset[str]
    hates: frozenset[str]
    never_forgets: frozenset[str] = frozenset()


class Leg(NamedTuple):
    """The first stretch of the shortest way to somewhere, and the steps of the whole way."""

    to: str
    steps: int
    total: int


class Almanac:
    """What does not change during a game. Every table is in order of id."""

    def __init__(self, definitions: Definitions, world: str) -> None:
        self.definitions = definitions
        self.tuning = definitions.tuning
        self.quantities = definitions.quantities()
        self.items = dict(sorted(definitions.item.items()))
        tuning, homes = self.tuning, (world, None) if definitions.world[world].common else (world,)
        needed = (
            tuning.choosing.travel,
            tuning.choosing.idle,
            tuning.gossip.action,
            tuning.gossip.lie,
        )
        actions = sorted(definitions.action.items())
        self.actions = {k: v for k, v in actions if v.world in homes or k in needed}
        self.goals = {k: v for k, v in sorted(definitions.goal.items()) if v.world in homes}
        doable = {k: v for k, v in self.goals.items() if not v.does or v.does in self.actions}
        self.sieves = Sieves(doable, self.quantities)
        self.local_actions = {name for name, action in self.actions.items() if _is_local(action)}
        masks = sorted(definitions.mask.items()) if tuning.systems.masks else []
        self.masks = {k: v for k, v in masks if v.world in homes}
        self.customs = Customs(self.masks, self.actions)
        self.places = {k: v for k, v in sorted(definitions.place.items()) if v.world == world}
        self.people = {name: definitions.person[name] for name in definitions.people_of(world)}
        self.occasions = {
            k: v for k, v in sorted(definitions.occasion.items()) if v.place in self.places
        }
        self.spheres = {name: self.links(place.sphere) for name, place in self.places.items()}
        self.presences = {
            name: tuple(link._replace(entity=name) for link in self.links(person.presence))
            for name, person in self.people.items()
            if person.presence
        }
        self.open_links = {
            name: tuple(
                link for link in self.links(person.links) if not self.masks[link.mask].hidden
            )
            for name, person in self.people.items()
        }
        self.leanings = {name: self._leanings(person) for name, person in self.people.items()}
        self.recipes = {v.makes: k for k, v in self.actions.items() if v.makes}
        self.sites = self._sites()
        self._effects = self._effects_by_quantity()
        self._levers: dict[tuple[Term, int, str], list[Lever]] = {}
        self.hosts: dict[str, set[str]] = {}
        for name, person in self.people.items():
            for action in person.offers:
                self.hosts.setdefault(action, set()).add(name)
        self._routines = {
            name: sorted((minutes_of(time), place) for time, place in person.routine.items())
            for name, person in self.people.items()
        }
        self._under_way: tuple[int, int, list[str]] = (-1, 0, [])
        self._legs = self._map()

    def levers(self, term: Term, direction: int, actor: str) -> list[Lever]:
        """Every effect by which `actor` could move `term` up (1) or down (-1)."""
        key = (term, direction, actor)
        if key not in self._levers:
            self._levers[key] = [
                Lever(action, outcome, binding)
                for action, outcome, effect in self._effects.get(term.name, ())
                if effect.may_move(direction)
                if (binding := effect.subject.unify(term, Binding(actor)))
                if binding.target != actor
                if binding.item in ("", self.actions[action].makes)
                or self.actions[action].binds.item
            ]
        return self._levers[key]

    def links(self, entries: Iterable[LinkEntry]) -> tuple[Link, ...]:
        return tuple(entry.link for entry in entries if entry.mask in self.masks)

    def leg(self, start: str, end: str) -> Leg | None:
        """How to set out from `start` for `end`, or None if no path leads there."""
        return self._legs[start].get(end)

    def within_a_walk(self, start: str, end: str) -> bool:
        """Whether two places are near enough to go between after dark."""
        way = self.leg(start, end)
        return way is not None and way.total <= self.tuning.choosing.walk_home

    def due_at(self, person: str, minute: int) -> str:
        """Where a person's routine puts them at a time of day."""
        place = self.people[person].home
        for start, then in self._routines[person]:
            if start <= minute:
                place = then
        return place

    def drawn_to(self, person: str, day: int, minute: int) -> str | None:
        """The place of the occasion, if one is under way that a person lives near enough to."""
        for place in self._gatherings(day, minute):
            if self.within_a_walk(self.people[person].home, place):
                return place
        return None

    def expected_at(self, person: str, day: int, minute: int) -> str:
        """Where everyone would look for a person: at an occasion, or else about their routine."""
        return self.drawn_to(person, day, minute) or self.due_at(person, minute)

    def haunts(self, person: str) -> list[str]:
        """Everywhere that a person is known to spend time."""
        places = [place for _, place in self._routines[person]]
        return list(dict.fromkeys([*places, self.people[person].home]))

    def fixed(self, term: Term) -> float:
        """The value of a quantity that content settles."""
        if term.name == "trade":
            person = self.people.get(term.first)
            return float(person is not None and person.trade == term.second)
        item = self.items.get(term.first)
        if item is None:
            return 0
        return item.price if term.name == "price" else float(term.second in item.tags)

    def _gatherings(self, day: int, minute: int) -> list[str]:
        """Where occasions are under way. Everyone asks about the same moment, so it is kept."""
        latest = self._under_way
        if latest[:2] != (day, minute):
            places = [o.place for o in self.occasions.values() if o.under_way(day, minute)]
            latest = self._under_way = day, minute, places
        return latest[2]

    def _leanings(self, person: Character) -> Leanings:
        """A person's own likes and hates, and those of their masks that do not go against them."""
        masks = [self.masks[link.mask] for link in self.links(person.links)]
        likes = {like for mask in masks for like in mask.likes}.difference(person.hates)
        hates = {hate for mask in masks for hate in mask.hates}.difference(person.likes)
        return Leanings(
            frozenset(likes.union(person.likes)),
            frozenset(hates.union(person.hates)),
            frozenset(person.never_forgets),
        )

    def _sites(self) -> dict[str, dict[str, Site]]:
        """By action, then place. An action that nothing in any world offers is done anywhere."""
        features = self.definitions.feature
        offerers: list[Feature | Place] = [*features.values(), *self.definitions.place.values()]
        sites: dict[str, dict[str, Site]] = {a: {} for each in offerers for a in each.offers}
        for name, place in self.places.items():
            for action in place.offers:
                sites[action][name] = Site({}, known=True)
            for feature in (features[feature] for feature in place.features):
                for action in feature.offers:
                    yields = self.definitions.action[action].binds.item in ("ware", "yield")
                    items = dict(sorted(feature.yields.items())) if yields else {}
                    sites[action][name] = Site(items, feature.known)
        return {action: where for action, where in sites.items() if action in self.actions}

    def _effects_by_quantity(self) -> dict[str, list[tuple[str, str, Effect]]]:
        found = defaultdict(list)
        for name, action in ((k, v) for k, v in self.actions.items() if v.deliberate):
            parts = {"": action.effects} | {k: v.effects for k, v in sorted(action.outcome.items())}
            for outcome, effects in parts.items():
                for effect in effects:
                    found[effect.subject.name].append((name, outcome, effect))
        return dict(found)

    def _map(self) -> dict[str, dict[str, Leg]]:
        import networkx as nx  # Slow to import, and the title screen has no need of a map.

        graph: nx.Graph[str] = nx.Graph()
        graph.add_nodes_from(self.places)
        for name, place in self.places.items():
            graph.add_weighted_edges_from((name, to, n) for to, n in sorted(place.paths.items()))
        totals = dict(nx.all_pairs_dijkstra_path_length(graph))
        legs: dict[str, dict[str, Leg]] = {start: {start: Leg(start, 0, 0)} for start in graph}
        for start in self.places:
            for end in totals[start].keys() - {start}:
                # Ties are broken by id, so that the way never depends on the library's order.
                total, to, steps = min(
                    (path["weight"] + totals[to][end], to, path["weight"])
                    for to, path in graph[start].items()
                )
                legs[start][end] = Leg(to, steps, int(total))
        return legs


def _is_local(action: Action) -> bool:
    """Whether what an action needs or does turns on where it is done."""
    parts: list[Expression | Condition | Effect] = [*action.requires, *action.effects]
    for outcome in action.outcome.values():
        parts += [*outcome.effects, *filter(None, [outcome.chance])]
    return any("place" in call.args for part in parts for call in calls(part))
