"""The troubles as the barkeep sees them: how near each seems, and what might help."""

from collections.abc import Callable, Iterator
from statistics import fmean

from tavern.conversation.moves import Move
from tavern.conversation.topics.telling.news import way_to_tell
from tavern.game.frames import Help, Progress
from tavern.game.results import Result, Utterance
from tavern.game.scenes.patterns import CastView
from tavern.game.state import GameState
from tavern.game.story.tallies import Belief
from tavern.game.troubles.announcements import with_names
from tavern.game.troubles.conditions import term_of, view_of
from tavern.game.troubles.docket import Affliction
from tavern.game.troubles.judging import since_it_began
from tavern.packs.content.models import BARKEEP
from tavern.packs.content.troubles import TroubleEnding, TroubleHelp
from worldsim.conditions.expressions import Condition
from worldsim.conditions.vocabulary import Binding
from worldsim.state.facts import Deed, Fact, Reading
from worldsim.state.intents import Act

Write = Callable[[Move], str]

_MARKS = 4


def progress(state: GameState, write: Write) -> tuple[Progress, ...]:
    """The most pressing first, and then any that ended as tonight opened."""
    docket = state.troubles
    running = [
        _open(state, affliction, write) for affliction in sorted(docket.open, key=lambda c: c.due)
    ]
    return (
        *running,
        *(_ended(state, affliction) for affliction in docket.ended_on(state.world.now.day)),
    )


def follow(state: GameState, result: Result) -> Result:
    """Add word of any marks that a turn's news has moved, so that the player sees what did it."""
    said = list(result.said)
    news = not state.plot.ending and any(each.move.facts for each in said)
    for affliction in state.troubles.open if news else ():
        marks, before = _marks(state, affliction), state.plot.steps.get(affliction.id, 0)
        if marks != before:
            state.plot.reach(affliction.id, marks)
            aim = with_names(state, affliction, state.content.trouble[affliction.kind].aim)
            text = ("aim", aim), ("marks", f"{marks} of {_MARKS}")
            manner = "further" if marks < before else ""
            note = Utterance("", Move("trouble_moves", manner=manner, text=text))
            said += [note] if affliction.began < state.world.now.day or not result.new_day else []
    return result._replace(said=said)


def _marks(state: GameState, affliction: Affliction) -> int:
    view, endings = (
        view_of(state, affliction, Belief(state)),
        state.content.trouble[affliction.kind].ending,
    )
    return int(
        _MARKS * max(_nearness(state, affliction, view, e) for e in endings.values() if e.met)
    )


def _open(state: GameState, affliction: Affliction, write: Write) -> Progress:
    trouble, view = (
        state.content.trouble[affliction.kind],
        view_of(state, affliction, Belief(state)),
    )
    apt = [each for each in trouble.helps if view.holds(each.when)]
    words = [
        state.cache.get(
            ("hint", affliction.id, n), state.world.now.day, _hint, affliction, each, write
        )
        for n, each in enumerate(trouble.helps)
        if each in apt
    ]
    return Progress(
        id=affliction.id,
        text=with_names(state, affliction, trouble.aim),
        done=False,
        optional=False,
        count=_marks(state, affliction),
        of=_MARKS,
        limit=False,
        hint=with_names(state, affliction, trouble.stake),
        people=tuple(affliction.cast.values()),
        nights_left=affliction.due - state.world.now.day,
        helps=tuple(
            h for each, text in zip(apt, words, strict=True) for h in _helps(affliction, each, text)
        ),
    )


def _ended(state: GameState, affliction: Affliction) -> Progress:
    trouble = state.content.trouble[affliction.kind]
    ending = trouble.ending.get(affliction.ending)
    met = bool(ending and ending.met)
    aim, outcome = (
        with_names(state, affliction, t) for t in (trouble.aim, ending.text if ending else "")
    )
    people = tuple(affliction.cast.values())
    return Progress(
        affliction.id,
        aim,
        met,
        False,
        met * _MARKS,
        _MARKS,
        False,
        outcome,
        people=people,
        nights_left=0,
    )


def _nearness(
    state: GameState, affliction: Affliction, view: CastView, ending: TroubleEnding
) -> float:
    """From 0 to 1, over what has to change: what already held at the start is left out."""
    shares = [s for each in ending.when if (s := _share(state, affliction, view, each)) is not None]
    if ending.any:
        shares.append(max(_share(state, affliction, view, each) or 0 for each in ending.any))
    if ending.once:
        known = since_it_began(state, affliction, ending.once, BARKEEP)
        shares.append(any(isinstance(claim.fact, Deed) for claim in known))
    return fmean(shares) if shares else 0


def _share(
    state: GameState, affliction: Affliction, view: CastView, each: Condition
) -> float | None:
    """How much of the way a quantity has come, by what the barkeep has heard since the start."""
    term, want = term_of(each.subject, affliction.cast), each.ground(view, Binding())
    start, claim = dict(affliction.were).get(term), state.mind.claim_on(term)
    if start is None or want.holds(start):
        return None
    if claim is None or claim.about.day < affliction.began:
        return 0
    now = view.value(*term)
    if want.holds(now) or want.bound == start:
        return want.holds(now)
    return min(1, max(0, (now - start) / (want.bound - start)))


def _hint(affliction: Affliction, each: TroubleHelp, write: Write) -> str:
    about = affliction.cast.get(each.about or "", "")
    acts = [write(Move("trouble_act", act=Act(name, about))) for name in each.actions]
    *others, last = [act[:1].lower() + act[1:].rstrip(".") for act in acts] or [""]
    hint = Move(
        "trouble_help",
        manner=each.kind,
        person=affliction.cast[each.to],
        other=about,
        mentions=_told(affliction, each),
        text=(("actions", " or ".join(filter(None, (", ".join(others), last)))),),
        conditions=(("between", "both" if each.both else "two" if each.about else "one"),),
    )
    return write(hint)


def _helps(affliction: Affliction, each: TroubleHelp, text: str) -> Iterator[Help]:
    to, about, fact = (
        affliction.cast[each.to],
        affliction.cast.get(each.about or ""),
        _told(affliction, each),
    )
    say = Move(*way_to_tell(fact)).id if isinstance(fact, Deed | Reading) else None
    yield Help(each.kind, to, about, each.actions, say, text)
    if each.both and about:
        yield Help(each.kind, about, to, each.actions, say, text)


def _told(affliction: Affliction, each: TroubleHelp) -> Fact | None:
    return dict(affliction.casting.about)[each.tells].fact if each.tells else None
