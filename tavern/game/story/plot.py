"""What a game remembers of its story."""

from dataclasses import dataclass, field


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
