"""Automatic players. Each sees only what a front end is shown."""

from collections.abc import Mapping, Sequence
from random import Random

from tavern.language.deck import pick

_PARTINGS = ("leave", "close")


def random_choice(legal: Mapping[str, Sequence[str]], rng: Random) -> str:
    """A kind of move, uniformly, then its arguments. It parts only when there is nothing else."""
    kinds = sorted(kind for kind in legal if kind not in _PARTINGS)
    if not kinds:
        return next(kind for kind in _PARTINGS if kind in legal)
    return pick(legal[pick(kinds, rng)], rng)
