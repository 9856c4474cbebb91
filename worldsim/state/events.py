"""The full record of something done: the deed, and all that lay behind it."""

from dataclasses import dataclass
from typing import NamedTuple

from worldsim.definitions.expressions import Change
from worldsim.definitions.vocabulary import Term
from worldsim.state.facts import Deed
from worldsim.state.intents import Act, Aim, Lack, Obstacle, Reason
from worldsim.state.mind import Claim


class Merit(NamedTuple):
    """What an effect on `term` was expected to do for a goal. Doing as advised has no term."""

    aim: Aim
    term: Term | None
    gain: float


class Rejected(NamedTuple):
    act: Act
    score: float


class Invalid(NamedTuple):
    """Something that would have been worth doing, and what ruled it out."""

    act: Act
    lacks: tuple[Lack, ...]
    obstacle: Obstacle | None


@dataclass(frozen=True, slots=True)
class Event:
    """`causes` are earlier events that this one turned on, and `claims` the beliefs that it used.

    `because` holds the barkeep's turns that those two lead back to.
    """

    deed: Deed
    reason: Reason
    score: float
    merits: tuple[Merit, ...]
    rejected: tuple[Rejected, ...]
    invalid: tuple[Invalid, ...]
    changes: tuple[Change, ...]
    expected: float
    result: float
    witnesses: tuple[str, ...]
    claims: tuple[Claim, ...]
    causes: tuple[str, ...]
    because: tuple[int, ...]
