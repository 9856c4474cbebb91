"""How a grammar suits a cast: the voices that people borrow, and the pronouns that they go by."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from tavern.packs.content.models import Content
from tavern.packs.content.pronouns import not_understood, read_pronouns
from tavern.packs.grammar.keys import Key, KeyCondition
from tavern.packs.grammar.rulebook import Rule, RuleBook

_SPEAKER = "speaker"
# A person introduces themselves, and nobody else. A stock voice has nobody to introduce.
_INTRODUCTION = "greet_first"


class Speaker(NamedTuple):
    """One of a cast, with the `voices` that they borrow, the preferred one first."""

    id: str
    name: str
    voices: tuple[str, ...]


def cast_of(content: Content) -> tuple[Speaker, ...]:
    return tuple(Speaker(name, each.name, each.voice) for name, each in content.person.items())


def with_borrowed_voices(book: RuleBook, cast: Sequence[Speaker]) -> RuleBook:
    """The book, with each voice's keys given again under the name of everyone who borrows it.

    From a person, rules that name anyone stay behind, since they are about the lender's own life.
    """
    people = {each.id for each in cast}
    names_someone = re.compile(rf"\b(?:{'|'.join(re.escape(e.name) for e in cast)})\b").search

    @cache
    def loans(speakers: tuple[str, ...]) -> list[tuple[str, str]]:
        others = (each for each in cast if each.id not in speakers)
        lenders = ((e.id, next((v for v in e.voices if v in speakers), "")) for e in others)
        return [(borrower, lender) for borrower, lender in lenders if lender]

    def lent(lender: str, key: Key, rules: tuple[Rule, ...]) -> tuple[Rule, ...]:
        if lender not in people:
            return rules
        if key.symbol == _INTRODUCTION:
            return ()
        return tuple(rule for rule in rules if not names_someone(rule.text))

    widened = {symbol: dict(keys) for symbol, keys in book.items()}
    for key, rules in (each for keys in book.values() for each in keys.items()):
        for borrower, lender in loans(_speakers(key)):
            if taken := lent(lender, key, rules):
                keys, own = widened[key.symbol], _said_by(borrower, key)
                keys[own] = (*keys.get(own, ()), *taken)
    return widened


def unworded_pronouns(book: RuleBook, content: Content) -> Iterator[tuple[str, str]]:
    """Each person whose pronouns neither the game nor the grammar knows, and what to write."""
    worded = {value for key in book.get("person", ()) for c in key.conditions for value in c.values}
    for name, person in content.person.items():
        if not read_pronouns(person.pronouns) and person.pronouns not in worded:
            yield name, not_understood(person.pronouns)


def _speakers(key: Key) -> tuple[str, ...]:
    for name, values, negated in key.conditions:
        if name == _SPEAKER and not negated:
            return values
    return ()


def _said_by(speaker: str, key: Key) -> Key:
    others = (each for each in key.conditions if each.name != _SPEAKER)
    return Key(key.symbol, tuple(sorted([*others, KeyCondition(_SPEAKER, (speaker,), False)])))
