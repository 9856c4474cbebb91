"""What must hold throughout any game. Each check yields a sentence for each breach."""

import json
from collections import defaultdict
from itertools import pairwise

from tavern.game.mystery.tale import tale_of
from tavern.game.notebook.book import SECTIONS
from tavern.game.public_json import fact_json
from tavern.packs.content.models import BARKEEP
from worldsim.perception.learning import implied
from worldsim.state.facts import Deed, Find, Method, Motive, Provenance, Temper, Wish, debunking
from worldsim.state.founding import instruct
from worldsim.state.mind import Mind

# These notes are the barkeep's own words and reckonings, which nobody has to have told them.
OWN_NOTES = ("remark", "gap", "hop", "standing", "occasion", "last_night", "whereabouts", "place")
# These sum up a case's accounts, and it is the accounts that must have been given.
CASE_SUMMARIES = ("wrong", "timeline", "clash")


def minted(events):
    """The world stops a stock at zero, so handing over what is not there makes it from nothing."""
    for event in events:
        moved = defaultdict(list)
        for term, by in (change for change in event.changes if change.term.name == "has"):
            moved[term.second].append(by)
        for item, amounts in moved.items():
            if min(amounts) <= 0 < round(sum(amounts), 2):
                yield f"{event.deed.id} ({event.deed.action}) hands over {item} that nobody had"


def negative_stocks(world):
    owners = {name: person.values for name, person in world.people.items()} | world.outsiders
    for owner, values in owners.items():
        for item, count in values.get("has", {}).items():
            if count < 0:
                yield f"{owner} has {count:g} of {item}"


class Audit:
    """Follows one game from its opening, with its own record of what happened and what was said."""

    def __init__(self, play):
        self.play, self.state = play, play.state
        self.present = {}  # By the id of each event, who was there.
        self.whereabouts = {}
        self.own_words = set()
        self.heard = set()
        instruct(start := Mind(), self.almanac, self.state.story.knows)
        self.accounted = {claim.fact for claim in start}
        if rumour := self.state.story.rumour:
            tale = tale_of(self.almanac, rumour.action, self.state.story.place or "")
            self.accounted |= {tale, debunking(tale, "")}
        if tale := self.state.case.book.tale:
            self.accounted |= {tale, debunking(tale, "")}

    @property
    def almanac(self):
        return self.state.world.almanac

    def after(self, turn):
        """The checks that read every mind or the whole notebook wait for the end of a day."""
        yield from negative_stocks(self.state.world)
        yield from minted(turn.events)
        yield from self.in_two_places(turn.events)
        yield from self.untold(turn)
        if turn.new_day or self.state.plot.ending:
            yield from self.unsourced()
            yield from self.leaked(self.play.notebook())

    def in_two_places(self, events):
        """An errand goes from place to place in one step of the town's day. So whoever the barkeep
        seeks out or takes along is left out, and so is what comes after a step's acts.

        That is travel, and the finding-out of a lie or a leak, which needs no culprit present.
        """
        tuning = self.almanac.tuning
        late = (tuning.choosing.travel, tuning.gossip.lie, tuning.gossip.betrayal)
        if case := self.state.story.case:  # These are on the way to or from the evening's one step.
            late += (case.deeds.plants, case.deeds.blames)
        for event in events:
            deed = event.deed
            self.present[deed.id] = {deed.actor, deed.target, *event.witnesses}
            there = {deed.actor, *event.witnesses}
            if deed.action == tuning.gossip.action:
                there.add(deed.target)
            if deed.actor == BARKEEP:
                outing = self.state.affairs.outing
                there -= {BARKEEP, deed.target, outing and outing.helper}
            for who in () if deed.action in late else there:
                place = self.whereabouts.setdefault((who, deed.when), deed.place)
                if place != deed.place:
                    yield f"{who} is at {place}, and at {deed.place} for {deed.id}"

    def unsourced(self):
        minds = {name: person.mind for name, person in self.state.world.people.items()}
        for holder, mind in (minds | {BARKEEP: self.state.mind}).items():
            for claim in mind:
                if flaw := self._flaw(holder, claim):
                    yield f"{holder} holds {claim.id}, {flaw}"

    def untold(self, turn):
        """What the barkeep has come to hold this turn must have been in its lines, or in sight."""
        self.own_words |= {_key(fact) for line in turn.lines[:1] for fact in line.facts}
        lines = [line for line in turn.lines if line.speaker != BARKEEP]
        said = {_key(fact) for line in lines for fact in line.facts}
        self.heard |= said
        held = {claim.fact for claim in self.state.mind}
        fresh = held - self.accounted
        told = {fact for fact in held if self._key(fact) in said} if fresh else set()
        told |= {more for fact in told for more in implied(self.almanac, fact)}
        hopes = {aim for fact in told if isinstance(fact, Motive) for aim in fact.reason}
        done_here = {event.deed.id for event in turn.events if event.deed.actor == BARKEEP}
        for fact in fresh - told:
            on_a_face = isinstance(fact, Temper) and fact.person in self.state.evening.seats
            by_doing = isinstance(fact, Find | Method) and self.state.affairs.outing
            own_deed = isinstance(fact, Deed) and fact.id in done_here
            hoped = isinstance(fact, Wish) and fact.aim in hopes
            if not (on_a_face or by_doing or own_deed or hoped):
                yield f"the barkeep was never told {fact}"
        self.accounted |= fresh

    def leaked(self, notebook):
        given = {self._key(fact) for fact in self.accounted} | self.own_words
        given |= {self._key(each.fact) for each in self.state.case.book.statements} & self.heard
        exempt = OWN_NOTES + CASE_SUMMARIES
        for page in (page for section in SECTIONS for page in getattr(notebook, section)):
            for note in (note for note in page.notes if note.fact["kind"] not in exempt):
                noted = dict(note.fact)
                for fact in filter(None, (noted.pop("answer", None), noted)):
                    if _key(fact) not in given and not self._follows_from_what_was_told(fact):
                        yield f"the notebook's page {page.id} gives away {fact}"

    def _follows_from_what_was_told(self, noted):
        """Nobody tells of a ring of tellers, but each in it must have named the next."""
        if noted.get("sort") != "trail":
            return False
        told = (each.fact for each in self.state.case.book.statements)
        heard = (f for f in told if isinstance(f, Provenance) and self._key(f) in self.heard)
        ring = noted["people"]
        return set(pairwise([*ring, ring[0]])) <= {(each.person, each.teller) for each in heard}

    def _flaw(self, holder, claim):
        source, fact = claim.source, claim.fact
        # What the barkeep catches from the door is the talk of the street, and has no one teller.
        street_talk = holder == BARKEEP and source.event in self.present
        tellers = {*self.state.world.people, BARKEEP} - {holder}
        if source.how in ("heard", "told") and source.teller not in tellers and not street_talk:
            return "which nobody told them"
        if source.how == "told" and not source.turns:
            return "which was told on no turn"
        if claim.about > self.state.world.now or any(t > self.state.turn for t in source.turns):
            return "which comes from the future"
        if claim.about.day == 0:
            return None  # The story's own past, of which the game has no events.
        if source.event and source.event not in self.present:
            return f"which comes of {source.event}, and that never happened"
        if source.how == "seen" and isinstance(fact, Deed):
            there = self.present.get(fact.id)
            if there is None or holder not in (*there, BARKEEP):
                return "which they were not there to see"
        return None

    def _key(self, fact):
        return _key(fact_json(self.almanac, fact))


def _key(fact):
    return json.dumps(fact, sort_keys=True)
