"""The row under the signboard: what the player is trying to do, and what to try next."""

from collections.abc import Iterator, Sequence

from textual.content import Content
from textual.widget import Widget

from tavern.game.frames import Progress
from tavern.ui.aims import standing
from tavern.ui.widgets.rows import fitted

_MOST_BEADS = 8


class AimStrip(Widget):
    def __init__(self) -> None:
        super().__init__()
        self._aims: Sequence[Progress] = ()
        self.display = False

    def show(self, aims: Sequence[Progress]) -> None:
        if aims != self._aims:
            self._aims, self.display = aims, bool(aims)
            self.refresh()

    def on_click(self) -> None:
        self.app.call_next(self.screen.run_action, "aims")

    def render(self) -> Content:
        versions = list(self._versions())
        whole = (version for version in versions if version.cell_length <= self.size.width)
        return next(whole, fitted(versions[-1], self.size.width))

    def _versions(self) -> Iterator[Content]:
        """The fullest first. An optional aim shows once the others are met."""
        needed = [aim for aim in self._aims if not aim.optional]
        extra = [aim for aim in self._aims if aim.optional and not aim.done]
        shown = extra[:1] if extra and all(aim.done for aim in needed) else needed or self._aims
        if not shown:
            yield Content()
            return
        pressing = next((aim for aim in shown if not aim.done), shown[0])
        titles = Content("  ").join(
            Content.assemble((a.text, "bold"), " ", _beads(a)) for a in shown
        )
        hint = Content.styled(f"  {pressing.hint}", "$quiet")
        yield titles + hint
        if len(shown) == 1:
            yield _beads(pressing) + hint
        else:
            yield titles


def _beads(aim: Progress) -> Content:
    if aim.limit or aim.of > _MOST_BEADS:
        return Content.styled(standing(aim), "$primary" if aim.done else "bold $warning")
    filled = min(aim.count, aim.of)
    return Content.assemble(("●" * filled, "$primary"), ("○" * (aim.of - filled), "$quiet"))
