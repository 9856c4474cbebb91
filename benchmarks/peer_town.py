"""A town of about 130 in Neighborly 2.5.0, as a worker: SEED FOLDER. A step of it is a month."""

import json
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks.turns import serve

_SETTLEMENT = "basic_settlement"
# The sample settlement has to be this many times its size to hold as many people as ours.
_ENLARGEMENT = 8
_KINDS = ("districts", "businesses", "characters", "residences", "job_roles", "skills")
_PLUGINS = ("events", "traits", "character_names", "settlement_names")


def main(seed: int, folder: Path) -> None:
    from neighborly import config, ecs, loaders, simulation
    from neighborly.components.character import Character

    silent = config.LoggingConfig(logging_enabled=False)
    town = simulation.Simulation(
        config.SimulationConfig(seed=seed, settlement=_SETTLEMENT, logging=silent)
    )
    plans = json.loads((folder / "settlements.json").read_bytes())
    plans[_SETTLEMENT]["districts"] *= _ENLARGEMENT
    with tempfile.TemporaryDirectory() as scratch:
        enlarged = Path(scratch, "settlements.json")
        enlarged.write_text(json.dumps(plans), encoding="utf-8")
        loaders.load_settlements(town, enlarged)
    for kind in _KINDS:
        getattr(loaders, f"load_{kind}")(town, folder / f"{kind}.json")
    for plugin in _PLUGINS:
        import_module(f"neighborly.plugins.default_{plugin}").load_plugin(town)

    def advance(steps: int) -> int:
        person_steps = 0
        for _ in range(steps):
            person_steps += len(town.world.get_components((Character, ecs.Active)))
            town.step()
        return person_steps

    serve(advance)


if __name__ == "__main__":
    main(int(sys.argv[1]), Path(sys.argv[2]))
