"""A private mind: claims, where each came from, and which of two rivals is believed."""

from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Literal, NamedTuple, TypeVar

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from worldsim.conditions.vocabulary import Term
from worldsim.state.clock import Moment
from worldsim.state.facts import Deed, Fact, Find, Method, Prospect, Reading, Wearing
from worldsim.state.journal import Forgot, Learned, Owner

F = TypeVar("F", bound=Fact)

_NOTHING: Mapping[str, float] = {}


class Source(NamedTuple):
    """How a claim arrived: known from the start, seen, heard from `teller`, or told at the bar.

    `turns` are the barkeep's turns that lie behind it. Hearsay names its `origin`, who started it,
    and keeps the `trust` in which its teller was held.
    """

    how: Literal["known", "seen", "heard", "told"]
    teller: str = ""
    event: str = ""
    turns: tuple[int, ...] = ()
    origin: str = ""
    trust: int = 0


@dataclass(frozen=True, slots=True)
class Claim:
    """A fact, the time that it is about, and its immediate source.

    A claim is news if it has a `known_to`: those whom its holder knows to have heard it. It was
    last heard at `refreshed`.
    """

    fact: Fact
    about: Moment
    source: Source
    known_to: tuple[str, ...] = ()
    refreshed: Moment | None = None

    @property
    def id(self) -> str:
        """Unique within one mind, which keeps each teller's latest word on a topic."""
        return f"{self.fact.topic}@{self.source.how}:{self.source.teller}"

    def credit(self) -> tuple[bool, int, bool, int, int, str]:
        """News of a later day wins. About the same day: seeing, then trust, then recency.

        A taste does not go out of date, so one that was seen is never talked away.
        """
        fact, seen = self.fact, self.source.how == "seen"
        settled = seen and isinstance(fact, Reading) and fact.term.name == "taste"
        return settled, self.about.day, seen, self.source.trust, self.about.step, self.id


