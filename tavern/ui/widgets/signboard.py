"""The strip across the top: the tavern, the night, and how much of it is left."""

from textual.content import Content
from textual.widget import Widget

from tavern.game.frames import Frame
from tavern.ui.widgets.rows import fitted

_MOVES_A_CELL = 3
_LONGEST_CANDLE = 16
_ROOM_FOR_A_CANDLE = 70


class Signboard(Widget):
    def __init__(self, tavern: str, frame: Frame) -> None:
        super().__init__()
        self._tavern = tavern[:1].upper() + tavern[1:]
        self._frame = frame

    def show(self, frame: Frame) -> None:
        self._frame = frame
        self.refresh()

    def render(self) -> Content:
        frame, width = self._frame, self.size.width
        left = frame.moves_left
        time = Content.assemble(
            _candle(left) if left and width >= _ROOM_FOR_A_CANDLE else "",
            (f" {frame.clock}", "bold"),
            (f" · time for {left} more" if left else " · closing time", "$quiet"),
        )
        place = Content.assemble((self._tavern, "bold $primary"), f" · Night {frame.day}")
        return fitted(place, width - time.cell_length) + time


def _candle(moves_left: int) -> Content:
    """It lies on its side, and burns down toward the clock."""
    wax = min(-(-moves_left // _MOVES_A_CELL), _LONGEST_CANDLE)
    return Content.assemble(("♦", "$primary"), ("━" * wax, "$quiet"))
