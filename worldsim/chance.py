"""Keyed chance: a draw depends on what it is for, and on no earlier draw.

Changing one person's day therefore leaves everyone else's luck as it was.
"""

import hashlib
import math
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

_BLANK = hashlib.blake2b(digest_size=8)
# A float holds 53 of the 64 bits.
_SPARE_BITS, _SCALE = 11, 2**53


def draw(*key: object) -> float:
    """A number in [0, 1) that is the same for the same key on every machine."""
    hasher = _BLANK.copy()
    hasher.update("\x1f".join([f"{part}" for part in key]).encode())
    return (int.from_bytes(hasher.digest()) >> _SPARE_BITS) / _SCALE


def pick(options: Sequence[tuple[T, float]], roll: float) -> T:
    """The option on which `roll` falls, when each takes a share in proportion to its weight."""
    remaining = roll * math.fsum([weight for _, weight in options])
    for option, weight in options:
        remaining -= weight
        if remaining < 0:
            return option
    return max(options, key=lambda weighted: weighted[1])[0]
