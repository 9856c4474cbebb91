"""Keyed chance: a draw depends on what it is for, and on no earlier draw.

Changing one person's day therefore leaves everyone else's luck as it was.
"""

import hashlib
import math
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

_PRECISION = 53


def draw(*key: object) -> float:
    """A number in [0, 1) that is the same for the same key on every machine."""
    text = "\x1f".join(map(str, key))
    bits = int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())
    return (bits >> (64 - _PRECISION)) / (1 << _PRECISION)


def pick(options: Sequence[tuple[T, float]], roll: float) -> T:
    """The option on which `roll` falls, when each takes a share in proportion to its weight."""
    remaining = roll * math.fsum(weight for _, weight in options)
    for option, weight in options:
        remaining -= weight
        if remaining < 0:
            return option
    return max(options, key=lambda weighted: weighted[1])[0]
