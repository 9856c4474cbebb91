"""The `tavern` command. Each subcommand imports what it needs when it runs, to start quickly."""

import gc

from tavern.cli.commands import tavern


def collect_garbage_rarely() -> None:
    """A town is many small objects with few cycles, and searching them for garbage is slow."""
    gc.set_threshold(200_000, 30, 100)


def main() -> None:
    collect_garbage_rarely()
    tavern(prog_name="tavern")
