"""What can go wrong with a save."""


class SaveError(Exception):
    """A save cannot be read or written. The message names the file, the cause and the cure."""
