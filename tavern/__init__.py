"""Hearsay by night: the tavern, its talk, its saves and its screens."""
