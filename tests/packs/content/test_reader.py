import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from tavern.packs.content.models import Content
from tavern.packs.content.reader import load_content
from tavern.packs.errors import PackError
from tests.worlds import content_of, sources_of

ROOT = Path(__file__).parents[3]
STORY = '[story.s]\nname = "S"\nworld = "hamlet"\ntavern = "T"\nmenu = ["pie"]\n'


def problems(*files):
    with pytest.raises(PackError) as raised:
        content_of(*files)
    return [
        str(problem if problem.code == "syntax" else replace(problem, column=None))
        for problem in raised.value.problems
    ]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (
            '[person.cy]\nname = "Cy"\nhome = "orchad"',
            'file1.toml:3: person.cy.home: there is no place "orchad". Did you mean "orchard"?',
        ),
        ('\n[person.cy]\nname = "Cy"', "file1.toml:2: person.cy.home: this is required"),
        (
            '[person.ann]\npronoun = "she"',
            'file1.toml:2: person.ann.pronoun: there is no such field. Did you mean "pronouns"?',
        ),
        (
            '[persons.cy]\nname = "Cy"',
            'file1.toml:1: persons: there is no such field. Did you mean "person"?',
        ),
        ("person.ann.taste.pie = 9", "file1.toml:1: person.ann.taste.pie: this runs from -3 to 3"),
        (
            "person.ann.has.pie = -1",
            "person.ann.has.pie: this is out of range; write a number that is at least 0",
        ),
        ("person.ann.taste.pie = nan", "person.ann.taste.pie: write a number, such as 0.5"),
        ("person.ann.romance.ann = 9", "person.ann: a person's ties are to other people"),
        ('person.ann.routine.noon = "lane"', '"noon" is not a time of day'),
        ('person.ann.name = "A\\u001b[2J"', "person.ann.name: this holds a line break or another"),
        ('person."Big Al" = { name = "Al", home = "home" }', '"Big Al" cannot be an id'),
        ('person.barkeep = { name = "B", home = "home" }', "this id is the player's"),
        ('item.target.name = "target"', '"target" has a meaning in conditions'),
        ("person = 3", "file1.toml:1: person: this should be a table"),
        ('place.home.features = "oven"', "place.home.features: this should be a list"),
        ('person.ann.extends = "cook"', 'person.ann.extends: there is no archetype "cook"'),
        ('archetype.a.extends = "a"\nperson.ann.extends = "a"', 'archetype "a" extends itself'),
        ('[item.fig]\nname = "fig', "file1.toml:2:1: this is not valid TOML"),
        ("[item.fig]\nname = “fig”", "file1.toml:2:8: this is not valid TOML: text needs straight"),
        ('item.fig.name =\u00a0"fig"', "this line has a no-break or other special space"),
        ('person.ann.pronouns = "she"\nperson.ann.Home = "lane"', 'Did you mean "home"?'),
        ("x = " + "[" * 5000, "file1.toml: tables, lists or archetypes are nested too deeply"),
        ("goal.g.weight = 1", "goal.g: a goal needs wants or does"),
        ('tuning.choosing.idle = "travel"', '"travel" must require nothing and bind only actor'),
        ('tuning.evening.closes = "19:00"', "the tavern must close after it opens"),
        (
            'story.s = { name = "S", world = "hamlet", tavern = "T", menu = ["pye"] }',
            'story.s.menu: there is no item "pye". Did you mean "pie"?',
        ),
    ],
)
def test_bad_content_is_placed_by_file_entry_and_field(text, problem):
    (found,) = problems(text)
    assert problem in found


@pytest.mark.parametrize(
    ("field", "problem"),
    [
        ('requires = ["haz(actor, pie)"]', 'requires: there is no quantity "haz". Did you mean'),
        ('requires = ["has(actor)"]', "requires: write has(person, item)"),
        ('requires = ["has(actor, actor)"]', 'requires: "actor" cannot be the item of has'),
        ('requires = ["has(target, pie)"]', 'requires: "target" is not bound here'),
        ('requires = ["has(actor, pie) >="]', 'requires: in "has(actor, pie) >=", expected'),
        ("requires = [3]", "requires: this should be text in quotes"),
        ('effects = ["single(actor)"]', 'effects: "single" follows from other things'),
        ("outcome.a.chance = 30", "outcome.a.chance: a chance is a number from 0 to 1"),
        (
            "outcome = { a = {}, b = {} }",
            'outcome: only one outcome can have the chance "otherwise"',
        ),
        ('binds.item = "yield"', "binds: this must be offered, and only by features with yields"),
    ],
)
def test_bad_actions(field, problem):
    (found,) = problems(f'[action.hum]\nname = "hum"\n{field}')
    assert found.startswith(f"file1.toml:3: action.hum.{problem}")


def stray_fields(schema, models):
    """For each table with fields that content can hold, a value in which it has one too many."""
    for each in schema.get("anyOf", ()):
        yield from stray_fields(each, models)
    if "$ref" in schema:
        yield "{ stray = 1 }"
        for name, field in models[schema["$ref"].rpartition("/")[2]]["properties"].items():
            yield from (f"{{ {name} = {value} }}" for value in stray_fields(field, models))
    if "items" in schema:
        yield from (f"[{value}]" for value in stray_fields(schema["items"], models))
    for entry in (
        *schema.get("patternProperties", {}).values(),
        schema.get("additionalProperties"),
    ):
        if isinstance(entry, dict):
            yield from (f"{{ x = {value} }}" for value in stray_fields(entry, models))


