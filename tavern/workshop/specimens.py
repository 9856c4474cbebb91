"""Made-up facts and moves of every kind, so that any symbol can be given something to speak of."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import Any, TypeVar, get_args, get_type_hints

from tavern.conversation.moves import Move, Tie
from tavern.language.scopes.fact_scopes import fact_scope
from tavern.language.scopes.move_scopes import Scope, Viewpoint
from tavern.packs.content.models import BARKEEP
from tavern.workshop.signatures import ANY_FACT, ANY_MANNER, KINDS_IN_CODE, NO_FACT, TIES, Signature
from worldsim.conditions.vocabulary import FEELINGS, Term
from worldsim.content.almanac import Almanac
from worldsim.content.fields import Model
from worldsim.state import facts
from worldsim.state.clock import Moment
from worldsim.state.facts import Fact
from worldsim.state.intents import SCRUPLES, Act, Aim, Lack, Obstacle

_T = TypeVar("_T")


class Specimens:
    """Made-up things that `patron` might speak of. `fields` has values for each field of a Move."""

    def __init__(self, almanac: Almanac, now: Moment, patron: str) -> None:
        self._almanac, self._now, self._patron = almanac, now, patron
        others = [name for name in almanac.people if name != patron] or [patron]
        self._other, self._third = others[0], others[-1]
        self.people = others
        self._item, self._place = next(reversed(almanac.items)), almanac.people[patron].home
        self.view = Viewpoint(almanac, now, patron, BARKEEP)
        self.fields: dict[str, Sequence[Any]] = {
            "person": others,
            "other": others[::-1],
            "item": list(almanac.items),
            "night": [now.day],
            "act": [self._act(name, self._other) for name in almanac.actions],
            "aim": list(self._aims()),
            "lack": list(self._lacks()),
            "obstacle": list(self._obstacles()),
        }
        self.facts = by_family(self.view, [*self._deeds(), *self._readings(), *self._the_rest()])

    def thin_out(self) -> None:
        """Keep only one of those that give the grammar the same conditions and slots."""
        view, scope_of = self.view, self._scope_makers()
        for name, values in self.fields.items():
            self.fields[name] = _unlike(values, scope_of[name]) if name in scope_of else values[:1]
        for family, told in self.facts.items():
            self.facts[family] = _unlike(told, lambda fact: fact_scope(view, fact))

    def things(self, family: str) -> list[Scope]:
        """A scope for each person, item or the like. Empty for any other family."""
        almanac, scope_of = self._almanac, self._scope_makers()
        values: dict[str, Iterable[Any]] = {
            **self.fields,
            "place": almanac.places,
            "mask": almanac.masks,
        }
        values["person"] = [*almanac.people, BARKEEP]
        return [*map(scope_of[family], values[family])] if family in scope_of else []

    def moves(
        self, symbol: str, signature: Signature, told: dict[str, list[Fact]] | None = None
    ) -> Iterator[Move]:
        """Enough moves to use every value of every field, with the facts of `told` if given."""
        told = self.facts if told is None else told
        fields = {name: self.fields[name] for name in signature.has if name in self.fields}
        kinds = {*self.facts} if ANY_FACT in signature.has else self.facts.keys() & signature.has
        manners = ("", *(manner for manner in signature.manners if manner != ANY_MANNER))
        text = tuple((name, f"({name})") for name in signature.slots)
        tellings: list[list[tuple[Fact, ...]]] = [
            [(fact,) for fact in told[kind]] for kind in sorted(kinds) if told.get(kind)
        ]
        if NO_FACT in signature.has or not kinds:
            tellings.append([()])
        if TIES in signature.has and told is self.facts:
            yield from (Move(symbol, facts=run, ties=("", tie)) for run, tie in self._runs())
        for manner, ways in product(manners, tellings):
            for n in range(max(map(len, (ways, *fields.values())))):
                chosen = {name: values[n % len(values)] for name, values in fields.items()}
                move = Move(symbol, facts=ways[n % len(ways)], manner=manner, text=text, **chosen)
                yield move._replace(conditions=tuple((name, "") for name in signature.conditions))

    def _scope_makers(self) -> dict[str, Callable[[Any], Scope]]:
        view, patron, act = self.view, self._patron, self.fields["act"][0]
        return {
            "person": view.person,
            "item": view.item,
            "place": view.place,
            "mask": view.mask,
            "act": lambda each: view.act(patron, each),
            "aim": lambda aim: view.aim(patron, aim),
            "lack": lambda lack: view.lack(patron, lack),
            "obstacle": lambda obstacle: view.obstacle(patron, obstacle, act),
        }

    def _bound(self, roles: Model, target: str) -> dict[str, str]:
        skill = next(iter(self._almanac.definitions.skill), "")
        filled = {"target": target, "item": self._item, "place": self._place, "skill": skill}
        return {role: filled[role] for role, domain in roles if domain}

    def _act(self, action: str, target: str) -> Act:
        return Act(action, **self._bound(self._almanac.actions[action].binds, target))

    def _aims(self) -> Iterator[Aim]:
        almanac = self._almanac
        for name, goal in almanac.goals.items():
            yield Aim("goal", name, **self._bound(goal.binds, self._other))
        for name in almanac.actions:
            yield Aim("do", *self._act(name, self._other))
            yield Aim("advice", *self._act(name, self._other))
        skill = next(iter(almanac.definitions.skill), "")
        for name in almanac.quantities:
            yield Aim("raise", name, self._other, self._item, self._place, skill)
            yield Aim("lower", name, self._other, self._item, self._place, skill)
        yield from (Aim("duty", name) for name in almanac.masks)

    def _lacks(self) -> Iterator[Lack]:
        almanac = self._almanac
        yield Lack("taste", self._other)
        yield from (Lack("how", name) for name in almanac.actions)
        yield from (Lack("recipe", item) for item in almanac.recipes)
        yield from (Lack("where", item) for item in almanac.items)

    def _obstacles(self) -> Iterator[Obstacle]:
        kind: Any
        for kind in KINDS_IN_CODE["obstacle"]:
            if kind in SCRUPLES:
                for mask in self._almanac.masks:
                    yield Obstacle(kind, mask=mask, person=self._third, place=self._place)
            elif kind in ("too_low", "too_high"):
                for name, who in product(self._almanac.quantities, (self._patron, self._other)):
                    yield Obstacle(kind, Term(name, who, self._item))
            else:
                yield Obstacle(kind)

    def _deeds(self) -> Iterator[facts.Deed]:
        sides = (self._patron, self._other), (self._other, self._patron), (self._other, self._third)
        when = Moment(self._now.day, 0)
        for (name, action), (actor, target) in product(self._almanac.actions.items(), sides):
            act = self._act(name, target)
            item = action.makes or act.item
            for outcome in action.outcome:
                yield facts.Deed("", when, self._place, actor, name, outcome, act.target, item, 1)

    def _runs(self) -> Iterator[tuple[tuple[Fact, ...], Tie]]:
        """Two deeds with each tie between them, one pair for each set of roles."""
        actions = self._almanac.actions
        own = (deed for deed in self._deeds() if deed.actor == self._patron)
        for deed in {actions[deed.action].binds: deed for deed in own}.values():
            again = replace(deed, target=self._third) if deed.target else deed
            yield from (((deed, again), tie) for tie in get_args(Tie))

    def _readings(self) -> Iterator[facts.Reading | facts.Supposition]:
        scales = {name: [*bands.values()] for name, bands in self._almanac.tuning.levels}
        pairs = [(self._patron, self._other), (self._other, self._patron)]
        pairs += [(self._other, self._third), (self._patron, BARKEEP)]
        for name, values in (scales | {"dating": [1, 0]}).items():
            of_an_item = "item" in self._almanac.quantities[name].sorts
            for value, (holder, subject) in product(values, pairs):
                term = Term(name, holder, self._item if of_an_item else subject)
                yield facts.Reading(term, value)
                if name in FEELINGS and subject == self._patron:
                    yield facts.Supposition(subject, facts.Reading(term, value))

    def _the_rest(self) -> Iterator[Fact]:
        almanac, me, aims = self._almanac, self._patron, self.fields["aim"]
        for name, action in almanac.actions.items():
            yield facts.Method(name)
            yield facts.Prospect(name, next(iter(action.outcome)))
            for place, site in almanac.sites.get(name, {}).items():
                yield from (facts.Find(item, place, name) for item in site.yields)
        yield from (facts.Wish(me, aim, held) for held in (True, False) for aim in aims)
        step, roots = next(aim for aim in aims if aim.kind == "do"), _unlike_kinds(aims)
        for root, links in product(roots, range(3)):
            yield facts.Motive(me, "", (*[step] * links, root))
        for lack, aim in product(_unlike_kinds(self.fields["lack"]), roots):
            yield from (facts.Stuck(me, lack, aim, still) for still in (True, False))
        mood: Any
        for mood in KINDS_IN_CODE["mood"]:
            yield facts.Temper(me, mood)
        yield from (facts.Wearing(self._other, mask) for mask in almanac.masks)
        yield from (facts.Secret(k, v.secret) for k, v in almanac.people.items() if v.secret)
        yield from (facts.Provenance(me, "", teller) for teller in (self._other, BARKEEP, ""))
        yield facts.Debunked("", self._other)
        yield from self._testimony()

    def _testimony(self) -> Iterator[Fact]:
        me, other, place = self._patron, self._other, self._place
        for company, whole in product(((), (other,), (other, self._third, me)), (False, True)):
            yield facts.Stay(me, 14, 14 + whole, place, company, whole)
        yield facts.Stay(me, 14, 14, "", toward=place)
        kind: Any
        for kind in get_args(get_type_hints(facts.Sighting)["how"]):
            yield facts.Sighting(me, other, kind, 14, place)
        action, places = next(iter(self._almanac.actions)), (*self._almanac.places,)[:3]
        for kind in get_args(get_type_hints(facts.Clue)["sort"]):
            yield facts.Clue(me, action, place, kind, 14, "mud", places, (other, self._third, me))


def by_family(view: Viewpoint, told: Iterable[Fact]) -> dict[str, list[Fact]]:
    """Facts, under the symbol that words them."""
    families: dict[str, list[Fact]] = {}
    for fact in told:
        families.setdefault(fact_scope(view, fact).family, []).append(fact)
    return families


def referents_of(scope: Scope) -> dict[str, Scope]:
    """Those that can be built. A motive with no steps, for one, has no `further`."""
    built = {}
    for role, build in scope.referents.items():
        with suppress(LookupError):
            built[role] = build()
    return built


def outline_of(scope: Scope) -> Hashable:
    """What a scope offers to the grammar, without the values."""
    return scope.family, frozenset(scope.context), frozenset(scope.text), frozenset(scope.referents)


def _unlike(values: Sequence[_T], scope_of: Callable[[_T], Scope]) -> list[_T]:
    return list({outline_of(scope_of(value)): value for value in values}.values())


def _unlike_kinds(values: Sequence[Any]) -> list[Any]:
    return list({value.kind: value for value in reversed(values)}.values())
