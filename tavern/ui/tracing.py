"""Which rules made a line, as text for a writer to read."""

import re
from collections.abc import Iterator

from tavern.language.trace import Step

NOTHING_SAID = "No line has been said since the game was opened."

_LONGEST = 200
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def clipped(text: str, length: int = _LONGEST) -> str:
    """One printable line of at most `length` characters."""
    line = printable(" ".join(text[: length * 4].split()))
    return line if len(line) <= length else line[: length - 1] + "…"


def printable(text: str) -> str:
    """A grammar's text with nothing left in it that a terminal would obey."""
    return _CONTROL.sub("�", text)


def outline(step: Step) -> Iterator[tuple[str, str]]:
    """The key and place of each rule that was dealt, and its text, indented under its caller."""
    for depth, each in step.walk():
        if rule := each.rule:
            indent = "  " * depth
            yield (
                indent + clipped(f"{rule.file}:{rule.line}  {rule.key}"),
                f'{indent}"{clipped(rule.text)}"',
            )
