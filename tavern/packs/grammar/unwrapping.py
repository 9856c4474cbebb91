"""Finding the grammar in a file that holds more: a script, or an object around it."""

from collections.abc import Iterator
from typing import NamedTuple

from tavern.packs.errors import PackError, Problem
from tavern.packs.files.json_reader import JsonDocument, JsonObject, JsonValue
from tavern.packs.files.script_reader import ScriptDocument
from tavern.packs.files.sources import SourceFile

ORIGIN = "origin"
_USUAL_WRAPPERS = ("grammar", "rules", "symbols", "tracery")
_MOST_NAMED = 8


class FoundGrammar(NamedTuple):
    """An object that is a grammar. `name` is that of the key or variable that holds it, if any."""

    name: str
    members: JsonObject
    offset: int


class UnwrappedFile(NamedTuple):
    """A file's grammars, and the `wrapping` that would have to come off to leave plain Tracery."""

    document: JsonDocument
    grammars: list[FoundGrammar]
    wrapping: Problem | None = None


def unwrap(source: SourceFile) -> UnwrappedFile:
    """Raises PackError if the file cannot be read to its end."""
    try:
        document = JsonDocument(source)
    except PackError as error:
        return _from_script(source, error)
    root = document.root
    grammars = list(_grammars_in(root))
    if not grammars or grammars[0].offset == root.offset:
        return UnwrappedFile(document, _itself(root))
    first = grammars[0]
    wrapper = f'the key "{first.name}"' if first.name else "a list"
    message = (
        f"the grammar is wrapped in {wrapper}; take off all that is outside this {{ and its }}"
    )
    wrapping = document.problem(first.offset, message + _others(grammars), code="wrapped")
    return UnwrappedFile(document, grammars, wrapping)


def _from_script(source: SourceFile, as_json: PackError) -> UnwrappedFile:
    try:
        script = ScriptDocument(source)
    except PackError:
        raise as_json from None
    grammars = list(_grammars_in(script.root)) if script.is_bare else _assigned_in(script)
    if script.is_bare:
        return UnwrappedFile(script, grammars or _itself(script.root), as_json.problems[-1])
    if not grammars:
        raise script.failure or as_json
    if source.text.lstrip().startswith("```"):
        return UnwrappedFile(script, grammars, as_json.problems[-1])
    lead = script.lead(grammars[0].offset)
    message = (
        f"this is {script.language}, not JSON; take off {f'`{lead}` and ' if lead else ''}"
        "all that is outside this { and its }, and put names and text in double quotes"
    )
    wrapping = script.problem(grammars[0].offset, message + _others(grammars), code="wrapped")
    return UnwrappedFile(script, grammars, wrapping)


def _assigned_in(script: ScriptDocument) -> list[FoundGrammar]:
    """If none has an origin, and none may be hidden by a fault, the largest object is taken."""
    assert isinstance(script.root.data, JsonObject)
    literals = script.root.data
    found = [each for literal in literals for each in _grammars_in(literal.value, literal.name)]
    if any(_has_origin(each.members) for each in found):
        return [each for each in found if _has_origin(each.members)]
    objects = found or [each for literal in literals for each in _itself(literal.value)]
    return [] if script.failure else sorted(objects, key=lambda each: -len(each.members))[:1]


def _grammars_in(value: JsonValue, name: str = "") -> Iterator[FoundGrammar]:
    if isinstance(value.data, list):
        for entry in value.data:
            if not isinstance(entry.data, str):
                yield from _grammars_in(entry, name)
    elif isinstance(value.data, JsonObject):
        if _has_origin(value.data):
            yield FoundGrammar(name, value.data, value.offset)
            return
        for member in value.data:
            within = list(_grammars_in(member.value, member.name))
            is_usual = member.name in _USUAL_WRAPPERS
            yield from within or (_itself(member.value, member.name) if is_usual else ())


def _has_origin(members: JsonObject) -> bool:
    return any(each.name == ORIGIN and isinstance(each.value.data, str | list) for each in members)


def _itself(value: JsonValue, name: str = "") -> list[FoundGrammar]:
    data = value.data
    return [FoundGrammar(name, data, value.offset)] if isinstance(data, JsonObject) else []


def _others(grammars: list[FoundGrammar]) -> str:
    if len(grammars) == 1:
        return ""
    names = [name for name in dict.fromkeys(each.name for each in grammars) if name]
    others = [f"{name}.{ORIGIN}" for name in names if name != grammars[0].name][:_MOST_NAMED]
    choice = f"; for another, say {' or '.join(others)}" if others else ""
    return f". It is the first of {len(grammars)} grammars{choice}"
