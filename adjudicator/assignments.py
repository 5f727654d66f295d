"""Keys of a game file, typed as KEY=VALUE when a game is started."""

import tomllib
from collections.abc import Iterable
from typing import Any

from adjudicator.display import shortened
from adjudicator.errors import InputError

_GIVEN_OTHERWISE = ("ruleset", "players")


def keys_from(assignments: Iterable[str]) -> dict[str, Any]:
    """Each value is TOML, or else text. Only the ruleset knows which keys and values are good."""
    keys: dict[str, Any] = {}
    for assignment in assignments:
        name, sign, text = (part.strip() for part in assignment.partition("="))
        key = name.lower().replace("-", "_")
        if not (key and sign and text):
            raise InputError(
                f"write KEY=VALUE, as in last_round=12, not {shortened(assignment, 40)!r}"
            )
        if key in _GIVEN_OTHERWISE:
            raise InputError(f"{key} cannot be set this way, as it has an option of its own")
        if key in keys:
            raise InputError(f"{shortened(key, 40)} is given twice")
        keys[key] = _value(text)
    return keys


def _value(text: str) -> object:
    try:
        (value,) = tomllib.loads(f"value = {text}").values()
    except (ValueError, RecursionError):
        return text
    return value