class Mind(Owner):
    """What one person holds to be so. Whatever it has no claim about is unknown.

    Each kind of fact has a revision of its own, and among readings each quantity.
    """

    def __init__(self, claims: Iterable[Claim] = ()) -> None:
        self.__post_init__()
        self._rivals: dict[str, list[Claim]] = {}
        self._kind_revisions: defaultdict[type, int] = defaultdict(int)
        # What is believed again, arranged for planning and for gossip.
        self.rows: dict[tuple[str, str], dict[str, float]] = {}
        self.methods: set[str] = set()
        self.prospects: set[tuple[str, str]] = set()
        self.wearings: dict[str, dict[str, Wearing]] = {}
        self._holders: dict[str, set[str]] = {}
        self._finds: dict[tuple[str, str], list[str]] = {}
        self._news: dict[str, dict[str, Claim]] = {}
        for claim in claims:
            self.learn(claim)

    def __iter__(self) -> Iterator[Claim]:
        """Every claim, rivals included."""
        return chain.from_iterable(self._rivals.values())

    def learn(self, claim: Claim) -> None:
        """Take in a claim. It replaces the same source's earlier word, and stands beside others."""
        topic = claim.fact.topic
        rivals = self._rivals.get(topic)
        if rivals is None:
            self._rivals[topic] = [claim]
            self._index(topic, claim)
        elif claim in rivals:
            return
        else:
            source = claim.source[:2]
            self._replace(topic, [*[old for old in rivals if old.source[:2] != source], claim])
        self._note(Learned, claim)

    def forget(self, stale: Callable[[Claim], bool]) -> None:
        self.let_go(filter(stale, self))

    def let_go(self, claims: Iterable[Claim]) -> None:
        for claim in list(claims):
            topic = claim.fact.topic
            self._replace(topic, [each for each in self._rivals[topic] if each is not claim])
            self._note(Forgot, claim)

    def drop(self, topic: str, origin: str) -> None:
        """Stop believing what one person put about on a topic."""
        self.let_go(each for each in self._rivals.get(topic, ()) if each.source.origin == origin)

    def rivals(self, fact: Fact) -> Sequence[Claim]:
        """Every claim on the topic of `fact`, the believed one first."""
        return self._rivals.get(fact.topic, ())

    def on(self, fact: Fact) -> Claim | None:
        """The claim believed on the topic of `fact`, whether or not it agrees."""
        return self.on_topic(fact.topic)

    def on_topic(self, topic: str) -> Claim | None:
        rivals = self._rivals.get(topic)
        return rivals[0] if rivals else None

    def claim_on(self, term: Term) -> Claim | None:
        name, first, second = term
        return self.on(Reading(term, 0)) if second in self.row(name, first) else None

    def knows(self, fact: Fact) -> bool:
        return fact.topic in self._rivals

    def knows_of(self, event: str) -> bool:
        """Whether the deed with this id is known."""
        return f"event:{event}" in self._rivals

    def value(self, term: Term) -> float | None:
        """The believed value of a quantity, or None if it is unknown."""
        return self.row(term.name, term.first).get(term.second)

    def row(self, name: str, owner: str) -> Mapping[str, float]:
        """All the believed values of one quantity for one person or place."""
        return self.rows.get((name, owner), _NOTHING)

    def holders(self, item: str) -> Collection[str]:
        """Those who are believed to have an item, in no particular order."""
        return self._holders.get(item, ())

    def finds(self, action: str, place: str) -> Sequence[str]:
        """The items that an action is believed to yield at a place, in order of id."""
        return self._finds.get((action, place), ())

    def masks_of(self, person: str) -> list[tuple[str, str]]:
        """The masks that someone has been learned to wear toward nobody, with their roles."""
        facts = self.wearings.get(person, {}).values()
        return sorted((fact.mask, fact.role) for fact in facts if fact.worn and not fact.entity)

    def news(self) -> list[Claim]:
        """The believed claims that are worth passing on, in no particular order."""
        return [claim for claims in self._news.values() for claim in claims.values()]

    def stories(self, actor: str) -> list[tuple[Deed, Claim]]:
        """The notable deeds that someone is believed to have done, in no particular order."""
        claims = self._news.get(actor, {}).values()
        return [(claim.fact, claim) for claim in claims if isinstance(claim.fact, Deed)]

    def believed(self, kind: type[F]) -> Sequence[tuple[F, Claim]]:
        """The winning claim on every topic of one kind, in order of topic."""
        return self.cache.get(kind.__name__, self.revision_of(kind), self._believed, kind)

    def revision_of(self, kind: type) -> int:
        """A number that rises with every change to the claims of one kind."""
        return self._kind_revisions[kind]

    def claims(self) -> dict[str, Claim]:
        """Every claim by id, rivals included."""
        return {claim.id: claim for claim in self}

    def _believed(self, kind: type[F]) -> list[tuple[F, Claim]]:
        topics = [t for t, rivals in self._rivals.items() if isinstance(rivals[0].fact, kind)]
        claims = (self._rivals[topic][0] for topic in sorted(topics))
        return [(claim.fact, claim) for claim in claims if isinstance(claim.fact, kind)]

    def _note(self, change: type[Learned | Forgot], claim: Claim) -> None:
        fact = claim.fact
        self._kind_revisions[type(fact)] += 1
        self._record(fact.term.name if isinstance(fact, Reading) else fact.kind, change, claim)

    def _replace(self, topic: str, rivals: list[Claim]) -> None:
        self._unindex(topic, self._rivals.pop(topic)[0].fact)
        if rivals:
            if len(rivals) > 1:
                rivals.sort(key=Claim.credit, reverse=True)
            self._rivals[topic] = rivals
            self._index(topic, rivals[0])

    def _index(self, topic: str, claim: Claim) -> None:
        fact = claim.fact
        if claim.known_to:
            self._news.setdefault(_subject(fact), {})[topic] = claim
        if isinstance(fact, Reading):
            self.rows.setdefault(fact.term[:2], {})[fact.term.second] = fact.value
            if fact.term.name == "has" and fact.value:
                self._holders.setdefault(fact.term.second, set()).add(fact.term.first)
        elif isinstance(fact, Find):
            insort(self._finds.setdefault((fact.action, fact.place), []), fact.item)
        elif isinstance(fact, Wearing):
            self.wearings.setdefault(fact.person, {})[topic] = fact
        elif isinstance(fact, Method):
            self.methods.add(fact.action)
        elif isinstance(fact, Prospect):
            self.prospects.add((fact.action, fact.outcome))

    def _unindex(self, topic: str, fact: Fact) -> None:
        self._news.get(_subject(fact), {}).pop(topic, None)
        if isinstance(fact, Reading):
            del self.rows[fact.term[:2]][fact.term.second]
            if fact.term.name == "has" and fact.value:
                self._holders[fact.term.second].remove(fact.term.first)
        elif isinstance(fact, Find):
            self._finds[fact.action, fact.place].remove(fact.item)
        elif isinstance(fact, Wearing):
            del self.wearings[fact.person][topic]
        elif isinstance(fact, Method):
            self.methods.remove(fact.action)
        elif isinstance(fact, Prospect):
            self.prospects.remove((fact.action, fact.outcome))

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


def _subject(fact: Fact) -> str:
    return fact.actor if isinstance(fact, Deed) else ""
