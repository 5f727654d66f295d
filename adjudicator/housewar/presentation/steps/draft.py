"""A sheet in the writing: how it reads, what it would bring, and its text with orders changed."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any, TypeVar

from msgspec.structs import replace

from adjudicator.base import resources
from adjudicator.core.notices import Kind
from adjudicator.core.players import seats_from
from adjudicator.core.rounds import Order, Reading, Result
from adjudicator.core.steps import rewritten
from adjudicator.housewar.model.orders import Timed, timed_subject
from adjudicator.housewar.notation.fragments import turn_of_heading
from adjudicator.housewar.notation.reading import read_sheet
from adjudicator.housewar.position import Position
from adjudicator.housewar.presentation.lists import spelt_orders
from adjudicator.housewar.rules.plans import Plan
from adjudicator.housewar.rules.rehearsal import rehearse
from adjudicator.kit.sheets import COMMENT

AnOrder = TypeVar("AnOrder", bound=Order)
_WORDS: dict[str, Any] = resources.wording("housewar/steps")


def say(key: str, /, **details: object) -> str:
    """`plot.prompt` is the `prompt` of the table `plot`."""
    table, _, name = key.rpartition(".")
    return str((_WORDS[table] if table else _WORDS)[name]).format(**details)


class Draft:
    def __init__(self, position: Position, player: str, text: str) -> None:
        self.position, self.player, self.text = position, player, text
        self.reading = read_sheet(position, player, text)
        self.plan = Plan(player, self.reading.orders)
        self.others = position.others(player)
        self.reigns = position.reigns(player)
        self.turns = position.turns or range(1)  # an order of peace has turn 0

    def given(self, kind: type[AnOrder], turn: int = 0) -> AnOrder | None:
        fitting = (each for each in self.plan.all(kind) if getattr(each, "turn", turn) == turn)
        return next(fitting, None)

    def house(self, name: str, word: str = "house") -> str:
        """As a step's key."""
        return f"{word} {seats_from(self.player, self.position.players)[name]}"

    def subject(self, name: str, turn: int) -> str:
        return timed_subject(name, turn, self.position.rules.turns_a_round)

    @cached_property
    def preview(self) -> Result[Position]:
        return rehearse(self.position, self.reading)

    def supposing(self, *orders: Order, without: str = "") -> Result[Position]:
        """The preview, if the sheet had these orders and none with that subject."""
        gone = {without, *(each.subject for each in orders)}
        kept = [each for each in self.reading.orders if each.subject not in gone]
        return rehearse(self.position, Reading(self.player, (), [*kept, *orders], ()))

    def writing(self, *orders: Order) -> str:
        """The text with these in place of the orders that have their subjects, or at its end."""
        span = self.position.rules.turns_a_round
        new = [replace(each, span=span) if isinstance(each, Timed) else each for each in orders]
        given = {each.canonical for each in self.reading.orders}
        new = [each for each in new if each.canonical not in given]
        return self._changed({each.subject for each in new}, new) if new else self.text

    def erasing(self, *subjects: str) -> str:
        """Also any earlier order that those had replaced, which would count again."""
        draft = self
        while any(each.subject in subjects for each in draft.reading.orders):
            draft = Draft(self.position, self.player, draft._changed(subjects, ()))
        return draft.text

    def _changed(self, subjects: Collection[str], new: Sequence[Order]) -> str:
        old = (each.line for each in self.reading.orders if each.subject in subjects)
        text, numbers = self.text, sorted(set(old), reverse=True)
        for number in numbers:
            beside = (each for each in self.reading.orders if each.line == number)
            orders = [each for each in beside if each.subject not in subjects]
            orders += new if number == numbers[0] else ()
            text = rewritten(text, [number], self._in_place_of(number, orders))
        return text if numbers else rewritten(text, (), "\n".join(self._spelt(new)))

    def _in_place_of(self, number: int, orders: Sequence[Order]) -> str:
        """A comment stays. So does all of a line in doubt: only its writer knows what it meant."""
        typed, lines = self.text.splitlines()[number - 1], self._spelt(orders) or [""]
        kinds = {each.kind for each in self.reading.notices if each.line == number}
        if kinds - {Kind.WARNING}:
            lines.insert(0, f"# {typed}")
        elif comment := COMMENT.search(typed):
            lines[-1] = f"{lines[-1]}  {typed[comment.start() :]}".lstrip()
        return "\n".join(filter(None, lines))

    def _spelt(self, orders: Sequence[Order]) -> list[str]:
        """Under a heading such as `Turn 2:`, an order for the first turn must say so."""
        lines = []
        for is_timed in (False, True):
            alike = [replace(e, line=0) for e in orders if isinstance(e, Timed) == is_timed]
            for _, line in spelt_orders(alike):
                is_unclear = is_timed and self._has_heading and not line.startswith("TURN")
                lines.append(f"TURN {self.turns[0]} {line}" if is_unclear else line)
        return lines

    @cached_property
    def _has_heading(self) -> bool:
        lines = (each.strip("#/ ") for each in self.text.splitlines())
        return self.position.at_war and any(map(turn_of_heading, lines))
