"""A game's options as lines of text, such as `every 2d`."""

import re

from adjudicator.base.errors import InputError
from adjudicator.judge.starting import Plan, unlinked
from adjudicator.text.display import shortened

_OPTION = re.compile(
    r"-*(?P<key>last round|open after|stand in|moderator plays|[a-z-]+)[\s:=]*(?P<value>.*)", re.I
)


def _option(line: str) -> tuple[str, str]:
    option = _OPTION.fullmatch(line.strip())
    if not option:
        raise InputError(f"{shortened(line.strip(), 40)!r} is no option and its value")
    return option["key"].lower().replace(" ", "-"), unlinked(option["value"])


def changes_in(text: str) -> dict[str, str]:
    """Several are parted by semicolons, or begin with two hyphens as on the command line."""
    options = map(_option, filter(str.strip, re.split(r";| (?=--)", text)))
    return {key: value or "yes" for key, value in options}


def plan_from(name: str, text: str) -> Plan:
    lists: dict[str, list[str]] = {"player": [], "set": [], "rule": [], "homes": []}
    options = {}
    for line in filter(str.strip, text.splitlines()):
        key, value = _option(line)
        if key in lists:
            lists[key].append(value)
        else:
            options[key] = value or "yes"
    return Plan(
        name=name,
        players=lists["player"],
        options=options,
        keys=lists["set"],
        rules=lists["rule"],
        homes=lists["homes"],
    )
