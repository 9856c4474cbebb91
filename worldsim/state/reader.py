"""Answers the condition language's questions, given some account of the stored quantities."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from worldsim.definitions.almanac import Almanac
from worldsim.definitions.masks import Link
from worldsim.definitions.vocabulary import Nature, Term
from worldsim.state.clock import Moment
from worldsim.state.masking import active_links, masked_trait
from worldsim.state.person import Person


class Reader(ABC):
    """The true world is one reader, and each person's outlook on it is another."""

    almanac: Almanac
    now: Moment

    @abstractmethod
    def row(self, name: str, owner: str) -> Mapping[str, float]:
        """The values of one quantity for one person or place, where they are not the default."""

    @abstractmethod
    def whereabouts(self, person: str) -> str | None:
        """Where a person is, if they are anywhere that this reader can tell."""

    @abstractmethod
    def first_hand(self, person: str) -> Person | None:
        """A person's own state, if this reader has access to it."""

    def links_of(self, person: str) -> list[Link]:
        """The masks that a person is under."""
        found = self.first_hand(person)
        return active_links(self.almanac, found.links, found.place, found.company) if found else []

    def read(self, term: Term) -> float:
        quantity = self.almanac.quantities[term.name]
        if quantity.nature is Nature.STORED:
            return self.row(term.name, term.first).get(term.second, quantity.start)
        if quantity.nature is Nature.FIXED:
            return self.almanac.fixed(term)
        return float(self._derive(*term))

    def _derive(self, name: str, first: str, second: str) -> float:
        match name:
            case "at":
                return self.whereabouts(first) == second
            case "with":
                place = self.whereabouts(first)
                return place is not None and place == self.whereabouts(second)
            case "near":
                found = self.first_hand(first)
                return found is not None and second in found.circle
            case "wears":
                worn = (link.influence for link in self.links_of(first) if link.mask == second)
                return max(worn, default=0)
            case "trait":
                found, usual = self.first_hand(first), self.almanac.definitions.trait[second].usual
                base = found.traits.get(second, usual) if found else usual
                return masked_trait(self.almanac, second, base, self.links_of(first))
            case "fondest":
                romance = self.row("romance", first)
                return romance.get(second, 0) >= max(romance.values(), default=0) > 0
            case "single":
                return not any(self.row("dating", first).values())
        return self._by_the_clock(name, first, second)

    def _by_the_clock(self, name: str, person: str, place: str) -> float:
        almanac, day, minute = self.almanac, self.now.day, self.now.minute
        if name in ("due", "drawn"):
            where = almanac.expected_at if name == "due" else almanac.drawn_to
            return person in almanac.people and where(person, day, minute) == place
        return day if name == "day" else minute / 60
