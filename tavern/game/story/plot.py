"""What a game remembers of its story."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from worldsim.state.clock import Moment


@dataclass(slots=True)
class Plot:
    """`deeds` holds the ids that each tally of deeds has matched, and `moves` each one's count.

    `steps` is how far each aim is known to have come. `ending` is empty until the story ends.
    """

    deeds: dict[str, list[str]] = field(default_factory=dict)
    moves: dict[str, int] = field(default_factory=dict)
    steps: dict[str, int] = field(default_factory=dict)
    tips: list[str] = field(default_factory=list)
    ending: str = ""


class Headcount(NamedTuple):
    """A tally of people as the barkeep last made it, with the time and the `rows` that it read."""

    total: int
    now: Moment
    rows: Mapping[tuple[str, str], Mapping[str, float]]
