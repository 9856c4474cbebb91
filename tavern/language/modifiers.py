"""The modifiers that may follow a symbol, as in `#drink.a.capitalize#`."""

import re
from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches

from tavern.language.budget import check_length
from tavern.language.english.articles import with_article
from tavern.language.english.nouns import plural, possessive
from tavern.language.english.verbs import past_tense, present_participle
from tavern.language.english.words import on_first_word, on_last_word
from tavern.language.errors import ExpansionError

_FIRST_LETTER = re.compile(r"[^\W_]")
_WORD = re.compile(r"[^\s/–—-]+")


def _capitalize(text: str) -> str:
    """Raise the first letter, even inside a quote mark, and leave the rest alone."""
    return _FIRST_LETTER.sub(lambda letter: letter[0].title(), text, count=1)


def _capitalize_all(text: str) -> str:
    return _WORD.sub(lambda word: _capitalize(word[0]), text)


MODIFIERS: Mapping[str, Callable[[str], str]] = {
    "a": with_article,
    "s": lambda text: on_last_word(plural, text),
    "firstS": lambda text: on_first_word(plural, text),
    "possessive": possessive,
    "ed": lambda text: on_first_word(past_tense, text),
    "ing": lambda text: on_first_word(present_participle, text),
    "capitalize": _capitalize,
    "capitalise": _capitalize,
    "capitalizeAll": _capitalize_all,
    "capitaliseAll": _capitalize_all,
    "uppercase": str.upper,
    "lowercase": str.lower,
}
"""All but `replace(old,new)`, the only one that takes arguments."""


def modify(name: str, text: str, arguments: Sequence[str] = ()) -> str:
    if name == "replace":
        return _replace(text, arguments)
    if name not in MODIFIERS:
        close = get_close_matches(name, [*MODIFIERS, "replace"], n=1)
        hint = f"; did you mean .{close[0]}?" if close else ""
        raise ExpansionError(f"unknown modifier .{name}{hint}")
    return MODIFIERS[name](text)


def _replace(text: str, arguments: Sequence[str]) -> str:
    if len(arguments) != 2:
        raise ExpansionError(".replace takes two arguments, as in .replace(old,new)")
    old, new = arguments
    # Checked beforehand, since the result could be too large to hold in memory.
    check_length(len(text) + text.count(old) * (len(new) - len(old)))
    return text.replace(old, new)
