"""The world as one person takes it to be. It has no way to reach the true one."""

from collections.abc import Mapping

from worldsim.definitions.almanac import Almanac
from worldsim.definitions.masks import Link
from worldsim.definitions.vocabulary import FEELINGS, Binding, Term
from worldsim.state.clock import Moment
from worldsim.state.facts import Find, Method, Prospect
from worldsim.state.intents import Act
from worldsim.state.masking import active_links
from worldsim.state.person import Person
from worldsim.state.reader import Reader


class Outlook(Reader):
    """A person's own state, the company they can see, their claims, and what everyone knows."""

    def __init__(self, almanac: Almanac, person: Person, now: Moment) -> None:
        self.almanac = almanac
        self.person = person
        self.now = now
        self.me = person.id
        self.mind = person.mind

    def row(self, name: str, owner: str) -> Mapping[str, float]:
        if owner == self.me:
            return self.person.values.get(name, {})
        if name == "dating" and owner in self.row(name, self.me):
            return {self.me: 1}
        return self.mind.row(name, owner)

    def whereabouts(self, person: str) -> str | None:
        return self.person.place if person == self.me or person in self.person.company else None

    def first_hand(self, person: str) -> Person | None:
        return self.person if person == self.me else None

    def links_of(self, person: str, place: str = "") -> list[Link]:
        """Another's masks are those worn openly, those inferred, and those of the `place`."""
        if person == self.me:
            return super().links_of(person)
        inferred = (Link(mask, role, 1) for mask, role in self.mind.masks_of(person))
        known = (*self.almanac.open_links.get(person, ()), *inferred)
        return active_links(self.almanac, known, place, ())

    def bind(self, act: Act) -> Binding:
        item = self.almanac.actions[act.action].makes or act.item
        return Binding(self.me, act.target, item, act.place or self.person.place)

    def acquaintances(self) -> list[str]:
        """Everyone this person has feelings about, or is talking with."""
        known = {*self.person.circle, *self.row("dating", self.me)}
        known.update(*(self.row(feeling, self.me) for feeling in FEELINGS))
        return sorted(self.almanac.people.keys() & known)

    def knows_how(self, action: str) -> bool:
        return self.almanac.actions[action].known or self.mind.knows(Method(action))

    def foreseen(self, action: str) -> list[str]:
        """The ways in which this person knows that an action can end."""
        return [
            name
            for name, outcome in self.almanac.actions[action].outcome.items()
            if not outcome.hidden or self.mind.knows(Prospect(action, name))
        ]

    def yields(self, action: str, place: str) -> list[str]:
        """What this person believes that an action can yield at a place."""
        site = self.almanac.sites.get(action, {}).get(place)
        return list(site.yields) if site and site.known else self.mind.finds(action, place)

    def sources(self, item: str) -> list[Find]:
        """Everywhere that this person believes an item can be had."""
        return [
            Find(item, place, action)
            for action, sites in self.almanac.sites_of(self.me).items()
            for place in sites
            if item in self.yields(action, place)
        ]

    def where_to_look(self, person: str) -> str | None:
        """The likeliest of someone's haunts that has not just been tried."""
        if person in self.person.company:
            return self.person.place
        if person not in self.almanac.people:
            return None
        patience = self.almanac.tuning.choosing.search_again_after
        expected = self.almanac.expected_at(person, self.now.day, self.now.minute)
        for place in (expected, *self.almanac.haunts(person)):
            miss = self.mind.claim_on(Term("at", person, place))
            just_tried = miss is not None and self.now.steps_since(miss.about) <= patience
            if place != self.person.place and not just_tried:
                return place
        return None
