"""A night at the bar."""

import gc
from contextlib import suppress
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid
from textual.widgets import Footer

from tavern.game.errands.options import ERRAND
from tavern.game.frames import Frame, Match
from tavern.game.night.menus import BACK
from tavern.game.rules import CLOSE, LEAVE
from tavern.saves.errors import SaveError
from tavern.ui.app_state import AppState
from tavern.ui.dialogs.confirm import Dialog
from tavern.ui.dialogs.wait import Trouble, WaitDialog
from tavern.ui.notebook.dossier import Dossier
from tavern.ui.notebook.screen import NotebookScreen
from tavern.ui.play import prompts
from tavern.ui.play.epilogue import EpilogueScreen
from tavern.ui.play.holdings import FavourStrip, Pantry
from tavern.ui.play.room_pane import RoomPane
from tavern.ui.play.rule_trace import RulesScreen
from tavern.ui.play.status_bars import AimStrip, StatusBar
from tavern.ui.play.talk_pane import TalkPane
from tavern.ui.play.typed_line import after_key, after_paste
from tavern.ui.text.status import aim_in_full, living, second_thoughts, stocktaking
from tavern.ui.text.transcript import last_words
from tavern.ui.widgets.menu_entry import MenuEntry
from tavern.ui.widgets.menu_screen import MenuScreen

_TALK = "talk:"
_SHORT_MENU = 5
_SHORT_LINE = 64
_MOST_RESULTS = 30

# Seconds: before getting ready for typing, which is done while the player reads, and between steps.
_LULL, _BREATH = 0.2, 0.002


