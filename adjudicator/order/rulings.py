"""The text of the rulings, from templates/order/rulings.toml."""

import re
from collections.abc import Iterable

from msgspec import Struct

from adjudicator import resources


class Ruling(Struct, frozen=True):
    number: str
    gist: str  # one sentence for a newcomer
    text: str


class ClosePoint(Struct, frozen=True):
    """A point on which the author's text supports another reading."""

    ruling: str
    taken: str
    other: str


def ruling(number: str) -> Ruling:
    entry = resources.wording("order/rulings")["ruling"][number]
    return Ruling(number, entry["gist"], " ".join(entry["text"].split()))


def close_point(name: str) -> ClosePoint:
    """`name` is its ruling's number, with a letter where one ruling has several."""
    entry = resources.wording("order/rulings")["close"][name]
    return ClosePoint(name.rstrip("ab"), entry["taken"], entry["other"])


def in_order(numbers: Iterable[str]) -> list[str]:
    return sorted(set(numbers), key=lambda each: ([*map(int, re.findall(r"\d+", each))], each))
