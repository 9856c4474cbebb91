"""Plays a storylet's beats. What is told is real gossip, and what is done is an ordinary act."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from tavern.conversation.moves import Move
from tavern.game.night.talking import see_mood, send_home
from tavern.game.results import Utterance
from tavern.game.scenes.choosing import SceneChooser
from tavern.game.scenes.patterns import CastView
from tavern.game.scenes.stage import BEAT, Casting, Showing
from tavern.game.state import GameState
from tavern.game.story.tallies import Truth
from tavern.packs.content.models import BARKEEP
from tavern.packs.content.storylets import TOLD, Beat
from worldsim import chance
from worldsim.acting.effects import Rationale, take_effect
from worldsim.conditions.expressions import Change, Effect, ramp
from worldsim.conditions.vocabulary import Binding, Term
from worldsim.content.checks import ANY
from worldsim.content.tuning import Levels
from worldsim.perception.appraisal import remember, tone_of
from worldsim.perception.learning import absorb
from worldsim.society.gossip import GossipTurn
from worldsim.society.lie_exposure import settle_doubts
from worldsim.state.belief_view import BeliefView
from worldsim.state.events import Event
from worldsim.state.facts import Deed, Fact, Reading
from worldsim.state.mind import Claim, Source
from worldsim.state.person import Experience, Person


def scene_move(name: str, casting: Casting, says: str, about: str | None = None) -> Move:
    """A move that is worded by one of a storylet's own symbols."""
    topics = {topic: claim.fact for topic, claim in casting.about}
    return Move(
        name,
        symbol=f"{casting.storylet}_{says}",
        roles=casting.cast,
        topics=tuple(topics.items()),
        mentions=topics[about] if about else next(iter(topics.values()), None),
        conditions=(("did", ""), ("went", ""), ("heard", ""), ("option", "")),
    )