class GameScreen(MenuScreen):
    """The screen of a game in play: the guests, the talk and the menu."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", show=False, id="back"),
        Binding("tab", "notebook", "notebook", id="notebook"),
        Binding("ctrl+g", "aims", "aims", id="aims"),
        Binding("ctrl+r", "rules", "rules", id="rules"),
        Binding("ctrl+o", "pantry", "favours", id="pantry"),
        Binding("ctrl+x", "app.pop_screen", "title", id="title"),
        Binding("pageup", "read(-1)", show=False, id="read-back"),
        Binding("pagedown,space", "read(1)", show=False, id="read-on"),
    ]

    def __init__(self, state: AppState) -> None:
        super().__init__()
        assert state.session
        self._state = state
        self._session = session = state.session
        self._typed = ""
        self._past_the_scene = False
        self._found: list[Match] = []
        self._opened: list[str] = []
        self._status_bar = StatusBar(session.setup, session.frame)
        self._aims = AimStrip(session.setup)
        self._favours = FavourStrip(session.setup)
        self._pantry = Pantry()
        self._guests = RoomPane(session.setup, session.frame)
        self._talk = TalkPane(session.setup)
        self._dossier = Dossier(session)
        self._grid = Grid(self._guests, self._pantry, self._talk, self._dossier, self.menu)

    def compose(self) -> ComposeResult:
        yield self._status_bar
        yield self._aims
        yield self._favours
        yield self._grid
        yield Footer(compact=True)

    def on_mount(self) -> None:
        for pane in self.query():
            pane.auto_links = False  # There are none, and each drawing would look for them.
        if not self._session.frame.ending:
            self._mark_the_time(self._session.frame)
        try:
            self._talk.add(self._session.tonight())
        except SaveError as error:
            self._give_up(error)
        self._show(self._session.frame)
        self._read_epilogue()
        self._gather_vocabulary()

    def obey(self, event: events.Key) -> None:
        typed = after_key(self._typed, event)
        if typed != self._typed:
            event.stop()
            self._search(typed)
        elif event.key == "enter" and typed and not self._found:
            event.stop()
            self._talk.add([self._session.puzzled_by(typed)])
            self._search("")
        else:
            super().obey(event)

    def on_paste(self, event: events.Paste) -> None:
        if self.is_active:
            self._search(after_paste(self._typed, event.text))

    def take(self, entry: MenuEntry) -> None:
        grave = next((each for each in self._found if each.id == entry.id and each.confirm), None)
        if grave:
            say = partial(self._choose, grave.id)
            heading, words = second_thoughts(grave), f"“{grave.text}”"
            self.app.push_screen(Dialog(heading, words, "Say it", "Think again", say, grave=True))
        else:
            self._take(entry)

    def _take(self, entry: MenuEntry) -> None:
        frame = self._session.frame
        pass_the_day = partial(self._pass_the_day, entry.id)
        if entry == prompts.EPILOGUE:
            self._read_epilogue()
        elif entry == prompts.TITLE:
            self.app.pop_screen()
        elif entry in (prompts.SOMETHING_ELSE, prompts.BACK_TO_SCENE):
            self._past_the_scene = entry == prompts.SOMETHING_ELSE
            self._search("")
        elif entry.id.partition(":")[0] not in (CLOSE.id, ERRAND):
            self._choose(entry.id)
        elif frame.moves_left and (names := prompts.still_in(frame)):
            words = f"There is time to talk yet.\nStill here: {', '.join(names)}."
            ask = Dialog("Close early?", words, "Send them home", "Stay open", pass_the_day)
            self.app.push_screen(ask)
        else:
            pass_the_day()

    def action_back(self) -> None:
        if self._typed:
            self._search("")
        else:
            super().action_back()

    def action_read(self, direction: int) -> None:
        self._talk.turn_page(direction)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "rules":  # Only a writer, who has named a pack, is shown them.
            return self._session.wording.reloader is not None
        if action == "pantry":
            return self._session.frame.holdings is not None
        story = self._session.setup.story
        return action != "aims" or bool(story.aim or story.troubles)

    def action_aims(self) -> None:
        if self.is_active:
            story, aims = self._session.setup.story, self._session.frame.progress
            each_aim = ("\n".join(aim_in_full(aim)) for aim in aims)
            held = self._session.frame.holdings
            rent = living(self._session.setup, held) if held and held.rent else []
            words = "\n\n".join(
                filter(None, ("" if story.troubles else story.about, *each_aim, *rent))
            )
            self.app.push_screen(Dialog(story.name, words, "Back to the bar"))

    def action_pantry(self) -> None:
        if self.is_active and (holdings := self._session.frame.holdings):
            words = "\n\n".join(stocktaking(self._session.setup, holdings))
            self.app.push_screen(Dialog("Purse, pantry and favours", words, "Back"))

    def action_notebook(self) -> None:
        if self.is_active:
            self.app.push_screen(NotebookScreen(self._session, self._in_mind()), self._say)

    def action_rules(self) -> None:
        if self.is_active:
            self.app.push_screen(RulesScreen(self._session.wording))

    def on_room_pane_guest_clicked(self, message: RoomPane.GuestClicked) -> None:
        guest, patron = message.guest, self._session.frame.patron
        if guest.status == "gone" or guest.id == patron:
            return
        for move in (LEAVE.id, _TALK + guest.id):
            if self.is_active and any(move in ids for ids in self._session.legal().values()):
                self._choose(move)

    def on_menu_moved(self) -> None:
        self._open_dossier()

    def on_resize(self) -> None:
        self.call_after_refresh(self._open_dossier)

    def _choose(self, choice: str) -> None:
        try:
            frame = self._session.choose(choice)
        except SaveError as error:
            self._give_up(error)
            return
        self._talk.add(frame.lines)
        self._show(frame)
        if choice == BACK.id and self._opened:
            self.menu.point_at(self._opened.pop())
        else:
            self._opened = [*self._opened, choice] if frame.menu else []

    def _pass_the_day(self, choice: str) -> None:
        """Closing and setting out on an errand both let the town live, which takes a while."""
        self._opened = []
        words = "The day passes…" if choice == CLOSE.id else "The morning passes…"
        choose = partial(self._session.choose, choice)
        self.app.push_screen(
            WaitDialog(self._state, words, choose, self._open_up, self._session.day_progress())
        )

    def _mark_the_time(self, frame: Frame) -> None:
        self._talk.begin("Day" if frame.phase == "errand" else "Night", frame.day)

    def _say(self, choice: str | None) -> None:
        if choice:
            self._choose(choice)

    def _read_epilogue(self) -> None:
        """Finding the remark that the ending hung on takes a while, the first time."""
        if self._session.frame.ending:
            work, then = self._session.epilogue, self._show_epilogue
            self.app.push_screen(WaitDialog(self._state, "You look back…", work, then))

    def _show_epilogue(self, trouble: Trouble | None) -> None:
        if trouble:
            self._give_up(trouble)
        elif epilogue := self._session.epilogue():
            self.app.push_screen(EpilogueScreen(self._state, epilogue))

    def _open_up(self, trouble: Trouble | None) -> None:
        if trouble:
            self._give_up(trouble)
            return
        frame = self._session.frame
        before = last_words(frame.lines)
        self._talk.add(frame.lines[:before])
        if not frame.ending:
            self._mark_the_time(frame)
        self._talk.add(frame.lines[before:])
        self._show(frame)
        self._gather_vocabulary()

    def _gather_vocabulary(self) -> None:
        """It takes a while at first, and again after a day on which someone's life has changed."""
        self.run_worker(self._session.gather_vocabulary, thread=True)

    def _give_up(self, trouble: Trouble) -> None:
        self._state.failure = trouble
        self.app.push_screen(Dialog("The game must stop", str(trouble), "Quit", then=self.app.exit))

    def _show(self, frame: Frame) -> None:
        self._past_the_scene &= not frame.lines
        self._status_bar.show(frame)
        self._aims.show(() if frame.ending else frame.progress)
        self._guests.show(frame)
        self._guests.display = frame.phase != "errand"
        self._pantry.show(frame.holdings if frame.phase == "errand" else None)
        self._favours.show(None if frame.ending else frame.holdings)
        self._grid.set_class(_opens_with_a_short_menu(frame), "-opening")
        self._search("")
        self.set_timer(_LULL, partial(self._word_ahead, frame))
        for notice in frame.notices:
            self.notify(notice, title="Grammar fault", severity="warning", markup=False)

    def _search(self, typed: str) -> None:
        self._typed = typed
        try:
            self._found = self._session.search(typed, _MOST_RESULTS) if typed else []
        except SaveError as error:
            self._give_up(error)
            return
        if not typed:
            self.menu.offer(*prompts.menu_of(self._session.frame, self._past_the_scene))
            return
        self.menu.offer(*prompts.results_of(typed, self._found))
        # To open a submenu says nothing, so it need not be sure.
        if self._found and self._found[0].move and not self._found[0].sure:
            self.menu.point_at_nothing()

    def _word_ahead(self, frame: Frame) -> None:
        if not (self.is_active and self._session.frame is frame):
            return
        with suppress(SaveError):  # A search would meet it again, and report it.
            if self._session.word_ahead():
                self.set_timer(_BREATH, partial(self._word_ahead, frame))
            else:
                gc.collect(0)  # A little now, or else a quarter of a second within some reply.

    def _open_dossier(self) -> None:
        # While another screen covers this one, the session may be in use on another thread.
        if self.is_active and self._dossier.display:
            self._dossier.open_at(self._in_mind())

    def _in_mind(self) -> str | None:
        """The patron, or else the guest whom the cursor is on."""
        entry = self.menu.highlighted
        pointed = entry.id.removeprefix(_TALK) if entry and entry.id.startswith(_TALK) else None
        return self._session.frame.patron or pointed


def _opens_with_a_short_menu(frame: Frame) -> bool:
    unserved = all(guest.status == "waiting" for guest in frame.guests)
    brief = all(len(choice.text + choice.hint) <= _SHORT_LINE for choice in frame.choices)
    return frame.phase == "room" and unserved and brief and len(frame.choices) <= _SHORT_MENU
