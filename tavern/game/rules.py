"""The course of a game: what may be chosen, and how one night leads to the next."""

from collections.abc import Iterator

from tavern.conversation.engines.barkeep_engine import BarkeepEngine
from tavern.conversation.engines.legal_moves import LegalMoves
from tavern.conversation.moves import Move
from tavern.conversation.state.patron_state import Acquaintance
from tavern.conversation.topics.hosting.serving import greeting
from tavern.game.chronicle import consequences
from tavern.game.chronicle.dusk_sightings import dusk_notes
from tavern.game.day_progress import DayProgress
from tavern.game.errands import household, options, outing
from tavern.game.lives import changes as lives
from tavern.game.money import custom, loans, rent
from tavern.game.mystery import accusing, course, hearing
from tavern.game.mystery.case import Case
from tavern.game.mystery.case_generator import lay_case
from tavern.game.night import continuity
from tavern.game.night.opening import open_doors, regrets
from tavern.game.night.talking import arrivals, exchange, part, pass_a_move, phase
from tavern.game.results import Result, Utterance
from tavern.game.scenes import banter, director, story_scenes
from tavern.game.scenes import options as scene_options
from tavern.game.state import Evening, GameState, callers
from tavern.game.story import believers, story_progress
from tavern.game.troubles import announcements, judging, onset, seasons, trouble_progress
from tavern.packs.content.models import Content
from worldsim.content.almanac import Almanac
from worldsim.content.fields import minutes_of
from worldsim.day import live_day
from worldsim.state.founding import found, instruct
from worldsim.state.mind import Mind

CLOSE = Move("close")
LEAVE = Move("leave")
_GO_HOME = Move("close", manner="errand")


def new_game(
    content: Content,
    story_id: str,
    seed: int,
    background: str = "",
    day_progress: DayProgress | None = None,
) -> tuple[GameState, Result]:
    """A game at the opening of its first night, after the first day."""
    story, progress = content.story[story_id], day_progress or DayProgress()
    almanac = Almanac(content, story.world)
    if story.case:
        world, case, earlier = lay_case(content, story, almanac, seed, progress)
    else:
        world, case, earlier = found(almanac, seed), Case(), []
        progress.set_in(world)
    instruct(mind := Mind(), world.almanac, story.knows)
    acquaintances = {name: Acquaintance() for name in callers(content, story)}
    state = GameState(content, story, world, mind, acquaintances, case=case)
    household.set_up(state, background)
    # A story's own opening words have the first dusk to themselves.
    first_day = _end_day(
        state, story_progress.begin(state, story_id), with_notes=not story.prologue
    )
    first_day = first_day._replace(events=[*earlier, *first_day.events])
    return state, _follow(state, "", None, first_day)


def legal_moves(state: GameState) -> LegalMoves:
    """Closing is always among them, so there is no dead end before the story's own."""
    if state.plot.ending:
        return LegalMoves([])
    if state.case.hearing:
        return LegalMoves([*hearing.on_offer(state), CLOSE])
    now = phase(state)
    if now == "errand":
        return LegalMoves(
            [*(step.move for step in options.steps(state.household_view())), _GO_HOME]
        )
    facing = state.present() if now == "room" else [state.evening.patron]
    offers = [offer for name in facing for offer in BarkeepEngine(state.barkeep(name)).moves(now)]
    partings = _errands(state) if now == "room" else [LEAVE]
    namings = list(accusing.namings(state))
    offers += [*scene_options.on_offer(state), *(move for move in namings if move.under)]
    if now == "room" and not state.stage.open and story_scenes.finale_is_due(state):
        offers.append(director.FINALE)
    unlisted = (*_turnings(state), *(move for move in namings if not move.under))
    return LegalMoves([*offers, *partings, CLOSE], unlisted)


def _errands(state: GameState) -> list[Move]:
    """Nobody plans for the morning on the night that a case is won."""
    won = state.case.was_proven_on(state.world.now.day)
    return [] if won else options.on_offer(state.household_view())


def _turnings(state: GameState) -> Iterator[Move]:
    """In the middle of a talk, the barkeep can turn straight to another guest."""
    for name in state.present() if state.evening.patron else ():
        if name != state.evening.patron:
            yield greeting(name, state.evening.seats[name])


