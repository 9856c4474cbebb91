import pytest

from tests.chronicles import PIE, said, saying
from tests.worlds import term
from worldsim.state.facts import Deed

AT_HOME = 'story.inn.place = "home"'


def dusk(*files):
    table = saying(*PIE, files=files)
    return table, table.choose("close")


def glimpsed(lines):
    return [fact["action"] for line in said(lines, "glimpse") for fact in line.facts]


def test_what_is_told_at_dusk_is_true_and_is_all_that_is_learned():
    table, lines = dusk(AT_HOME)
    told = {fact["id"] for line in said(lines, "glimpse") for fact in line.facts}
    known = [deed for deed, _ in table.play.state.mind.believed(Deed)]
    assert glimpsed(lines) == ["ask_out"]
    assert {deed.id for deed in known} == told
    assert set(known) <= {event.deed for event in table.events}


def test_what_follows_from_a_glimpse_names_it_as_its_source():
    table, lines = dusk(AT_HOME)
    (glimpse,) = (fact["id"] for line in said(lines, "glimpse") for fact in line.facts)
    assert table.play.state.mind.claim_on(term("dating(ann, bo)")).source.event == glimpse


def test_a_consequence_seen_from_the_door_is_pointed_out_at_once():
    _, lines = dusk(AT_HOME)
    assert [line.move for line in lines if not line.speaker][1:3] == ["glimpse", "because_of_you"]
    assert "you told Ann that Bo loves pie" in said(lines, "because_of_you")[0].text


def test_what_someone_on_the_spot_could_miss_is_missed_from_the_door():
    assert "ask_out" not in glimpsed(dusk(AT_HOME, "action.ask_out.visibility = 0.99")[1])


@pytest.mark.parametrize(
    ("earshot", "crowd", "heard"), [(3, 1, True), (2, 1, False), (3, 3, False)]
)
def test_out_of_sight_only_a_great_thing_done_before_a_crowd_carries(earshot, crowd, heard):
    tuning = f"tuning.chronicle = {{ earshot = {earshot}, crowd = {crowd} }}"
    table, lines = dusk('story.inn.place = "orchard"', tuning)
    assert ("ask_out" in glimpsed(lines)) == heard
    assert "give" not in glimpsed(lines)
    notes = [note for page in table.play.notebook().events for note in page.notes]
    assert [n.marks for n in notes if n.fact["action"] == "ask_out"] == [("hearsay",)] * heard


def test_a_tavern_that_is_nowhere_has_no_view():
    assert said(dusk()[1], "glimpse") == []


def test_an_occasion_is_announced_the_night_before_and_recalled_on_the_day():
    fair = 'occasion.fair = { name = "Goose Fair", place = "lane", first = 2, begins = "10:00", '
    table = saying(files=[fair + 'ends = "12:00" }'])
    (eve,), (day,) = said(table.lines, "gathering"), said(table.choose("close"), "gathering")
    assert "Goose Fair" in eve.text
    assert "tomorrow" in eve.text.lower()
    assert "Goose Fair" in day.text
    assert said(table.choose("close"), "gathering") == []


def test_an_occasion_that_runs_until_opening_time_is_not_spoken_of_as_over():
    fair = 'occasion.fair = { name = "Goose Fair", place = "lane", first = 2, begins = "16:00", '
    table = saying(files=[fair + 'ends = "20:00" }'])
    (note,) = said(table.choose("close"), "gathering")
    assert any(words in note.text for words in ("still in full", "It is Goose", "Tonight is"))
