"""Symbols that can never finish."""

from collections.abc import Iterator, Mapping
from functools import partial

from tavern.language.expansion.budget import MAX_STEPS
from tavern.language.expansion.deck import Piles
from tavern.language.expansion.rule_choice import SymbolKeys
from tavern.language.expansion.shortest_rules import ShortestRules, fewest_steps
from tavern.packs.errors import Problem
from tavern.packs.grammar.rule_syntax import tags_in
from tavern.workshop.lint.fix_hints import at_key, listed
from tavern.workshop.lint.reachability import Reachability, ShapedSymbol
from tavern.workshop.project import Project


def endless_faults(project: Project, reach: Reachability) -> list[Problem]:
    found = list(_always(project, reach))
    # In a game, a key that keeps coming round gives way to a lesser one.
    return found or (list(_under_a_condition(project, reach)) if project.lone else [])


def _always(project: Project, reach: Reachability) -> Iterator[Problem]:
    """Only the causes are reported, and not each symbol that leads to one."""
    calls: dict[tuple[ShapedSymbol, ...], list[list[tuple[ShapedSymbol, ...]]]] = {}
    for node, written in reach.rules.items():
        rules = written if all(written) else []  # One rule with no tag is enough to end it.
        calls[(node,)] = [[tuple(tag) for tag in rule] for rule in rules] or [[]]
        either = (tuple(tag) for rule in rules for tag in rule if len(tag) > 1)
        calls |= {nodes: [[(each,)] for each in nodes] for nodes in either}
    stuck = calls.keys() - fewest_steps(calls).keys()
    if not stuck:
        return
    import networkx as nx  # Slow to import, and most grammars finish.

    graph: nx.DiGraph[tuple[ShapedSymbol, ...]]
    graph = nx.DiGraph({a: {b for rule in calls[a] for b in rule} & stuck for a in stuck})
    for group in nx.strongly_connected_components(graph):
        symbols = {nodes[0].symbol for nodes in group if len(nodes) == 1}
        member = next(iter(group))
        if len(group) > 1 or graph.has_edge(member, member):
            through = f" through {listed(symbols)}" if len(symbols) > 1 else ""
            fault = (
                f"can never finish, as every rule leads back to it{through}; add one that does not"
            )
        elif not graph.out_degree(member):
            fault = f"can never finish within {MAX_STEPS:,} steps; give it a shorter rule"
        else:
            continue
        for symbol in symbols:
            key = next(iter(reach.book[symbol]))
            yield from at_key(project, key, "endless", f"{symbol} {fault}")


def _under_a_condition(project: Project, reach: Reachability) -> Iterator[Problem]:
    """Keys whose conditions shut out the rules that would have ended them."""
    keys_of = {symbol: SymbolKeys(keys, frozenset()) for symbol, keys in reach.book.items()}

    def piles_of(context: Mapping[str, str], symbol: str) -> Piles:
        is_dealt = symbol in keys_of and symbol not in reach.pushed and symbol not in context
        return keys_of[symbol].piles(context) if is_dealt else ()

    for symbol, keys in reach.book.items():
        for key, rules in keys.items() if len(keys) > 1 else ():
            if all(any(tags_in(rule.parts)) for rule in rules):
                context = {each.name: each.values[0] for each in key.conditions if not each.negated}
                if not ShortestRules(symbol, partial(piles_of, context)).can_finish(symbol):
                    fault = "can never finish when this key is the one that holds"
                    message = f"{symbol} {fault}; give it a rule that ends"
                    yield from at_key(project, key, "endless", message)
