"""What a grammar can see of a move: its conditions, and the things that its slots refer to.

There are three levels. A move refers to facts, and facts refer to people, items and places.
Each of these is a scope, worded by the symbol that `family` names. docs/writing.md lists them.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial

from tavern.packs.content import BARKEEP
from worldsim.definitions.almanac import Almanac
from worldsim.definitions.expressions import Number
from worldsim.state.clock import Moment
from worldsim.state.intents import Act, Aim, Lack, Obstacle

# Stands for the player's name until a line is finished, so that no modifier or tidying alters it.
NAME_MARK = "\ufffc"


@dataclass(slots=True)
class Scope:
    """`referents` are built only if the rule that is dealt asks for them."""

    family: str
    context: dict[str, str] = field(default_factory=dict)
    text: dict[str, str] = field(default_factory=dict)
    referents: dict[str, Callable[[], "Scope"]] = field(default_factory=dict)

    def itself(self) -> "Scope":
        """For use as a referent that is already built."""
        return self

    def adopt(self, other: "Scope") -> "Scope":
        """Take another scope's conditions and referents, where this has none of the name."""
        self.context = other.context | self.context
        self.referents = other.referents | self.referents
        return self


@dataclass(frozen=True, slots=True)
class Viewpoint:
    """Who is speaking to whom, and when. `understood` has just been named, and needs no name."""

    almanac: Almanac
    now: Moment
    speaker: str = ""
    listener: str = ""
    understood: str = ""

    def standing(self, person: str) -> str:
        """What a person is to this conversation."""
        if not person:
            return "someone"
        return {self.speaker: "speaker", self.listener: "listener"}.get(person, "other")

    def third_parties(self, people: Iterable[str]) -> set[str]:
        return {person for person in people if self.standing(person) == "other"}

    def people(self, **roles: str) -> dict[str, Callable[[], Scope]]:
        """Referents for people who appear in one sentence."""
        return {role: partial(self.person, who, roles.values()) for role, who in roles.items()}

    def person(self, person: str, beside: Iterable[str] = ()) -> Scope:
        """`form` is how they are first called, and `pronoun` how they are called after that."""
        cast, standing = self.almanac.definitions.person, self.standing(person)
        name = NAME_MARK if person == BARKEEP else cast[person].name if person else ""
        if person == BARKEEP and standing == "other":
            form, pronoun = "name", "name"
        elif standing != "other":
            form = pronoun = {"speaker": "i", "listener": "you", "someone": "someone"}[standing]
        else:
            pronoun = cast[person].pronouns
            if any(
                cast[other].pronouns == pronoun
                for other in self.third_parties(beside) - {person, BARKEEP}
            ):
                pronoun = "name"  # It would not be clear which of them was meant.
            form = pronoun if person == self.understood else "name"
        return Scope("person", {"person": person, "form": form, "pronoun": pronoun}, {"name": name})

    def item(self, item: str, count: int = 1) -> Scope:
        name = self.almanac.items[item].name if item else ""
        context = {"item": item or "something", "count": str(count)}
        return Scope("item", context, {"name": name, "digits": str(count)})

    def place(self, place: str) -> Scope:
        name = self.almanac.places[place].name if place else ""
        return Scope("place", {"place": place or "somewhere"}, {"name": name})

    def mask(self, mask: str) -> Scope:
        return Scope("mask", {"mask": mask}, {"name": self.almanac.masks[mask].name})

    def things(self, actor: str, act: Act, count: int = 1) -> dict[str, Callable[[], Scope]]:
        """Referents for the roles of an act."""
        return self.people(actor=actor, target=act.target) | {
            "item": lambda: self.item(act.item, count),
            "place": lambda: self.place(act.place),
        }

    def act(self, actor: str, act: Act) -> Scope:
        action = self.almanac.actions[act.action]
        act = act._replace(item=action.makes or act.item)
        context = {"action": act.action, "recipe": "yes" if action.makes else "no"}
        context |= {"binds": "_".join(role for role, domain in action.binds if domain) or "nothing"}
        return Scope("act", context, {"name": action.name}, self.things(actor, act))

    def aim(self, owner: str, aim: Aim) -> Scope:
        """The condition `aim` holds its kind, and the one named for that kind holds its name."""
        scope = Scope("aim", {"aim": aim.kind, aim.kind: aim.name})
        if aim.kind in ("do", "advice"):
            scope.referents["act"] = lambda: self.act(owner, aim.act)
            return scope.adopt(self.act(owner, aim.act))
        if aim.kind == "duty":
            scope.referents = self.people(actor=owner) | {"mask": lambda: self.mask(aim.name)}
            return scope
        skills = self.almanac.definitions.skill
        scope.text = {"name": aim.name.replace("_", " ")}
        scope.text["skill"] = skills[aim.skill].name if aim.skill else ""
        scope.referents = self.things(owner, aim.act)
        return scope

    def lack(self, owner: str, lack: Lack) -> Scope:
        kind, about = lack
        scope = Scope("lack", {"lack": kind}, referents=self.people(actor=owner))
        if kind == "how":
            scope.referents["act"] = lambda: self.act(owner, Act(about))
        elif kind == "taste":
            scope.referents |= self.people(target=about)
        else:
            scope.referents["item"] = lambda: self.item(about)
        return scope

    def obstacle(self, owner: str, obstacle: Obstacle, act: Act) -> Scope:
        """`whose` says whether the quantity at fault is the owner's own, or someone else's."""
        scope, term = Scope("obstacle", {"obstacle": obstacle.kind}), obstacle.term
        if term is not None:
            scope.context["quantity"] = term.name
            scope.context["whose"] = "own" if term.first == owner else "other"
            sorts = self.almanac.quantities[term.name].sorts
            for arg, sort in zip(term[1:], sorts, strict=False):
                act = act._replace(item=arg) if sort == "item" else act
        scope.referents = self.things(owner, act._replace(place=obstacle.place or act.place))
        if obstacle.mask:
            scope.context["mask"] = obstacle.mask
            scope.referents["mask"] = lambda: self.mask(obstacle.mask)
            scope.referents |= self.people(watcher=obstacle.person)
        return scope

    def ingredients(self, action: str) -> list[Scope]:
        """What an action requires its actor to have."""
        return [
            self.item(need.subject.args[1], int(need.bound.value))
            for need in self.almanac.actions[action].requires
            if need.subject.name == "has" and isinstance(need.bound, Number)
            if need.subject.args[1] in self.almanac.items
        ]


def listing(family: str, scopes: list[Scope]) -> Scope:
    """Several things for the grammar to join, as the `first` and the `rest`."""
    scope = Scope(family, {"length": str(len(scopes)) if len(scopes) < 3 else "more"})
    if scopes:
        scope.referents = {"first": scopes[0].itself, "rest": lambda: listing(family, scopes[1:])}
    return scope
