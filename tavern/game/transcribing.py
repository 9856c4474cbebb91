"""Canonical JSON, and a way to write things down again without rewriting what they already held."""

import json
import weakref
from bisect import bisect_left
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property
from itertools import compress, repeat
from operator import is_not
from typing import Any

from tavern.conversation.beliefs import Turnover
from worldsim.state.mind import Mind

_dumps = json.JSONEncoder(sort_keys=True, separators=(",", ":"), check_circular=False).encode


class Transcript(dict[str, Any]):
    """A record that knows how it differs from the one before it, and keeps its canonical text.

    It is never altered. Its entries, and their texts, are shared from one revision to the next.
    """

    def __init__(self) -> None:
        self._revises: weakref.ref[Transcript] | None = None
        self._revised: Collection[str] = ()
        # Keys in order with their texts, which are right but for the keys that are `_unwritten`.
        self._order: list[str] = []
        self._texts: list[bytes] = []
        self._unwritten: set[str] = set()

    def revised(self, entries: Mapping[str, Any], dropped: Collection[str] = ()) -> "Transcript":
        if not (entries or dropped):
            return self
        new, keys = Transcript(), {*entries, *dropped}
        new.update(self)
        for key in dropped:
            del new[key]
        new.update(entries)
        new._revises, new._revised = weakref.ref(self), sorted(keys)
        new._order, new._texts, new._unwritten = self._order, self._texts, self._unwritten | keys
        return new

    @cached_property
    def text(self) -> bytes:
        order, texts = self._order.copy(), self._texts.copy()
        for key in self._unwritten:
            place = bisect_left(order, key)
            if order[place : place + 1] == [key]:
                del order[place], texts[place]
            if key in self:
                order.insert(place, key)
                texts.insert(place, b"%b:%b" % (canonical(key), canonical(self[key])))
        self._order, self._texts, self._unwritten = order, texts, set()
        return b"{%b}" % b",".join(texts)

    def keys_revised_since(self, earlier: object) -> Collection[str] | None:
        """None unless this was made from `earlier`."""
        return self._revised if self._revises and self._revises() is earlier else None


class Scribe:
    """Gives the records that encoding gives, and for what has not changed the very same objects.

    Each thing is known by a `name`, under which its last record is kept.
    """

    def __init__(self, to_json: Callable[[object], bytes]) -> None:
        self._to_json = to_json
        self._read: dict[str, tuple[bytes, Any]] = {}
        self._lists: dict[str, tuple[list[object], list[Any]]] = {}
        self._minds: dict[str, tuple[Turnover, Transcript]] = {}
        self._wholes: dict[str, Transcript] = {}

    def read(self, name: str, text: bytes) -> Any:
        """The record that some JSON stands for."""
        last = self._read.get(name)
        if last is None or last[0] != text:
            last = self._read[name] = text, _loads(text)
        return last[1]

    def items(self, name: str, items: Sequence[object]) -> list[Any]:
        """The record of a list of immutable things, such as a diary."""
        held, records = self._lists.get(name, ([], []))
        if len(held) != len(items) or any(map(is_not, held, items)):
            known = dict(zip(map(id, held), records, strict=True))
            records = [known.get(id(item)) or _loads(self._to_json(item)) for item in items]
            self._lists[name] = list(items), records
        return records

    def mind(self, name: str, mind: Mind) -> Transcript:
        """A move changes a few claims among thousands."""
        turnover, transcript = self._minds.get(name, (None, Transcript()))
        if turnover is None or turnover.mind is not mind:
            turnover, transcript = Turnover(mind), Transcript()
        came, went = turnover.take()
        fresh = {claim.id: _loads(self._to_json(claim)) for claim in came}
        transcript = transcript.revised(fresh, [claim.id for claim in went])
        self._minds[name] = turnover, transcript
        return transcript

    def whole(self, name: str, fields: Mapping[str, Any]) -> Transcript:
        """A record whose fields are always the same ones, and are large enough to keep apart."""
        last = self._wholes.get(name) or Transcript()
        changed = {k: v for k, v in fields.items() if k not in last or not _same(last[k], v)}
        self._wholes[name] = last.revised(changed)
        return self._wholes[name]


def canonical(record: Any) -> bytes:
    """JSON with sorted keys and no spaces."""
    return record.text if isinstance(record, Transcript) else _dumps(record).encode()


def keys_to_compare(before: Mapping[str, Any], after: Mapping[str, Any]) -> Collection[str]:
    """Every key at which two records differ, and few others if they share their entries."""
    if isinstance(after, Transcript) and (known := after.keys_revised_since(before)):
        return known
    unshared = map(is_not, after.values(), map(before.get, after, repeat(object())))
    return [*sorted(before.keys() - after.keys()), *compress(after, unshared)]


def _loads(text: bytes) -> Any:
    return json.loads(text.decode())


def _same(old: Any, new: Any) -> bool:
    return old is new or (not isinstance(new, Transcript) and old == new)
