"""A private mind: claims, where each came from, and which of two rivals is believed."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeVar

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from worldsim.definitions.vocabulary import Term
from worldsim.state.clock import Moment
from worldsim.state.facts import Fact, Find, Reading

F = TypeVar("F", bound=Fact)

_NOTHING: Mapping[str, float] = {}


class Source(NamedTuple):
    """How a claim arrived: known from the start, seen, heard from `teller`, or told at the bar.

    `turns` are the barkeep's turns that lie behind it.
    """

    how: Literal["known", "seen", "heard", "told"]
    teller: str = ""
    event: str = ""
    turns: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Claim:
    """A fact, the time that it is about, and its immediate source."""

    fact: Fact
    about: Moment
    source: Source

    @property
    def id(self) -> str:
        """Unique within one mind, which keeps each teller's latest word on a topic."""
        return f"{self.fact.topic}@{self.source.how}:{self.source.teller}"

    def credit(self) -> tuple[int, bool, int, str]:
        """News of a later day wins. About the same day, seeing beats hearing, then recency."""
        return self.about.day, self.source.how == "seen", self.about.step, self.id


class Mind:
    """What one person holds to be so. Whatever it has no claim about is unknown."""

    __slots__ = ("_finds", "_rivals", "_rows")

    def __init__(self, claims: Iterable[Claim] = ()) -> None:
        self._rivals: dict[str, list[Claim]] = {}
        # The believed readings and finds again, arranged for planning.
        self._rows: dict[tuple[str, str], dict[str, float]] = {}
        self._finds: dict[tuple[str, str], set[str]] = {}
        for claim in claims:
            self.learn(claim)

    def learn(self, claim: Claim) -> None:
        """Take in a claim. It replaces the same source's earlier word, and stands beside others."""
        topic, source = claim.fact.topic, claim.source[:2]
        rivals = [rival for rival in self._rivals.get(topic, ()) if rival.source[:2] != source]
        rivals.append(claim)
        if len(rivals) > 1:
            rivals.sort(key=Claim.credit, reverse=True)
        self._rivals[topic] = rivals
        self._index(rivals[0].fact)

    def forget(self, stale: Callable[[Claim], bool]) -> None:
        kept = [claim for rivals in self._rivals.values() for claim in rivals if not stale(claim)]
        self._rivals, self._rows, self._finds = {}, {}, {}
        for claim in kept:
            self.learn(claim)

    def on(self, fact: Fact) -> Claim | None:
        """The claim believed on the topic of `fact`, whether or not it agrees."""
        rivals = self._rivals.get(fact.topic)
        return rivals[0] if rivals else None

    def claim_on(self, term: Term) -> Claim | None:
        return self.on(Reading(term, 0))

    def knows(self, fact: Fact) -> bool:
        return fact.topic in self._rivals

    def value(self, term: Term) -> float | None:
        """The believed value of a quantity, or None if it is unknown."""
        return self.row(term.name, term.first).get(term.second)

    def row(self, name: str, owner: str) -> Mapping[str, float]:
        """All the believed values of one quantity for one person or place."""
        return self._rows.get((name, owner), _NOTHING)

    def finds(self, action: str, place: str) -> list[str]:
        """The items that an action is believed to yield at a place."""
        return sorted(self._finds.get((action, place), ()))

    def believed(self, kind: type[F]) -> list[tuple[F, Claim]]:
        """The winning claim on every topic of one kind, in order of topic."""
        claims = (self._rivals[topic][0] for topic in sorted(self._rivals))
        return [(claim.fact, claim) for claim in claims if isinstance(claim.fact, kind)]

    def claims(self) -> dict[str, Claim]:
        """Every claim by id, rivals included."""
        return {claim.id: claim for rivals in self._rivals.values() for claim in rivals}

    def _index(self, fact: Fact) -> None:
        if isinstance(fact, Reading):
            name, owner, key = fact.term
            self._rows.setdefault((name, owner), {})[key] = fact.value
        elif isinstance(fact, Find):
            self._finds.setdefault((fact.action, fact.place), set()).add(fact.item)

    @classmethod
    def __get_pydantic_core_schema__(cls, _: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        """A mind is written down as its claims. The indexes are rebuilt from them."""
        claims = handler.generate_schema(dict[str, Claim])
        return core_schema.no_info_after_validator_function(
            lambda by_id: cls(by_id.values()),
            claims,
            serialization=core_schema.plain_serializer_function_ser_schema(
                cls.claims, return_schema=claims
            ),
        )
