"""Every rule of the built-in grammar, worded about made-up facts, for he, she and they.

New rules, keys, actions and voices are picked up from the grammar, the content and the signatures.
"""

import re
from dataclasses import replace
from functools import cache, cached_property
from typing import NamedTuple

from tavern.conversation.moves import Move
from tavern.conversation.replies.lookups import question_answered
from tavern.game.wording import names_in
from tavern.language.expansion.deck import Hand
from tavern.language.scopes.fact_sequence import in_sequence
from tavern.language.scopes.move_scopes import Viewpoint
from tavern.language.verbalizer import Verbalizer, Voice, move_scope
from tavern.packs.content.models import BARKEEP
from tavern.workshop.signatures import signatures
from tavern.workshop.specimens import Specimens
from tavern.workshop.storylet_symbols import parts_by_symbol
from tests.games import setup_for
from worldsim import Almanac
from worldsim.conditions.expressions import Number
from worldsim.state.clock import Moment
from worldsim.state.facts import Deed, Reading

# The pronouns of the two other people in a line. The last pair cannot be told apart by them.
CASTS = (("he", "she"), ("she", "they"), ("they", "he"), ("she", "she"))

# The files whose rules are heard at the bar.
_SPOKEN = re.compile(
    r"\b(patron|voices|events|facts|barkeep|errands|stories|scenes|crosston)[/\\]|narrator"
)
_PRONOUN_SLOT = re.compile(r"#(actor|target|holder|subject|person|other|teller|watcher)")
_SPEAKER = "avery"
_COLOURS = {"speaker", "listener", "mood", "trust"}


class Proof(NamedTuple):
    """A rule in words. `about` is its move, or its facts. `again` is after naming someone once."""

    rule: object
    about: object
    text: str
    again: bool
    stage: "Stage"

    def __str__(self):
        return f"{self.rule.file}:{self.rule.line}: {self.text}"


class Forcing(Hand):
    """Deals one rule the first time that its symbol comes up."""

    def __init__(self, rule):
        super().__init__({})
        self._rule = rule

    def draw(self, symbol, piles, rng):
        if self._rule and symbol == self._rule.key.symbol:
            rule, self._rule = self._rule, None
            return rule
        return super().draw(symbol, piles, rng)


