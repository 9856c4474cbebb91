"""The two sides of the bar, and what each has to go on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from tavern.conversation.beliefs import Beliefs
from tavern.conversation.keeping import Keeping
from tavern.conversation.knowledge import question_answered, seen_mood
from tavern.conversation.thoughts import Thoughts
from tavern.packs.content import BARKEEP, EveningTuning
from tavern.packs.talk import TalkTuning
from worldsim import chance
from worldsim.agency.introspection import Introspection
from worldsim.agency.learning import absorb
from worldsim.agency.occurrence import occur
from worldsim.definitions.almanac import Almanac
from worldsim.definitions.expressions import Change
from worldsim.definitions.vocabulary import Term
from worldsim.state.clock import Moment
from worldsim.state.events import Event
from worldsim.state.facts import Deed, Fact, Find, Method, Mood, Wish
from worldsim.state.intents import Act, Lack
from worldsim.state.mind import Claim, Mind
from worldsim.state.outlook import Outlook
from worldsim.state.world import World

F = TypeVar("F", bound=Fact)

_MEMORIES_KEPT = 8


@dataclass(slots=True)
class Memory:
    """Something that passed across the bar on `day`, which a patron may bring up nights later.

    `kind` is the `manner` in which it is recalled.
    """

    day: int
    kind: str
    act: Act | None = None
    fact: Fact | None = None
    recalled: bool = False


@dataclass(slots=True)
class Acquaintance:
    """What has passed between the barkeep and one patron: each topic, and the day it came up.

    `asked` holds each question's latest day and the gist of its answer, and `confidences` the
    topics that the patron has spoken of only in confidence. They first spoke on the day `met`.
    """

    said: dict[str, int] = field(default_factory=dict)
    heard: dict[str, int] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    lies: list[Fact] = field(default_factory=list)
    asked: dict[str, tuple[int, str]] = field(default_factory=dict)
    memories: list[Memory] = field(default_factory=list)
    confidences: list[str] = field(default_factory=list)
    met: int = 0


@dataclass(slots=True)
class Seat:
    """One patron's evening. `patience` is the moves that they will still stay for.

    `wondering` is the question that they have just put to the barkeep, and whom it is about. While
    `confronting`, `betrayed` says that the quarrel is over a confidence and not a lie.
    """

    greeted: bool = False
    ordered: bool = False
    order: str = ""
    dish: str = ""
    patience: int = 0
    cheered: bool = False
    gone: bool = False
    weighing: Act | None = None
    confronting: bool = False
    betrayed: bool = False
    wondering: tuple[str, str] | None = None


@dataclass(frozen=True, slots=True)
class Room:
    """The tavern during one turn."""

    tuning: EveningTuning
    place: str
    dishes: tuple[str, ...]
    present: tuple[str, ...]
    minute: int
    turn: int
    talk: TalkTuning
    thoughts: Thoughts
    keeping: Keeping


@dataclass(frozen=True)
class Barkeep:
    """What the barkeep knows. There is no way from here to the world, so no menu can leak it.

    `confidences` says who confided each topic that was had only in confidence.
    """

    almanac: Almanac
    beliefs: Beliefs
    now: Moment
    patron: str
    seat: Seat
    acquaintance: Acquaintance
    tuning: EveningTuning
    dishes: tuple[str, ...]
    townsfolk: tuple[str, ...]
    lies: tuple[Fact, ...]
    confidences: Mapping[str, str]
    keeping: Keeping

    @property
    def mind(self) -> Mind:
        return self.beliefs.mind

    @cached_property
    def others(self) -> tuple[str, ...]:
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

    def claims(self, kind: type[F]) -> list[tuple[F, Claim]]:
        return self.beliefs.believed(kind)

    def learn(self, claim: Claim) -> None:
        absorb(self.mind, self.almanac, claim)

    def recent_deeds(self) -> list[Deed]:
        """Those that the town could still remember, latest first."""
        since = self.now.day - self.almanac.tuning.memory.notable_days
        deeds = (deed for deed in self.believed(Deed) if deed.when.day > since)
        return sorted(deeds, key=lambda deed: deed.when, reverse=True)

    @cached_property
    def distinct_deeds(self) -> list[Deed]:
        """Recent deeds, less the repeats of a trifle that a menu could not tell apart."""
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


class Patron:
    """A patron during one turn. They speak from `outlook`, and `world` is only for being moved."""

    def __init__(
        self,
        world: World,
        name: str,
        seat: Seat,
        acquaintance: Acquaintance,
        room: Room,
    ) -> None:
        self.world = world
        self.almanac = world.almanac
        self.id = name
        self.person = world.people[name]
        self.outlook = Outlook(world.almanac, self.person, world.now)
        self.today = world.now.day
        self.seat = seat
        self.acquaintance = acquaintance
        self.room = room
        self.tuning = room.tuning
        self.talk = room.talk
        self.turn = room.turn

    @property
    def tomorrow(self) -> Outlook:
        """Plans that are talked over at night are plans for the morning."""
        return Outlook(self.almanac, self.person, Moment(self.today + 1, 0))

    def think(self) -> Introspection:
        return self.room.thoughts.of(self.tomorrow)

    def last_said(self, fact: Fact) -> int:
        """The day on which they last spoke of this topic here, or 0."""
        return self.acquaintance.said.get(fact.topic, 0)

    def weight(self, deed: Deed) -> float:
        return deed.weight(self.almanac)

    def how_it_went(self, deed: Deed) -> str:
        joy = self.almanac.actions[deed.action].outcome[deed.outcome].joy
        return "well" if joy > 0 else "badly" if joy < 0 else "plainly"

    def trusts(self, least: int) -> bool:
        """Whether they trust the barkeep so far."""
        if not self.almanac.tuning.systems.trust:
            return True
        return self.outlook.read(Term("trust", self.id, BARKEEP)) >= least

    def opens_up(self) -> bool:
        """Whether they trust the barkeep enough to say what is private."""
        return self.talk.opens_up is None or self.trusts(self.talk.opens_up)

    def is_forthcoming(self, purpose: str, odds: float) -> bool:
        """Whether they bring a thing up tonight: never with a stranger, or one they distrust."""
        met = 0 < self.acquaintance.met < self.today
        return met and self.trusts(self.tuning.helps) and self.luck(purpose) < odds

    def remember(self, kind: str, act: Act | None = None, fact: Fact | None = None) -> None:
        memories = self.acquaintance.memories
        memories.append(Memory(self.today, kind, act, fact))
        del memories[:-_MEMORIES_KEPT]

    def thank(self, sign: int = 1) -> None:
        """Trust the barkeep a little more for being of use, or with a negative sign less."""
        change = Change(Term("trust", self.id, BARKEEP), sign * self.tuning.gratitude)
        self.world.apply(change, "", (self.turn,))

    def undergo(self, action: str) -> Event:
        """Have the barkeep do something to them, in front of the room."""
        room, act = self.room, Act(action, self.id, place=self.room.place)
        present = [self.world.people[name] for name in room.present]
        return occur(self.world, BARKEEP, act, present, (room.turn,), tag=str(room.minute))

    def count_as(self, move: str) -> Event | None:
        """Make a move an event, if content says which action it counts as."""
        action = self.tuning.deeds.get(move)
        return self.undergo(action) if action and action in self.almanac.actions else None

    def luck(self, purpose: str) -> float:
        return chance.draw(self.world.seed, self.today, self.id, purpose)
