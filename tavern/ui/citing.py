"""Who told the barkeep each thing in the notebook, and when, in as few words as will do."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from tavern.game.frames import Note, Page
from tavern.game.setup import Setup
from tavern.ui.transcript import name_of


class Cited(NamedTuple):
    """`credit` is in brackets, or empty."""

    text: str
    credit: str


def cited(setup: Setup, page: Page, today: int) -> Iterator[tuple[Cited, list[Cited]]]:
    """Each heading, and the notes under it. A credit that they all share moves to the heading."""
    for heading, run in groupby(page.notes, key=lambda note: note.heading):
        notes = [Cited(note.text, _credit(setup, page, note, today)) for note in run]
        if len({note.credit for note in notes}) == 1:
            yield Cited(heading, notes[0].credit), [Cited(note.text, "") for note in notes]
        else:
            yield Cited(heading, ""), notes


def _credit(setup: Setup, page: Page, note: Note, today: int) -> str:
    """It goes without saying that people speak for themselves, and that news is today's."""
    if note.source is None:
        return ""
    parts = []
    if note.source not in (page.id, note.fact.get("actor")):
        parts.append(f"says {name_of(setup, note.source)}")
    if note.day != today and str(note.day) != page.id:
        parts.append(f"day {note.day}")
    return f"({', '.join(parts)})" if parts else ""
