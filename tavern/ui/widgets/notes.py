"""A page of the notebook."""

from collections.abc import Iterator

from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from tavern.game.frames import Page
from tavern.saves.session import Session
from tavern.ui.citing import Cited, cited
from tavern.ui.widgets.rows import BLANK, stacked, wrapped


class Notes(Widget):
    """As tall as its page needs, to be put in something that scrolls."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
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
        for heading, notes in cited(self._session.setup, page, self._session.frame.day):
            yield from _credited(heading, width, "bold $secondary")
            for note in notes:
                first, *rest = _credited(note, width - 2)
                yield Content.styled("• ", "$secondary") + first
                yield from (row.pad_left(2) for row in rest)
            yield BLANK


def _credited(words: Cited, width: int, style: str = "") -> list[Content]:
    """The credit goes on the last row if it fits there whole, and otherwise on its own."""
    rows = wrapped(Content.styled(words.text, style), width)
    if not words.credit:
        return rows
    credit = Content.styled(words.credit, "$quiet")
    if rows[-1].cell_length + credit.cell_length < width:
        return [*rows[:-1], rows[-1] + " " + credit]
    return rows + wrapped(credit, width)
