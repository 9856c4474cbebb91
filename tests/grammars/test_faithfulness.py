"""Every rule that is spoken across the bar is held to its facts, and read for slips."""

import json
import re
from collections import defaultdict
from dataclasses import replace

import pytest

from tavern.conversation.moves import Move
from tavern.language.expansion.deck import Hand
from tavern.language.verbalizer import Voice
from tavern.packs.files.sources import Pack, SourceFile
from tavern.packs.grammar.rule_syntax import tags_in
from tavern.packs.grammar.rulebook import rules_in
from tests.games import setup_for
from tests.grammars.faithfulness import FIRST_PERSON, OF_EVENTS, omissions
from tests.grammars.proofs import CASTS, Stage, deed_of, every_proof, stage
from tests.surface import slips
from worldsim.state.clock import Moment

# Conditions that a voice must keep apart wherever the shared rules do.
MEANINGS = {"manner", "level", "temper", "outcome"}


def report(findings):
    """One finding for each rule, as lines that an editor can jump to."""
    found = {(proof.rule, fault.split()[0]): f"{proof}  <- {fault}" for proof, fault in findings}
    if found:
        pytest.fail("\n".join(sorted(found.values())), pytrace=False)


def test_every_rule_can_be_worded():
    assert len({proof.rule for proof in every_proof()}) > 2500
    assert [fault for cast in CASTS for fault in stage(cast).verbalizer.faults] == []


def test_every_rule_of_every_storylet_is_among_them():
    town = stage(CASTS[0])
    written = {rule for name in town.parts for rules in town.book[name].values() for rule in rules}
    assert written
    assert written <= {proof.rule for proof in every_proof()}


def test_no_rule_has_a_slip_on_its_surface():
    def whole(proof):
        sentences = isinstance(proof.about, Move) or proof.rule.key.symbol.endswith("_told")
        return proof.text if sentences else f"{proof.text.removesuffix('.')}."

    spoken = {whole(proof): proof for proof in every_proof() if proof.rule.text}
    report((proof, slip) for text, proof in spoken.items() for slip in slips(text))


@pytest.mark.parametrize("check", OF_EVENTS)
def test_every_telling_of_every_outcome_is_true_to_it(check):
    report((proof, fault) for proof in filter(deed_of, every_proof()) for fault in check(proof))


def test_every_other_fact_has_its_people_and_things_in_its_words():
    told = (p for p in every_proof() if p.rule.key.symbol not in ("event", "event_brief"))
    told = (proof for proof in told if not isinstance(proof.about, Move))
    report((proof, fault) for proof in told for fault in omissions(proof))


def test_an_arrival_says_who_has_come():
    arrivals = (proof for proof in every_proof() if proof.rule.key.symbol == "arrive")
    report((p, "names nobody") for p in arrivals if p.stage.name(p.about.person) not in p.text)


def test_a_move_that_tells_facts_tells_them_in_every_voice():
    def tells(rule):
        return any(tag.symbol.startswith("fact") for tag in tags_in(rule.parts))

    book = stage(CASTS[0]).book
    telling = {
        symbol
        for symbol, keys in book.items()
        if all(tells(rule) for key in keys for rule in keys[key] if "speaker=" not in str(key))
    }
    assert telling > {"tell_day", "tell_rumour", "confide", "vent"}
    silent = (p for p in every_proof() if p.rule.key.symbol in telling and not tells(p.rule))
    report((proof, "drops the facts") for proof in silent)


def test_no_voice_blurs_what_the_shared_rules_tell_apart():
    """A speaker's key beats every shared one, so it has to make the same distinctions."""
    blurred = []
    for keys in stage(CASTS[0]).book.values():
        own = [key for key in keys if "speaker=" in str(key)]
        shared = [{c.name for c in key.conditions} for key in keys if key not in own]
        needed = {name for name in MEANINGS if sum(name in names for names in shared) > 1}
        made = defaultdict(set)
        for key in own if "kind" not in set().union(*shared) else ():
            (speaker,) = (each for each in key.conditions if each.name == "speaker")
            made[f"{key.symbol}?{speaker}"] |= {each.name for each in key.conditions}
        blurred += [
            f"{key} needs {needed - names}" for key, names in made.items() if needed - names
        ]
    assert blurred == []


