"""How slow work says how far it has come."""

from collections.abc import Callable

# Told the days done and the days in all, before each turn.
Progress = Callable[[int, int], None]


class StoppedError(Exception):
    """What a `Progress` raises to have the work given up."""


def unwatched(done: int, total: int) -> None:
    """For work that nobody is waiting on."""
