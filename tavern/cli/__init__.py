"""The `tavern` command. Each subcommand imports what it needs when it runs, to start quickly."""

from tavern.cli.commands import tavern


def main() -> None:
    tavern(prog_name="tavern")
