"""The three front ends: Textual, plain text and JSON. None of them holds a rule."""
