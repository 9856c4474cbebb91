"""A game's state as plain JSON records, one for each part, and the digest that covers them."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter
from pydantic_core import SchemaValidator

from tavern.conversation.keeping import Affairs
from tavern.conversation.parties import Acquaintance
from tavern.game.chronicle.record import Annals, Chronicle
from tavern.game.state import Evening, GameState, callers
from tavern.game.story.plot import Plot
from tavern.game.transcribing import Scribe, canonical
from tavern.packs.content import BARKEEP, Content
from worldsim.definitions.almanac import Almanac
from worldsim.state.clock import Moment
from worldsim.state.mind import Mind
from worldsim.state.person import Person, Values
from worldsim.state.world import World

Records = dict[str, Any]
T = TypeVar("T")


@dataclass(slots=True)
class _Surroundings:
    now: Moment
    places: dict[str, Values]
    outsiders: dict[str, Values] = field(default_factory=dict)


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


@cache
def _validator(kind: type) -> SchemaValidator:
    return SchemaValidator(_failing_fast(_adapter(kind).core_schema))


def _failing_fast(schema: Any) -> Any:
    """Listing every fault in a stranger's long list would take far more memory than the list."""
    if isinstance(schema, list):
        return list(map(_failing_fast, schema))
    if not isinstance(schema, dict):
        return schema
    inner = {key: _failing_fast(value) for key, value in schema.items()}
    return inner | {"fail_fast": True} if schema.get("type") in ("list", "tuple", "dict") else inner


def encode(value: object) -> Any:
    kind: type = type(value)
    return json.loads(_adapter(kind).dump_json(value))


def decode(kind: type[T], record: Any) -> T:
    """Raises ValueError if `record` is not one that `encode` could have written."""
    plain: type = kind
    return cast("T", _validator(plain).validate_python(record))


def world_records(world: World, people: Iterable[str], scribe: Scribe | None = None) -> Records:
    records = {f"person/{name}": _person(world.people[name], scribe) for name in people}
    return records | {"world": encode(_Surroundings(world.now, world.places, world.outsiders))}


def _person(person: Person, scribe: Scribe | None) -> Any:
    if scribe is None:
        return encode(person)
    rest = json.loads(_adapter(Person).dump_json(person, exclude={"mind"}))
    return rest | {"mind": scribe.transcribe(person.id, person.mind)}


def records_of(
    state: GameState, touched: Set[str] | None = None, scribe: Scribe | None = None
) -> Records:
    """Every record, or only those that a move which touched certain people can have changed.

    A `scribe` gives the same records, more slowly the first time and much faster after that.
    """
    people = state.world.people.keys() if touched is None else touched
    records = world_records(state.world, people, scribe)
    for name in people & state.acquaintances.keys():
        records[f"acquaintance/{name}"] = encode(state.acquaintances[name])
    records["plot"] = encode(state.plot)
    if state.agenda.household:
        records["affairs"] = encode(state.affairs)
    records["chronicle/tonight"] = encode(state.chronicle.tonight)
    if touched is None:
        records["chronicle/past"] = encode(state.chronicle.past)
    mind = scribe.transcribe(BARKEEP, state.mind) if scribe else encode(state.mind)
    return records | {"barkeep": mind, "evening": encode(state.evening)}


def restore(content: Content, story_id: str, seed: int, turn: int, records: Records) -> GameState:
    """The state that `records_of` wrote down. Raises KeyError or ValueError if it cannot be."""
    story = content.story[story_id]
    almanac, around = Almanac(content, story.world), decode(_Surroundings, records["world"])
    people = {name: decode(Person, records[f"person/{name}"]) for name in almanac.people}
    met = {
        name: decode(Acquaintance, records[f"acquaintance/{name}"])
        for name in callers(content, story)
    }
    world = World(almanac, seed, around.now, people, around.places, outsiders=around.outsiders)
    mind, evening = decode(Mind, records["barkeep"]), decode(Evening, records["evening"])
    plot = decode(Plot, records["plot"]) if "plot" in records else Plot()
    affairs = decode(Affairs, records["affairs"]) if "affairs" in records else Affairs()
    past, tonight = (decode(Annals, records.get(f"chronicle/{k}", {})) for k in ("past", "tonight"))
    chronicle = Chronicle(past, tonight)
    return GameState(content, story, world, mind, met, evening, turn, plot, affairs, chronicle)


class Ledger:
    """The current records, each with its hash, so that a move rehashes only what it touched."""

    def __init__(self, records: Mapping[str, Any]) -> None:
        self.records: Records = {}
        self._hashes: dict[str, str] = {}
        self.update(records)

    def update(self, records: Mapping[str, Any]) -> None:
        for key, record in records.items():
            if record != self.records.get(key):
                self.records[key], self._hashes[key] = record, _hash(record)

    @property
    def digest(self) -> str:
        return _hash(self._hashes)


def _hash(value: object) -> str:
    return hashlib.sha256(canonical(value).encode()).hexdigest()[:32]
