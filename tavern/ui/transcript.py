"""Lines of talk as plain text and as Markdown."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tavern.game.frames import Line
from tavern.game.setup import Setup
from tavern.packs.content import BARKEEP
from tavern.saves.archive import PastTurn, Recording

# Markup in CommonMark or on GitHub, and the punctuation that makes a bare address into a link.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$@^=]|:(?=\S)|(?<=www)\.", re.IGNORECASE)


class Cue(NamedTuple):
    """A line, with the turn that brought it and the night to which it belongs."""

    turn: int
    night: int
    line: Line


def name_of(setup: Setup, speaker: str) -> str:
    if speaker == BARKEEP:
        return setup.name
    person = setup.content.person.get(speaker)
    return person.name if person else speaker


def spoken(setup: Setup, line: Line) -> str:
    """A line with its speaker's name before it. The narrator has none."""
    return f"{name_of(setup, line.speaker)}: {line.text}" if line.speaker else line.text


def cues(turns: Iterable[PastTurn]) -> Iterator[Cue]:
    """The turn that closes one night also opens the next, after the barkeep has had their say."""
    night = None
    for turn in turns:
        for line in turn.lines:
            if night is None or line.speaker != BARKEEP:
                night = turn.day
            yield Cue(turn.turn, night, line)


def as_text(game: Recording) -> Iterator[str]:
    night = None
    for cue in cues(game.turns):
        if cue.night != night:
            yield from ([] if night is None else [""]) + [f"Night {cue.night}", ""]
            night = cue.night
        # The number is what `fork` and `whatif` ask for.
        number = f"[{cue.turn}] " if cue.line.speaker == BARKEEP else ""
        yield number + spoken(game.setup, cue.line)
    if game.ending:
        yield from ("", game.ending)


def as_markdown(game: Recording) -> str:
    return "\n\n".join(_paragraphs(game)) + "\n"


def _paragraphs(game: Recording) -> Iterator[str]:
    """Each begins with words or markup of our own, so no line can begin a list or a rule."""
    setup, night = game.setup, None
    yield f"# {_escaped(setup.story.name)}"
    yield f"Kept by {_escaped(setup.name)}. Seed {setup.seed}."
    for cue in cues(game.turns):
        if cue.night != night:
            night = cue.night
            yield f"## Night {night}"
        text = _escaped(cue.line.text)
        if cue.line.speaker:
            yield f"**{_escaped(name_of(setup, cue.line.speaker))}:** {text}"
        elif text:
            yield f"*{text}*"
    if game.ending:
        yield f"## {_escaped(game.ending)}"


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text.strip())
