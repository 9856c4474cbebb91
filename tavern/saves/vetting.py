"""The packs in a save are a stranger's too, and are measured before they are loaded."""

import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from tavern.packs.content import Content
from tavern.packs.sources import Pack, Source, built_in
from tavern.saves.blobs import Allowance
from tavern.saves.errors import OverLimitError
from tavern.saves.printable import printable, printable_json, printable_toml

MOST_FILES = 2000
MOST_CONTENT = 2 * 2**20
MOST_GRAMMAR = 16 * 2**20
MOST_ENTRIES = 500

# The TOML parser's memory grows with the square of a dotted key's length.
_MOST_DOTS_A_LINE = 200
# Every entry that extends an archetype gets a copy of it.
_MOST_INHERITED = 1_000_000


def vetted(packs: Sequence[Pack]) -> tuple[Pack, ...]:
    """The packs with nothing unprintable in them. Raises `OverLimitError`."""
    check_size(packs)
    ours = {*built_in().content, *built_in().grammars}

    def content(file: Source) -> Source:
        return file if file in ours else Source(printable(file.name), printable_toml(file.text))

    def grammar(file: Source) -> Source:
        # A space is what the verbalizer makes of a control character, so no line changes.
        return (
            file if file in ours else Source(printable(file.name), printable_json(file.text, " "))
        )

    return tuple(
        Pack(tuple(map(content, pack.content)), tuple(map(grammar, pack.grammars)))
        for pack in packs
    )


def check_size(packs: Sequence[Pack]) -> None:
    content = [file for pack in packs for file in pack.content]
    grammars = [file for pack in packs for file in pack.grammars]
    _limit(len(packs) + len(content) + len(grammars), MOST_FILES, "files")
    _limit(sum(len(file.text) for file in content), MOST_CONTENT, "characters of content")
    _limit(sum(len(file.text) for file in grammars), MOST_GRAMMAR, "characters of grammar")
    Allowance().spend("".join(file.text for file in grammars).encode(errors="replace"))
    inherited = 0
    for file in (file for file in content if file not in built_in().content):
        dots = max(line.count(".") for line in file.text.split("\n"))
        _limit(dots, _MOST_DOTS_A_LINE, "dots in a line of content")
        with suppress(tomllib.TOMLDecodeError):  # Loading will say where.
            inherited += sum(_archetype_values(tomllib.loads(file.text)))
    heirs = sum(file.text.count("extends") + file.text.count("\\") for file in content)
    _limit(inherited * heirs, _MOST_INHERITED, "values inherited from archetypes")


def check_entries(content: Content) -> None:
    """Maps, acquaintance and plans all grow faster than the tables that they are made from."""
    for kind, entries in content:
        if isinstance(entries, dict):
            _limit(len(entries), MOST_ENTRIES, f"entries of the kind {kind}")


def _archetype_values(value: Any, within: bool = False) -> Iterator[bool]:
    yield within
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _archetype_values(inner, within or key == "archetype")
    elif isinstance(value, list):
        for inner in value:
            yield from _archetype_values(inner, within)


def _limit(amount: int, most: int, of: str) -> None:
    if amount > most:
        raise OverLimitError(f"{most:,} {of}")
