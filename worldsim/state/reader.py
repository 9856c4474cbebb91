"""Answers the condition language's questions, given some account of the stored quantities."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from worldsim.definitions.almanac import Almanac
from worldsim.definitions.vocabulary import Nature, Term
from worldsim.state.clock import Moment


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
            case "fondest":
                romance = self.row("romance", first)
                return romance.get(second, 0) >= max(romance.values(), default=0) > 0
            case "single":
                return not any(self.row("dating", first).values())
            case "due":
                lives_here = first in self.almanac.people
                return lives_here and self.almanac.due_at(first, self.now.minute) == second
            case _:
                return self.now.minute / 60
