from tests.workshop.writing import findings, pack, write


def test_what_one_world_or_one_person_would_lack_is_an_error(tmp_path):
    folder = pack(tmp_path / "p", {"chat": "#moat#"}, 'person.sammy.pronouns = "female"')
    write(folder / "grammars" / "h.json", {"@world": ["castle", "crostown"], "moat": "Wet."})
    found = {each["code"]: each["message"] for each in findings(folder)}
    assert found.keys() == {"undefined", "unknown-id", "bad-field"}
    assert "moat is defined only for other worlds" in found["undefined"]
    assert "did you mean crosston" in found["unknown-id"]
    assert '"female" are not understood' in found["bad-field"]


def test_a_move_needs_words_in_every_world(tmp_path):
    folder = pack(tmp_path / "p", {"@replace": ["side_effect"], "chat": "Well."})
    write(folder / "grammars" / "h.json", {"@world": "crosston", "side_effect": "Word spreads."})
    (found,) = findings(folder)
    assert (found["code"], found["file"][-6:]) == ("no-words", "h.json")
    assert "side_effect has no words in castle" in found["message"]
