"""Commands that read saves."""

import sys
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Literal

from tavern.game.public import event_json
from tavern.saves import archive, shelf
from tavern.saves.store import Store
from tavern.ui.protocol import write_json
from tavern.ui.transcript import spoken


def list_saves() -> None:
    games = shelf.saved_games()
    if not games:
        print("No saved games yet. `tavern` starts one.")
    for game in games:
        if game.header:
            began = f"{game.header.title}, night {game.day}, as {game.header.name}"
            print(f"{game.path}\n  {began}. Last played {game.played:%Y-%m-%d %H:%M}.")
        else:
            print(game.fault)


def replay(path: Path, form: Literal["plain", "json", "events"]) -> None:
    with closing(Store(path)) as store:
        if form == "events":
            for event in archive.events(store):
                write_json(event_json(event), sys.stdout)
        elif form == "json":
            for turn in archive.turns(store):
                write_json(turn._asdict() | {"lines": list(map(asdict, turn.lines))}, sys.stdout)
        else:
            _print_transcript(store)


def _print_transcript(store: Store) -> None:
    setup, day = archive.setup_of(store), 0
    for turn in archive.turns(store):
        for line in turn.lines:
            # The turn that closes one night also opens the next, with the narrator's first line.
            if turn.day != day and line.speaker is None:
                print(f"{chr(10) if day else ''}Night {turn.day}\n")
                day = turn.day
            print(spoken(setup, line))
