"""Every rule that is spoken across the bar is held to its facts, and read for slips."""

import json
from collections import defaultdict

import pytest

from tavern.conversation.moves import Move
from tavern.packs.rule_syntax import tags_in
from tavern.packs.sources import Pack, Source
from tests.games import setup_for
from tests.language.faithfulness import OF_EVENTS, omissions
from tests.language.proofs import CASTS, Stage, deed_of, every_proof, stage
from tests.surface import slips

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


def test_every_outcome_that_people_choose_has_tellings_of_its_own_from_every_side():
    def side(deed):
        me = stage(CASTS[0]).speaker
        return "doer" if deed.actor == me else "receiver" if deed.target == me else "onlooker"

    actions = stage(CASTS[0]).almanac.actions
    wanted = {
        (d.action, d.outcome, side(d)) for d in stage(CASTS[0]).deeds if actions[d.action].planned
    }
    tellings = (proof.about[0] for proof in every_proof() if proof.rule.key.symbol == "event")
    assert sorted(wanted - {(d.action, d.outcome, side(d)) for d in tellings}) == []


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
    planted = Stage(CASTS[0], setup_for(packs=[Pack((), (Source("p/grammars/g.json", text),))]))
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
    ],
)
def test_the_surface_checks_catch_a_slip(text):
    assert slips(text.strip())
