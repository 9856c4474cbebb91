"""The director: picks the night's scenes, brings in their people, and paces them.

By day it acts only through the masks that a scene leaves on its people, as Osborne proposes.
"""

from collections.abc import Collection
from dataclasses import replace

from tavern.conversation.moves import Move
from tavern.game.lives.changes import set_in_motion
from tavern.game.mystery import course
from tavern.game.night.opening import could_come
from tavern.game.night.talking import arrival, moves_left
from tavern.game.results import Utterance
from tavern.game.scenes import billing, options, story_scenes
from tavern.game.scenes.beats import Performance
from tavern.game.scenes.casting import Caster, Company, repertory
from tavern.game.scenes.patterns import invented
from tavern.game.scenes.stage import Casting, Nudge, Showing
from tavern.game.state import GameState
from tavern.game.story.tallies import count_scene
from tavern.packs.content.models import BARKEEP
from tavern.packs.content.storylets import LISTEN
from worldsim.content.fields import minutes_of

# A scene needs a move to be stepped into, and must be over before closing time.
_LAST_CALL = 2

FINALE = Move("finale", listener="")


def open_night(state: GameState) -> list[Utterance]:
    for person, link, _ in state.stage.take_spent_nudges(state.world.now.day):
        wearer = state.world.people[person]
        wearer.set_links(each for each in wearer.links if not each.same_as(link))
    state.stage.brew(None, state.evening.minute)
    if casting := story_scenes.take_next(state, finale=False):
        return brew(state, casting, state.content.tuning.scenes.brews_for)
    if course.breaks_tonight(state):
        state.stage.brew(None, _in_moves(state, moves_left(state)))
    return _look_for_a_scene(state, stirred=False)


def after_move(state: GameState, move: Move) -> list[Utterance]:
    """Let a scene break if it is due, or see whether another is on its way."""
    stage = state.stage
    if moves_left(state) <= _LAST_CALL or not state.present():
        return begin_the_last(state)
    if not _story_is_brewing(state) and (casting := story_scenes.take_next(state, finale=False)):
        return brew(state, casting, 1)
    if stage.brewing is None:
        return _look_for_a_scene(state, stirred=bool(move.facts))
    return _begin(state, stage.brewing) if is_due(state) else []


def brew(state: GameState, casting: Casting, moves: int) -> list[Utterance]:
    """Fetch a scene's people, for it to break after some moves. It displaces any other."""
    state.stage.brew(casting, _in_moves(state, moves))
    return _gather(state, casting)


def begin_the_last(state: GameState) -> list[Utterance]:
    """The evening is ending. Only a story's own scene still breaks, and its finale last."""
    stage, said = state.stage, []
    if not _story_is_brewing(state):
        stage.brew(None, stage.due)
        if casting := story_scenes.take_next(state, finale=True):
            said = brew(state, casting, 0)
    return [*said, *_begin(state, stage.brewing)] if stage.brewing else said


def play_out(state: GameState, move: Move) -> list[Utterance]:
    """What is going on in the room is over before the doors are shut on it, as is a finale."""
    said = finish(state, move) if state.stage.open else []
    said += begin_the_last(state)
    if state.stage.open:
        return [*said, *play_out(state, move)]
    state.stage.brew(None, 0)
    return said


def _story_is_brewing(state: GameState) -> bool:
    casting = state.stage.brewing
    return casting is not None and state.content.storylet[casting.storylet].cue == "story"


def is_due(state: GameState) -> bool:
    """A scene waits for a patron's question to be answered, and not for one of its own to leave."""
    stage, evening = state.stage, state.evening
    seat = evening.seats.get(evening.patron)
    if stage.brewing is None or (seat and seat.waiting):
        return False
    leaving = seat is not None and bool(seat.dish) and seat.patience <= 0
    return evening.minute >= stage.due or (leaving and stage.holds(evening.patron))


def finish(state: GameState, move: Move) -> list[Utterance]:
    """Play out the open scene. Any move but one of its options lets it run."""
    showing, tuning = state.stage.open, state.content.tuning
    assert showing
    performance = Performance(state, showing)
    if move.name == options.SCENE:
        options.step_in(performance, move)
    else:
        performance.showing = performance.showing.marked(LISTEN)
    performance.play(performance.storylet.then)
    _leave_masks(performance)
    _change_lives(performance)
    _answer_for_lies(performance)
    state.stage.show(replace(performance.showing, over=True))
    state.stage.remember(performance.showing, state.world.now.day, tuning.scenes.kept, banter=False)
    count_scene(state, showing.casting.storylet, performance.showing.marks)
    state.stage.brew(None, _in_moves(state, tuning.scenes.lull))
    return performance.said


