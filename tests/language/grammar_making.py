"""Small grammars for tests, from dicts."""

import json

from tavern.language.grammar import Grammar
from tavern.packs.grammars import load_grammars
from tavern.packs.sources import Source


def grammar_of(*layers, shades=()):
    """Each dict is a layer, written to `g.json` with its first key on line 2."""
    sources = [[Source("g.json", json.dumps(layer, indent=1))] for layer in layers]
    return Grammar(load_grammars(sources), frozenset(shades))
