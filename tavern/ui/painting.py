"""Drawing in the middle of a key, where Textual would wait for its queues and its next frame.

Its compositor takes longer over a pane of talk than the game does over the reply, so rows that
nothing lies over are sent to the terminal without it.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from rich.console import Console
from textual._compositor import CompositorUpdate
from textual.geometry import Offset
from textual.screen import Screen
from textual.strip import Strip

from tavern.ui.widgets.row_view import RowView

_SECONDS_TO_SEND = 0.0005


@dataclass
class _Rows(CompositorUpdate):
    rows: list[tuple[Offset, Strip]]

    def render_segments(self, console: Console) -> str:
        return "".join([f"\x1b[{y + 1};{x + 1}H{row.render(console)}" for (x, y), row in self.rows])


@contextmanager
def painted_at_once(screen: Screen[None], *views: RowView) -> Iterator[None]:
    """What the block changes in some views of the screen on show is drawn as it ends."""
    app = screen.app
    if app._notifications:
        yield
        return
    for view in views:
        view.held = True
    try:
        yield
    finally:
        for view in views:
            view.held = False
    if rows := [row for view in views for row in view.take_changes()]:
        app._display(screen, _Rows(rows))  # type: ignore[arg-type]
        # The writing is done by another thread, which cannot run while this one works on.
        time.sleep(_SECONDS_TO_SEND)
