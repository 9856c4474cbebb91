from tavern.game.mystery.case import MILESTONES
from tavern.game.night.talking import send_home
from tavern.game.records import records_of, restore
from tavern.ui.text.transcript import last_words
from tests.game.mystery.cases import SETUP, Inquiry
from tests.games import moves


def cornered():
    """The culprit has given up one story, and stands by another that a witness denies."""
    inquiry = Inquiry()
    inquiry.hear_everyone()
    culprit = inquiry.truth.culprit
    witness = inquiry.gainsay(culprit)
    assert inquiry.put(culprit, witness) == inquiry.put(culprit, witness) == ["bluster"]
    for each in inquiry.case.witnesses.values():
        each.shake()
    assert inquiry.put(culprit, witness) == ["change_story"]
    witness = inquiry.gainsay(culprit)
    assert inquiry.put(culprit, witness) == ["stand_firm"]
    return inquiry, culprit, f"cite:{witness}:{inquiry.hour}"


def test_a_broken_story_and_a_clue_bring_a_confession_and_the_culprit_can_be_forgiven():
    inquiry, culprit, lie = cornered()
    inquiry.ask(culprit, f"accuse:{culprit}")
    assert inquiry.frame.scene.cast["accused"] == culprit
    assert "break_down" not in inquiry.said(lie)
    saved = restore(SETUP.content, "mystery", SETUP.seed, records_of(inquiry.state))
    assert saved.case.hearing == inquiry.case.hearing
    assert "break_down" in inquiry.said("cite:trace")
    assert set(inquiry.legal()) == {"pardon", "condemn", "close"}
    inquiry.choose("pardon")
    assert set(inquiry.legal()) == {"close"}
    inquiry.choose("close")
    assert (inquiry.frame.ending.id, inquiry.frame.ending.won) == ("mended", True)

    epilogue = inquiry.play.epilogue()
    happened, told, *_ = epilogue.chapters
    assert epilogue.what_if is None
    name = SETUP.content.person[culprit].name
    assert f"{name} went to" in happened.paragraphs[0]
    assert told.paragraphs[0].startswith(f"{name} told you")
    assert "That was a lie as well" in told.paragraphs[0]
    assert not inquiry.frame.notices


def test_lint_knows_of_every_milestone_that_a_case_reaches():
    inquiry, culprit, lie = cornered()
    inquiry.ask(culprit, f"accuse:{culprit}")
    inquiry.choose(lie, "cite:trace", "pardon")
    reached = {each.partition(":")[0] for each in inquiry.case.milestones()}
    assert reached == set(MILESTONES) - {"wronged", "unproven", "condemn", "plead"}


def test_a_culprit_with_a_story_in_reserve_tells_it_and_walks_out():
    inquiry = Inquiry()
    inquiry.hear_everyone()
    culprit = inquiry.truth.culprit
    witness = inquiry.gainsay(culprit)
    inquiry.put(culprit, witness)
    inquiry.ask(culprit, f"accuse:{culprit}")
    said = moves(inquiry.choose("cite:trace", f"cite:{witness}:{inquiry.hour}"))
    assert {"blurt_it_out", "walk_out"} <= set(said)
    assert inquiry.case.book.timeline.has_changed_story(culprit, inquiry.hour)
    assert [each.outcome for each in inquiry.case.accusations] == ["unproven"]


def test_a_name_alone_is_no_accusation_and_a_wrong_one_hurts():
    inquiry = Inquiry()
    assert "accuse" not in inquiry.legal()
    clock = inquiry.frame.clock
    assert "hold_tongue" in inquiry.said(f"suspect:{inquiry.truth.culprit}")
    assert (inquiry.frame.clock, inquiry.case.accusations) == (clock, ())
    inquiry.hear_everyone()
    innocent, world = inquiry.truth.scapegoat, inquiry.state.world
    inquiry.state.evening.turn_away()
    slight = next(each for each in inquiry.truth.slights if each.target == innocent)
    inquiry.state.mind.learn(world.people[innocent].mind.on(slight))
    inquiry.ask(innocent, f"accuse:{innocent}")
    said = inquiry.said("drop_charge")
    assert {"blurt_it_out", "take_it_hard", "take_their_side"} <= set(said)
    assert world.value("trust", innocent, "barkeep") < 0
    assert "hurt_lingers" in moves(inquiry.choose("close"))
    assert innocent not in [guest.id for guest in inquiry.frame.guests]


def test_nothing_is_planted_by_day_while_the_barkeep_is_on_an_errand():
    inquiry = Inquiry()
    inquiry.choose("close")
    inquiry.choose(inquiry.legal()["errand"][0], "close")
    assert (inquiry.frame.day, inquiry.case.planted) == (3, None)
    inquiry.choose(inquiry.legal()["errand"][0])
    assert inquiry.case.planted.when.day == 3


def test_on_the_fourth_night_an_innocent_is_blamed_and_on_the_last_is_named():
    inquiry = Inquiry()
    inquiry.choose("close", "close")
    assert "case_turns" in moves(inquiry.choose("close"))
    moods = {guest.id: guest.mood for guest in inquiry.frame.guests}
    assert moods[inquiry.case.book.plaintiff] == "angry"
    planted = next(e for e in inquiry.events if e.deed.action == "plant_evidence")
    assert planted.deed.actor == inquiry.truth.culprit
    inquiry.ask(inquiry.truth.scapegoat, "ask_noticed")
    inquiry.ask(inquiry.truth.scapegoat, "ask_noticed")
    assert inquiry.truth.culprit in inquiry.case.book.timeline.clue("look").people
    inquiry.choose(*["close"] * 4)
    assert {"blamed", "no_name"} <= {line.scene for line in inquiry.lines}
    assert inquiry.frame.ending.id == "scapegoat"
    closing = inquiry.frame.lines
    assert closing[last_words(closing) - 1].scene == "no_name"


def test_a_victim_who_is_fetched_back_from_home_has_still_had_supper():
    inquiry, culprit, _ = cornered()
    victim, evening = inquiry.case.book.plaintiff, inquiry.state.evening
    send_home(evening, victim)
    inquiry.ask(culprit, f"accuse:{culprit}")
    assert "victim_fetched" in moves(inquiry.frame.lines)
    (guest,) = (each for each in inquiry.frame.guests if each.id == victim)
    assert (guest.status, guest.dish) == ("served", "cheese")
