"""Finding, reading and merging content and grammars."""
