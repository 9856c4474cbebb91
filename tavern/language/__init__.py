"""Putting moves into words, through Tracery."""
