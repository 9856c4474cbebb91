"""Every way in which a storylet could be cast, from the town as it stands."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import permutations, product
from typing import NamedTuple

from tavern.game.scenes.patterns import Cast, CastView, Matcher, believes
from tavern.game.scenes.stage import Casting, PastScene
from tavern.game.state import GameState
from tavern.game.story.tallies import Truth
from tavern.packs.content.models import BARKEEP
from tavern.packs.content.storylets import BeliefPattern, Cue, Storylet
from worldsim.state.mind import Claim

_About = Mapping[str, Claim]


class Company(NamedTuple):
    """Those who could play in the room, and what has just been `said` at the bar."""

    guests: Collection[str]
    patron: str = ""
    eavesdropper: str = ""
    said: Sequence[Claim] = ()


def repertory(state: GameState, cue: Cue) -> dict[str, Storylet]:
    """The storylets of this world with a cue, less any that need an action which it lacks."""
    return state.cache.get(("repertory", cue), None, _repertory, state, cue)


def _repertory(state: GameState, cue: Cue) -> dict[str, Storylet]:
    actions, world = state.world.almanac.actions, state.story.world
    homes = (None, world) if state.content.world[world].common or cue == "story" else (world,)
    return {
        name: storylet
        for name, storylet in sorted(state.content.storylet.items())
        if storylet.cue == cue and storylet.world in homes
        if all(pick in actions for beat in storylet.beats + storylet.then for pick in beat.picks)
    }


class Caster:
    """The caster of one storylet. If it finds no casting, `hitch` says how far it got."""

    def __init__(self, state: GameState, name: str, company: Company) -> None:
        self.state, self.name, self.company = state, name, company
        self.storylet = state.content.all_storylets[name]
        self.matcher = Matcher(state)
        self._truth = Truth(state) if self.storylet.cue == "story" else state.world
        self._within_earshot = () if self.storylet.cue == "story" else state.present()
        self._furthest = 0

    @property
    def hitch(self) -> str:
        """The field that nothing got past: `on`, `follows`, `about.NAME`, `cast` or `when`."""
        fields = ("on", "follows", *(f"about.{name}" for name in self.storylet.about))
        return (*fields, "cast", "when")[self._furthest]

    def castings(self) -> Iterator[Casting]:
        storylet, world = self.storylet, self.state.world
        occasions = filter(None, map(world.almanac.occasions.get, storylet.on))
        if storylet.on and not any(each.falls_on(world.now.day) for each in occasions):
            return
        self._reach(1)
        for start in (cast for each in self._starts() for cast in self._with_named(each)):
            for cast, about in self._matched(start, {}):
                for whole in self._filled_out(cast):
                    self._reach(len(about) + 3)
                    view = CastView(self.state, self._truth, whole, about)
                    if view.holds(storylet.when, storylet.any):
                        roles = tuple((role, whole[role]) for role in storylet.cast)
                        yield Casting(self.name, roles, tuple(about.items()))

    def could_rest_on(self, turn: int) -> bool:
        """Whether the company holds any claim from a turn that one of its patterns could match."""
        held = (self._sources(pattern, {}, None) for pattern in self.storylet.about.values())
        return any(turn in c.source.turns for each in held for _, claims in each for c in claims)

    def still_stands(self, casting: Casting) -> bool:
        """Whether those who were cast are still here, and still believe what they did."""
        cast, about, storylet = dict(casting.cast), dict(casting.about), self.storylet
        believers = ((each.believed_by, about[name]) for name, each in storylet.about.items())
        return (
            self._fit(cast)
            and all(believes(self.state, cast.get(r, r), c.fact) for r, c in believers if r)
            and CastView(self.state, self._truth, cast, about).holds(storylet.when, storylet.any)
        )

    def _starts(self) -> Iterator[Cast]:
        """The roles that are settled beforehand: by the moment, or by an earlier scene."""
        company, parts = self.company, self.storylet.cast
        settled = {"patron": company.patron, "eavesdropper": company.eavesdropper}
        given = {role: settled[part] for role, part in parts.items() if part in settled}
        if not self.storylet.follows:
            yield given
            return
        for past in filter(self._leads_here, self.state.stage.scenes):
            yield {role: person for role, person in past.cast if role in parts} | given

    def _with_named(self, cast: Cast) -> Iterator[Cast]:
        """Each way of filling the roles that only certain people can play."""
        named = self.storylet.played_by
        choices = ([p for p in named[role] if cast.get(role, p) == p] for role in named)
        for people in product(*choices):
            whole = {**cast, **dict(zip(named, people, strict=True))}
            if len(set(whole.values())) == len(whole):
                yield whole

    def _leads_here(self, past: PastScene) -> bool:
        nights = self.state.world.now.day - past.day
        if not 0 < nights <= self.state.content.tuning.scenes.thread_nights:
            return False
        names = {past.storylet, *(f"{past.storylet}:{mark}" for mark in past.marks)}
        return not names.isdisjoint(self.storylet.follows)

    def _matched(self, cast: Cast, about: _About) -> Iterator[tuple[Cast, _About]]:
        if not self._fit(cast):
            return
        self._reach(len(about) + 2)
        name = next((name for name in self.storylet.about if name not in about), None)
        if name is None:
            yield cast, about
            return
        pattern = self.storylet.about[name]
        rival = about.get(pattern.version_of or "")
        for with_believer, claims in self._sources(pattern, cast, rival):
            for claim, filled in self.matcher.matches(pattern, claims, with_believer, about):
                yield from self._matched(filled, {**about, name: claim})

    def _sources(
        self, pattern: BeliefPattern, cast: Cast, rival: Claim | None
    ) -> Iterator[tuple[Cast, Sequence[Claim]]]:
        """Each person who could be a pattern's believer, with the claims to try."""
        role, said = pattern.believed_by, self.company.said
        if role is None:
            yield cast, said
            return
        free = (name for name in sorted(self.company.guests) if name not in cast.values())
        for believer in [cast.get(role, role)] if role in (*cast, BARKEEP) else free:
            claims = self.matcher.held_by(pattern, believer, own=role == pattern.actor, rival=rival)
            if pattern.just_said:
                topics = {claim.fact.topic for claim in said}
                claims = (claim for claim in claims if claim.fact.topic in topics)
            yield cast if role == BARKEEP else {**cast, role: believer}, list(claims)

    def _filled_out(self, cast: Cast) -> Iterator[Cast]:
        roles = [role for role in self.storylet.cast if role not in cast]
        free = sorted(set(self.company.guests) - {*cast.values(), self.company.patron})
        for people in permutations(free, len(roles)):
            yield {**cast, **dict(zip(roles, people, strict=True))}

    def _fit(self, cast: Cast) -> bool:
        """Someone who is only spoken of is not there to hear it, unless a story needs the scene."""
        guests, people = self.company.guests, self.state.world.almanac.residents
        return all(
            person in people and person not in self._within_earshot
            if self.storylet.cast[role] == "absent"
            else person in guests
            for role, person in cast.items()
        )

    def _reach(self, field: int) -> None:
        self._furthest = max(self._furthest, field)
