"""The entries that authors write. docs/writing.md describes each field."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from worldsim.definitions.expressions import Condition, modifiers
from worldsim.definitions.fields import (
    Calls,
    Chance,
    Conditions,
    Count,
    Effects,
    Id,
    Model,
    Name,
    Positive,
    Share,
    Steps,
    Text,
    TimeOfDay,
)
from worldsim.definitions.tuning import Tuning
from worldsim.definitions.vocabulary import QUANTITIES, Quantity


class Named(Model):
    name: Name
    about: Text = ""


class Item(Named):
    tags: tuple[Id, ...] = ()
    price: Count = 0


class Gauge(Model):
    """A quantity of the author's own, kept for each person or each place."""

    of: Literal["person", "place"]
    low: float = 0
    high: float
    start: float = 0
    overnight: float = 0


class Feature(Named):
    """Something at a place that offers actions, and the items that come of them."""

    offers: tuple[Id, ...]
    yields: Mapping[Id, Positive] = {}
    known: bool = False


class Place(Named):
    world: Id
    paths: Mapping[Id, Steps] = {}
    features: tuple[Id, ...] = ()
    offers: tuple[Id, ...] = ()


class Outcome(Model):
    chance: Chance = None
    effects: Effects = ()
    onlookers: Effects = ()
    reveals: Calls = ()
    confides: Calls = ()
    joy: float = 0
    interest: float | None = None
    hidden: bool = False

    @cached_property
    def modifiers(self) -> tuple[Condition, ...]:
        """What would make this outcome as likely as it can be."""
        return tuple(modifiers(self.chance)) if self.chance else ()


class ActionRoles(Model):
    target: Literal["person"] | None = None
    item: Literal["item", "ware", "yield"] | None = None
    place: Literal["place"] | None = None


class Action(Model):
    name: Name
    binds: ActionRoles = ActionRoles()
    requires: Conditions = ()
    effects: Effects = ()
    outcome: Annotated[Mapping[Id, Outcome], Field(min_length=1)] = {"done": Outcome()}
    makes: Id | None = None
    known: bool = True
    steps: Steps = 1
    cooldown: Count = 0
    sates: Share = 0.6
    interest: float = 1
    persuaded_when: Conditions = ()


class GoalRoles(Model):
    target: Literal["person"] | None = None
    item: Literal["item"] | None = None
    place: Literal["place"] | None = None
    skill: Literal["skill"] | None = None


class GoalModule(Model):
    """Goals that a person holds for as long as they believe its prerequisites."""

    binds: GoalRoles = GoalRoles()
    when: Conditions = ()
    wants: Conditions = ()
    does: Id | None = None
    weight: Positive
    mundane: bool = False


class Knowledge(Model):
    """What a mind starts with, beyond what everyone knows."""

    how: tuple[Id, ...] = ()
    where: tuple[Id, ...] = ()
    that: Effects = ()


class Character(Named):
    pronouns: Id = "they"
    home: Id
    trade: Id | None = None
    routine: Mapping[TimeOfDay, Id] = {}
    offers: tuple[Id, ...] = ()
    knows: Knowledge = Knowledge()
    dating: Id | None = None
    has: Mapping[Id, Count] = {}
    taste: Mapping[Id, float] = {}
    skill: Mapping[Id, float] = {}
    friendship: Mapping[Id, float] = {}
    romance: Mapping[Id, float] = {}

    def starting_values(self) -> dict[str, Mapping[str, float]]:
        return {
            "has": self.has,
            "taste": self.taste,
            "skill": self.skill,
            "friendship": self.friendship,
            "romance": self.romance,
        }


class Definitions(Model):
    """Everything that the simulation is told, by kind and id."""

    tuning: Tuning
    world: Mapping[Id, Named] = {}
    place: Mapping[Id, Place] = {}
    feature: Mapping[Id, Feature] = {}
    item: Mapping[Id, Item] = {}
    skill: Mapping[Id, Named] = {}
    gauge: Mapping[Id, Gauge] = {}
    action: Mapping[Id, Action] = {}
    goal: Mapping[Id, GoalModule] = {}
    person: Mapping[Id, Character] = {}

    def quantities(self) -> dict[str, Quantity]:
        """The built-in quantities and the gauges."""
        return QUANTITIES | {
            name: Quantity((gauge.of,), low=gauge.low, high=gauge.high, start=gauge.start)
            for name, gauge in self.gauge.items()
        }
