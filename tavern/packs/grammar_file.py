"""Checking one grammar file and turning it into rules."""

from collections import Counter
from hashlib import blake2b

from tavern.packs.errors import PackError, Problem
from tavern.packs.json_reader import Document, Member, Members, Value
from tavern.packs.keys import Key, parse_key
from tavern.packs.rule_syntax import RuleSyntaxError, parse_rule
from tavern.packs.rulebook import Rule
from tavern.packs.sources import Source

REPLACE = "@replace"
"""The key that lists the symbols a pack replaces. To stock Tracery it is one more symbol."""


class GrammarFile:
    """The sound rules of one file, the symbols it replaces, and all that is wrong with it."""

    def __init__(self, source: Source, layer: int) -> None:
        self.rules: dict[Key, list[Rule]] = {}
        self.replaces: dict[str, int] = {}  # Each symbol, and the line that names it.
        self.problems: list[Problem] = []
        self.name = source.name
        self._layer = layer
        try:
            self._document = Document(source)
        except PackError as error:
            self.problems += error.problems
        else:
            self._read(self._document.root)

    def _read(self, root: Value) -> None:
        if not isinstance(root.data, Members):
            self._note(root.offset, 'a grammar is one object, such as {"greet": ["Evening."]}', "")
            return
        # Of two members with one name the later counts, as it does in stock Tracery.
        for member in {member.name: member for member in root.data}.values():
            if member.name == REPLACE:
                for text, value in self._texts(member):
                    self.replaces[text] = self._document.line(value.offset)
                continue
            rules = self._rules(member)
            try:
                self.rules.setdefault(parse_key(member.name), []).extend(rules)
            except ValueError as error:
                self._note(member.offset, str(error), member.name)
            if member.value.data == []:
                self._note(member.offset, 'has no rules; to say nothing, write [""]', member.name)

    def _texts(self, member: Member) -> list[tuple[str, Value]]:
        texts = []
        for value in member.value.data if isinstance(member.value.data, list) else [member.value]:
            if isinstance(value.data, str):
                texts.append((value.data, value))
            else:
                self._note(value.offset, "a rule must be text, in double quotes", member.name)
        return texts

    def _rules(self, member: Member) -> list[Rule]:
        rules = []
        copies: Counter[str] = Counter()
        for text, value in self._texts(member):
            copies[text] += 1
            try:
                parts, digest = parse_rule(text), _digest(text, copies[text])
            except RuleSyntaxError as error:
                offset = self._document.offset_within(value, error.index)
                self._note(offset, str(error), member.name)
            except UnicodeEncodeError as error:
                offset = self._document.offset_within(value, error.start)
                self._note(offset, "this is half of a character; type it in whole", member.name)
            else:
                line = self._document.line(value.offset)
                rules.append(Rule(text, parts, digest, self.name, line, self._layer))
        return rules

    def _note(self, offset: int, message: str, where: str) -> None:
        self.problems.append(self._document.problem(offset, message, where))


def _digest(text: str, copy: int) -> str:
    # Tracery writers repeat a rule to make it likelier, so each copy counts as a rule of its own.
    return blake2b(text.encode(), digest_size=5, salt=b"%d" % copy).hexdigest()
