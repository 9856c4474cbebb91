"""A story's aims in words, for any front end."""

from tavern.game.frames import Frame, Progress
from tavern.game.setup import Setup


def night_of(setup: Setup, frame: Frame) -> str:
    if frame.ending:
        return frame.ending.title
    if frame.phase == "errand":
        return f"Day {frame.day}"
    last = setup.story.nights
    return f"Night {frame.day}" + (f" of {last}" if last else "")


def standing(aim: Progress) -> str:
    """How far an aim has come, as briefly as it can be said."""
    if aim.limit:
        return f"{aim.count} (at most {aim.of})"
    return "done" if aim.done else f"{aim.count} of {aim.of}"


def described(aim: Progress) -> str:
    title = f"{aim.text} (optional)" if aim.optional else aim.text
    return f"{title}: {standing(aim)}. {aim.hint}".rstrip()
