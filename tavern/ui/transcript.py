"""Lines of talk as plain text."""

from tavern.game.frames import Line
from tavern.game.setup import Setup
from tavern.packs.content import BARKEEP


def name_of(setup: Setup, speaker: str) -> str:
    if speaker == BARKEEP:
        return setup.name
    person = setup.content.person.get(speaker)
    return person.name if person else speaker


def spoken(setup: Setup, line: Line) -> str:
    """A line with its speaker's name before it. The narrator has none."""
    return f"{name_of(setup, line.speaker)}: {line.text}" if line.speaker else line.text
