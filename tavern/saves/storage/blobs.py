"""JSON values to bytes and back, within limits that are checked before anything is parsed."""

import bz2
import json
import lzma
import zlib
from typing import Any, NoReturn

from tavern.saves.errors import OverLimitError
from tavern.saves.storage.printable import printable_json

MOST_BYTES = 32 * 2**20
MOST_VALUES = 2_000_000

_XZ = b"\xfd7zXZ\0"
_BZIP2 = b"BZh"
# Above this, as a day's events or edits are, bzip2 takes half the room that zlib does.
_LARGE = 16 * 2**10
# zlib's preset dictionary. One move is too short to teach it the words that every move has. This
# is part of the format: no save that was written with it opens without it.
_PRIMER = (
    b'{"about":"","because":[],"causes":[],"changes":[],"claims":[],"deed":{},"esteem":[0,0,0],'
    b'"expected":0,"invalid":[],"merits":[],"reason":[],"rejected":[],"result":0,"subject":"",'
    b'"witnesses":["barkeep"]},{"casting":{"about":[["","cast":[["","storylet":""},"deeds":[],'
    b'"marks":["","over":false,"told":[],"turn":[["stage","showing"],"feeling":,"tone":"happy",'
    b'"turns":[]}{"aim":["goal","advice","","","",""],"kind":"stuck","lack":["recipe","person":"",'
    b'"still":true}"held":true,"kind":"wish","kind":"mood","mood":"calm","kind":"taste","level":"",'
    b'"kind":"friendship","other":"","kind":"reading","term":["friendship","romance"],"value":'
    b'[["chronicle","remarks",{"day":,"fact":null,"in_scene":false,"lie":false,"listener":"",'
    b'[["chronicle","happenings",[["person/","values","trust","barkeep"],"causes","trust:barkeep",'
    b'[["mind","reading:@heard:@told:barkeep"event:d,{"about":[,28],"fact":{"action":"","actor":"",'
    b'"count":0,"id":"d","item":"","kind":"event","outcome":"","place":"","target":"","when":[]},'
    b'"known_to":[],"refreshed":null,"source":["heard","seen","",[],"",0]}],"step":'
    b'[["acquaintances","heard","said","asked","ask_,[["evening","just_said"],[]],'
    b'[["evening","seats","patience"],[["evening","minute"],12[[["turn"],[["deck","person_obj"],'
    b'"-",[0,1,2,3]],[["deck","+",["[{"facts":[],"move":"tell_","scene":null,"speaker":"barkeep",'
    b'"text":"I don\'t know what you think of that, and the ","to":"barkeep"},{"facts":[],"move":"'
)


class Allowance:
    """How much more JSON may be read into one thing that is held in memory, such as a state.

    Values are counted as well as bytes, since three bytes can ask for a whole dictionary.
    """

    def __init__(self, times: int = 1) -> None:
        self._times = times
        self.bytes_left = MOST_BYTES * times
        self._values_left = MOST_VALUES * times

    @property
    def nearly_spent(self) -> bool:
        """Whether one more blob, itself within the limits, could be too much."""
        return self.bytes_left < MOST_BYTES or self._values_left < MOST_VALUES

    def covers(self, text: bytes) -> bool:
        """Spend what a text takes, and say whether there was that much."""
        self.bytes_left -= len(text)
        self._values_left -= sum(map(text.count, (b",", b"[", b"{")))
        return self.bytes_left >= 0 and self._values_left >= 0

    def spend(self, text: bytes) -> None:
        if not self.covers(text):
            megabytes, values = MOST_BYTES * self._times >> 20, MOST_VALUES * self._times
            raise OverLimitError(f"{megabytes} MB or {values:,} values at once")


def written(value: Any) -> bytes:
    """Nothing is written that could not be read back."""
    text = json.dumps(value, sort_keys=True, separators=(",", ":"), allow_nan=False).encode()
    Allowance().spend(text)
    return text


def pack(text: bytes) -> bytes:
    if len(text) > _LARGE:
        return bz2.compress(text)
    stream = zlib.compressobj(zdict=_PRIMER)
    return stream.compress(text) + stream.flush()


def pack_keyframe(text: bytes) -> bytes:
    """Many minds hold the same claims, too far apart for any but xz to notice."""
    return lzma.compress(text)


def inflate(blob: bytes, allowance: Allowance) -> str:
    stream = (
        lzma.LZMADecompressor(memlimit=MOST_BYTES)
        if blob.startswith(_XZ)
        else bz2.BZ2Decompressor()
        if blob.startswith(_BZIP2)
        else zlib.decompressobj(zdict=_PRIMER)
    )
    text = stream.decompress(blob, min(allowance.bytes_left, MOST_BYTES) + 1)
    allowance.spend(text)
    Allowance().spend(text)
    if not stream.eof:
        raise ValueError("the compressed data stops short")
    return text.decode()


def unpack(stored: bytes | str, allowance: Allowance | None = None) -> Any:
    """The value of a blob or of a text, with nothing unprintable left in any of its strings."""
    allowance = allowance or Allowance()
    if isinstance(stored, str):
        allowance.spend(stored.encode())
    text = stored if isinstance(stored, str) else inflate(stored, allowance)
    return json.loads(printable_json(text), parse_constant=_refuse)


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not JSON")
