"""Excitement, disappointment and mood: what a result means beside what was expected."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from worldsim.agency.desire import Desires
from worldsim.agency.forecast import forecast, reach
from worldsim.agency.heuristic import Decision
from worldsim.definitions.expressions import Change
from worldsim.definitions.vocabulary import REGARDS, Term
from worldsim.state.facts import Deed, Mood
from worldsim.state.outlook import Outlook
from worldsim.state.person import Experience, Person
from worldsim.state.pondering import Pondering
from worldsim.state.world import World


class Appraisal(NamedTuple):
    expected: float
    result: float


def surprise(result: float, expected: float, confidence: float) -> float:
    """Excitement above zero, disappointment below. Nobody counts wholly on what they expect."""
    return round(result - confidence * expected, 3)


def appraise(
    outlook: Outlook, decision: Decision, outcome: str, changes: Sequence[Change]
) -> Appraisal:
    """What the actor hoped for from their act and what they got, before it changes anything."""
    step = decision.step
    goals = list(decision.goals)
    if step and step.goal not in goals:
        # However much hangs on it, an errand is only an errand.
        most = outlook.almanac.tuning.feeling.errand_weight
        goals.append(replace(step.goal, weight=min(step.goal.weight, most)))
    pondering, act = Pondering(outlook), decision.act
    touched = {*reach(pondering, act), *[term for term, _ in changes]}
    goals = list({goal: None for goal in goals for want in goal.wants if want.term in touched})
    desires, outcomes = Desires(pondering, goals), outlook.almanac.actions[act.action].outcome
    gains = (gain for (_, term), gain in desires.of_act(act).items() if term)
    joys = (chance * outcomes[name].joy for name, chance in forecast(pondering, act).outcomes)
    expected = math.fsum((*gains, *joys))
    result = desires.of_changes(changes) + outcomes[outcome].joy
    return Appraisal(round(expected, 3), round(result, 3))


def tone_of(person: Person, deed: Deed, feeling: float, changes: Sequence[Change]) -> Mood:
    """Which kind of good or bad feeling a deed leaves."""
    of_the_heart = any(t.name == "dating" or t[:2] == ("romance", person.id) for t, _ in changes)
    if feeling >= 0:
        return "smitten" if of_the_heart else "happy"
    soured = any(
        t.name in ("friendship", "trust") and t.first == person.id and by < 0 for t, by in changes
    )
    if soured and not any(t.name == "dating" for t, _ in changes):
        return "angry"
    return "sad" if of_the_heart or deed.target else "frustrated"


def undergo(world: World, person: Person, deed: Deed, changes: Sequence[Change]) -> None:
    """Someone else's deed, which nobody expected, stirs a person as far as it moves their heart."""
    strides = world.almanac.tuning.choosing.strides
    own = [c for c in changes if c.term.first == person.id or c.term.name == "dating"]
    felt = [change for change in own if change.term.name in (*REGARDS, "dating")]
    feeling = round(math.fsum(by / strides.get(term.name, 1) for term, by in felt), 3)
    if feeling or deed.target == person.id:
        remember(world, person, Experience(deed, feeling, tone_of(person, deed, feeling, felt)))


def remember(world: World, person: Person, experience: Experience) -> None:
    person.diary.append(experience)
    if abs(experience.feeling) >= world.almanac.tuning.feeling.stirring:
        hearten(world, person, experience.feeling)


def hearten(world: World, person: Person, by: float) -> None:
    spirits = Term("spirits", person.id)
    world.set(spirits, world.read(spirits) + by)


def mood_of(outlook: Outlook) -> tuple[Mood, Experience | None]:
    """A person's mood, and the recent experience that does most to explain it."""
    tuning, spirits = outlook.almanac.tuning.feeling, outlook.read(Term("spirits", outlook.me))
    if abs(spirits) < tuning.moody:
        return "calm", None

    def force(experience: Experience) -> float:
        nights = outlook.now.day - experience.deed.when.day
        return round(abs(experience.feeling) * tuning.spirits_kept**nights, 6)

    stirring = [e for e in outlook.person.diary if e.feeling * math.copysign(1, spirits) > 0]
    cause = max(stirring, key=force, default=None)
    return cause.tone if cause else "happy" if spirits > 0 else "sad", cause
