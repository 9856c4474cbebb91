import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_game_plays_from_only_the_folders_that_a_wheel_holds(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    installed = tmp_path / "installed"
    for folder in wheel["only-include"]:
        place = installed / wheel["sources"].get(folder, folder)
        shutil.copytree(ROOT / folder, place, dirs_exist_ok=True)
    # With -S no .pth file is read, so an editable install cannot supply what is missing.
    done = subprocess.run(
        [sys.executable, "-S", "-m", "tavern", "play", "--plain", "--seed", "1"],
        cwd=installed,
        env=os.environ | {"PYTHONPATH": sysconfig.get_path("purelib")},
        input=b"",
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"Night 1." in done.stdout
