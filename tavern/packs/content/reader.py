"""Turns content files into checked `Content`, or into the problems that they have.

Ids are checked only once every file is TOML and every field is sound, since what seems to be
missing until then may only be in a part that could not be read.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from pydantic import ValidationError

from tavern.packs.content.explanations import explain, location_of, toml_cure
from tavern.packs.content.merging import ARCHETYPES, Merger, Table, once_for_each_archetype, parsed
from tavern.packs.content.models import Content, faults_in
from tavern.packs.errors import PackError, Problem
from tavern.packs.files.sources import SourceFile

_TOO_DEEP = "tables, lists or archetypes are nested too deeply; write them with fewer levels"


@lru_cache(maxsize=16)
def load_content(sources: tuple[SourceFile, ...], story: str = "") -> Content:
    """Merge files in order, later over earlier, and then a story's changes. Raises `PackError`."""
    if not story:
        return _checked(merged(sources), sources[-1], "", {})
    content = load_content(sources, "")
    if story not in content.story or not content.story[story].changes:
        return content
    merger, changes = merged(sources), dict(content.story[story].changes)
    merger.add_changes(("story", story, "changes"), changes)
    return _checked(merger, sources[-1], story, _untouched(content, changes))


def merged(sources: Sequence[SourceFile]) -> Merger:
    """The files that are TOML, laid over one another. Each of the rest is among its problems."""
    merger = Merger()
    for source in sources:
        try:
            merger.add(parsed(source))
        except ValueError as error:
            merger.problems.append(syntax_problem(source, str(error)))
        except RecursionError:
            merger.problems.append(Problem(source.name, _TOO_DEEP, code="syntax"))
    return merger


def stories_in(sources: Sequence[SourceFile]) -> set[str]:
    """The ids of those that some files add or change. The files must have loaded."""
    return {name for source in sources for name in parsed(source).table.get("story", ())}


def _untouched(content: Content, changes: Table) -> dict[str, Table]:
    """The entries that a story leaves as they were, by kind. An archetype could alter any."""
    if ARCHETYPES in changes:
        return {}
    kinds = ((kind, getattr(content, kind)) for kind in Content.model_fields)
    return {
        kind: {name: entry for name, entry in entries.items() if name not in changed}
        for kind, entries in kinds
        if isinstance(entries, dict) and isinstance(changed := changes.get(kind, {}), dict)
    }


def _checked(merger: Merger, last: SourceFile, story: str, ready: dict[str, Table]) -> Content:
    """Entries that are `ready` have been through their models, and need not go again."""
    try:
        tables = merger.finish()
    except RecursionError:
        raise PackError([Problem(last.name, _TOO_DEEP, code="syntax")]) from None
    tables |= {kind: tables[kind] | entries for kind, entries in ready.items() if entries}
    problems = list(merger.problems)
    try:
        content = Content.model_validate(tables)
    except ValidationError as error:
        problems += (
            merger.problem(location_of(each), explain(each), code="bad-field")
            for each in error.errors()
            if each["type"] != "missing" or not merger.problems
        )
    if not problems:
        faults = faults_in(content, story)
        problems += (merger.problem(path, message, _code_of(message)) for path, message in faults)
    if problems:
        raise PackError(once_for_each_archetype(problems))
    return content


def _code_of(message: str) -> str:
    return "unknown-id" if message.startswith("there is no ") else "bad-field"


def syntax_problem(source: SourceFile, error: str) -> Problem:
    lines = source.text.rstrip().split("\n")
    found = re.search(r"\(at line (\d+), column (\d+)\)$", error)
    line, column = (int(found[1]), int(found[2])) if found else (len(lines), 1)
    cure = toml_cure(error, "".join(lines[line - 1 : line]))
    return Problem(source.name, f"this is not valid TOML: {cure}", line, column, code="syntax")
