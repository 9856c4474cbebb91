"""Commands for saved games."""

from pathlib import Path

import click

from tavern.cli import options


@click.command()
def saves() -> None:
    """List saved games."""
    from tavern.cli.reading import list_saves

    list_saves()


@click.command()
@click.argument("file", type=options.FILE)
@click.option("--plain", is_flag=True, help="What was said, as text.  [default]")
@click.option("--json", "as_json", is_flag=True, help="What was said, one turn a line.")
@click.option("--events", is_flag=True, help="What really happened and why, as JSON. Spoilers.")
def replay(file: Path, plain: bool, as_json: bool, events: bool) -> None:
    """Read a saved game back."""
    from tavern.cli import reading

    options.at_most_one(plain=plain, json=as_json, events=events)
    reading.replay(file, "events" if events else "json" if as_json else "plain")


COMMANDS = (saves, replay)
