"""The `tavern` command. Each subcommand imports what it needs when it runs, to start quickly."""

import gc
import sys

from tavern.cli.commands import tavern


def collect_garbage_rarely() -> None:
    """A town is many small objects with few cycles, and searching them for garbage is slow."""
    gc.set_threshold(200_000, 30, 100)


def main() -> None:
    collect_garbage_rarely()
    try:
        tavern(prog_name="tavern")
    except Exception as error:
        from tavern.reports import file_report

        sys.exit(
            "Error: Hearsay has met a bug of its own, and had to stop. Nothing saved is lost.\n"
            + file_report(error)
        )
