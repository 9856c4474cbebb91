"""Which of a symbol's rules suit a context, and in what order they are dealt."""

from collections.abc import Mapping
from functools import lru_cache

from tavern.language.deck import Piles
from tavern.packs.keys import Key
from tavern.packs.rulebook import Rule

_SPEAKER = "speaker"
_REMEMBERED = 256


class Choices:
    """The keys of one symbol."""

    def __init__(self, keys: Mapping[Key, tuple[Rule, ...]], shades: frozenset[str]) -> None:
        self._keys = list(keys)
        self._rules = list(keys.values())
        self._shades = shades
        self.names = sorted({condition.name for key in keys for condition in key.conditions})
        self.rule_count = sum(map(len, self._rules))
        # A symbol may have hundreds of keys, so they are indexed by the values that they ask for.
        self._asking: dict[str, set[int]] = {name: set() for name in self.names}
        self._asking_for: dict[tuple[str, str], list[int]] = {}
        for number, key in enumerate(keys):
            for condition in (each for each in key.conditions if not each.negated):
                self._asking[condition.name].add(number)
                for value in condition.values:
                    self._asking_for.setdefault((condition.name, value), []).append(number)
        self._piles_of = lru_cache(_REMEMBERED)(self._sort_into_piles)
        self._piles_for = lru_cache(_REMEMBERED)(self._find_piles)

    def piles(self, context: Mapping[str, str]) -> Piles:
        """A pack's rules first, and of those the best keys'. Empty if no key holds."""
        return self._piles_for(*[context.get(name, "") for name in self.names])

    def _find_piles(self, *values: str) -> Piles:
        context, possible = dict(zip(self.names, values, strict=True)), set(range(len(self._keys)))
        for name, value in context.items():
            suited = possible.intersection(self._asking_for.get((name, value), ()))
            possible = (possible - self._asking[name]) | suited
        return self._piles_of(*[n for n in sorted(possible) if self._keys[n].holds(context)])

    def _sort_into_piles(self, *numbers: int) -> Piles:
        matching = {self._keys[number]: self._rules[number] for number in numbers}
        piles: dict[tuple[int, bool, int], list[Rule]] = {}
        for key in self._usable(list(matching)):
            rank = _rank(key)
            for rule in matching[key]:
                piles.setdefault((rule.layer, *rank), []).append(rule)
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
