"""The kinds of value that fields of content hold."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PlainValidator

from worldsim.conditions import parser
from worldsim.conditions.expressions import Call, Condition, Effect, Expression, Number

_ID = re.compile(r"[a-z][a-z0-9_]*")
_FORMULAS_REMEMBERED = 4096


class Model(BaseModel):
    """An entry of content. A field that it does not know is an error, since it is a misspelling."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


def _identifier(text: str) -> str:
    if not _ID.fullmatch(text):
        raise ValueError(
            f'"{text}" cannot be an id: use small letters, digits and _, starting with a letter'
        )
    return text


def _printable(text: str) -> str:
    if re.search(r"[\x00-\x1f\x7f-\x9f]", text):
        raise ValueError(
            "this holds a line break or another control character; remove it, "
            "or to carry long text over, end its line with \\"
        )
    return text


def _time_of_day(text: str) -> str:
    if not re.fullmatch(r"([01][0-9]|2[0-3]):[0-5][0-9]", text):
        raise ValueError(f'"{text}" is not a time of day: write it like "06:30" or "14:00"')
    return text


def minutes_of(time_of_day: str) -> int:
    """Minutes since midnight."""
    hours, minutes = time_of_day.split(":")
    return int(hours) * 60 + int(minutes)


def _parsed(parse: Callable[[str], Any]) -> PlainValidator:
    parse = lru_cache(_FORMULAS_REMEMBERED)(parse)  # Each story reads much the same ones again.

    def validate(value: object) -> Any:
        if not isinstance(value, str):
            raise ValueError('this should be text in quotes, as in "has(actor, coin) …"')
        return parse(value)

    return PlainValidator(validate, json_schema_input_type=str)


def _chance(value: object) -> Expression | None:
    if isinstance(value, str):
        return None if value == "otherwise" else parser.parse_expression(value)
    if isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value <= 1:
        return Number(float(value))
    raise ValueError('a chance is a number from 0 to 1, a formula in quotes, or "otherwise"')


Id = Annotated[str, AfterValidator(_identifier)]
Text = Annotated[str, AfterValidator(_printable)]
Name = Annotated[str, Field(min_length=1, max_length=60), AfterValidator(_printable)]
TimeOfDay = Annotated[str, AfterValidator(_time_of_day)]
Share = Annotated[float, Field(ge=0, le=1)]
Positive = Annotated[float, Field(gt=0, le=parser.MAX_NUMBER)]
Count = Annotated[int, Field(ge=0, le=parser.MAX_NUMBER)]
Steps = Annotated[int, Field(ge=1, le=parser.MAX_NUMBER)]

Conditions = tuple[Annotated[Condition, _parsed(parser.parse_condition)], ...]
Effects = tuple[Annotated[Effect, _parsed(parser.parse_effect)], ...]
Amount = Annotated[Expression, _parsed(parser.parse_expression)]
Calls = tuple[Annotated[Call, _parsed(parser.parse_call)], ...]
Chance = Annotated[Expression | None, PlainValidator(_chance, json_schema_input_type=str | float)]
