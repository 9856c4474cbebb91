"""Canonical JSON, and a way to write a mind down again without rewriting what it already held."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from worldsim.state.mind import Claim, Mind

_dumps = json.JSONEncoder(sort_keys=True, separators=(",", ":"), check_circular=False).encode


class _Transcript(dict[str, Any]):
    """A mind's record, which knows its own canonical text."""

    text: str


class _Entry(NamedTuple):
    """Holding the `claim` keeps its identity from passing to another object."""

    key: str
    record: Any
    text: str
    claim: Claim


class Scribe:
    """A move changes a few claims among thousands, and claims are immutable, so the rest are kept.

    Their records are shared from one transcript to the next, which makes comparing them quick too.
    """

    def __init__(self, encode: Callable[[Claim], Any]) -> None:
        self._encode = encode
        self._written: dict[str, dict[int, _Entry]] = {}

    def transcribe(self, whose: str, mind: Mind) -> dict[str, Any]:
        """The same record as encoding the mind whole would give."""
        known = self._written.get(whose, {}).get
        written = {id(claim): known(id(claim)) or self._entry(claim) for claim in mind}
        self._written[whose] = written
        entries = {entry.key: entry for entry in written.values()}
        transcript = _Transcript({key: entry.record for key, entry in entries.items()})
        transcript.text = "{" + ",".join([entries[key].text for key in sorted(entries)]) + "}"
        return transcript

    def _entry(self, claim: Claim) -> _Entry:
        key, record = claim.id, self._encode(claim)
        return _Entry(key, record, f"{_dumps(key)}:{_dumps(record)}", claim)


def canonical(record: Any) -> str:
    """JSON with sorted keys and no spaces. A mind may be the record, or one of its fields."""
    if isinstance(record, _Transcript):
        return record.text
    if isinstance(record, dict) and _Transcript in map(type, record.values()):
        return "{" + ",".join(f"{_dumps(k)}:{canonical(record[k])}" for k in sorted(record)) + "}"
    return _dumps(record)
