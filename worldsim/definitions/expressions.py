"""Parsed numbers, conditions and effects, and what they come to once their roles are bound."""

import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from worldsim.definitions.vocabulary import Binding, Term

Read = Callable[[Term], float]

ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
}
COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "==": operator.eq,
    "!=": operator.ne,
}
_ROLE_INDEX = {role: index for index, role in enumerate(Binding._fields)}


def ramp(value: float, low: float, high: float) -> float:
    """Interpolate a chance: 0 at `low`, 1 at `high`, level beyond them (Oliver and Mateas)."""
    return min(1.0, max(0.0, (value - low) / (high - low)))


@dataclass(frozen=True, slots=True)
class Number:
    value: float

    def evaluate(self, read: Read, binding: Binding) -> float:
        return self.value


@dataclass(frozen=True, slots=True)
class Call:
    """A quantity whose arguments are roles or content ids."""

    name: str
    args: tuple[str, ...]
    _slots: tuple[int | str, ...] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        padded = (*self.args, "", "")[:2]
        object.__setattr__(self, "_slots", tuple(_ROLE_INDEX.get(arg, arg) for arg in padded))

    def ground(self, binding: Binding) -> Term:
        first, second = self._slots
        return Term(
            self.name,
            binding[first] if isinstance(first, int) else first,
            binding[second] if isinstance(second, int) else second,
        )

    def evaluate(self, read: Read, binding: Binding) -> float:
        return read(self.ground(binding))

    def unify(self, term: Term, binding: Binding) -> Binding | None:
        """Fill in roles so that this call names `term`, if that can be done."""
        roles = list(binding)
        for slot, value in zip(self._slots, term[1:], strict=True):
            if isinstance(slot, str):
                if slot != value:
                    return None
            elif roles[slot] in ("", value):
                roles[slot] = value
            else:
                return None
        return Binding(*roles)


@dataclass(frozen=True, slots=True)
class Ramp:
    value: "Expression"
    low: float
    high: float

    def evaluate(self, read: Read, binding: Binding) -> float:
        return ramp(self.value.evaluate(read, binding), self.low, self.high)


@dataclass(frozen=True, slots=True)
class Operation:
    left: "Expression"
    sign: str
    right: "Expression"

    def evaluate(self, read: Read, binding: Binding) -> float:
        left, right = self.left.evaluate(read, binding), self.right.evaluate(read, binding)
        return ARITHMETIC[self.sign](left, right)


Expression = Number | Call | Ramp | Operation


class Want(NamedTuple):
    """A condition with its roles filled in."""

    term: Term
    comparison: str
    bound: float

    def holds(self, value: float) -> bool:
        return COMPARISONS[self.comparison](value, self.bound)

    def direction(self, value: float) -> int:
        """Which way `value` must move, or stay, to meet this: 1 for up and -1 for down."""
        if self.comparison == "==":
            return 1 if value < self.bound else -1
        return -1 if self.comparison in ("<", "<=") else 1


@dataclass(frozen=True, slots=True)
class Condition:
    subject: Call
    comparison: str
    bound: Expression

    def ground(self, read: Read, binding: Binding) -> Want:
        bound = self.bound.evaluate(read, binding)
        return Want(self.subject.ground(binding), self.comparison, bound)

    def holds(self, read: Read, binding: Binding) -> bool:
        value = read(self.subject.ground(binding))
        return COMPARISONS[self.comparison](value, self.bound.evaluate(read, binding))


class Change(NamedTuple):
    """An effect with its roles filled in."""

    term: Term
    by: float


@dataclass(frozen=True, slots=True)
class Effect:
    subject: Call
    assignment: str
    amount: Expression

    def ground(self, read: Read, binding: Binding) -> Change:
        term, amount = self.subject.ground(binding), self.amount.evaluate(read, binding)
        if self.assignment == "=":
            return Change(term, amount - read(term))
        return Change(term, amount if self.assignment == "+=" else -amount)

    def may_move(self, direction: int) -> bool:
        return self.assignment in ("=", "+=" if direction > 0 else "-=")


def all_hold(conditions: Iterable[Condition], read: Read, binding: Binding) -> bool:
    return all(condition.holds(read, binding) for condition in conditions)


def calls(node: Expression | Condition | Effect) -> Iterator[Call]:
    """Every quantity that `node` mentions."""
    match node:
        case Call():
            yield node
        case Ramp(value):
            yield from calls(value)
        case Operation(left, _, right) | Condition(left, _, right) | Effect(left, _, right):
            yield from calls(left)
            yield from calls(right)


def modifiers(chance: Expression, rising: bool = True) -> Iterator[Condition]:
    """The thresholds at which each ramp in `chance` does the most to raise it."""
    match chance:
        case Ramp(Call() as subject, low, high):
            best, worst = (high, low) if rising else (low, high)
            yield Condition(subject, ">=" if best > worst else "<=", Number(best))
        case Operation(left, sign, right):
            yield from modifiers(left, rising)
            yield from modifiers(right, rising != (sign == "-"))
