"""The `tavern` command."""
