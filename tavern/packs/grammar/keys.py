"""Grammar keys: a symbol and the conditions on it, as in `greet?mood=sad|angry&manner!=again`."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

_CONDITION = re.compile(r"\s*([\w.-]+)\s*(!?=)([^=?!]*)")


class KeyCondition(NamedTuple):
    """One condition of a key: that a name has one of some values, or none of them."""

    name: str
    values: tuple[str, ...]
    negated: bool

    def holds(self, context: Mapping[str, str]) -> bool:
        return (context.get(self.name, "") in self.values) != self.negated

    def __str__(self) -> str:
        return f"{self.name}{'!=' if self.negated else '='}{'|'.join(self.values)}"


class Key(NamedTuple):
    """A symbol, and the conditions under which its rules are used.

    Conditions and their values are sorted, so two spellings of one key are equal.
    """

    symbol: str
    conditions: tuple[KeyCondition, ...]

    def holds(self, context: Mapping[str, str]) -> bool:
        return all(condition.holds(context) for condition in self.conditions)

    def __str__(self) -> str:
        if not self.conditions:
            return self.symbol
        return f"{self.symbol}?{'&'.join(map(str, self.conditions))}"


def parse_key(text: str) -> Key:
    """Raises ValueError, with a message for the writer, if the key is malformed."""
    symbol, mark, conditions = text.partition("?")
    if not symbol.strip():
        raise ValueError("a key must start with the name of a symbol")
    return Key(symbol.strip(), _parse_conditions(conditions) if mark else ())


@lru_cache(maxsize=4096)  # Thousands of keys share far fewer conditions.
def _parse_conditions(text: str) -> tuple[KeyCondition, ...]:
    return tuple(sorted(set(map(_parse_condition, text.split("&")))))


@lru_cache(maxsize=4096)
def _parse_condition(text: str) -> KeyCondition:
    match = _CONDITION.fullmatch(text)
    if match is None:
        raise ValueError(
            f'"{text}" is not a condition; write name=value, name=this|that or name!=value, '
            "and join conditions with &"
        )
    name, operator, values = match.groups()
    alternatives = {value.strip() for value in values.split("|")}
    return KeyCondition(name, tuple(sorted(alternatives)), negated=operator == "!=")
