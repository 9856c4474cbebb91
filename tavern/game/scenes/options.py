"""The barkeep's ways of stepping into a scene, and what each does."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from tavern.conversation.moves import Move
from tavern.conversation.topics.telling.slander import hear_denial
from tavern.game.scenes.beats import Performance, id_of, scene_move
from tavern.game.scenes.patterns import CastView, Matcher
from tavern.game.scenes.stage import Casting
from tavern.game.state import GameState
from tavern.game.story.tallies import Belief
from tavern.packs.content.models import BARKEEP
from tavern.packs.content.storylets import AGREED, KNOWN, LISTEN, REFUSED, TOLD, SceneOption
from worldsim.acting.unplanned_events import occur
from worldsim.deciding.introspection import misgiving
from worldsim.perception.hearing import hear
from worldsim.society.trust import hear_opinion
from worldsim.state.facts import Deed, Wish
from worldsim.state.intents import Act, Aim
from worldsim.state.mind import Claim, Source
from worldsim.state.person import Suggestion

SCENE = "scene"
LET_IT_RUN = Move(SCENE, (LISTEN,), symbol="let_it_run", listener="")

_MOST_SHOWN = 4


def on_offer(state: GameState) -> list[Move]:
    """Those that rest on what the barkeep knows come first."""
    showing = state.stage.open
    if showing is None:
        return []
    options = state.content.storylet[showing.casting.storylet].option
    ranked = sorted(options.items(), key=lambda each: not (each[1].knows or each[1].when))
    moves = (move for name, each in ranked for move in _offered(state, showing.casting, name, each))
    return [*islice(moves, _MOST_SHOWN), LET_IT_RUN]


def hint(state: GameState, move: Move) -> str:
    showing = state.stage.open
    assert showing
    option = state.content.storylet[showing.casting.storylet].option.get(move.args[0])
    if move.confided:
        return "in confidence"
    return "from what you know" if option and (option.knows or option.when) else ""


def _offered(state: GameState, casting: Casting, name: str, option: SceneOption) -> Iterator[Move]:
    cast, about, actions = dict(casting.cast), dict(casting.about), state.world.almanac.actions
    to = cast[option.to] if option.to else ""
    if (to and to not in state.present()) or not {option.does, option.suggests} <= {None, *actions}:
        return
    if not CastView(state, Belief(state), cast, about).holds(option.when):
        return
    if option.does and not state.household_view().can(Act(option.does, to)):
        return
    if option.knows:
        if (known := _known(state, option, casting)) is None:
            return
        casting = replace(casting, about=(*casting.about, (KNOWN, known)))
    move = scene_move(SCENE, casting, f"option_{name}", KNOWN if option.knows else option.tells)
    move = move._replace(args=(name,), listener=to)
    if option.tells:
        told = dict(casting.about)[option.tells].fact
        confided = any(told.topic in met.confidences for met in state.acquaintances.values())
        move = move._replace(facts=(told,), basis=state.mind.on(told), confided=confided)
    yield move


def _known(state: GameState, option: SceneOption, casting: Casting) -> Claim | None:
    """The latest thing that the barkeep knows that fits, other than what the scene is about."""
    assert option.knows
    matcher, pattern = Matcher(state), option.knows
    claims = matcher.held_by(pattern, BARKEEP, own=False)
    found = matcher.matches(pattern, claims, dict(casting.cast), dict(casting.about))
    fresh = (c for c, _ in found if pattern.version_of or c.fact.topic not in casting.topics)
    return max(fresh, key=lambda claim: (claim.about, claim.id), default=None)


def step_in(performance: Performance, move: Move) -> None:
    """Carry out an option. The rest of the scene is still to be played."""
    state, name = performance.state, move.args[0]
    performance.showing = performance.showing.marked(name)
    option = performance.storylet.option.get(name)
    if option is None:
        return
    cast, turns = performance.cast, (state.turn,)
    addressed = [move.listener] if move.listener else state.present()
    if option.tells:
        _announce(performance, move)
    for role, sign in ((option.praises, 1), (option.runs_down, -1)):
        opinion = sign * state.content.tuning.evening.opinion
        for person in (p for p in performance.room if role and p.id != cast[role]):
            hear_opinion(state.world, person, BARKEEP, cast[role or ""], opinion, turns)
    for target in addressed if option.does else ():
        act = Act(option.does or "", target, place=performance.place)
        room, tag = performance.room, performance.tag
        performance.observe(occur(state.world, BARKEEP, act, room, turns, tag=tag))
    if option.denies and isinstance(tale := performance.about[option.denies].fact, Deed):
        for hearer in addressed:
            hear_denial(state.patron(hearer), tale, proof=option.proof)
    if option.suggests:
        _advise(performance, addressed[0], Act(option.suggests, cast.get(option.toward or "", "")))


def _announce(performance: Performance, move: Move) -> None:
    state, (fact,) = performance.state, move.facts
    here = state.present()
    for person in performance.room:
        # Someone who hears their own confidence said aloud has heard it come back to them.
        to_them = move.listener in ("", person.id) and not move.confided
        source = Source("told" if to_them else "heard", BARKEEP, turns=(state.turn,))
        claim = replace(move.claim(fact, source, state.world.now), known_to=here)
        taken = hear(state.world, person, claim)
        state.acquaintances[person.id].note_heard([fact.topic], state.world.now.day)
        if person.id == move.listener:
            performance.showing = performance.showing.marked(f"{TOLD}:{taken}")
    if isinstance(fact, Deed) and any(fact == each.fact for each in performance.about.values()):
        performance.showing = performance.showing.telling(id_of(move.basis or claim))


def _advise(performance: Performance, name: str, act: Act) -> None:
    """Advice given in the heat of a scene takes the place of the oldest, if it must."""
    state, patron = performance.state, performance.state.patron(name)
    person, action = patron.person, patron.almanac.actions[act.action]
    if misgiving(patron.view, act) or not patron.trusts(action.trust_needed):
        performance.showing = performance.showing.marked(REFUSED)
        return
    person.drop_advice(act)
    for old in person.suggestions[: 1 - patron.almanac.tuning.advice.most_standing or None]:
        person.drop_advice(old.act)
    person.take_advice(Suggestion(act, state.turn, patron.today))
    wish = Wish(name, Aim("advice", *act))
    performance.unsaid.append(Claim(wish, state.world.now, Source("heard", name)))
    performance.showing = performance.showing.marked(AGREED)
