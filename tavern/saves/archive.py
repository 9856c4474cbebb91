"""Reading a save's history: how it began, what was said and what happened. Nothing is simulated."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from pydantic import BaseModel, TypeAdapter

from tavern.game.frames import Line
from tavern.game.setup import Setup, SetupError
from tavern.packs.errors import PackError
from tavern.packs.sources import Pack
from tavern.saves.errors import SaveError
from tavern.saves.store import Store
from worldsim.state.events import Event


class Header(BaseModel):
    """How a game began. `title` is its story's name, and `version` the release that made it."""

    story: str
    title: str
    seed: int
    name: str
    version: str


class PastTurn(NamedTuple):
    turn: int
    day: int
    chose: str | None
    lines: tuple[Line, ...]


def header(store: Store) -> Header:
    with store.reading():
        found = Header.model_validate(store.header())
    return found.model_copy(update={key: _printable(v) for key, v in found if isinstance(v, str)})


def setup_of(store: Store) -> Setup:
    began = header(store)
    with store.reading():
        packs = TypeAdapter(tuple[Pack, ...]).validate_python(store.packs())
    try:
        return Setup(began.story, began.seed, began.name, packs)
    except (PackError, SetupError) as error:
        raise SaveError(f"{store.path} holds content that cannot be used:\n{error}") from error


def turns(store: Store, since: int = 0) -> list[PastTurn]:
    with store.reading():
        read = TypeAdapter(tuple[Line, ...]).validate_python
        return [
            PastTurn(row.turn, row.day, row.chose, tuple(map(_safe, read(row.lines))))
            for row in store.turns(since)
        ]


def events(store: Store) -> Iterator[Event]:
    with store.reading():
        yield from map(TypeAdapter(Event).validate_python, store.events())


def _safe(line: Line) -> Line:
    return replace(
        line, speaker=line.speaker and _printable(line.speaker), text=_printable(line.text)
    )


def _printable(text: str) -> str:
    """People share saves, and one must not be able to send commands to a terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", "\ufffd", text)
