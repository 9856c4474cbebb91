"""The simulation in another game."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from worldsim import define

ROOT = Path(__file__).parent.parent.parent


def test_the_manuals_example_prints_what_it_says_and_imports_nothing_of_the_tavern():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    section = page.split("## Using `worldsim` alone")[1]
    example, printed = re.findall(r"```\w*\n(.*?)```", section, re.DOTALL)[:2]
    barred = "import sys; sys.modules['tavern'] = None\n"
    command = [sys.executable, "-c", barred + example]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert (ran.stdout, ran.stderr) == (printed, "")


def test_one_number_can_be_changed_and_the_rest_kept():
    changed, usual = define("tuning.gossip.circle = 9").tuning, define("").tuning
    assert changed.gossip == usual.gossip.model_copy(update={"circle": 9}) != usual.gossip


def test_an_id_that_names_nothing_is_an_error():
    with pytest.raises(ValueError, match=r'person\.ann\.home: there is no place "hut"'):
        define('person.ann = { name = "Ann", home = "hut" }')
