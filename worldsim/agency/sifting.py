"""Finds the goal modules whose prerequisites a person believes, and who or what they are about."""

from collections.abc import Mapping, Sequence
from typing import Any

from worldsim.definitions.formulas import Roles
from worldsim.definitions.sieve import CIRCUMSTANCES, First, Sieve
from worldsim.state.outlook import Outlook


def called_for(outlook: Outlook) -> list[tuple[Sieve, Roles]]:
    """Roles range over what is part of this person's life, so strangers cost nothing."""
    found, unbound = [], (outlook.me, "", "", "", "", "", "")
    life: dict[str, Any] = {**outlook.person.values, **_circumstances(outlook)}
    for sieve in outlook.almanac.sieves.at(outlook.now.minute):
        first = sieve.first
        if (first and not life.get(first.quantity)) or (
            sieve.gate and not sieve.gate(outlook, unbound)
        ):
            continue
        bindings: Sequence[Roles] = (unbound,)
        for role, index in sieve.roles:
            if first is None or first.role != role:
                fillers = _range(outlook, role)
            elif first.quantity in CIRCUMSTANCES:
                fillers = life[first.quantity]
            else:
                fillers = _passing(outlook, first, life[first.quantity])
            partial, bindings = bindings, []
            for roles in partial if fillers else ():
                before, after = roles[:index], roles[index + 1 :]
                for filler in fillers:
                    bindings.append((*before, filler, *after))
        for roles in bindings:
            if sieve.test is None or sieve.test(outlook, roles):
                found.append((sieve, roles))
    return found


def _circumstances(outlook: Outlook) -> dict[str, Sequence[str]]:
    almanac, person, now = outlook.almanac, outlook.person, outlook.now
    minute, trade = now.minute, almanac.trades[person.id]
    drawn = almanac.drawn_to(person.id, now.day, minute)
    return {
        "near": person.circle,
        "with": person.company,
        "due": (drawn or almanac.due_at(person.id, minute),),
        "drawn": (drawn,) if drawn else (),
        "trade": (trade,) if trade else (),
    }


def _passing(outlook: Outlook, first: First, row: Mapping[str, float]) -> list[str]:
    passes, bound, anything = first.passes, first.bound, first.role != "target"
    found = []
    for key, value in row.items():
        if passes(value, bound) and (anything or key in outlook.almanac.people):
            found.append(key)
    found.sort()
    return found


def _range(outlook: Outlook, role: str) -> Sequence[str]:
    almanac, me, now = outlook.almanac, outlook.me, outlook.now
    if role == "target":
        return outlook.acquaintances()
    if role == "item":
        return sorted({*outlook.row("has", me), *outlook.row("taste", me)})
    if role == "skill":
        return sorted(almanac.definitions.skill)
    return list(dict.fromkeys([*almanac.haunts(me), almanac.expected_at(me, now.day, now.minute)]))