class Stage:
    """Crosston, with two people's pronouns changed, and one speaker who can say anything."""

    def __init__(self, pronouns, setup=None):
        setup = setup or setup_for()
        content, world = setup.content, setup.story.world
        self.other, *_, self.third = (p for p in content.people_of(world) if p != _SPEAKER)
        recast = {
            name: content.person[name].model_copy(update={"pronouns": pronoun})
            for name, pronoun in zip((self.other, self.third), pronouns, strict=True)
        }
        content = content.model_copy(update={"person": {**content.person, **recast}})
        self.content, self._world = content, world
        self.almanac, self.speaker = Almanac(content, world), _SPEAKER
        self.view = Viewpoint(self.almanac, Moment(9, 28), _SPEAKER, BARKEEP)
        self.book = setup.rulebooks(setup.packs[1:])[0]
        self.verbalizer = Verbalizer([self.book], names_in(setup), setup.name)

    def say(self, symbol, scope, view=None, rule=None, after=""):
        """With `after`, that person has just been named."""
        view = view or self.view
        lead = [("person_name", view.person(after))] if after else []
        key = rule.digest if rule else ""
        text = self.verbalizer.word([*lead, (symbol, scope)], Voice(view, Forcing(rule), key))
        text = text.partition(" ")[2] if after else text
        return text[:1].upper() + text[1:]

    @cached_property
    def specimens(self):
        return Specimens(self.almanac, self.view.now, _SPEAKER)

    @cached_property
    def parts(self):
        storylets, here = self.content.all_storylets.items(), (None, self._world)
        return parts_by_symbol({name: each for name, each in storylets if each.world in here})

    def name(self, person):
        return self.almanac.people[person].name

    @cached_property
    def deeds(self):
        """Every outcome from every side, with an item and a number that it could really have."""
        deeds = self.specimens.facts["event"]
        return [self._realistic(deed) for deed in deeds if deed.weight(self.almanac) > 0]

    @cached_property
    def barkeeps_own(self):
        """The actions that only the barkeep takes, and so no patron can tell as the doer."""
        content, evening = self.content, self.content.tuning.evening
        steps = [option for scene in content.scene.values() for option in scene.option.values()]
        steps += [step for favour in content.favour.values() for step in (favour, favour.task)]
        named = {step.does for step in steps if step}
        for home in content.household.values():
            named |= {home.treat, home.hand_over}
        named |= {*evening.remarks, *evening.deeds.values(), content.tuning.gossip.betrayal}
        return named - {name for name, each in self.almanac.actions.items() if each.planned}

    def _realistic(self, deed):
        action = self.almanac.actions[deed.action]
        gains = [
            effect.amount.value if isinstance(effect.amount, Number) else 1
            for effect in (*action.effects, *action.outcome[deed.outcome].effects)
            if effect.subject.name == "has" and effect.subject.args == ("actor", "item")
            if effect.assignment == "+="
        ]
        if action.binds.item in ("yield", "ware"):
            site = next(iter(self.almanac.sites[deed.action].values()))
            found = gains or action.binds.item == "ware"
            deed = replace(deed, item=next(iter(site.yields)) if found else "")
        return replace(deed, count=int(sum(gains)))

    def cases(self, symbol):
        """What a symbol can be about. It is nothing if the symbol is only a part of others."""
        family, _, form = symbol.partition("_")
        if symbol in self.parts:
            return list(self.parts[symbol].understudied(self.specimens))
        if signature := signatures().get(symbol):
            moves = self.specimens.moves(symbol, signature, self._facts)
            return sorted(self._possible(moves), key=lambda move: Deed not in map(type, move.facts))
        if family in ("repeat", "round", "haul") and form == "told":
            return [run for run in self._runs() if self.scope(symbol, run).family == family]
        told = self._facts.get(family, ()) if form in ("", "brief", "told") else ()
        return [(fact,) for fact in told]

    def view_for(self, symbol):
        if symbol in self.parts:
            return self.parts[symbol].view(self.specimens)
        side = signatures()[symbol].side if symbol in signatures() else "patron"
        sides = {"barkeep": (BARKEEP, _SPEAKER), "narrator": ("", BARKEEP)}
        speaker, listener = sides.get(side, (_SPEAKER, BARKEEP))
        return replace(self.view, speaker=speaker, listener=listener)

    def scope(self, symbol, about, view=None):
        view = view or self.view_for(symbol)
        if isinstance(about, Move):
            return move_scope(about, view)
        return in_sequence(view, about, ("", "fold")[: len(about)])[0]

    def proofs(self, rule, about, given):
        """An event with one other person in it is also told with that person named already."""
        symbol = rule.key.symbol
        view = self.view_for(symbol)
        scope = self.scope(symbol, about, view)
        scope.context |= given
        one_other = symbol == "event" and scope.context["role"] != "onlooker" and about[0].target
        for after in ("", self.other) if one_other else ("",):
            yield Proof(rule, about, self.say(symbol, scope, view, rule, after), bool(after), self)

    def suited(self, symbol):
        """Each rule, with what to say it about and any conditions that no case could supply."""
        view = self.view_for(symbol)
        cases = [(about, self.scope(symbol, about, view).context) for about in self.cases(symbol)]
        for key, rules in self.book[symbol].items() if cases else ():
            yield from ((rule, *case) for case in _fitting(key, cases) for rule in rules)

    @cached_property
    def _facts(self):
        return self.specimens.facts | {"event": self.deeds}

    def _possible(self, moves):
        """Nobody is told their own feelings as news, or given the answer to another question."""
        for move in moves:
            fact = move.facts[0] if move.facts and move.name.startswith("hear_") else None
            if isinstance(fact, Reading) and fact.term.first == _SPEAKER:
                continue
            if not (fact and move.lack):
                yield move
            elif answered := question_answered(self.almanac, fact):
                yield move._replace(lack=answered)

    def _runs(self):
        mine = [deed for deed in self.deeds if deed.actor == _SPEAKER]
        yield from ((deed, deed) for deed in mine if deed.target or deed.count)
        yield from ((deed, replace(deed, target=self.third)) for deed in mine if deed.target)


def _fitting(key, cases):
    """The case that suits a key best. An event's key gets one for each outcome that it covers."""
    wanted = [each for each in key.conditions if each.name not in _COLOURS]
    fits = cases
    for condition in wanted:
        fits = [case for case in fits if condition.holds(case[1])] or fits
    unmet = [each for each in wanted if not each.holds(fits[0][1])]
    if key.symbol in ("event", "event_brief"):
        sides = {(c["action"], c["outcome"], c["role"]): about for about, c in fits if wanted}
        return [(about, {}) for about in sides.values() if not unmet]
    return [
        (fits[0][0], {each.name: "other" if each.negated else each.values[0] for each in unmet})
    ]


@cache
def stage(pronouns):
    return Stage(pronouns)


@cache
def every_proof():
    """A rule is worded for each cast only if it has a person in it."""
    first, proofs = stage(CASTS[0]), []
    for symbol, keys in first.book.items():
        files = {rule.file for rules in keys.values() for rule in rules}
        if symbol == "menu" or not any(map(_SPOKEN.search, files)):
            continue
        for rule, about, given in first.suited(symbol):
            proofs += first.proofs(rule, about, given)
            for cast in CASTS[1:] if _PRONOUN_SLOT.search(rule.text) else ():
                proofs += stage(cast).proofs(rule, about, given)
    return proofs


def facts_of(proof):
    return proof.about.facts if isinstance(proof.about, Move) else proof.about


def deed_of(proof):
    """The event, if the rule tells of one."""
    return proof.about[0] if proof.rule.key.symbol in ("event", "event_brief") else None
