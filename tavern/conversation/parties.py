"""The two sides of the bar, and what each has to go on."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from tavern.conversation.knowledge import question_answered, seen_mood
from tavern.packs.content import BARKEEP, EveningTuning
from worldsim import chance
from worldsim.agency.introspection import Introspection
from worldsim.agency.occurrence import occur
from worldsim.definitions.almanac import Almanac
from worldsim.definitions.expressions import Change
from worldsim.definitions.vocabulary import Term
from worldsim.state.clock import Moment
from worldsim.state.events import Event
from worldsim.state.facts import Deed, Fact, Find, Method, Mood, Wish
from worldsim.state.intents import Act, Lack
from worldsim.state.mind import Mind
from worldsim.state.outlook import Outlook
from worldsim.state.world import World

F = TypeVar("F", bound=Fact)


@dataclass(slots=True)
class Acquaintance:
    """What has passed between the barkeep and one patron: each topic, and the day it came up."""

    said: dict[str, int] = field(default_factory=dict)
    heard: dict[str, int] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    lies: list[Fact] = field(default_factory=list)


@dataclass(slots=True)
class Seat:
    """One patron's evening. `patience` is the moves that they will still stay for."""

    greeted: bool = False
    ordered: bool = False
    order: str = ""
    dish: str = ""
    patience: int = 0
    cheered: bool = False
    gone: bool = False
    weighing: Act | None = None
    confronting: bool = False


@dataclass(frozen=True, slots=True)
class Room:
    """The tavern during one turn."""

    tuning: EveningTuning
    place: str
    dishes: tuple[str, ...]
    present: tuple[str, ...]
    minute: int
    turn: int


@dataclass(frozen=True)
class Barkeep:
    """What the barkeep knows. There is no way from here to the world, so no menu can leak it."""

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

    @cached_property
    def others(self) -> list[str]:
        return [person for person in self.townsfolk if person != self.patron]

    @cached_property
    def answerable(self) -> set[Lack | None]:
        """The questions of where and how that the barkeep can answer."""
        facts: list[Fact] = [*self.believed(Find), *self.believed(Method)]
        return {question_answered(self.almanac, fact) for fact in facts}

    def invented(self, fact: Fact) -> bool:
        """Whether this is one of the barkeep's own lies, however it has been garbled since."""
        same = (
            lie.topic == fact.topic and (lie == fact or isinstance(fact, Deed)) for lie in self.lies
        )
        return any(same)

    def mood(self) -> Mood:
        """The patron's, going by their face."""
        return seen_mood(self.mind, self.patron)

    def believed(self, kind: type[F]) -> list[F]:
        return [fact for fact, _ in self.mind.believed(kind)]

    def recent_deeds(self) -> list[Deed]:
        """Those that the town could still remember, latest first."""
        since = self.now.day - self.almanac.tuning.memory.notable_days
        deeds = (deed for deed in self.believed(Deed) if deed.when.day > since)
        return sorted(deeds, key=lambda deed: deed.when, reverse=True)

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
        self.turn = room.turn

    @property
    def tomorrow(self) -> Outlook:
        """Plans that are talked over at night are plans for the morning."""
        return Outlook(self.almanac, self.person, Moment(self.today + 1, 0))

    def think(self) -> Introspection:
        return Introspection(self.tomorrow)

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
