"""The pane that holds what has been said."""

from collections import deque
from collections.abc import Iterable, Sequence

from textual.content import Content
from textual.widget import Widget

from tavern.game.frames import Line
from tavern.game.setup import Setup
from tavern.ui.widgets.rows import BLANK, ruled, stacked, wrapped
from tavern.ui.widgets.script import exchanges, paragraphs

_MOST_KEPT = 150
_LONGEST_ROW = 84
_ROOMY_HEIGHT = 22
_WHEEL_ROWS = 2


class Conversation(Widget):
    """Draws only the rows in view, so that a key costs the same however long the game has run."""

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self._setup = setup
        # Each is an exchange, or the heading of a night or a day that begins there.
        self._passages: deque[Sequence[Line] | str] = deque(maxlen=_MOST_KEPT)
        self._older: deque[list[Content]] = deque(maxlen=_MOST_KEPT - 1)
        self._newest: list[Content] = []
        self._top = 0

    def begin(self, part: str, day: int) -> None:
        self._append(f"{part} {day}")

    def add(self, lines: Iterable[Line]) -> None:
        for exchange in exchanges(lines):
            self._append(exchange)

    def turn_page(self, direction: int) -> None:
        """Pages overlap, since the cue for more covers a row."""
        self._scroll_by(direction * max(self.size.height - 2, 1))

    def on_resize(self) -> None:
        self._older.clear()
        self._older.extend(self._set(passage) for passage in list(self._passages)[:-1])
        self._show_newest()

    def on_click(self) -> None:
        self.turn_page(1)

    def on_mouse_scroll_up(self) -> None:
        self._scroll_by(-_WHEEL_ROWS)

    def on_mouse_scroll_down(self) -> None:
        self._scroll_by(_WHEEL_ROWS)

    def render(self) -> Content:
        rows = self._all_rows()[self._top : self._top + self.size.height]
        if rows and self._top < self._last_top():
            cue = Content.styled("▼ more: Space or PgDn", "bold $primary")
            rows[-1] = ruled([BLANK], cue, self._measure)
        return stacked(rows)

    @property
    def _measure(self) -> int:
        return min(self.size.width, _LONGEST_ROW)

    def _append(self, passage: Sequence[Line] | str) -> None:
        if self._passages:
            self._older.append(self._set(self._passages[-1]))
        self._passages.append(passage)
        self._show_newest()

    def _show_newest(self) -> None:
        """Show all of it if it fits, and otherwise its start."""
        if self._passages:
            self._newest = self._set(self._passages[-1], newest=True)
        self._top = min(sum(map(len, self._older)), self._last_top())
        self.refresh()

    def _set(self, passage: Sequence[Line] | str, newest: bool = False) -> list[Content]:
        if not self._measure:
            return []
        if isinstance(passage, str):
            night = Content.styled(passage, "bold $secondary")
            return [ruled([night], BLANK, self._measure), BLANK]
        script = paragraphs(self._setup, passage, roomy=self.size.height >= _ROOMY_HEIGHT)
        rows = [row for paragraph in script for row in wrapped(paragraph, self._measure - 2)]
        if newest:
            return [Content.styled("┃ ", "$primary") + row for row in rows]
        return [*(row.pad_left(2).stylize_before("$quiet") for row in rows), BLANK]

    def _all_rows(self) -> list[Content]:
        return [row for rows in (*self._older, self._newest) for row in rows]

    def _last_top(self) -> int:
        return max(sum(map(len, self._older)) + len(self._newest) - self.size.height, 0)

    def _scroll_by(self, rows: int) -> None:
        self._top = max(0, min(self._top + rows, self._last_top()))
        self.refresh()
