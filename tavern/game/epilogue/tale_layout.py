"""Lays a tale out as paragraphs of moves: how it began, what followed, and whose doing it was."""

from collections.abc import Iterator

from tavern.conversation.moves import Move
from tavern.game.chronicle.annals import Happening, Remark
from tavern.game.chronicle.chains import learned
from tavern.game.chronicle.consequences import recalling
from tavern.game.epilogue.tale_finder import Tale, TaleFinder, sort_of
from tavern.packs.content.models import BARKEEP
from worldsim.conditions.vocabulary import Term
from worldsim.state.clock import STEPS_PER_DAY, Moment
from worldsim.state.facts import Deed, Reading

Paragraph = list[Move]
_Beat = Happening | Remark

_MOST_STEPS = 5
_MOST_REMARKS = 4
_MOST_CARRIED = 2
_A_PARAGRAPH = 4
_DAYS_LATER = {0: "same", 1: "next", 2: "two"}


def title(tale: Tale) -> Move:
    return Move("tale_title", manner=tale.kind, person=tale.person, other=tale.other)


def paragraphs(finder: TaleFinder, tale: Tale) -> list[Paragraph]:
    """A long tale draws breath between the bar and the street, and before its climax."""
    beats = _beats(finder, tale)
    told: list[Paragraph] = [[title(tale)._replace(name="tale_opening", mentions=tale.story)]]
    for before, beat in zip([None, *beats], beats, strict=False):
        turning = beat is tale.climax or type(before) is not type(beat)
        if turning and len(told[-1]) >= _A_PARAGRAPH:
            told.append([])
        told[-1] += _telling(finder, beat, before)
    last = told.pop() if len(told[-1]) < _A_PARAGRAPH else []
    return [*told, [*last, *_outcome(finder, tale), *_part(finder, tale, beats)]]


def _beats(finder: TaleFinder, tale: Tale) -> list[_Beat]:
    """The climax, the weightiest of what led to it or went with it, and the remarks behind them."""
    annals, climax = finder.annals, tale.climax
    behind = annals.lineage(climax) if climax else []
    notable = [each for each in tale.happenings if each.deed.notable(finder.almanac)]
    passings = [each for each in tale.happenings if not finder.weight(each)][:1]
    firsts = {sort_of(each): each for each in reversed([*behind, *notable, *passings])}
    others = [each for sort, each in firsts.items() if climax and sort != sort_of(climax)]
    others.sort(key=lambda each: (each not in behind, -finder.weight(each), each.deed.when))
    steps = [climax, *others[: _MOST_STEPS - 1]] if climax else []
    remarks = [tale.remark] if tale.remark else _carried(finder, tale)[:_MOST_CARRIED]
    remarks += [remark for step in steps for remark in annals.remarks_behind(step)]
    distinct = {(each.listener, each.words): each for each in reversed(remarks)}
    kept = [each for each in dict.fromkeys(remarks) if each in distinct.values()]
    return sorted([*kept[: 1 if tale.remark else _MOST_REMARKS], *steps], key=_order)


def _carried(finder: TaleFinder, tale: Tale) -> list[Remark]:
    """Word of what one of a pair did for the other, if it led to any step of their making up.

    The apology that ends a feud is traced only to the advice to make it, which is the lesser part.
    """
    if tale.kind != "peace" or tale.climax is None:
        return []
    annals, pair, day = finder.annals, tale.climax.parties, tale.climax.deed.when.day
    steps = (h for h in annals.happenings.values() if h.parties == pair and h.friendship > 0)
    behind = dict.fromkeys(remark for step in steps for remark in annals.remarks_behind(step))
    return [
        each
        for each in behind
        if each.day <= day
        and isinstance(each.fact, Deed)
        and {each.fact.actor, each.fact.target} == pair
    ]


def _order(beat: _Beat) -> tuple[Moment, int, str]:
    if isinstance(beat, Remark):
        return Moment(beat.day, STEPS_PER_DAY), beat.turn, ""
    deed = beat.deed
    # At the bar, a deed comes after its remark. By day, a story is told before it is seen through.
    if deed.when.step == STEPS_PER_DAY:
        return deed.when, max(beat.because, default=0), deed.id
    return deed.when, int(deed.actor == BARKEEP), deed.id


def _telling(finder: TaleFinder, beat: _Beat, before: _Beat | None) -> Iterator[Move]:
    """Each is placed in time by the one before it, or failing that by its day's number."""
    day = _order(beat)[0].day
    since = day - _order(before)[0].day if before else None
    if isinstance(beat, Remark):
        more = "also" if isinstance(before, Remark) else "same"
        yield recalling("tale_remark", beat, more if since == 0 else str(day))
        yield from [Move("tale_untrue")] if beat.lie else []
        return
    deed, when = beat.deed, str(day) if since is None else _DAYS_LATER.get(since, str(day))
    if since == 0 and deed.when.step == STEPS_PER_DAY:
        when = "bar"
    text = (("day", str(day)),)
    if deed.action == finder.almanac.tuning.gossip.action:
        yield Move("tale_gossip", manner=when, person=deed.actor, other=deed.target, text=text)
    else:
        yield Move("tale_step", manner=when, mentions=deed, text=text)


def _outcome(finder: TaleFinder, tale: Tale) -> Iterator[Move]:
    """How things truly stand: a feeling, or how many hold what was told."""
    world, closing = finder.state.world, title(tale)._replace(name="tale_closing")
    if tale.remark and tale.remark.fact and tale.kind != "errand":
        fact = tale.remark.fact
        claims = (person.mind.on(fact) for person in world.people.values())
        holders = sum(claim is not None and claim.fact == fact for claim in claims)
        yield Move("tale_spread", manner=str(holders))
    if tale.kind in ("longing", "feud", "old_feud"):
        term = Term("romance" if tale.kind == "longing" else "friendship", tale.other, tale.person)
        if tale.kind != "longing":
            term = min(term, Term(term.name, tale.person, tale.other), key=world.read)
        closing = closing._replace(mentions=Reading(term, world.read(term)))
    yield closing


def _part(finder: TaleFinder, tale: Tale, beats: list[_Beat]) -> Iterator[Move]:
    """A tale of a remark, or of a slander faced down, has said already whose doing it was."""
    state, climax = finder.state, tale.climax
    if climax is None or tale.remark or (tale.story and climax.because):
        return
    some = any(isinstance(beat, Remark) for beat in beats)
    share = "much" if climax.because else "some" if some else "none"
    # Nobody came in after the last day, so it is no failing not to have heard of it.
    missed = climax.deed.when.day < state.world.now.day
    if missed and not learned(finder.almanac, state.mind, climax):
        share += "_unheard"
    yield Move("tale_part", manner=share)
