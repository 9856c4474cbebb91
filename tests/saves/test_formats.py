"""Saves made by each format must open in every later release.

`python -m tests.saves.test_formats` writes the fixture for the current format, once.
"""

import shutil
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from tavern.saves import archive
from tavern.saves.session import Session
from tavern.saves.store import FORMAT, Store
from tests.worlds import inn

FIXTURES = Path(__file__).parent / "fixtures"
MOVES = [
    *("talk:bo", "recommend:apple", "ask_preferences", "suggest:pick", "close", "talk:ann"),
    *("recommend:apple", "lie_feeling:bo:ann:hates", "tell_preference:bo:pie"),
]


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_save_of_each_format_opens_whole_and_plays_on(version, tmp_path):
    path = Path(shutil.copy(FIXTURES / f"format-{version}.tavern", tmp_path))
    with closing(Store(path)) as store:
        assert [turn.chose for turn in archive.turns(store)] == [None, *MOVES]
        assert "pick" in {event.deed.action for event in archive.events(store)}
    with Session.resume(path) as session:
        assert (session.frame.turn, session.frame.patron) == (len(MOVES), "ann")
        assert session.frame.choices[0].id == "tell_recipe:pie"
        assert session.choose("close").day == 3


if __name__ == "__main__":
    setup = inn("tuning.evening.ordering = 0")
    wordless = tuple(replace(pack, grammars=()) for pack in setup.packs)
    with Session.start(
        FIXTURES / f"format-{FORMAT}.tavern", replace(setup, packs=wordless)
    ) as game:
        for move in MOVES:
            game.choose(move)
