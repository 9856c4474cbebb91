"""Text that is set afresh for each width, such as columns or hanging indents."""

from collections.abc import Callable, Iterable

from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from tavern.ui.widgets.rows import stacked

Setter = Callable[[int], Iterable[Content]]


class Typeset(Widget):
    """It is as tall as the rows that its setter gives."""

    def __init__(self, setter: Setter = lambda _: ()) -> None:
        super().__init__()
        self._setter = setter

    def show(self, setter: Setter) -> None:
        self._setter = setter
        self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(list(self._setter(width)))

    def render(self) -> Content:
        return stacked(self._setter(self.size.width))