def test_a_stray_field_is_met_with_the_right_ones_in_a_table_of_any_kind():
    schema = Content.model_json_schema()
    slips = [
        f"{kind} = {value}"
        for kind, field in schema["properties"].items()
        for value in stray_fields(field, schema["$defs"])
    ]
    assert "person = { x = { links = [{ stray = 1 }] } }" in slips
    assert "favour = { x = { task = { stray = 1 } } }" in slips
    for slip in slips:
        assert re.search("stray: there is no such field. (Did|Choose)", str(problems(slip))), slip


def test_every_problem_is_reported_at_once_each_in_its_own_file():
    found = problems('person.ann.home = "moon"', 'person.ann.trade = "juggling"')
    assert [problem.split(": there")[0] for problem in found] == [
        "file1.toml:1: person.ann.home",
        "file2.toml:1: person.ann.trade",
    ]


@pytest.mark.parametrize(
    "marked",
    [
        '[action.hum]\nname = "hum"\nrequires = [\n  # No pye.\n  "has(actor, ▸pye) >= 1",\n]',
        'person.cy = { name = "Zoë 🍐 漢", home = "▸moon" }',
        'person.cy = { name = "moon", about = "home", home = "▸moon" }',
        'action.hum = { name = "né", requires = ["has(actor, pie)", "has(actor, ▸pye)"] }',
        '[item.fig]\nname = """\\\n price = 1\\\n"""\n▸price = "dear"',
        '[ person . "ann" ] # [item.pie]\n"\\u0068ome" = \'▸moon\'',
        '[person.▸cy]\nname = "Cy"',
        '[▸persons.cy]\nname = "a person"',
        'item.pie.tags = ["a", "b", ▸3]',
        'item.pie.▸"+tags" = [3]',
        STORY
        + '[[story.s.guide]]\nsay = "a"\nevery = 1\n[[story.s.guide]]\nsay = "b"\n▸every = "x"',
        STORY + 'guide = [\n  { say = "a" },\n  ▸{ every = 1 },\n]',
    ],
)
def test_a_fault_is_placed_at_the_character_that_is_marked(marked):
    before = marked.partition("▸")[0].split("\n")
    with pytest.raises(PackError) as raised:
        content_of(marked.replace("▸", ""))
    places = [(each.line, each.column) for each in raised.value.problems]
    assert places == [(len(before), len(before[-1]) + 1)]


def test_sound_content_does_not_load_the_parser_of_positions():
    check = "from tests.worlds import content_of; import sys; content_of(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", check], text=True, cwd=ROOT).split()
    assert "tomllib" in loaded
    assert "tree_sitter" not in loaded


def test_what_a_broken_file_may_hold_is_not_called_missing():
    found = problems(
        '[item.fig]\nname = "fig',
        'item.fig.price = 1\nperson.ann.pronoun = "she"',
        "person.bo.has = { fig = 1 }",
    )
    assert [problem.split(": ")[1] for problem in found] == [
        "this is not valid TOML",
        "person.ann.pronoun",
    ]


def test_a_fault_in_an_archetype_is_placed_where_it_was_written():
    files = '[archetype.a]\ntrade = "juggling"', 'person.ann.extends = "a"'
    assert problems(*files)[0].startswith("file1.toml:2: person.ann.trade")


def test_entries_merge_by_id():
    ann = content_of(
        "person.ann.taste = { pie = 1, apple = 1 }", "person.ann.taste.pie = 3"
    ).person["ann"]
    assert (ann.name, ann.taste) == ("Ann", {"pie": 3, "apple": 1})


def test_a_list_replaces_unless_its_key_starts_with_a_plus():
    def tags(*files):
        return content_of('item.pie.tags = ["a"]', *files).item["pie"].tags

    assert tags('item.pie.tags = ["b"]') == ("b",)
    assert tags('item.pie."+tags" = ["b"]', 'item.pie."+tags" = ["c"]') == ("a", "b", "c")
    assert tags('item.pie."+tags" = ["b"]', 'item.pie.tags = ["c"]') == ("c",)


def test_an_entry_needs_only_what_sets_it_apart_from_its_archetype():
    cy = content_of(
        """
        archetype.local = { home = "lane", has.apple = 1, knows.where = ["apple"] }
        archetype.cook = { extends = "local", has.pie = 2 }
        person.cy = { extends = "cook", name = "Cy", has.apple = 5, knows."+where" = ["pie"] }
        """
    ).person["cy"]
    assert (cy.home, cy.has, cy.knows.where) == ("lane", {"apple": 5, "pie": 2}, ("apple", "pie"))


def test_a_storys_guests_are_held_to_its_worlds_cast_with_any_that_it_adds():
    def story(name, *more):
        own = ('name = "S"', 'world = "hamlet"', 'tavern = "T"', 'menu = ["pie"]', *more)
        return "\n".join((f"[story.{name}]", *own))

    only_ann, both = 'world.hamlet.cast = ["ann"]', 'every_night = ["ann", "bo"]'
    (found,) = problems(only_ann, story("s", both))
    assert '"bo" is not in the cast' in found
    files = story("s", both, 'changes.world.hamlet."+cast" = ["bo"]')
    assert load_content(sources_of(only_ann, files), "s").people_of("hamlet") == ["ann", "bo"]
    files = story("s", both), story("t", f"changes.{only_ann}")
    assert load_content(sources_of(*files), "t").people_of("hamlet") == ["ann"]


def test_a_storys_change_to_an_archetype_reaches_those_who_extend_it():
    cy = 'archetype.local.home = "lane"\nperson.cy = { extends = "local", name = "Cy" }'

    def homed(place):
        files = sources_of(cy, f'{STORY}changes.archetype.local.home = "{place}"')
        return load_content(files, "s").person["cy"].home

    assert homed("orchard") == "orchard"
    with pytest.raises(PackError) as raised:
        homed("moon")
    assert [(each.file, each.line) for each in raised.value.problems] == [("file2.toml", 6)]
