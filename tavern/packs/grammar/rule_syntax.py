"""The parts of one Tracery rule: text, `#tags#` and `[actions]`.

The tracery package's own parser gives no positions, loses escapes, cuts saved text at a colon and
runs again at every use. So each rule is parsed here, once, when it loads.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

MAX_NESTING = 20
MAX_TAG_LENGTH = 200

_TEXT = re.compile(r"(?:[^#\[\]\\]+|\\.?)++", re.DOTALL)
_TEXT_BEFORE_COMMA = re.compile(r"(?:[^#\[\]\\,]+|\\.?)++", re.DOTALL)
_ESCAPED = re.compile(r"\\(.)", re.DOTALL)
_CALL = re.compile(r"[^#\[\]\\]+")
_PLAIN_RULE = re.compile(rf"[^#\[\]\\]*(?:#[^#\[\]\\]{{1,{MAX_TAG_LENGTH}}}#[^#\[\]\\]*)*")
_TARGET = re.compile(r"([^#\[\]\\:]+):")


@dataclass(frozen=True, slots=True)
class Tag:
    """A tag, `#[actions]symbol.modifier#`. `call` is the symbol with its modifiers."""

    call: str
    actions: "tuple[Action, ...]"

    @property
    def symbol(self) -> str:
        return self.call.partition(".")[0]


@dataclass(frozen=True, slots=True)
class Push:
    """An action, `[symbol:this,that]`, that saves each expanded option as a rule of the symbol."""

    symbol: str
    options: "tuple[Parts, ...]"


@dataclass(frozen=True, slots=True)
class Pop:
    """An action, `[symbol:POP]`, that undoes the latest push."""

    symbol: str


@dataclass(frozen=True, slots=True)
class Silent:
    """An action, `[#symbol#]`, that is expanded for the pushes it makes. Its text is dropped."""

    parts: "Parts"


Action: TypeAlias = Push | Pop | Silent
Parts: TypeAlias = tuple[str | Tag | Action, ...]


class RuleSyntaxError(ValueError):
    """A mistake in a rule, at `index` in its text."""

    def __init__(self, message: str, index: int) -> None:
        super().__init__(message)
        self.index = index


def parse_rule(text: str) -> Parts:
    """Split a rule into its parts. Text comes back with its escapes already resolved."""
    if _PLAIN_RULE.fullmatch(text):  # As nearly all are.
        pieces = enumerate(text.split("#"))
        return tuple([_plain_tag(each) if n % 2 else each for n, each in pieces if each])
    parser = _RuleParser(text)
    parts = parser.parts(_TEXT, nesting=0)
    if parser.at < len(text):
        raise RuleSyntaxError("this ] closes nothing; to show it, write \\\\]", parser.at)
    return parts


@lru_cache(maxsize=4096)
def _plain_tag(call: str) -> Tag:
    return Tag(call, ())


def tags_in(parts: Parts) -> Iterator[Tag]:
    """Every tag that expanding these parts would expand, those inside actions included."""
    return (part for part in parts_in(parts) if isinstance(part, Tag))


def parts_in(parts: Parts) -> Iterator[Tag | Action]:
    """Every tag and action at any depth, each after those that it holds."""
    for part in parts:
        if isinstance(part, str):
            continue
        if isinstance(part, Push):
            for option in part.options:
                yield from parts_in(option)
        elif isinstance(part, Silent):
            yield from parts_in(part.parts)
        elif isinstance(part, Tag) and part.actions:
            yield from parts_in(part.actions)
        yield part


class _RuleParser:
    """A reader of one rule's text, which has got as far as `at`."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.at = 0

    def parts(self, plain: re.Pattern[str], nesting: int) -> Parts:
        """Read up to the first character that is neither `plain` text nor opens anything."""
        parts: list[str | Tag | Action] = []
        while self.at < len(self._text):
            if match := plain.match(self._text, self.at):
                self.at = match.end()
                parts.append(_ESCAPED.sub(r"\1", match[0]) if "\\" in match[0] else match[0])
            elif self._take("#"):
                parts += self._tag(nesting)
            elif self._take("["):
                parts.append(self._action(nesting + 1))
            else:
                break
        return tuple(parts)

    def _tag(self, nesting: int) -> Parts:
        opened = self.at - 1
        call = ""
        actions: list[Action] = []
        while not self._take("#"):
            if not call and (match := _CALL.match(self._text, self.at)):
                call, self.at = match[0], match.end()
            elif self._take("["):
                actions.append(self._action(nesting + 1))
            else:
                raise _bad_tag("is never closed", opened)
        if len(call) > MAX_TAG_LENGTH:
            raise _bad_tag(f"runs on for more than {MAX_TAG_LENGTH} characters", opened)
        if not (call or actions):
            raise _bad_tag("is empty", opened)
        return (Tag(call, tuple(actions)),) if call else tuple(actions)

    def _action(self, nesting: int) -> Action:
        opened = self.at - 1
        if nesting > MAX_NESTING:
            raise RuleSyntaxError(f"brackets are nested more than {MAX_NESTING} deep", opened)
        action: Action
        if target := _TARGET.match(self._text, self.at):
            self.at = target.end()
            options = [self.parts(_TEXT_BEFORE_COMMA, nesting)]
            while self._take(","):
                options.append(self.parts(_TEXT_BEFORE_COMMA, nesting))
            action = Pop(target[1]) if options == [("POP",)] else Push(target[1], tuple(options))
        else:
            action = Silent(self.parts(_TEXT, nesting))
        if not self._take("]"):
            raise RuleSyntaxError("this [ is never closed; to show it, write \\\\[", opened)
        return action

    def _take(self, character: str) -> bool:
        found = self._text.startswith(character, self.at)
        self.at += found
        return found


def _bad_tag(fault: str, opened: int) -> RuleSyntaxError:
    return RuleSyntaxError(f"the tag that opens here {fault}; to show a #, write \\\\#", opened)
