"""The least that a Textual app can be: one line, which a key changes."""

from textual import events
from textual.app import App, ComposeResult
from textual.widgets import Static


class BareApp(App[None]):
    def compose(self) -> ComposeResult:
        yield Static("Press a key")

    def on_key(self, event: events.Key) -> None:
        self.query_one(Static).update(f"{event.key} at {event.time}")


if __name__ == "__main__":
    BareApp().run()
