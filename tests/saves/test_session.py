import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tavern.game import rules
from tavern.game.records import Ledger, records_of
from tavern.packs.sources import Pack, Source
from tavern.saves import archive, changes, shelf
from tavern.saves.errors import SaveError
from tavern.saves.session import Session
from tavern.saves.store import Store
from tavern.workshop.players import random_choice
from tests.games import Table, setup_for
from tests.worlds import inn


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.tavern"


def started(path, *choices, setup=None):
    with Session.start(path, setup or inn()) as session:
        for choice in choices:
            session.choose(choice)
        return session.frame


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement, values)


def test_quitting_and_resuming_after_any_move_changes_nothing_that_follows(path):
    setup, rng = setup_for(seed=11), Random(11)
    unbroken = Table(setup)
    started(path, setup=setup)
    while unbroken.frame.day <= 2:
        with Session.resume(path) as session:
            assert session.frame == replace(unbroken.frame, lines=())
            until = session.frame.turn + 1 + int(rng.random() * 6)
            while session.frame.turn < until:
                choice = random_choice(session.frame, session.legal(), rng)
                unbroken.choose(choice)
                assert session.choose(choice) == unbroken.frame


def test_the_digest_kept_move_by_move_is_that_of_the_whole_state():
    table = Table(setup_for(seed=2))
    for frame in table.play_at_random(seed=2, nights=1):
        assert frame.digest == Ledger(records_of(table.play.state)).digest


def test_opening_a_save_simulates_nothing(path, monkeypatch):
    last = started(path, "close", "close", "talk:bo")
    monkeypatch.delattr(rules, "live_day")
    monkeypatch.delattr(rules, "play")
    with Session.resume(path) as session:
        assert session.frame == replace(last, lines=())
        assert session.tonight()[-len(last.lines) :] == list(last.lines)
        assert session.tonight()[0].move == "dusk"


def test_a_move_is_on_disk_before_its_reply_is_returned(path):
    with Session.start(path, inn()) as session:
        lines = session.choose("talk:ann").lines
        with closing(Store(path)) as store:
            assert archive.turns(store)[-1] == (1, 1, "talk:ann", lines, False)


def test_a_game_keeps_its_content_and_takes_its_wording_from_today(path):
    def pack(line):
        words = {"@replace": ["greet_first"], "greet_first": line, "act?action=jig": "dance a jig"}
        action = Source("p/content/a.toml", 'action.jig.name = "jig"')
        return Pack((action,), (Source("p/grammars/g.json", json.dumps(words)),))

    started(path, setup=inn(packs=[pack("Old words.")]))
    with Session.resume(path, [replace(pack("New words."), content=())]) as session:
        assert session.choose("talk:ann").lines[1].text == "New words."
        session.choose(session.frame.choices[0].id)
    with Session.resume(path) as session:
        assert [choice.text for choice in session.search("jig")] == ["You should dance a jig."]


def test_a_second_copy_cannot_overwrite_the_firsts_moves(path):
    with Session.start(path, inn()) as first:
        with pytest.raises(SaveError, match="in use by another copy"):
            Session.resume(path)
        frame = first.choose("talk:ann")
    with Session.resume(path) as session:
        assert session.frame.digest == frame.digest


def test_a_new_game_never_replaces_a_file(path):
    path.write_text("my novel")
    with pytest.raises(SaveError, match="already exists"):
        Session.start(path, inn())
    assert [each.read_text() for each in path.parent.iterdir()] == ["my novel"]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(b""), "is empty"),
        (lambda path: path.write_text("Dear diary. " * 20), "is not a Hearsay save"),
        (lambda path: sql(path, "PRAGMA application_id = 7"), "is not a Hearsay save"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer Hearsay"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "cut short"),
        (lambda path: sql(path, "UPDATE days SET snapshot = x'00'"), "damaged"),
        (lambda path: sql(path, "DELETE FROM days"), "damaged"),
        (lambda path: sql(path, "UPDATE game SET header = '[]'"), "damaged"),
    ],
)
def test_a_file_that_cannot_be_opened_says_why_and_is_left_alone(path, spoil, message):
    started(path)
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(SaveError, match=message):
        Session.resume(path)
    assert path.read_bytes() == before


def test_a_saved_line_cannot_command_the_terminal(path):
    started(path)
    sql(
        path,
        "UPDATE turns SET lines = ?",
        json.dumps([{"speaker": None, "move": "x", "text": "a\x1b[2J"}]),
    )
    with Session.resume(path) as session:
        assert session.tonight()[0].text == "a\ufffd[2J"


def test_a_bad_file_on_the_shelf_does_not_hide_the_others():
    started(shelf.new_path("inn"), "close")
    shelf.new_path("inn").write_text("not a save, whatever its name says")
    games = {game.path.name: game for game in shelf.saved_games()}
    assert (games["inn-1.tavern"].header.name, games["inn-1.tavern"].day) == ("Jo", 2)
    assert "not a Hearsay save" in games["inn-2.tavern"].fault


TREES = st.recursive(
    st.none() | st.integers() | st.lists(st.integers(), max_size=2),
    lambda inner: st.dictionaries(st.sampled_from("abc"), inner),
    max_leaves=8,
).map(lambda tree: {"root": tree})


@settings(derandomize=True, database=None, deadline=None)
@given(TREES, TREES)
def test_applying_a_difference_gives_the_other_tree(before, after):
    tree = json.loads(json.dumps(before))
    changes.apply(tree, json.loads(json.dumps(changes.difference(before, after))))
    assert tree == after
