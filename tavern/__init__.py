"""Hearsay by night: the tavern, its talk, its saves and its screens."""

__version__ = "0.1.0"
