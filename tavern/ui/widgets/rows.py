"""Setting text row by row, for the widgets that decide for themselves what fits."""

import re
from collections.abc import Iterable, Sequence

from textual.content import Content, Span

BLANK = Content("")


def wrapped(text: Content, width: int) -> list[Content]:
    # Two cells is the least that can hold any character.
    width, plain = max(width, 2), text.plain
    # Nearly all text is plain words with a cell to a character, which a pattern wraps far sooner.
    if plain.isprintable() and text.cell_length == len(plain) and not plain.startswith(" "):
        rows = [row.span() for row in re.finditer(rf"\S(?:.{{0,{width - 2}}}\S)?(?!\S)|\S+", plain)]
        if all(end - start <= width for start, end in rows):
            return [_part(text, start, end) for start, end in rows] or [BLANK]
    return [row.rstrip() for row in text.wrap(width)] or [BLANK]


def _part(text: Content, start: int, end: int) -> Content:
    spans = [
        Span(max(span.start, start) - start, min(span.end, end) - start, span.style)
        for span in text.spans
        if span.start < end and span.end > start
    ]
    return Content(text.plain[start:end], spans, end - start, strip_control_codes=False)


def fitted(text: Content, width: int) -> Content:
    """Exactly `width` cells, padded or cut."""
    return text.truncate(width, ellipsis=True, pad=True) if width > 0 else BLANK


def ruled(lefts: Sequence[Content], right: Content, width: int) -> Content:
    """A horizontal rule with words let into each end: on the left, the first of `lefts` to fit."""
    right = right.pad(1, 1) if right else right
    room = width - right.cell_length - 2
    left = next((each for each in lefts if each.cell_length <= room - 2), None)
    left = fitted(lefts[-1], room - 2) if left is None else left
    left = left.pad(1, 1) if left else left
    rule = "─" * (room - left.cell_length)
    return Content.assemble(("─", "$faint"), left, (rule, "$faint"), right, ("─", "$faint"))


def stacked(rows: Iterable[Content]) -> Content:
    return Content("\n").join(rows)