def _look_for_a_scene(state: GameState, *, stirred: bool) -> list[Utterance]:
    """Between its usual times, it looks only for what the barkeep has just set going."""
    stage, tuning, day = state.stage, state.content.tuning.scenes, state.world.now.day
    played = sum(past.day == day for past in stage.scenes)
    due = played < tuning.usual and state.evening.minute >= stage.due
    if not (due or (stirred and played < tuning.most)) or story_scenes.finale_is_due(state):
        return []
    company = Company([*state.present(), *(could_come(state) if due else ())])
    casters = (Caster(state, name, company) for name in repertory(state, "director"))
    hopeful = (caster for caster in casters if due or caster.could_rest_on(state.turn))
    castings = (each for caster in hopeful for each in caster.castings())
    wanted = (each for each in castings if due or state.turn in each.turns)
    casting = billing.best(state, (each for each in wanted if _can_gather(state, each)))
    if casting is None:
        stage.brew(None, _in_moves(state, tuning.lull) if due else stage.due)
        return []
    return brew(state, casting, tuning.brews_for if due else 1)


def _players(state: GameState, casting: Casting) -> list[str]:
    roles = state.content.storylet[casting.storylet].in_the_room
    return [person for role, person in casting.cast if role in roles]


def _can_gather(state: GameState, casting: Casting) -> bool:
    """Nobody is fetched over a lie on the night that it is told, or no lie could be discreet."""
    seats, today = state.evening.seats, state.world.now.day
    absent = sum(name not in seats for name in _players(state, casting))
    fresh = (claim for _, claim in casting.about if claim.about.day == today)
    if absent and any(invented(state, BARKEEP, claim) for claim in fresh):
        return False
    late = absent + sum(seat.invited for seat in seats.values())
    return late <= state.content.tuning.scenes.latecomers


def _gather(state: GameState, casting: Casting) -> list[Utterance]:
    """Those who are wanted come in, and all take one table."""
    evening, players, said = state.evening, _players(state, casting), []
    for name in (name for name in players if name not in state.present()):
        evening.admit(name)
        entrance = arrival(state, name)
        if evening.minute > minutes_of(state.content.tuning.evening.opens):
            late = Move("latecomer", person=name)
            entrance = entrance._replace(move=entrance.move._replace(coda=None, preface=late))
        said.append(entrance)
    evening.seat_together(players)
    first, second = (*players, "")[:2]
    conditions = (("storylet", casting.storylet),)
    move = Move("brewing", manner="" if second else "alone", person=first, other=second)
    return [*said, Utterance("", move._replace(conditions=conditions))]


def _begin(state: GameState, casting: Casting) -> list[Utterance]:
    certain = _story_is_brewing(state)
    state.stage.brew(None, state.evening.minute)
    caster = Caster(state, casting.storylet, Company(state.present()))
    if not (certain or caster.still_stands(casting)):
        return []
    performance = Performance(state, Showing(casting, state.turn))
    performance.play(performance.storylet.beats)
    state.stage.show(performance.showing)
    return performance.said


def _leave_masks(performance: Performance) -> None:
    state, marks = performance.state, set(performance.showing.marks)
    until = state.world.now.day + state.content.tuning.scenes.thread_nights
    for each in performance.storylet.aftermath:
        person, link = state.world.people[performance.cast[each.who]], each.link(performance.cast)
        called_for = _marked(marks, each.after) and marks.isdisjoint(each.unless)
        new = not any(map(link.same_as, person.links))
        if called_for and new and link.mask in state.world.almanac.masks:
            person.set_links([*person.links, link])
            state.stage.nudge(Nudge(person.id, link, until))


def _change_lives(performance: Performance) -> None:
    showing, state = performance.showing, performance.state
    marks, upshots = set(showing.marks), performance.storylet.lasting
    due = (u for u in upshots if _marked(marks, u.after) and marks.isdisjoint(u.unless))
    stepped_in = () if LISTEN in marks else (state.turn,)
    set_in_motion(
        state, due, performance.cast, showing.deeds, (*showing.casting.turns, *stepped_in)
    )


def _answer_for_lies(performance: Performance) -> None:
    """A lie that the barkeep has answered for before the room is not brought up again."""
    deeds, showing = performance.state.content.tuning.evening.deeds, performance.showing
    if any(deeds.get(answer) in showing.marks for answer in ("own_up", "double_down")):
        for person in performance.room:
            person.settle_grievances_over(showing.casting.topics)


def _marked(marks: set[str], wanted: Collection[str]) -> bool:
    return not wanted or not marks.isdisjoint(wanted)


def _in_moves(state: GameState, moves: int) -> int:
    return state.evening.minute + moves * state.content.tuning.evening.minutes_a_move
