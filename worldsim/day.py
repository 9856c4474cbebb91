"""The order of a day."""

from worldsim import chance
from worldsim.agency.execution import ActionExecutionManager
from worldsim.agency.heuristic import ActionHeuristicManager
from worldsim.agency.learning import look_around
from worldsim.overnight import pass_night
from worldsim.state.clock import STEPS_PER_DAY, Moment
from worldsim.state.events import Event
from worldsim.state.outlook import Outlook
from worldsim.state.world import World


def live_day(world: World) -> list[Event]:
    """Take the world from one night to the next, and return all that was done."""
    day = world.now.day + 1
    world.now = Moment(day, 0)
    pass_night(world)
    events: list[Event] = []
    while world.now.step < STEPS_PER_DAY:
        events += _live_step(world)
        world.now = Moment(day, world.now.step + 1)
    for person in world.people.values():
        person.company, person.on_the_road = (), False
    return events


def _live_step(world: World) -> list[Event]:
    free = [person for person in world.people.values() if person.free_at <= world.now]
    for person in free:
        person.on_the_road = False
    crowds = world.crowds()

    # Everyone decides on the same view, before anyone acts.
    decisions = []
    for person in free:
        newcomers = look_around(world, person, crowds[person.place])
        heuristic = ActionHeuristicManager(Outlook(world.almanac, person, world.now))
        decisions.append((person, heuristic.decide(world.seed, newcomers)))

    # Those who are leaving go last, so that nobody walks out of a sentence addressed to them.
    travel = world.almanac.tuning.choosing.travel
    decisions.sort(
        key=lambda each: (
            each[1].act.action == travel,
            chance.draw(world.seed, *world.now, each[0].id, "order"),
        )
    )
    return [
        ActionExecutionManager(world, person, decision).execute(crowds[person.place])
        for person, decision in decisions
    ]