class Performance:
    """Some beats being played. `said` gathers the lines, and `showing` is how far it has gone."""

    def __init__(self, state: GameState, showing: Showing) -> None:
        self.state, self.world = state, state.world
        self.showing = replace(showing, turn=state.turn)
        self.storylet = state.content.all_storylets[showing.casting.storylet]
        self.cast, self.about = dict(showing.casting.cast), dict(showing.casting.about)
        self.place = state.story.place or ""
        self.said: list[Utterance] = []
        # What the barkeep is about to learn. It goes with the next line, for front ends to see.
        self.unsaid: list[Claim] = []

    @property
    def room(self) -> list[Person]:
        return [self.world.people[name] for name in self.state.present()]

    @property
    def tag(self) -> str:
        """What tells apart the events of one night."""
        return f"t{self.state.turn}b{len(self.world.log)}"

    def play(self, beats: Iterable[Beat]) -> None:
        with self._gathered():
            for beat in filter(self._comes_up, beats):
                self._play(beat)
        for person in self.room:
            settle_doubts(self.world, person, self.place, self.tag)
            see_mood(self.state, person.id)

    def observe(self, event: Event) -> None:
        """The barkeep sees a deed and what it shows, and nobody there takes it for news."""
        deed, almanac = event.deed, self.world.almanac
        outcome = almanac.actions[deed.action].outcome[deed.outcome]
        terms = (call.ground(deed.binding) for call in outcome.reveals)
        readings = (Reading(term, self.world.read(term)) for term in terms if term.second != ANY)
        shown: list[Fact] = [deed, *(each for each in readings if each.says_something(almanac))]
        self.unsaid += [Claim(fact, deed.when, Source("seen", "", deed.id)) for fact in shown]
        self.made_public(deed)
        marked = self.showing.marked(deed.action, f"{deed.action}:{deed.outcome}")
        self.showing = replace(marked, deeds=(*marked.deeds, deed.id))

    def made_public(self, fact: Fact) -> None:
        for name in self.state.present():
            self.state.acquaintances[name].note_said([fact.topic], self.world.now.day)

    def _comes_up(self, beat: Beat) -> bool:
        marks, here = set(self.showing.marks), (*self.state.present(), BARKEEP)
        if (beat.after and marks.isdisjoint(beat.after)) or not marks.isdisjoint(beat.unless):
            return False
        parties = (self.cast.get(role, role) for role in (beat.who, beat.to) if role)
        return all(name in here for name in parties) and self._view().holds(beat.when)

    def _play(self, beat: Beat) -> None:
        who, to = (self.cast.get(role, role) if role else "" for role in (beat.who, beat.to))
        move = scene_move(BEAT, self.showing.casting, beat.says, beat.tells or beat.about)
        if beat.picks:
            deed = self._act(beat, who, to)
            if deed is None:
                return
            move = move._replace(item=deed.item)
        if beat.tells:
            move = move._replace(facts=(self._tell(self.about[beat.tells], who, to),))
        elif beat.about and isinstance(fact := self.about[beat.about].fact, Deed):
            self.showing = self.showing.telling(fact.id)
        for effect in beat.effects:
            self._bring_about(effect)
        self.showing = self.showing.marked(beat.says)
        mood = see_mood(self.state, who) if who else ""
        facts = (*move.facts, *self._learn_the_unsaid())
        move = move._replace(facts=facts, conditions=self._conditions())
        self.said.append(Utterance(who, move, mood, to if who else BARKEEP))
        if self._unheeded(beat):
            self.said.append(Utterance("", Move(BEAT, symbol="unheeded", person=who)))
        if beat.leaves:
            send_home(self.state.evening, who)

    def _bring_about(self, effect: Effect) -> None:
        """What a beat changes is plain to everyone there, if it is something that is talked of."""
        world, almanac = self.world, self.world.almanac
        (name, *roles), by = effect.ground(self._view(), Binding())
        term = Term(name, *(self.cast.get(role, role) for role in roles))
        world.apply(Change(term, by), "", ())
        claim = Claim(Reading(term, world.read(term)), world.now, Source("seen"))
        for person in self.room:
            if name in Levels.model_fields and person.id != term.first:
                absorb(person.mind, almanac, claim)
            person.think_afresh()
        self.unsaid += [claim] if name in Levels.model_fields else []

    def _learn_the_unsaid(self) -> list[Fact]:
        claims, self.unsaid = self.unsaid, []
        for claim in claims:
            absorb(self.state.mind, self.world.almanac, claim)
        return [claim.fact for claim in claims]

    def _conditions(self) -> tuple[tuple[str, str], ...]:
        """The latest of each kind of mark, for the grammar to choose by."""
        marks = self.showing.marks
        pairs = [mark.partition(":")[::2] for mark in reversed(marks) if ":" in mark]
        did, went = next((pair for pair in pairs if pair[0] != TOLD), ("", ""))
        heard = next((how for name, how in pairs if name == TOLD), "")
        option = next((mark for mark in marks if mark in self.storylet.option), "")
        return ("did", did), ("went", went), ("heard", heard), ("option", option)

    def _tell(self, claim: Claim, who: str, to: str) -> Fact:
        """Say a thing before the whole room. How it was taken is marked for whoever it was to."""
        world, speaker, fact = self.world, self.world.people[who], claim.fact
        claim = speaker.mind.on(fact) or claim if isinstance(fact, Deed) else claim
        audience = [person for person in self.room if person is not speaker]
        talk = GossipTurn(world, speaker, audience, self.place, self.tag)
        taken = dict(zip((p.id for p in audience), talk.tell(claim, audience), strict=True))
        if not self.state.barkeep(who).invented(fact):
            source = Source("heard", who, "", claim.source.turns, claim.source.origin or who)
            absorb(self.state.mind, world.almanac, Claim(claim.fact, claim.about, source))
        self.made_public(fact)
        marks = [f"{TOLD}:{taken[to]}"] if to in taken else []
        self.showing = self.showing.marked(*marks).telling(id_of(claim))
        return claim.fact

    def _act(self, beat: Beat, who: str, to: str) -> Deed | None:
        world, person, tuning = self.world, self.world.people[who], self.state.content.tuning
        leanings = {name: self._view().amount(each) for name, each in beat.leans.items()}
        urged = self._urged(beat)
        sway = ramp(world.value("trust", who, BARKEEP), tuning.evening.comes_when_asked, 10)
        for name in urged:
            leanings[name] = leanings.get(name, 0) + tuning.scenes.urging * sway
        view, roll = BeliefView(world.almanac, person, world.now), self._roll(beat)
        choice = SceneChooser(view, tuning.scenes, leanings).choose(beat.picks, to, roll)
        if choice is None:
            return None
        (act, esteem, reason), rejected = choice
        causes, because = self._causes(prompted=act.action in urged or self._on_cue(beat))
        claims = tuple(claim for claim in self.about.values() if claim.source.how != "known")
        why = Rationale(reason, claims, causes, because, esteem, rejected=rejected)
        name = f"d{world.now.day}s{world.now.step}-{who}-{act.action}-{self.tag}"
        event = take_effect(world, name, who, act._replace(place=self.place), self.room, why)
        self._live_with(person, event)
        self.observe(event)
        return event.deed

    def _urged(self, beat: Beat) -> Sequence[str]:
        taken = (v for k, v in self.storylet.option.items() if k in self.showing.marks)
        return next((option.urges for option in taken if option.to == beat.who), ())

    def _unheeded(self, beat: Beat) -> bool:
        """Whether they were urged and did otherwise, and the storylet has no word of its own."""
        urged = set(self._urged(beat)).intersection(beat.picks)
        remarked = any(urged.intersection(b.unless) for b in self.storylet.then if not b.who)
        return bool(urged) and urged.isdisjoint(self.showing.marks) and not remarked

    def _on_cue(self, beat: Beat) -> bool:
        """Whether a beat is played only because of what the barkeep did."""
        met = set(beat.after).intersection(self.showing.marks)
        return bool(met) and met <= self.storylet.option.keys()

    def _causes(self, *, prompted: bool) -> tuple[tuple[str, ...], tuple[int, ...]]:
        facts = (claim.fact for claim in self.about.values())
        events = {*(fact.id for fact in facts if isinstance(fact, Deed)), *self.showing.deeds[-1:]}
        turns = {*self.showing.casting.turns, *([self.state.turn] if prompted else [])}
        return tuple(sorted(events)), tuple(sorted(turns))

    def _live_with(self, person: Person, event: Event) -> None:
        deed = event.deed
        action = self.world.almanac.actions[deed.action]
        joy = action.outcome[deed.outcome].joy
        person.follow_through(deed.act, deed)
        person.think_afresh()
        if action.cooldown:
            person.start_cooldown(deed.act, deed.when)
        tone = tone_of(person, deed, joy, event.changes)
        remember(self.world, person, Experience(deed, joy, tone, event.reason))

    def _roll(self, beat: Beat) -> float:
        """It does not hang on the turn, so the same scene has the same luck whatever is said."""
        casting = self.showing.casting
        return chance.draw(self.world.seed, self.world.now.day, casting.storylet, beat.says)

    def _view(self) -> CastView:
        return CastView(self.state, Truth(self.state), self.cast, self.about)

    @contextmanager
    def _gathered(self) -> Iterator[None]:
        """By night everyone is counted as where the day left them, except while they act."""
        places = {person.id: person.place for person in self.room}
        for person in self.room:
            others = tuple(name for name in places if name != person.id)
            person.move_to(self.place)
            person.see(others, others)
        yield
        for name, place in places.items():
            self.world.people[name].move_to(place)
            self.world.people[name].see((), ())


def id_of(claim: Claim) -> str:
    """As events cite it."""
    return claim.fact.id if isinstance(claim.fact, Deed) else claim.id
