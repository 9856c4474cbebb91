"""How slow work says how far it has come."""

from collections.abc import Callable

# Told the days done and the days in all, before each turn. It stops the work by raising.
Progress = Callable[[int, int], None]


def unwatched(done: int, total: int) -> None:
    """For work that nobody is waiting on."""
