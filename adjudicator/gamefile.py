"""Checking the keys of a game file against a typed schema, with errors that name the field."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar, get_args

import msgspec
from msgspec import Struct

from adjudicator.errors import PositionError
from adjudicator.spelling import suggestion

FORMAT = 1

S = TypeVar("S", bound=Struct)

_TYPE_NAMES = {
    "int": "a whole number",
    "float": "a fraction",
    "str": "text in quotes",
    "bool": "true or false",
    "array": "a list in [ ]",
    "object": "a table in { }",
    "null": "nothing",
}


def parse(game: Mapping[str, Any], schema: type[S]) -> S:
    """`game` as a `schema`, whose structs forbid unknown fields. Raises PositionError."""
    _check_format(game.get("format", FORMAT) if isinstance(game, Mapping) else FORMAT)
    try:
        return msgspec.convert(game, schema, strict=False)
    except msgspec.ValidationError as error:
        raise _explained(str(error), schema) from None


def _check_format(version: object) -> None:
    if isinstance(version, int) and version > FORMAT:
        problem = f"the file has format {version}, and this version reads up to {FORMAT}: upgrade"
        raise PositionError("format", problem)


def _explained(complaint: str, schema: type[Struct]) -> PositionError:
    problem, _, where = complaint.partition(" - at `")
    field = where.rstrip("`").lstrip("$.")
    if found := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        keys = _keys_at(field, schema)
        hint = suggestion(found[1], keys) or f" (the keys are {', '.join(keys)})"
        return PositionError(_joined(field, found[1]), f"unknown key{hint}")
    if found := re.fullmatch(r"Object missing required field `(.*)`", problem):
        return PositionError(_joined(field, found[1]), "this key is missing")
    problem = re.sub(r"`(\w+)( \| null)?`", lambda m: _TYPE_NAMES.get(m[1], m[1]), problem)
    problem = problem.replace(">=", "of at least").replace("<=", "of at most")
    return PositionError(field or "the file", problem[0].lower() + problem[1:])


def _joined(field: str, key: str) -> str:
    return f"{field}.{key}" if field else key


def _keys_at(field: str, schema: type[Struct]) -> list[str]:
    for key in re.findall(r"[a-z_]+", field):
        schema = _struct_in(_fields(schema).get(key)) or schema
    return list(_fields(schema))


@cache
def _fields(schema: type[Struct]) -> dict[str, Any]:
    return {field.encode_name: field.type for field in msgspec.structs.fields(schema)}


def _struct_in(annotation: Any) -> type[Struct] | None:
    if isinstance(annotation, type) and issubclass(annotation, Struct):
        return annotation
    return next(filter(None, map(_struct_in, get_args(annotation))), None)
