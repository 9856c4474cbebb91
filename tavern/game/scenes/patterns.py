"""The matcher of patterns over beliefs, and the conditions that go with them."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from tavern.game.state import GameState
from tavern.packs.content.models import BARKEEP
from tavern.packs.content.storylets import BeliefPattern
from worldsim.conditions.expressions import Condition, Expression, ValueSource, all_hold
from worldsim.conditions.vocabulary import Binding, Term
from worldsim.perception.hearing import already_knows
from worldsim.state.belief_view import BeliefView
from worldsim.state.facts import Deed, Fact, Reading, Secret
from worldsim.state.mind import Claim, Mind, Source

Cast = Mapping[str, str]

_NO_ROLES = Binding()


class Matcher:
    """The finder of claims that fit a pattern, and of the people whom they put in its roles."""

    def __init__(self, state: GameState) -> None:
        self.state = state
        self.world, self.almanac = state.world, state.world.almanac

    def held_by(
        self, pattern: BeliefPattern, believer: str, *, own: bool, rival: Claim | None = None
    ) -> Iterable[Claim]:
        """The claims in one mind that could fit a pattern, or that on the topic of a `rival`.

        A person's `own` state needs no claim.
        """
        mind = self.state.mind if believer == BARKEEP else self.world.people[believer].mind
        if own and believer != BARKEEP and (pattern.quantity or pattern.secret):
            return self._first_hand(pattern, believer)
        if rival:
            return filter(None, [mind.on(rival.fact)])
        revision = mind.revision_of(Secret if pattern.secret else Deed)
        if pattern.quantity:
            revision = mind.revisions[pattern.quantity]
        return mind.cache.get(pattern, (revision, self.world.now.day), self._fitting, pattern, mind)

    def matches(
        self,
        pattern: BeliefPattern,
        claims: Iterable[Claim],
        cast: Cast,
        about: Mapping[str, Claim],
    ) -> Iterator[tuple[Claim, Cast]]:
        """Each claim that fits, with the cast as it would fill it out."""
        rival = about.get(pattern.version_of or "")
        for claim in claims:
            parties = self._parties(pattern, claim)
            if parties is None or (pattern.source and claim.source.how not in pattern.source):
                continue
            if rival and not self._at_odds(rival.fact, claim.fact):
                continue
            roles = pattern.actor, pattern.target, pattern.teller
            if (filled := _filled(cast, roles, (*parties, claim.source.teller))) is not None:
                yield claim, filled

    def _fitting(self, pattern: BeliefPattern, mind: Mind) -> list[Claim]:
        if pattern.secret:
            claims = [claim for _, claim in mind.believed(Secret)]
        elif name := pattern.quantity:
            claims = mind.cache.get(("readings", name), mind.revisions[name], _readings, mind, name)
        else:
            days = self._oldest_deed(pattern)
            since = self.world.now.day - days
            revisions = mind.revision_of(Deed), since
            deeds = mind.cache.get(("deeds within", days), revisions, _deeds, mind, since)
            claims = [c for action, c in deeds if not pattern.action or action in pattern.action]
        return [claim for claim in claims if self._parties(pattern, claim)]

    def _parties(self, pattern: BeliefPattern, claim: Claim) -> tuple[str, str] | None:
        """The actor and the target of a claim, if it is of the right kind and recent enough."""
        fact, within = claim.fact, pattern.within
        age = self.world.now.day - (claim.refreshed or claim.about).day
        if isinstance(fact, Deed) and not (pattern.quantity or pattern.secret):
            stale = self.world.now.day - fact.when.day > self._oldest_deed(pattern)
            if stale or fact.outcome not in self.almanac.actions[fact.action].outcome:
                return None
            fits = pattern.fits(fact.action, fact.outcome, fact.categories(self.almanac))
            return (fact.actor, fact.target) if fits else None
        if within is not None and age > within:
            return None
        if isinstance(fact, Reading) and fact.term.name == pattern.quantity:
            return fact.term[1:] if pattern.admits(fact.value) else None
        return (fact.person, "") if isinstance(fact, Secret) and pattern.secret else None

    def _oldest_deed(self, pattern: BeliefPattern) -> int:
        usual = self.state.content.tuning.scenes.fresh_for
        return usual if pattern.within is None else pattern.within

    def _first_hand(self, pattern: BeliefPattern, person: str) -> Iterator[Claim]:
        now, name = self.world.now, pattern.quantity
        if name is None:
            if secret := self.almanac.people[person].secret:
                yield Claim(Secret(person, secret), now, Source("known"))
            return
        row = self.world.row(name, person)
        for key, value in sorted(each for each in row.items() if pattern.admits(each[1])):
            term = Term(name, person, key)
            # It is the barkeep's doing only if it would not have matched without them.
            causes = [cause for cause in self.world.causes(term) if cause.turns]
            unaided = pattern.admits(value - math.fsum(cause.by for cause in causes))
            turns = set() if unaided else {turn for cause in causes for turn in cause.turns}
            yield Claim(Reading(term, value), now, Source("known", turns=tuple(sorted(turns))))

    def _at_odds(self, one: Fact, other: Fact) -> bool:
        if one.topic != other.topic:
            return False
        if isinstance(one, Reading) and isinstance(other, Reading):
            level, name = self.almanac.tuning.levels.of, one.term.name
            return level(name, one.value) != level(name, other.value)
        return one != other


def _readings(mind: Mind, quantity: str) -> list[Claim]:
    return [claim for fact, claim in mind.believed(Reading) if fact.term.name == quantity]


def _deeds(mind: Mind, since: int) -> list[tuple[str, Claim]]:
    return [(fact.action, claim) for fact, claim in mind.believed(Deed) if fact.when.day >= since]


def _filled(cast: Cast, roles: Iterable[str | None], people: Iterable[str]) -> Cast | None:
    """Nobody plays two roles, and the barkeep plays none but their own."""
    filled = dict(cast)
    for role, person in zip(roles, people, strict=True):
        if role is None or filled.get(role, role if role == BARKEEP else None) == person:
            continue
        if role in filled or BARKEEP in (role, person) or not person or person in filled.values():
            return None
        filled[role] = person
    return filled


class CastView(NamedTuple):
    """A view in which roles stand for their people, and patterns can be asked about."""

    state: GameState
    beneath: ValueSource
    cast: Cast
    about: Mapping[str, Claim]

    def value(self, name: str, first: str, second: str) -> float:
        first = self.cast.get(first, first)
        if name == "believes":
            return believes(self.state, first, self.about[second].fact)
        if name == "invented":
            return invented(self.state, first, self.about[second])
        return self.beneath.value(name, first, self.cast.get(second, second))

    def holds(self, every: Iterable[Condition], some: Iterable[Condition] = ()) -> bool:
        alternatives = [each.holds(self, _NO_ROLES) for each in some]
        return (not alternatives or any(alternatives)) and all_hold(every, self, _NO_ROLES)

    def amount(self, expression: Expression) -> float:
        return expression.evaluate(self, _NO_ROLES)


def believes(state: GameState, person: str, fact: Fact) -> bool:
    world = state.world
    if person not in world.people:
        return person == BARKEEP and any(c.fact == fact for c in state.mind.rivals(fact)[:1])
    view = BeliefView(world.almanac, world.people[person], world.now)
    if isinstance(fact, Reading) and fact.term.first == person:
        # Of their own heart, people dispute which way it leans, and not how far.
        marked, name, own = world.almanac.tuning.levels.marked, fact.term.name, view.read(fact.term)
        if marked(name, own) and marked(name, fact.value):
            return own * fact.value > 0
        return marked(name, own) == marked(name, fact.value)
    return view.mind.knows(fact) if isinstance(fact, Deed) else already_knows(view, fact)


def invented(state: GameState, person: str, claim: Claim) -> bool:
    """A townsperson who makes a thing up starts it, and does not believe it."""
    if claim.source.origin != person:
        return False
    if person != BARKEEP:
        return not believes(state, person, claim.fact)
    fact, lies = claim.fact, (lie for met in state.acquaintances.values() for lie in met.lies)
    return any(lie == fact or (isinstance(lie, Deed) and lie.topic == fact.topic) for lie in lies)