def test_every_outcome_has_two_tellings_of_its_own_from_every_side():
    """Except what weighs nothing, such as a walk, which nobody thinks worth telling."""
    town = stage(CASTS[0])

    def side(deed):
        roles = {deed.target: "receiver", deed.actor: "doer"}
        return deed.action, deed.outcome, roles.get(town.speaker, "onlooker")

    tellings = defaultdict(set)
    for proof in every_proof():
        if proof.rule.key.symbol == "event" and "speaker=" not in str(proof.rule.key):
            tellings[side(proof.about[0])].add(proof.rule)
    sides = {
        side(deed)
        for deed in town.deeds
        if deed.actor != town.speaker or deed.action not in town.barkeeps_own
    }
    assert sorted(each for each in sides if len(tellings[each]) < 2) == []


def test_what_the_narrator_may_tell_from_the_door_has_no_i_in_it():
    town = stage(CASTS[0])
    shared = (p for p in filter(deed_of, every_proof()) if "speaker=" not in str(p.rule.key))
    report(
        (proof, "speaks in the first person")
        for proof in shared
        if town.speaker not in (deed_of(proof).actor, deed_of(proof).target)
        if deed_of(proof).action not in town.barkeeps_own and FIRST_PERSON.search(proof.text)
    )


def test_the_longest_day_told_tersely_fits_in_a_line():
    """Each voice tells one event more than a day has, all with the longest brief there is."""
    town = stage(CASTS[0])
    own = (deed for deed in town.deeds if deed.actor != town.speaker and deed.target)
    longest = max(own, key=lambda deed: len(town.say("event_brief", town.scope("", (deed,)))))
    facts = tuple(replace(longest, when=Moment(day, 0)) for day in (7, 5, 6, 1))
    move = Move("tell_day", facts=facts, preface=Move("asked_before", night=1))
    for speaker in town.almanac.people:
        voice = Voice(replace(town.view, speaker=speaker), Hand({}), "", terse=True)
        assert slips(town.verbalizer.move(move, voice)) == []


def test_the_checks_catch_a_false_telling():
    faults = {
        "#actor# was rude to somebody": "leaves out",
        "#actor# insulted #target_obj# in front of Odile": "names Odile",
        "#actor# insulted #target_obj#, and he wept": "has a pronoun",
        "#target# insulted #actor_obj#": "says",
        "#actor# thanked #target_obj#": "says",
        "#actor# will insult #target_obj#": "past tense",
    }
    text = json.dumps({"@replace": ["event"], "event?action=insult&role=onlooker": list(faults)})
    planted = Stage(CASTS[0], setup_for(packs=[Pack((), (SourceFile("p/grammars/g.json", text),))]))
    proofs = [proof for case in planted.suited("event") for proof in planted.proofs(*case)]
    assert {proof.rule.text for proof in proofs} == faults.keys()
    for proof in proofs:
        found = " ".join(fault for check in OF_EVENTS for fault in check(proof))
        assert faults[proof.rule.text] in found


@pytest.mark.parametrize(
    "text",
    [
        *("It was the the end.", "Two  spaces.", "A apple.", "It's an pie.", "Yes. no.", "No stop"),
        *("A honey_bun.", "I like you 35.", "They is late.", "I gave it to he.", "Go on. " * 41),
        *("What has they done?", "I told him, who laughed."),
    ],
)
def test_the_surface_checks_catch_a_slip(text):
    assert slips(text.strip())


def test_no_rule_leads_into_a_place_with_a_word_that_the_place_may_begin_with():
    """A proof is made in one place only, where "fell in" and "in the reeds" may never meet."""
    book = stage(CASTS[0]).book
    openings = {rule.text.split()[0] for rule in rules_in({"place_at": book["place_at"]})}
    doubling = re.compile(rf"\b({'|'.join(map(re.escape, openings))}) #place_at\b")
    assert openings >= {"in", "on", "out"}
    assert [rule.text for rule in rules_in(book) if doubling.search(rule.text)] == []
