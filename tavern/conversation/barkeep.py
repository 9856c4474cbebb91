"""The barkeep's side of the bar, from which every menu is made."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from tavern.conversation.replies.lookups import question_answered, seen_mood
from tavern.conversation.state.household import HouseholdView
from tavern.conversation.state.patron_state import Acquaintance, Seat
from tavern.conversation.testimony.casebook import Casebook
from tavern.packs.content.models import EveningTuning
from worldsim.content.almanac import Almanac
from worldsim.perception.learning import absorb
from worldsim.state.clock import Moment
from worldsim.state.facts import Deed, Fact, Find, Method, Mood, Wish
from worldsim.state.intents import Act, Lack
from worldsim.state.mind import Claim, Mind

F = TypeVar("F", bound=Fact)


@dataclass(frozen=True)
class Barkeep:
    """What the barkeep knows. There is no way from here to the world, so no menu can leak it.

    `confidences` says who confided each topic that was had only in confidence.
    """

    almanac: Almanac
    mind: Mind
    now: Moment
    patron: str
    seat: Seat
    acquaintance: Acquaintance
    tuning: EveningTuning
    dishes: tuple[str, ...]
    townsfolk: tuple[str, ...]
    lies: tuple[Fact, ...]
    confidences: Mapping[str, str]
    household_view: HouseholdView
    casebook: Casebook

    @cached_property
    def others(self) -> tuple[str, ...]:
        """Everyone else who lives here."""
        return tuple(name for name in self.others_known if name in self.almanac.residents)

    @cached_property
    def others_known(self) -> tuple[str, ...]:
        """Those who have left as well, since they can still be asked about."""
        return tuple(person for person in self.townsfolk if person != self.patron)

    @cached_property
    def answerable(self) -> set[Lack | None]:
        """The questions of where and how that the barkeep can answer."""
        facts: list[Fact] = [*self.believed(Find), *self.believed(Method)]
        return {question_answered(self.almanac, fact) for fact in facts}

    def invented(self, fact: Fact) -> bool:
        """Whether this is one of the barkeep's own lies, however it has been garbled since."""
        if isinstance(fact, Deed):
            return fact.id in self._tales
        return type(fact) in self._kinds_of_lie and fact in self._untruths

    @cached_property
    def _kinds_of_lie(self) -> set[type]:
        return set(map(type, self.lies))

    @cached_property
    def _untruths(self) -> frozenset[Fact]:
        return frozenset(self.lies)

    @cached_property
    def _tales(self) -> set[str]:
        return {lie.id for lie in self.lies if isinstance(lie, Deed)}

    def in_confidence(self, fact: Fact) -> bool:
        """Whether to tell this patron would be to break someone else's confidence."""
        return self.confidences.get(fact.topic, self.patron) != self.patron

    def mood(self) -> Mood:
        """The patron's, going by their face."""
        return seen_mood(self.mind, self.patron)

    def believed(self, kind: type[F]) -> list[F]:
        return [fact for fact, _ in self.claims(kind)]

    def claims(self, kind: type[F]) -> Sequence[tuple[F, Claim]]:
        return self.mind.believed(kind)

    def learn(self, claim: Claim) -> None:
        absorb(self.mind, self.almanac, claim)

    def recent_deeds(self) -> Sequence[Deed]:
        """Those that the town could still remember, latest first."""
        since = self.now.day - self.almanac.tuning.memory.notable_days
        revisions = self.mind.revision_of(Deed), since
        return self.mind.cache.get("recent deeds", revisions, self._after, since)

    def _after(self, day: int) -> list[Deed]:
        deeds = (deed for deed in self.believed(Deed) if deed.when.day > day)
        return sorted(deeds, key=lambda deed: deed.when, reverse=True)

    @property
    def distinct_deeds(self) -> Sequence[Deed]:
        """Recent deeds, less the repeats of a trifle that a menu could not tell apart."""
        revisions = self.mind.revision_of(Deed), self.now.day
        return self.mind.cache.get("distinct deeds", revisions, self._distinct_deeds)

    def _distinct_deeds(self) -> list[Deed]:
        distinct: dict[object, Deed] = {}
        for deed in self.recent_deeds():
            likeness = deed.when.day, deed.actor, deed.action, deed.outcome, deed.target, deed.item
            distinct.setdefault(deed.id if deed.notable(self.almanac) else likeness, deed)
        return list(distinct.values())

    def wishes(self) -> list[Wish]:
        """What the patron is believed to want still."""
        return [wish for wish in self.believed(Wish) if wish.person == self.patron and wish.held]

    def standing_advice(self) -> list[Act]:
        return [wish.aim.act for wish in self.wishes() if wish.aim.kind == "advice"]
