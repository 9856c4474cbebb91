"""The game's content: the simulation's definitions, plus what only the tavern needs."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from worldsim.definitions.checks import Checker, Fault
from worldsim.definitions.fields import (
    Count,
    Id,
    Model,
    Name,
    Positive,
    Share,
    Steps,
    Text,
    TimeOfDay,
)
from worldsim.definitions.models import Character, Definitions, Knowledge, Named
from worldsim.definitions.tuning import Tuning

BARKEEP = "barkeep"

_StoryId = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_-]*$")]
_PortraitRow = Annotated[Text, Field(max_length=7)]


class Townsperson(Character):
    regular: bool = False
    portrait: tuple[_PortraitRow, _PortraitRow, _PortraitRow] = (" .---. ", " (EEE) ", " (MMM) ")
    hue: Annotated[int, Field(ge=0, lt=360)] = 20


class Story(Named):
    """`changes` is content that is laid over the rest when this story is played."""

    world: Id
    place: Id | None = None
    listed: bool = True
    changes: Mapping[str, Any] = {}
    tavern: Name
    menu: Annotated[tuple[Id, ...], Field(min_length=1)]
    first_night: tuple[Id, ...] = ()
    knows: Knowledge = Knowledge()


class EveningTuning(Model):
    opens: TimeOfDay
    closes: TimeOfDay
    minutes_a_move: Steps
    fewest_guests: Steps
    most_guests: Steps
    dishes: Steps
    ordering: Share
    comfort: Positive
    lingering: Count
    patience: Mapping[Id, Steps]
    overhearing: Share
    helps: int
    confides: int
    opinion: Positive
    gratitude: Count
    remarks: tuple[Id, ...] = ()
    deeds: Mapping[Id, Id] = {}
    lies: Mapping[Id, tuple[float, ...]]


class GameTuning(Tuning):
    evening: EveningTuning


class Content(Definitions):
    tuning: GameTuning
    person: Mapping[Id, Townsperson] = {}
    story: Mapping[_StoryId, Story] = {}


def faults_in(content: Content) -> list[Fault]:
    checker = Checker(content, outsiders=[BARKEEP])
    checker.check()
    if BARKEEP in content.person:
        checker.fault(("person", BARKEEP), "this id is the player's: choose another")
    _check_evening(checker, content.tuning)
    for name, story in content.story.items():
        path = ("story", name)
        checker.refer((*path, "world"), "world", story.world)
        checker.in_world((*path, "place"), story.world, *filter(None, [story.place]))
        checker.refer((*path, "menu"), "item", *story.menu)
        if BARKEEP in story.first_night:
            checker.fault((*path, "first_night"), "the barkeep is always in, and is not a guest")
        checker.refer((*path, "first_night"), "person", *story.first_night)
        checker.knowledge((*path, "knows"), story.knows)
        for guest in filter(None, map(content.person.get, story.first_night)):
            checker.in_world((*path, "first_night"), story.world, guest.home)
    return checker.faults


def _check_evening(checker: Checker, tuning: GameTuning) -> None:
    evening, path = tuning.evening, ("tuning", "evening")
    checker.refer((*path, "remarks"), "action", *evening.remarks)
    checker.refer((*path, "deeds"), "action", *evening.deeds.values())
    if evening.closes <= evening.opens:
        checker.fault((*path, "closes"), "the tavern must close after it opens, and by midnight")
    if evening.most_guests < evening.fewest_guests:
        checker.fault((*path, "most_guests"), "this cannot be less than fewest_guests")
    for level in sorted(tuning.levels.taste.keys() - evening.patience.keys()):
        checker.fault((*path, "patience"), f'the taste level "{level}" needs a number here')
