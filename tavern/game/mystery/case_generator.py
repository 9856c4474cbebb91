"""Lays a seed's case: the first of its cases that really happens, and that can be solved."""

from itertools import product
from typing import NamedTuple

from tavern.conversation.testimony.casebook import Casebook
from tavern.conversation.testimony.timeline import trail_of
from tavern.game.day_progress import DayProgress
from tavern.game.mystery import tale
from tavern.game.mystery.case import Case, Solution
from tavern.game.mystery.days import CaseChance, CaseDays, CaseHistory
from tavern.game.mystery.solver import Solver
from tavern.game.mystery.witness_generator import WitnessGenerator
from tavern.game.setup import SetupError
from tavern.game.state import callers
from tavern.packs.content.models import Content
from tavern.packs.content.mysteries import Mystery
from tavern.packs.content.stories import Story
from worldsim.content.almanac import Almanac
from worldsim.state.events import Event
from worldsim.state.facts import Clue
from worldsim.state.founding import found
from worldsim.state.intents import Act
from worldsim.state.world import World

# A mark is no fun unless it leaves this many in the running by itself.
_RIVALS = 3
# Of the pairs of marks that leave most to be worked out, one of this many is taken.
_SHORTLIST = 3
# Some wrongs come off more easily than others, and would be met far more often without this.
_TRIES_A_WRONG = 5


class LaidCase(NamedTuple):
    """A town on the evening of a wrong, its case, and all that has happened in it so far."""

    world: World
    case: Case
    events: list[Event]


def lay_case(
    content: Content, story: Story, almanac: Almanac, seed: int, progress: DayProgress
) -> LaidCase:
    """Try one town after another, until a wrong is done in one that could be solved."""
    rules = story.case
    assert rules
    guests = callers(content, story)
    wrongs = [wrong for _, wrong in sorted(rules.wrong.items()) if wrong.plaintiff in guests]
    visits = (story.nights or rules.tries) * content.tuning.evening.most_guests
    for number in range(rules.tries if wrongs else 0):
        luck, world = CaseChance(seed, number), found(almanac, seed)
        wrong = CaseChance(seed, number // _TRIES_A_WRONG).pick(wrongs, "wrong")
        # Someone whose day takes them out of town could be nobody's suspect.
        local = [
            name
            for name in guests
            if all(almanac.within_a_walk(wrong.place, place) for place in almanac.haunts(name))
            if name != wrong.plaintiff
        ]
        progress.set_in(world)
        history = CaseDays(world, rules, wrong, luck, story.place or "").live(
            luck.shuffled(local, "suspects")
        )
        if history:
            history = history._replace(places={name: history.places[name] for name in guests})
            if case := _if_solvable(world, rules, history, luck, visits):
                return LaidCase(world, case, history.events)
    raise SetupError(
        f"None of seed {seed}'s cases could be solved. Try another seed, or give the story's case "
        "more wrongs, traces and looks, and see that each victim is a regular."
    )


def _if_solvable(
    world: World, rules: Mystery, history: CaseHistory, luck: CaseChance, visits: int
) -> Case | None:
    almanac, wrong, culprit = world.almanac, history.wrong, history.deed.actor
    witnesses = WitnessGenerator(almanac, rules, history, luck).witnesses()
    solver = Solver(witnesses, rules.window, wrong.plaintiff)
    if solver.by_lies() != [culprit] or solver.visits > visits:
        return None
    traces, looks = _marks(almanac, rules, history)
    if history.tale:
        tale.reach_everyone(world, history.tale, witnesses, wrong.plaintiff)
        traces = [trail_of(tale.cover_tracks(world, history.tale, witnesses, culprit))]
    pairs = luck.shuffled(product(traces, looks), "marks")
    telling = [pair for pair in pairs if solver.by_elimination(*pair) == [culprit]]
    if not telling:
        return None
    slighted = [each.target for each in history.slights]
    telling.sort(key=lambda pair: -_doubt(solver, slighted, *pair))
    trace, look = luck.pick(telling[:_SHORTLIST], "best marks")
    places = {k: tuple(day[hour] for hour in rules.window) for k, day in history.places.items()}
    solution = Solution(
        history.deed,
        history.prowl.actor,
        history.slights,
        (history.prowl, *history.covers),
        places,
        trace,
        look,
    )
    act = Act(wrong.action, wrong.victim, place=wrong.place)
    about = act, wrong.name, wrong.plaintiff, rules.window, tuple(places), rules.slights
    book = Casebook(*about, tale=history.tale)
    return Case(solution, witnesses, book)


def _marks(almanac: Almanac, rules: Mystery, history: CaseHistory) -> tuple[list[Clue], list[Clue]]:
    """Each trace that the victim might find, and each look that the scapegoat might glimpse."""
    action, scene = history.deed.action, history.wrong.place
    homes = {name: almanac.people[name].home for name in history.places}
    traces = [
        Clue(history.wrong.plaintiff, action, scene, "trace", 0, mark, places, people)
        for mark, places in sorted(rules.trace.items())
        for people in [tuple(name for name, home in homes.items() if home in places)]
        if scene not in places
    ]
    looks = [
        Clue(history.prowl.actor, action, scene, "look", mark=mark, people=people)
        for mark, wearers in sorted(rules.look.items())
        for people in [tuple(name for name in homes if name in wearers)]
    ]
    return traces, looks


def _doubt(solver: Solver, slighted: list[str], trace: Clue, look: Clue) -> int:
    """How far short each part of the evidence falls of settling the case without the rest."""
    parts = (
        solver.by_elimination(trace),
        solver.by_elimination(look),
        [name for name in solver.suspects if solver.fits(name, trace, look)],
        *([name for name in slighted if solver.fits(name, mark)] for mark in (trace, trace, look)),
    )
    return sum(min(len(people), _RIVALS) + (len(people) > 1) for people in parts)
