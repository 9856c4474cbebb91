"""Turns content files into checked `Content`, or into every problem that they have."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from tavern.packs.content import Content, faults_in
from tavern.packs.errors import PackError, Problem
from tavern.packs.merging import Merger
from tavern.packs.sources import Source
from worldsim.definitions.checks import Path, did_you_mean

_TOO_DEEP = "tables, lists or archetypes are nested too deeply"


@lru_cache(maxsize=4)
def load_content(sources: tuple[Source, ...], story: str = "") -> Content:
    """Merge files in order, later over earlier, and then a story's changes. Raises `PackError`."""
    merger, problems = Merger(), []
    for source in sources:
        try:
            merger.add(source, tomllib.loads(source.text))
        except ValueError as error:
            problems.append(_syntax_problem(source, str(error)))
        except RecursionError:
            problems.append(Problem(source.name, _TOO_DEEP))
    _refuse(problems)
    content = _checked(merger, sources)
    if story in content.story and content.story[story].changes:
        merger.add_from(("story", story, "changes"), dict(content.story[story].changes))
        return _checked(merger, sources)
    return content


def _checked(merger: Merger, sources: Sequence[Source]) -> Content:
    try:
        tables = merger.finish()
    except RecursionError:
        raise PackError([Problem(sources[-1].name, _TOO_DEEP)]) from None
    _refuse(merger.problems)
    try:
        content = Content.model_validate(tables)
    except ValidationError as error:
        raise PackError(merger.problem(*_explain(each)) for each in error.errors()) from None
    _refuse([merger.problem(*fault) for fault in faults_in(content)])
    return content


def _refuse(problems: Sequence[Problem]) -> None:
    if problems:
        raise PackError(dict.fromkeys(problems))


def _syntax_problem(source: Source, error: str) -> Problem:
    found = re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", error, re.DOTALL)
    if not found:
        return Problem(source.name, f"this is not valid TOML: {error}")
    message, line = f"this is not valid TOML: {found[1]}", int(found[2])
    written = source.text.split("\n")[line - 1]
    if re.search("[“”‘’]", written):
        message += '. Text needs straight quotes (") around it, and this line has curly ones'
    elif re.search(r"[^\S \t]", written):
        message += ". This line has a no-break or other special space: retype it as a plain one"
    return Problem(source.name, message, line, int(found[3]))


def _explain(error: Mapping[str, Any]) -> tuple[Path, str]:
    """Put one of pydantic's errors in an author's terms."""
    path = tuple(part for part in error["loc"] if isinstance(part, str) and part != "[key]")
    match error["type"]:
        case "missing":
            return path, "this is required"
        case "extra_forbidden":
            return path, f"there is no such field. {did_you_mean(path[-1], _fields_at(path[:-1]))}"
        case "tuple_type":
            return path, "this should be a list, in [square brackets]"
        case "model_type" | "dict_type" | "mapping_type":
            return path, "this should be a table"
    return path, error["msg"].removeprefix("Value error, ").replace("Input", "this", 1)


def _fields_at(path: Path) -> list[str]:
    annotation: Any = Content
    for key in path:
        if isinstance(annotation, type) and issubclass(annotation, BaseModel):
            annotation = annotation.model_fields[key].annotation
        else:
            annotation = get_args(annotation)[-1]  # The values of a table of entries.
    return list(annotation.model_fields)
