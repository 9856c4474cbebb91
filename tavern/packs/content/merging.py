"""Lays content files over one another, remembering which file said what."""

import tomllib
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from tavern.packs.errors import Problem
from tavern.packs.files.sources import SourceFile
from worldsim.content.checks import Path, did_you_mean

Table = dict[str, Any]

ARCHETYPES = "archetype"


class ContentFile(NamedTuple):
    """A file, its TOML, and the path of everything that is written in it."""

    source: SourceFile
    table: Table
    paths: Set[Path]


@lru_cache(maxsize=512)
def parsed(source: SourceFile) -> ContentFile:
    """Each story, and each save by a writer, merges much the same files again."""
    table = tomllib.loads(source.text)
    return ContentFile(source, table, frozenset(_paths_in(table, ())))


class Merger:
    """Content files laid over one another, which can say which file said what.

    Tables merge key by key. Any other value replaces the one before. A list under a key that starts
    with + is added to the one before, and does not replace it.
    """

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self._merged: Table = {}
        self._files: list[ContentFile] = []
        self._changes: Path = ()

    def add(self, file: ContentFile) -> None:
        self._merged = _overlay(self._merged, file.table)
        self._files.append(file)

    def add_changes(self, path: Path, table: Table) -> None:
        """Lay over the whole, last of all, a table that was written at `path` within it."""
        self._merged = _overlay(self._merged, table)
        self._changes = path

    def finish(self) -> Table:
        """The merged content, with each entry laid over the archetype that it extends."""
        tables = {kind: entries for kind, entries in self._merged.items() if kind != ARCHETYPES}
        for kind, entries in tables.items():
            if isinstance(entries, dict):
                tables[kind] = {k: self._extended((kind, k), v, ()) for k, v in entries.items()}
        return _settled(tables)

    def problem(
        self, location: Sequence[str | int], message: str, code: str = "unknown-id"
    ) -> Problem:
        """A problem placed in the file that last wrote at a location, or nearest to there."""
        from tavern.packs.files.toml_positions import position_of  # It loads a parser.

        path = tuple(step for step in location if isinstance(step, str))
        for n in range(len(location), 0, -1):
            if path[:n] == tuple(location[:n]) and (origin := self._origin(path[:n])):
                source, written = origin
                line, column = position_of(source.text, (*written, *location[n:]), message)
                return Problem(source.name, message, line, column, ".".join(path), code)
        return Problem("content", message, where=".".join(path), code=code)

    def _origin(self, path: Path) -> tuple[SourceFile, Path] | None:
        """The file that has the last word on a path, and where it says it."""
        for own in self._lineage(path):
            changed = self._lineage((*self._changes, *own)) if self._changes else []
            for written in (*changed, own):
                for file in reversed(self._files):
                    if written in file.paths:
                        return file.source, written
        return None

    def _lineage(self, path: Path) -> list[Path]:
        """A path within an entry, and the same within each archetype that the entry extends."""
        paths = list[Path]()
        while path not in paths:
            paths.append(path)
            name: Any = self._merged
            for key in (*path[:2], "extends"):
                name = name.get(key) if isinstance(name, dict) else None
            path = path if name is None else (ARCHETYPES, str(name), *path[2:])
        return paths

    def _extended(self, path: Path, entry: Any, lineage: tuple[str, ...]) -> Any:
        if not isinstance(entry, dict) or "extends" not in entry:
            return entry
        own = {key: value for key, value in entry.items() if key != "extends"}
        name, archetypes = str(entry["extends"]), self._merged.get(ARCHETYPES, {})
        archetypes = archetypes if isinstance(archetypes, dict) else {}
        if name in lineage:
            message = f'the archetype "{name}" extends itself; remove this, or name another'
        elif not isinstance(archetypes.get(name), dict):
            message = f'there is no archetype "{name}". {did_you_mean(name, archetypes)}'
        else:
            base = self._extended((ARCHETYPES, name), archetypes[name], (*lineage, name))
            return _overlay(base, own)
        self.problems.append(self.problem((*path, "extends"), message))
        return own


def once_for_each_archetype(problems: Iterable[Problem]) -> Iterator[Problem]:
    """A fault that several entries inherit is written in one place, and is one fault."""
    heirs: dict[Problem, list[Problem]] = {}
    for problem in dict.fromkeys(problems):
        field = problem.where.split(".", 2)[2:] if problem.line else [problem.where]
        heirs.setdefault(replace(problem, where="".join(field)), []).append(problem)
    for first, *others in heirs.values():
        also = f" (and in {len(others)} more that inherit it)" if others else ""
        yield replace(first, message=first.message + also)


def _paths_in(table: Table, path: Path) -> Iterator[Path]:
    for key, value in table.items():
        yield (here := (*path, key.removeprefix("+")))
        if isinstance(value, dict):
            yield from _paths_in(value, here)


def _overlay(under: Table, over: Table) -> Table:
    merged = dict(under)
    for key, value in over.items():
        before = merged.get(key)
        if isinstance(value, dict) and isinstance(before, dict):
            merged[key] = _overlay(before, value)
        elif key.startswith("+") and isinstance(value, list) and isinstance(before, list):
            merged[key] = before + value
        else:
            merged[key] = value
            if f"+{key}" not in over:
                merged.pop(f"+{key}", None)
    return merged


def _settled(table: Table) -> Table:
    """Join each + list to the list that it adds to, once archetypes have had their say."""
    # A story's changes are settled when they are laid over the rest.
    settled = {
        k: _settled(v) if isinstance(v, dict) and k != "changes" else v for k, v in table.items()
    }
    for key in (key for key in table if key.startswith("+")):
        before = settled.get(key[1:], [])
        if isinstance(before, list) and isinstance(table[key], list):
            settled[key[1:]] = [*before, *settled.pop(key)]
    return settled
