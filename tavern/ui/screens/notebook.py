"""The barkeep's notebook."""

from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Footer, OptionList, Tab, Tabs

from tavern.game.frames import Notebook, Page
from tavern.saves.session import Session
from tavern.ui.widgets.names import ink_of
from tavern.ui.widgets.notes import Notes


class _Section(NamedTuple):
    pages: tuple[Page, ...]
    if_empty: str


def _sections(book: Notebook) -> dict[str, _Section]:
    return {
        "People": _Section(
            book.people, "Nothing noted yet. Talk to them, or ask others about them."
        ),
        "Events": _Section(book.events, "No news yet. Ask a guest about their day."),
        "Places": _Section(book.places, "You have not heard what is to be had here. Ask around."),
        "Recipes": _Section(book.recipes, "No recipes yet. Ask a guest how something is made."),
    }


class NotebookScreen(Screen[None]):
    """Opens at the page of `person`. The arrows do everything, so the focus never has to move."""

    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,tab", "app.pop_screen", "back", id="back"),
        Binding("left", "section(-1)", show=False, priority=True, id="previous-section"),
        Binding("right", "section(1)", "section", key_display="←→", priority=True, id="section"),
        Binding("pageup", "read(-1)", show=False, priority=True, id="read-back"),
        Binding("pagedown,space", "read(1)", "read on", priority=True, id="read-on"),
    ]

    def __init__(self, session: Session, person: str | None) -> None:
        super().__init__()
        book = session.notebook()
        self._setup = session.setup
        self._sections = _sections(book)
        self._open = "People"
        self._bookmarks = {
            "People": next((n for n, p in enumerate(book.people) if p.id == person), 0)
        }
        self._tabs = Tabs(*(Tab(name, id=name) for name in self._sections))
        self._tabs.can_focus = False
        self._index = OptionList(compact=True)
        self._notes = Notes(session)
        self._leaf = VerticalScroll(self._notes, can_focus=False)

    def compose(self) -> ComposeResult:
        yield self._tabs
        yield Horizontal(self._index, self._leaf)
        yield Footer(compact=True)

    def action_section(self, step: int) -> None:
        names = list(self._sections)
        self._tabs.active = names[(names.index(self._open) + step) % len(names)]

    def action_read(self, direction: int) -> None:
        self._leaf.scroll_relative(y=direction * max(self._leaf.size.height - 1, 1), animate=False)

    def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        self._open = event.tab.label_text
        pages = self._sections[self._open].pages
        self._index.set_options(map(_listed, pages))
        self._index.highlighted = self._bookmarks.get(self._open, 0) if pages else None
        self._show_page()

    def on_option_list_option_highlighted(self) -> None:
        self._show_page()

    def _show_page(self) -> None:
        section, number = self._sections[self._open], self._index.highlighted
        if number is None:
            self._notes.show(None, section.if_empty)
            return
        page, self._bookmarks[self._open] = section.pages[number], number
        ink = ink_of(self._setup, page.id) if self._open == "People" else "$primary"
        self._notes.show(page, section.if_empty, ink)
        self._leaf.scroll_home(animate=False)


def _listed(page: Page) -> Content:
    return Content.assemble(page.title, (f" · {len(page.notes)}" if page.notes else "", "$quiet"))
