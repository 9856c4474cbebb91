"""Choosing between "a" and "an", which goes by sound and not by spelling."""

import re
import unicodedata

_FIRST_WORD = re.compile(r"\d[\d,]*|[^\W\d_]+")
_LETTERS_NAMED_WITH_A_VOWEL = "aefhilmnorsx"
# Capitals that no word could start with are read out letter by letter.
_INITIALS = re.compile(r"(?!F[LR]|RH|S[CHKLMNPQTW])[FHLMNRSX][^AEIOUY]|U(?!P$|RN$)..?$")
_VOWEL_SOUND = re.compile(
    r"""
      heir | honest | hono | hour(?!i) | hors$ | nth$ | yttr
    | (?! eu | ewe | onc?e$ | one(?:s|self|ness|time)$ | oui[jn] ) [aeio]
    | un (?: id(?!ir) | ign | i[mnr] | [^ia] | a(?!nim|ry) | $ )
    | u (?: [^bcfgklmnrstv] | [bcfgklmrstv] (?![aeiou]) (?<!uk) | $ )
    """,
    re.VERBOSE,
)


def with_article(phrase: str) -> str:
    word = _FIRST_WORD.search(phrase)
    if word is None:
        return phrase
    return f"{'an' if _starts_with_vowel_sound(word[0]) else 'a'} {phrase}"


def _starts_with_vowel_sound(word: str) -> bool:
    if word[0].isdigit():
        digits = word.replace(",", "")
        # Eleven, eighteen thousand; and with no comma, eighteen hundred.
        leads_with_two = len(digits) % 3 == 2 or len(word) == 4
        return word[0] == "8" or (word.startswith(("11", "18")) and leads_with_two)
    unaccented = unicodedata.normalize("NFD", word[0])[0] + word[1:]
    if len(word) == 1 or (word.isupper() and _INITIALS.match(word)):
        return unaccented[0].lower() in _LETTERS_NAMED_WITH_A_VOWEL
    return _VOWEL_SOUND.match(unaccented.lower()) is not None
