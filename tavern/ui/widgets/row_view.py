"""A widget of ready-set rows. Most stay the same from one key to the next, and are not redrawn."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, zip_longest

from rich.cells import set_cell_size
from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.color import BLACK
from textual.content import Content, Span
from textual.geometry import Offset, Region, Size
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

from tavern.ui.widgets.rows import BLANK

_ROWS_REMEMBERED = 256


class RowView(Widget):
    """While it is `held`, what changes is left for whoever holds it to draw."""

    def __init__(self) -> None:
        super().__init__()
        self.held = False
        self._shown: Sequence[Content] = ()
        self._set_for = Size()
        self._inked = lru_cache(_ROWS_REMEMBERED)(self._ink)
        self._rich_style = lru_cache(_ROWS_REMEMBERED)(self._combine)

    def set_rows(self, size: Size) -> Sequence[Content]:
        """What there is to show."""
        raise NotImplementedError

    def redraw(self) -> None:
        """Call this when `set_rows` would give something new."""
        if not self.held:
            size = self.size
            if changed := self._reset(size):
                self.refresh(*(Region(0, y, size.width, 1) for y in changed))

    def take_changes(self) -> list[tuple[Offset, Strip]]:
        """The rows that differ from those on screen, and where they go. They count as drawn."""
        region, filters = self.content_region, self.get_line_filters()
        changed, behind = self._reset(region.size), self.visual_style.background
        strips = [self.render_line(y) for y in changed]
        for each in filters:
            strips = [strip.apply_filter(each, behind or BLACK) for strip in strips]
        self._styles_cache.clear()
        return [(Offset(region.x, region.y + y), s) for y, s in zip(changed, strips, strict=True)]

    def strip_of(self, row: Content) -> Strip:
        """A row in its colours. That is remembered, so one that only moves costs little."""
        return self._inked(row.plain, tuple(row.spans), self._set_for.width)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._inked.cache_clear()
        self._rich_style.cache_clear()

    def render_lines(self, crop: Region) -> list[Strip]:
        if (size := self.size) != self._set_for:
            self._set_for, self._shown = size, self.set_rows(size)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        return self.strip_of(self._shown[y] if y < len(self._shown) else BLANK)

    def _reset(self, size: Size) -> list[int]:
        """Set the rows afresh, and say which have changed. At a new size, that is for Textual."""
        if not size or size != self._set_for:
            self._set_for = Size()
            self.refresh()
            return []
        before, self._shown = self._shown, self.set_rows(size)
        pairs = zip_longest(before[: size.height], self._shown[: size.height], fillvalue=BLANK)
        return [y for y, (old, new) in enumerate(pairs) if not old.is_same(new)]

    def _ink(self, text: str, spans: tuple[Span, ...], width: int) -> Strip:
        """As Textual would, less its wrapping, aligning and selecting, which take far longer."""
        if "\t" in text:
            row = Content(text, list(spans)).expand_tabs()
            text, spans = row.plain, tuple(row.spans)
        text = set_cell_size(text, width)
        edges = {min(edge, len(text)) for span in spans for edge in span[:2]}
        segments = [
            Segment(
                text[start:end],
                self._rich_style(*[span.style for span in spans if span.start <= start < span.end]),
            )
            for start, end in pairwise(sorted({0, *edges, len(text)}))
        ]
        return Strip(segments, width)

    def _combine(self, *styles: Style | str) -> RichStyle:
        return Style.combine([self.visual_style, *map(self._get_style, styles)]).rich_style
