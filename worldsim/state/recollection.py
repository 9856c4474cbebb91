"""What someone has worked out, and what each conclusion rests on. It is never saved."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any


@dataclass(slots=True)
class Recollection:
    """`answers` stand until something that they rest on is forgotten.

    `dependents` holds, for each question or circumstance, the questions that rest on it. `seen`
    and `values` are the thinker's circumstances and own quantities as they were last looked at,
    and `effort` is how many answers have been worked out since all were cleared.
    """

    answers: dict[Hashable, Any] = field(default_factory=dict)
    dependents: defaultdict[Hashable, list[Hashable]] = field(
        default_factory=lambda: defaultdict(list)
    )
    seen: dict[str, Any] = field(default_factory=dict)
    values: dict[str, dict[str, float]] = field(default_factory=dict)
    effort: int = 0

    def forget(self, *changed: Hashable) -> None:
        """Drop the answers that rest, however indirectly, on anything that has changed."""
        doubtful, answers, dependents = list(changed), self.answers, self.dependents
        for question in doubtful:
            if question in answers:
                del answers[question]
            if question in dependents:
                doubtful += dependents.pop(question)

    def clear(self) -> None:
        self.answers.clear()
        self.dependents.clear()
        self.effort = 0

    def hand_on(self) -> "Recollection":
        """Move everything to a new holder, so that whoever holds this one cannot spoil it."""
        heir = Recollection(self.answers, self.dependents, self.seen, self.values, self.effort)
        self.answers, self.dependents = {}, defaultdict(list)
        return heir
