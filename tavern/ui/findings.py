"""What lint finds, in words."""

from collections import Counter
from collections.abc import Iterable

from tavern.packs.errors import Problem


def described(finding: Problem) -> str:
    """The message, led by the key or field at fault unless it names that already."""
    where, message = finding.where, finding.message
    if not where or message.startswith(f"{where.partition('?')[0]} "):
        return message
    return f"{where} {message}" if message.startswith(("has ", "is ")) else f"{where}: {message}"


def tally(findings: Iterable[Problem]) -> str:
    counts = sorted(Counter(each.severity for each in findings).items())
    return " and ".join(f"{n} {severity}{'s' * (n > 1)}" for severity, n in counts) or "no findings"
