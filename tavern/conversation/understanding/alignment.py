"""Laying an example over a sentence, which says what matches and who has which role."""

from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from tavern.conversation.understanding.examples import DISPENSABLE, NOT, Example, label_of
from tavern.conversation.understanding.sentence import ACT, DID, OTHER, PERSON, Mention, Sentence

# The shares of a term's weight that it loses by being out of order, or far from the last.
_DISORDER = 0.5
_DISTANCE = 0.06
_FARTHEST = 4
# Each further word of a phrase makes it likelier to be meant than a word inside it.
_LONGER = 0.5

_BEAM = 4
_YOU = "you"


class Alignment(NamedTuple):
    """An example as matched: the weight `found` and `missing`, and the `span` of words used.

    `roles` has the mention that fills each placeholder, and `unfilled` those that none does.
    A `loose` match is out of order, or leaves out who is speaking of whom.
    """

    example: Example
    found: float
    missing: float
    span: int
    roles: Mapping[str, Mention]
    unfilled: tuple[str, ...]
    loose: bool


class _Partial(NamedTuple):
    """An example as matched so far."""

    found: float
    span: int
    picks: tuple[Mention | None, ...]
    last: Mention | None
    last_weight: float
    disordered: bool = False


def align(example: Example, sentence: Sentence, weight: Callable[[str], float]) -> list[Alignment]:
    """The best way to match it for each way of filling its placeholders."""
    if sentence.mentions.keys().isdisjoint(map(label_of, example.terms)):
        return []
    beam = [_Partial(0, 0, (), None, 0)]
    for term in example.terms:
        options = sentence.mentions.get(label_of(term), ())
        if term == PERSON and OTHER not in example.terms:
            options = [each for each in options if not each.passing]
        if not options:
            beam = list(map(_skipped, beam))
            continue
        worth = weight(term)
        grown = [
            _extended(partial, mention, worth)
            for partial in beam
            for mention in options
            if not partial.span & mention.span
        ]
        # A word is left out only where it cannot be had, but a placeholder may be another's.
        if term[0] == "{" or len(grown) < len(beam) * len(options) or not grown:
            grown += (_skipped(partial) for partial in beam)
        beam = sorted(grown, key=lambda partial: -partial.found)[:_BEAM]
    distinct: dict[object, Alignment] = {}
    for each in _finished(example, sentence, beam, weight):
        distinct.setdefault(tuple((role, m.span) for role, m in each.roles.items()), each)
    return list(distinct.values())


def _skipped(partial: _Partial) -> _Partial:
    found, span, picks, last, last_weight, disordered = partial
    return _Partial(found, span, (*picks, None), last, last_weight, disordered)


def _extended(partial: _Partial, mention: Mention, worth: float) -> _Partial:
    gain = (worth + _LONGER * (mention.span.bit_count() - 1)) * mention.fit
    if last := partial.last:
        gap = mention.start - last.span.bit_length()
        share = _DISORDER if mention.start < last.start else _DISTANCE * min(max(gap, 0), _FARTHEST)
        gain -= share * min(worth, partial.last_weight)
    picks, span = (*partial.picks, mention), partial.span | mention.span
    backward = last is not None and mention.start < last.start
    return _Partial(
        partial.found + gain, span, picks, mention, worth, partial.disordered or backward
    )


def _finished(
    example: Example, sentence: Sentence, beam: list[_Partial], weight: Callable[[str], float]
) -> Iterator[Alignment]:
    total = sum(map(weight, example.terms))
    for partial in beam:
        picks = list(zip(example.terms, partial.picks, strict=True))
        roles = {ACT if t == DID else t: m for t, m in picks if m and t[0] == "{"}
        lacks = tuple(term for term, mention in picks if not mention)
        broken = any(term not in DISPENSABLE for term in lacks)
        # An example that denies something is matched whole or not at all.
        if NOT in example.terms and (broken or partial.disordered):
            continue
        if PERSON in roles and OTHER in roles:
            in_order = roles[PERSON].start < roles[OTHER].start
            if in_order != (example.terms.index(PERSON) < example.terms.index(OTHER)):
                continue
            # It is its other words that put the doer second, so it cannot do without them.
            if broken and not in_order:
                continue
            if in_order and "by" not in example.terms and _is_agent(roles[OTHER], sentence):
                roles[PERSON], roles[OTHER] = roles[OTHER], roles[PERSON]
        elif PERSON in roles and (roles[PERSON].passing or _turned_about(example, roles, sentence)):
            continue
        unfilled = tuple(ACT if term == DID else term for term in lacks if term[0] == "{")
        # What a match has lost by its order or its fit counts against it too.
        missing = max(total - partial.found, sum(map(weight, lacks)))
        loose = partial.disordered or (not example.question and _YOU in lacks)
        if partial.span:
            yield Alignment(example, partial.found, missing, partial.span, roles, unfilled, loose)


def _is_agent(mention: Mention, sentence: Sentence) -> bool:
    """Whether the sentence is in the passive, with this as the one who does the thing."""
    before = sentence.words[max(mention.start - 2, 0) : mention.start]
    # Learners of English say "was scolded from".
    passive = any(was.stem == "was" and verb.past for was, verb in pairwise(sentence.words))
    return any(word.text == "by" or (passive and word.text == "from") for word in before)


def _turned_about(example: Example, roles: Mapping[str, Mention], sentence: Sentence) -> bool:
    """Being fancied by Prue is not fancying her."""
    active = _YOU in example.terms and "by" not in example.terms
    return active and _is_agent(roles[PERSON], sentence)
