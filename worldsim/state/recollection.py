"""What someone has worked out from what they know of how the world works. It is never saved."""

from collections import defaultdict
from collections.abc import Hashable
from typing import Any

# Answers that are never asked for again pile up, so after this many a mind starts afresh.
_MOST_ANSWERS = 1000


class Recollection:
    """Answers by the item that they are about, if any, and then by question."""

    __slots__ = ("_thinker", "answers", "effort")

    def __init__(self) -> None:
        self._thinker: object = None
        self.answers: defaultdict[str, dict[Hashable, Any]] = defaultdict(dict)
        self.effort = 0

    def take_up(self, thinker: object) -> None:
        """The answers hold for only one thinker."""
        if thinker != self._thinker or self.effort > _MOST_ANSWERS:
            self._thinker = thinker
            self.clear()

    def forget(self, item: str) -> None:
        self.answers.pop(item, None)

    def clear(self) -> None:
        self.answers.clear()
        self.effort = 0
