"""Splitting English into words, and undoing accents, contractions, inflections and typos."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA
from Stemmer import Stemmer

from tavern.packs.phrasebook import Phrasebook

ARTICLES = frozenset({"a", "an", "the", "some"})

_TOKEN = re.compile(r"\{\w+\}|[^\W_]+(?:'[^\W_]+)*|[.,;:!?…—–*()]| - ")
_LETTERS = re.compile(r"[^\W\d_]+")
_SUFFIXES = {"ll": "will", "re": "are", "ve": "have", "m": "am", "d": "would"}
_SHORTEST_MENDED = 3
_LONG_ENOUGH_FOR_TWO_SLIPS = 9


class Word(NamedTuple):
    """One word, as spelled out and as stemmed. `clause` counts the punctuation before it."""

    text: str
    stem: str
    clause: int
    past: bool = False
    mended: bool = False


def fold(text: str) -> str:
    """Lower case, with no accents and one kind of apostrophe."""
    if text.isascii():
        return text.lower().replace("`", "'")
    letters = unicodedata.normalize("NFKD", re.sub("[’‘´`]", "'", text).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(maxsize=16384)
def stem(word: str) -> str:
    """British and American spellings have the same stem, but "lovely" and "love" do not."""
    if word.endswith(("ly", "ful", "able")):
        return word
    american = re.sub(r"(?<=\w{3})is(?=e[ds]?$|ing$)", "iz", re.sub(r"(?<=\w{3})our", "or", word))
    return str(Stemmer("english").stemWord(american))


class Speller:
    """A splitter into words, which mends a typo to the nearest in `prose` or the phrasebook.

    The more prose it is given, the fewer real words it takes for typos.
    """

    def __init__(self, book: Phrasebook, names: Iterable[str], prose: str) -> None:
        self._spelled = {
            fold(each).replace("'", ""): tuple(full.split())
            for full, spellings in book.spellings.items()
            for each in spellings
        }
        self._pasts = {each for forms in book.past.values() for each in forms}
        irregular = (*book.past.items(), *book.forms.items())
        self._roots = {each: root for root, forms in irregular for each in forms}
        self._names = sorted(_counted(" ".join(names)).keys() - {*ARTICLES, "of"})
        self._name_stems = set(map(stem, self._names))
        phrases = (" ".join(each) for table in book.tables().values() for each in table.values())
        self._meaningful = _counted(" ".join((*phrases, *self._names)))
        self._stems = set(map(stem, self._meaningful))
        self._counts = _counted(prose) + self._meaningful
        self._vocabulary = sorted(self._counts)
        self._mend = lru_cache(maxsize=1024)(self._nearest)
        self._spell_out = lru_cache(maxsize=8192)(self._parts)

    def words(self, text: str, *, typed: bool = False) -> list[Word]:
        """Only what is `typed` is mended, and its last word may be unfinished."""
        tokens, clause, words = _TOKEN.findall(fold(text)), 0, []
        tokens = self._rejoined(tokens) if typed else tokens
        for n, token in enumerate(tokens, start=1):
            if not (token[0].isalnum() or token[0] == "{"):
                clause += 1
                continue
            meant = self._mend(token, n == len(tokens) and text[-1] != " ") if typed else token
            for part, root, past in self._spell_out(meant):
                words.append(Word(part, root, clause, past, meant != token))
        return words

    def stems(self, phrase: str) -> tuple[str, ...]:
        return tuple(word.stem for word in self.words(phrase) if word.text not in ARTICLES)

    def _rejoined(self, tokens: list[str]) -> list[str]:
        """A name may be typed in two pieces, as "drift wood"."""
        whole: list[str] = []
        for token in tokens:
            pieces = whole and min(len(whole[-1]), len(token)) >= _SHORTEST_MENDED
            if pieces and stem(whole[-1] + token) in self._name_stems:
                whole[-1] += token
            else:
                whole.append(token)
        return whole

    def _parts(self, token: str) -> list[tuple[str, str, bool]]:
        """A possessive, or an "is" that is written like one, is dropped."""
        head, _, suffix = token.partition("'")
        parts = self._spelled.get(token.replace("'", ""))
        if suffix in _SUFFIXES or not parts:
            parts = (*self._spelled.get(head, (head,)), *_SUFFIXES.get(suffix, "").split())
        return [
            (
                part,
                part if part[0] == "{" else stem(self._roots.get(part, part)),
                part in self._pasts or (part.endswith("ed") and not part.endswith("eed")),
            )
            for part in parts
        ]

    def _nearest(self, token: str, unfinished: bool) -> str:
        word, mark, suffix = token.partition("'")
        if word.endswith("in") and word not in self._meaningful and stem(f"{word}g") in self._stems:
            return f"{word}g"
        # "Spining" has the stem of another word, and so would pass for one that is known.
        doubled = re.sub(r"(\w)(ing|ed)$", r"\1\1\2", word)
        if doubled != word and word not in self._counts and doubled in self._counts:
            return doubled
        known = word in self._counts or word + suffix in self._spelled or stem(word) in self._stems
        if known or len(word) < _SHORTEST_MENDED or not word.isalpha():
            return token
        begun = [name for name in self._names if name.startswith(word)]
        slips = 1 + (len(word) >= _LONG_ENOUGH_FOR_TWO_SLIPS)
        near = process.extract(
            word, self._vocabulary, scorer=OSA.distance, score_cutoff=slips, limit=None
        )
        # A slip seldom falls on the first letter, unless it only swaps two.
        likely = [
            (distance, each not in self._names, not _is_a_slip(word, each), *self._rarity(each))
            for each, distance, _ in near
            if each[0] == word[0] or sorted(each) == sorted(word) or each in self._names
            if distance == 1 or _is_a_slip(word, each)
            if len(each) >= len(word) or len(word) > _SHORTEST_MENDED
        ]
        if begun and (unfinished or not likely):
            return begun[0] + mark + suffix
        if likely:
            return min(likely)[-1] + mark + suffix
        whole = [each for each in self._meaningful if unfinished and each.startswith(word)]
        return min(whole, key=self._rarity, default=token)

    def _rarity(self, word: str) -> tuple[bool, int, str]:
        return word not in self._meaningful, -self._counts[word], word


def _is_a_slip(typed: str, word: str) -> bool:
    """Letters are left out, doubled or swapped more often than one is put for another."""
    return set(typed) <= set(word)


def _counted(text: str) -> Counter[str]:
    """How often each word comes. Most come again and again, so each spelling is folded once."""
    counts = Counter[str]()
    for spelling, times in Counter(text.split()).items():
        for word in _LETTERS.findall(fold(spelling)):
            counts[word] += times
    return counts