def play(state: GameState, move: Move) -> Result:
    """Make one of the legal moves."""
    state.start_turn(state.turn + 1)
    if move.name == scene_options.SCENE:
        pass_a_move(state)
        result = Result(director.finish(state, move), state.world.take_log())
        return _follow(state, _chiefly_to(state, move), move, result)
    if move.name == accusing.SUSPECT:
        return Result([accusing.second_thoughts(move)], [])
    if hearing.takes(state, move):
        return _follow(state, "", move, Result(hearing.play(state, move), state.world.take_log()))
    if move == director.FINALE:
        said = director.begin_the_last(state)
        return _follow(state, "", move, Result(said, state.world.take_log()))
    if move.name == "talk" and state.evening.patron:
        part(state)
    patron = state.evening.patron or move.person
    if move.id == CLOSE.id or move.name == options.ERRAND:
        said = hearing.play(state, move) if state.case.hearing else []
        if not state.affairs.outing:  # Or else it is the errand that closes, and not the night.
            said += director.play_out(state, move)
            course.at_closing(state)
        result = _result_of(state, move)
        return _follow(state, patron, move, result._replace(said=[*said, *result.said]))
    return _follow(
        state, patron, move, _with_the_room(state, patron, move, _result_of(state, move))
    )


def _with_the_room(state: GameState, patron: str, move: Move, result: Result) -> Result:
    """Add what the other guests do meanwhile."""
    if result.new_day or state.affairs.outing:
        return result
    if state.stage.open:
        said = director.finish(state, move)
    else:
        said = banter.after_move(state, patron, move, result) if not director.is_due(state) else []
        said += director.after_move(state, move)
    return Result([*result.said, *said], [*result.events, *state.world.take_log()])


def _chiefly_to(state: GameState, move: Move) -> str:
    """What is said to the whole room is remembered as said to the scene's first player."""
    return move.listener or next((p for _, p in move.roles if p in state.evening.seats), "")


def _follow(state: GameState, patron: str, move: Move | None, result: Result) -> Result:
    course.follow(state, patron, move, result)
    result = believers.follow(state, patron, result)
    result = continuity.follow(state, consequences.follow(state, patron, move, result))
    return story_progress.follow(state, patron, move, trouble_progress.follow(state, result))


def _result_of(state: GameState, move: Move) -> Result:
    if move.id == CLOSE.id:
        state.affairs.set_outing(None)
        return _end_day(state, Utterance("", Move("dusk", manner=move.manner)), with_notes=True)
    if state.affairs.outing:
        return outing.take_step(state, move)
    if move.name == options.ERRAND:
        return outing.set_out(state, move.manner)
    if move == LEAVE:
        return part(state)
    patron = state.evening.patron or move.person
    return household.after_talk(state, patron, move, exchange(state, move))


def _end_day(state: GameState, narration: Utterance, *, with_notes: bool) -> Result:
    """Live what is left of the day, and open the doors again unless the story is over."""
    custom.cash_up(state)
    tidings, events, _ = lives.come_to_pass(state)
    events += live_day(state.world)
    judging.judge(state)
    trade, short = custom.follow_standing(state), rent.collect(state)
    events += course.at_dusk(state)
    if last_words := story_progress.end_of_day(state, events):
        state.start_evening(Evening(minutes_of(state.content.tuning.evening.closes)))
        return Result([*tidings, *seasons.turn_of_season(state), *last_words], events, new_day=True)
    onset.bring_on(state)
    state.start_evening(
        open_doors(state, {*announcements.speakers(state), *course.summoned(state)})
    )
    sights = dusk_notes(state, events) if with_notes else []
    said = [narration, *seasons.turn_of_season(state), *trade, *sights, *tidings, *arrivals(state)]
    said += [
        *regrets(state),
        *course.news(state),
        *rent.announce(state, short),
        *loans.settle(state),
    ]
    said += [*announcements.tonight(state), *director.open_night(state)]
    said += banter.at_opening(state)
    return Result(said, [*events, *state.world.take_log()], new_day=True)
