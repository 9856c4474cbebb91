"""One expansion, run by subclasses of the tracery package's `Grammar` and `Node`.

Tracery expands each tag: it asks the grammar for a rule, has the node expand that, and applies the
modifiers. It also keeps the stacks of pushed rules. The subclasses supply the choice of rule and
the limits, and run actions, which the package would expand with stock nodes and never undo.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeAlias

import tracery

from tavern.language.expansion.budget import Budget
from tavern.language.expansion.deck import pick
from tavern.language.expansion.errors import (
    ExpansionError,
    GrammarError,
    PassableError,
    UndefinedError,
)
from tavern.language.expansion.modifiers import Forms, modify
from tavern.language.expansion.rule_choice import Dealer
from tavern.language.expansion.trace import Trace
from tavern.packs.errors import Problem
from tavern.packs.grammar.rule_syntax import MAX_TAG_LENGTH, Action, Parts, Pop, Push, Silent, Tag
from tavern.packs.grammar.rulebook import Rule

Slots: TypeAlias = Callable[[str], str | None]
Warn: TypeAlias = Callable[[Problem], None]

_TAG_NODE = 1  # Tracery's number for this type of node.
_CHARACTERS_PER_STEP = 32


class Expansion(tracery.Grammar):  # type: ignore[misc]
    """One expansion of a symbol, made afresh so that nothing pushed or recorded outlives it."""

    def __init__(
        self,
        dealer: Dealer,
        slots: Slots | None,
        tables: Mapping[str, Forms],
        trace: Trace | None,
        warn: Warn | None,
    ) -> None:
        super().__init__({})
        self.budget = dealer.budget
        self._leniency = _Leniency(warn)
        self.modifiers = _Modifiers(dealer.budget, tables, self._leniency.go_past)
        self._dealer = dealer
        self._slots = slots
        self._trace = trace

    def text_of(self, symbol: str) -> str:
        rule = None
        try:
            rule = self._deal(symbol)
            return self.fill(rule.parts, rule)
        except ExpansionError as error:
            raise GrammarError(symbol, str(error), rule) from None

    def select_rule(self, key: str, node: object, errors: object) -> Rule | str:
        """Tracery's hook. A `str` is finished text, which is never parsed again."""
        if self._is_pushed(key):
            saved: str = pick(self.symbols[key].stack[-1].default_rules, self._dealer.rng)
            self.budget.write(len(saved))
            return saved
        before = self.budget.characters
        try:
            text = self._slots(key) if self._slots else None
        except LookupError:
            raise ExpansionError(
                "has nothing to refer to here; add a condition to its key"
            ) from None
        if text is not None:
            # If the slot ran an expansion of its own, that text has been counted once already.
            self.budget.write(max(0, before + len(text) - self.budget.characters))
            return text
        try:
            return self._deal(key)
        except UndefinedError as error:
            text = self._leniency.go_past(error)
            self.budget.write(len(text))
            return text

    def pop_rules(self, key: str) -> None:
        if self._is_pushed(key):
            super().pop_rules(key)

    def fill(self, parts: Parts, rule: Rule) -> str:
        """Expand some or all of the parts of a rule."""
        self.budget.descend()
        pieces = []
        for part in parts:
            if isinstance(part, str):
                self.budget.write(len(part))
                pieces.append(part)
            elif isinstance(part, Tag):
                pieces.append(self._tag(part, rule))
            else:
                self._act(part, rule)
        self.budget.depth -= 1
        return "".join(pieces)

    def _deal(self, symbol: str) -> Rule:
        rule = self._dealer.deal(symbol)
        if self._trace:
            self._trace.dealt(rule)
        if rule.fault and (warn := self._leniency.warn):
            warn(rule.fault)
        return rule

    def _tag(self, tag: Tag, rule: Rule) -> str:
        for action in tag.actions:
            self._act(action, rule)
        node = _TagNode(self, 0, {"type": _TAG_NODE, "raw": tag.call})
        if self._trace:
            self._trace.enter(tag.call)
        self._leniency.open_tags.append((tag, rule))
        try:
            if len(tag.call) > MAX_TAG_LENGTH:  # Tracery reads the call again at each use.
                self.budget.work(len(tag.call) // _CHARACTERS_PER_STEP)
            node.expand()
        except ExpansionError as error:
            raise GrammarError(tag.symbol, str(error), rule) from None
        self._leniency.open_tags.pop()
        if self._trace:
            self._trace.leave(node.finished_text)
        for action in tag.actions:
            if isinstance(action, Push):
                self.pop_rules(action.symbol)
        return node.finished_text

    def _act(self, action: Action, rule: Rule) -> None:
        self.budget.work(1)
        match action:
            case Push(symbol, options):
                self.push_rules(symbol, [self.fill(option, rule) for option in options])
            case Pop(symbol):
                self.pop_rules(symbol)
            case Silent(parts):
                self.fill(parts, rule)

    def _is_pushed(self, symbol: str) -> bool:
        return symbol in self.symbols and bool(self.symbols[symbol].stack)


class _TagNode(tracery.Node):  # type: ignore[misc]
    """Tracery's node for a tag, changed to take rules that are parsed already."""

    grammar: Expansion
    finished_text: str

    def expand_children(self, child_rule: Rule | str, prevent_recursion: bool = False) -> None:
        if isinstance(child_rule, str):
            self.grammar.budget.work(1)
            self.finished_text = child_rule
        else:
            self.finished_text = self.grammar.fill(child_rule.parts, child_rule)


class _Leniency:
    """The way past a fault that stock Tracery goes past, if there is someone to `warn`.

    It stands apart from the expansion, which then holds no cycle for the collector to find.
    """

    def __init__(self, warn: Warn | None) -> None:
        self.warn = warn
        self.open_tags: list[tuple[Tag, Rule]] = []

    def go_past(self, error: PassableError) -> str:
        if not self.warn:
            raise error
        tag, rule = self.open_tags[-1]
        if isinstance(error, UndefinedError):
            message, code, where = f"{tag.symbol} {error}", "undefined", tag.symbol
        else:
            message, code, where = str(error), "unknown-modifier", str(rule.key)
        self.warn(Problem(rule.file, message, rule.line, where=where, code=code))
        return error.text


class _Modifiers:
    """A stand-in for Tracery's table of modifiers, which charges each use to the budget."""

    def __init__(
        self, budget: Budget, tables: Mapping[str, Forms], go_past: Callable[[PassableError], str]
    ) -> None:
        self._budget = budget
        self._go_past = go_past
        self._tables = tables

    def get(self, name: str, default: None) -> Callable[..., str]:
        return partial(self._apply, name)

    def _apply(self, name: str, text: str, *arguments: str) -> str:
        self._budget.work(1 + len(text) // _CHARACTERS_PER_STEP)
        try:
            modified = modify(name, text, arguments, self._tables)
        except PassableError as error:
            modified = self._go_past(error)
        self._budget.write(len(modified) - len(text))
        return modified
