"""A widget of ready-set rows. Most stay the same from one key to the next, and are not redrawn."""

from collections.abc import Sequence
from itertools import zip_longest

from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.visual import Visual
from textual.widget import Widget

from tavern.ui.widgets.rows import BLANK


class RowView(Widget):
    def __init__(self) -> None:
        super().__init__()
        self._shown: Sequence[Content] = ()
        self._set_for = Size()

    def set_rows(self) -> Sequence[Content]:
        """What there is to show at the present size."""
        raise NotImplementedError

    def redraw(self) -> None:
        """Call this when `set_rows` would give something new."""
        if not self.size or self.size != self._set_for:
            self._set_for = Size()
            self.refresh()
            return
        before, self._shown = self._shown, self.set_rows()
        pairs = enumerate(zip_longest(before, self._shown, fillvalue=BLANK))
        if changed := [y for y, (old, new) in pairs if not old.is_same(new)]:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        size, style = self.size, self.visual_style
        if size != self._set_for:
            self._set_for, self._shown = size, self.set_rows()
        if y >= len(self._shown) or not self._shown[y]:
            return Strip.blank(size.width, style.rich_style)
        return Visual.to_strips(self, self._shown[y], size.width, 1, style)[0]
