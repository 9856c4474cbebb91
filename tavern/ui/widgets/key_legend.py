"""A footer that runs on to further rows, for a screen with more keys than fit on one."""

from collections.abc import Sequence

from textual.content import Content

from tavern.ui.widgets.typeset import Typeset

_GAP = Content("  ")


class KeyLegend(Typeset):
    def __init__(self, keys: Sequence[tuple[str, str]]) -> None:
        super().__init__(self._rows)
        self._items = [
            Content.assemble((key, "bold $primary"), (f" {does}", "$quiet")) for key, does in keys
        ]

    def _rows(self, width: int) -> list[Content]:
        rows: list[Content] = []
        for item in self._items:
            if rows and (longer := rows[-1] + _GAP + item).cell_length <= width:
                rows[-1] = longer
            else:
                rows.append(item)
        return rows
