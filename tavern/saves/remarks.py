"""The things that the barkeep said and could have left unsaid."""

from collections.abc import Sequence

from tavern.conversation.exchange import EXCHANGES
from tavern.saves.archive import PastTurn


def is_remark(move_id: str | None) -> bool:
    """Whether small talk could take a move's place. It cannot greet, serve, answer or close up."""
    exchange = EXCHANGES.get((move_id or "").partition(":")[0])
    return exchange is not None and "talk" in exchange.phases and not exchange.urgent


def remarks(turns: Sequence[PastTurn]) -> list[PastTurn]:
    return [turn for turn in turns if is_remark(turn.chose) and turn.lines]
