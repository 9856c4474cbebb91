"""The strip across the top: the tavern, the night, and how much of it is left."""

from textual.content import Content
from textual.geometry import Size

from tavern.game.frames import Frame
from tavern.game.setup import Setup
from tavern.ui.aims import night_of
from tavern.ui.widgets.row_view import RowView
from tavern.ui.widgets.rows import fitted

_MOVES_A_CELL = 3
_LONGEST_CANDLE = 16
_ROOM_FOR_A_CANDLE = 70


class Signboard(RowView):
    def __init__(self, setup: Setup, frame: Frame) -> None:
        super().__init__()
        self._setup = setup
        self._tavern = setup.story.tavern[:1].upper() + setup.story.tavern[1:]
        self._frame = frame

    def show(self, frame: Frame) -> None:
        self._frame = frame
        self.redraw()

    def set_rows(self, size: Size) -> list[Content]:
        return [self._row(self._frame, size.width)]

    def _row(self, frame: Frame, width: int) -> Content:
        left, by_day = frame.moves_left, frame.phase == "errand"
        time_up = "time to go home" if by_day else "closing time"
        time = Content.assemble(
            _candle(left) if left and not by_day and width >= _ROOM_FOR_A_CANDLE else "",
            (f" {frame.clock}", "bold"),
            (f" · time for {left} more" if left else f" · {time_up}", "$quiet"),
        )
        night = night_of(self._setup, frame)
        place = Content.assemble((self._tavern, "bold $primary"), f" · {night}")
        if frame.ending:
            return fitted(place, width)
        if place.cell_length + time.cell_length > width:
            place = Content(night)
        return fitted(place, width - time.cell_length) + time


def _candle(moves_left: int) -> Content:
    """It lies on its side, and burns down toward the clock."""
    wax = min(-(-moves_left // _MOVES_A_CELL), _LONGEST_CANDLE)
    return Content.assemble(("♦", "$primary"), ("━" * wax, "$quiet"))
