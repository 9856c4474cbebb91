"""Runs every benchmark, or those that are named."""

import importlib
import pkgutil
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import click

import benchmarks
from benchmarks.ratios import Ratio, report

Measure = Callable[..., Iterator[Ratio]]


def measures() -> dict[str, Measure]:
    """A benchmark is any module here that has a `measure`."""
    names = (each.name for each in pkgutil.iter_modules(benchmarks.__path__))
    modules = {n: importlib.import_module(f"benchmarks.{n}") for n in names if n != "__main__"}
    return {name: each.measure for name, each in modules.items() if hasattr(each, "measure")}


_MEASURES = measures()


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("names", nargs=-1, type=click.Choice(list(_MEASURES)))
@click.option(
    "--peer-data",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Neighborly's sample content: its tests/data at v2.5.0.",
)
@click.option(
    "--peer-python",
    type=click.Path(exists=True, dir_okay=False, executable=True),
    default=sys.executable,
    help="A Python that has neighborly==2.5.0 and attrs.  [default: this one]",
)
@click.option(
    "--long-save",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A sandbox game that has reached night 100, to spare `interface` from playing one.",
)
def main(
    names: tuple[str, ...], peer_data: Path | None, peer_python: str, long_save: Path | None
) -> None:
    """Measure speed and memory. The exit status is 1 if any figure misses its target."""
    chosen = _MEASURES | {"peer": partial(_MEASURES["peer"], peer_data, peer_python)}
    chosen["interface"] = partial(_MEASURES["interface"], long_save)
    sys.exit(report(ratio for name in names or chosen for ratio in chosen[name]()))


if __name__ == "__main__":
    main(prog_name="python -m benchmarks")
