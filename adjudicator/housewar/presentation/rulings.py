"""The text of the rulings, from templates/housewar/rulings.toml."""

from collections.abc import Iterable

from msgspec import Struct

from adjudicator import resources


class Ruling(Struct, frozen=True):
    gist: str  # a sentence or two for a newcomer
    text: str


def ruling(number: str) -> Ruling:
    entry = resources.wording("housewar/rulings")[number]
    return Ruling(entry["gist"], " ".join(entry["text"].split()))


def in_order(numbers: Iterable[str]) -> list[str]:
    """Each once, as the rulebook has them."""
    cited = set(numbers)
    return [number for number in resources.wording("housewar/rulings") if number in cited]
