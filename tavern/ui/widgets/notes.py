"""A page of the notebook."""

from collections.abc import Iterator
from itertools import groupby

from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from tavern.game.frames import Note, Page
from tavern.game.setup import Setup
from tavern.ui.transcript import name_of
from tavern.ui.widgets.rows import BLANK, stacked, wrapped


class Notes(Widget):
    """As tall as its page needs, to be put in something that scrolls."""

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self._setup = setup
        self._page: Page | None = None
        self._ink = self._if_empty = ""

    def show(self, page: Page | None, if_empty: str, ink: str = "$primary") -> None:
        self._page, self._if_empty, self._ink = page, if_empty, ink
        self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(list(self._rows(width)))

    def render(self) -> Content:
        return stacked(self._rows(self.size.width))

    def _rows(self, width: int) -> Iterator[Content]:
        page = self._page
        if page:
            yield from wrapped(Content.styled(page.title, f"bold {self._ink}"), width)
            if page.about:
                yield from wrapped(Content.styled(page.about, "italic"), width)
            yield BLANK
        if not (page and page.notes):
            yield from wrapped(Content.styled(self._if_empty, "$quiet"), width)
            return
        for heading, notes in groupby(page.notes, key=lambda note: note.heading):
            yield Content.styled(heading, "bold $secondary")
            for note in notes:
                first, *rest = self._credited(note, width - 2)
                yield Content.styled("• ", "$secondary") + first
                yield from (row.pad_left(2) for row in rest)
            yield BLANK

    def _credited(self, note: Note, width: int) -> list[Content]:
        """The source goes on the last row if it fits there whole, and otherwise on its own."""
        rows = wrapped(Content(note.text), width)
        if note.source is None:
            return rows
        credit = Content.styled(f"({name_of(self._setup, note.source)}, day {note.day})", "$quiet")
        if rows[-1].cell_length + credit.cell_length < width:
            return [*rows[:-1], rows[-1] + " " + credit]
        return rows + wrapped(credit, width)
