"""Which of a symbol's rules suit a context, and in what order they are dealt."""

from collections.abc import Mapping
from functools import lru_cache

from tavern.language.deck import Piles
from tavern.packs.keys import Key
from tavern.packs.rulebook import Rule

_SPEAKER = "speaker"
_CONTEXTS_REMEMBERED = 256


class Choices:
    """The keys of one symbol."""

    def __init__(self, keys: Mapping[Key, tuple[Rule, ...]], shades: frozenset[str]) -> None:
        self._keys = keys
        self._shades = shades
        self.names = sorted({condition.name for key in keys for condition in key.conditions})
        self.rule_count = sum(map(len, keys.values()))
        self._piles_for = lru_cache(_CONTEXTS_REMEMBERED)(self._sort_into_piles)

    def piles(self, context: Mapping[str, str]) -> Piles:
        """A pack's rules first, and of those the best keys'. Empty if no key holds."""
        return self._piles_for(*[context.get(name, "") for name in self.names])

    def _sort_into_piles(self, *values: str) -> Piles:
        context = dict(zip(self.names, values, strict=True))
        piles: dict[tuple[int, bool, int], list[Rule]] = {}
        for key in self._usable([key for key in self._keys if key.holds(context)]):
            for rule in self._keys[key]:
                piles.setdefault((rule.layer, *_rank(key)), []).append(rule)
        return [piles[rank] for rank in sorted(piles, reverse=True)]

    def _usable(self, matching: list[Key]) -> list[Key]:
        """The best keys, and the lesser ones that say the same thing with less colour."""
        top = max(map(_rank, matching), default=None)
        best = [key for key in matching if _rank(key) == top]
        if not self._shades:
            return best
        meaning = {name for key in best for name in _names(key)} - self._shades
        return [key for key in matching if _rank(key) == top or meaning <= _names(key)]


def _rank(key: Key) -> tuple[bool, int]:
    is_speakers_own = any(c.name == _SPEAKER and not c.negated for c in key.conditions)
    return is_speakers_own, len(key.conditions)


def _names(key: Key) -> set[str]:
    return {condition.name for condition in key.conditions}
