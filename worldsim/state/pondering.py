"""An outlook that holds still while someone thinks, and remembers what they have worked out."""

from collections.abc import Callable, Hashable
from typing import TypeVar, cast

from worldsim.definitions.expressions import Read
from worldsim.definitions.vocabulary import Term
from worldsim.state.outlook import Outlook

T = TypeVar("T")

_MOST_CONCLUSIONS = 4000


class _Values(dict[Term, float]):
    def __init__(self, read: Read) -> None:
        self._read = read

    def __missing__(self, term: Term) -> float:
        value = self[term] = self._read(term)
        return value


class Pondering(Outlook):
    """Each quantity is read once, so one of these must not outlive a change to its person."""

    def __init__(self, outlook: Outlook) -> None:
        super().__init__(outlook.almanac, outlook.person, outlook.now)
        self._value = _Values(outlook.read).__getitem__
        self.read = self._value  # type: ignore[assignment,method-assign]

    def recall(self, question: Hashable, work_out: Callable[[], T]) -> T:
        """The last answer to a question, if every quantity that it rested on is as it was.

        `work_out` may depend only on the question, on `read`, and on what the person knows of
        methods, finds and prospects. So this saves time, and never changes a result.
        """
        conclusions, value = self.mind.conclusions, self._value
        earlier = conclusions.get(question)
        if earlier is not None and list(map(value, earlier[0])) == earlier[1]:
            return cast(T, earlier[2])
        grounds = _Values(value)
        self.read = grounds.__getitem__  # type: ignore[assignment,method-assign]
        answer = work_out()
        self.read = value  # type: ignore[assignment,method-assign]
        if len(conclusions) >= _MOST_CONCLUSIONS:
            conclusions.clear()
        conclusions[question] = (list(grounds), list(grounds.values()), answer)
        return answer
