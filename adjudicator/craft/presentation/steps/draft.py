"""A sheet in the writing: the nation as it would leave it, and its text with orders changed."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from typing import Any

from adjudicator.base import resources
from adjudicator.core.notices import Effect, Kind
from adjudicator.core.rounds import Order, Reading
from adjudicator.core.steps import NextStep, rewritten
from adjudicator.craft.model.orders import Command, Rally, only_conditions
from adjudicator.craft.notation.groundwork import Groundwork
from adjudicator.craft.notation.parser import VERSION
from adjudicator.craft.notation.reading import read_sheet
from adjudicator.craft.notation.sheet import CraftSheetReader
from adjudicator.craft.notation.warnings import expected
from adjudicator.craft.position import Position
from adjudicator.kit.sheets import COMMENT

WORDS: dict[str, Any] = resources.wording("craft/steps")

Given = Command | Rally
Steps = Iterator[NextStep]


def say(key: str, /, **details: object) -> str:
    return str(WORDS[key]).format(**details)


class Draft:
    def __init__(self, view: Position, player: str, text: str) -> None:
        self.view, self.player, self.text = view, player, text
        self.reading = read_sheet(view, player, text)
        self.sheet = CraftSheetReader(view, player, "", VERSION)
        self.own, self.nation = self.sheet.queues.own, self.sheet.nation
        self.foreign = [each for each in view.pieces.values() if each.nation != self.sheet.letter]
        # Each order, with the pieces or the rally for which no later one has replaced it.
        self.given: list[tuple[Given, set[str]]] = []
        for order in self.reading.orders:
            if isinstance(order, Given):
                self._hold(order)
            self.sheet.queues.take(order)

    def _hold(self, order: Given) -> None:
        is_rally = isinstance(order, Rally)
        names = {f"rally {order.who}"} if is_rally else set(self._labels(order))
        if not (order.appends or only_conditions(order.actions)):
            for earlier, holders in self.given:
                if not only_conditions(earlier.actions):
                    holders -= names
        self.given.append((order, names))

    def _labels(self, order: Given) -> list[str]:
        return self.sheet.queues.labels(order.who) if isinstance(order, Command) else []

    @cached_property
    def coming(self) -> set[str]:
        """The kinds of which the nation's orders may bring more."""
        return set(+expected(self.sheet))

    def will_have(self, kind: str) -> bool:
        return kind in self.coming or any(each.kind == kind for each in self.own.values())

    @cached_property
    def groundwork(self) -> Groundwork:
        """As it is for one more order at the end of the sheet."""
        ground = Groundwork(self.sheet)
        for order, _ in self.given:
            for action in order.actions:
                ground.doubt_about(action)
        return ground

    def with_orders(self, changes: Mapping[int, Order | None]) -> str:
        """By their places in `given`, with None to delete. Their lines' other orders stay.

        So do comments, and as a comment all of a line that was not taken as written.
        """
        new = {id(self.given[index][0]): order for index, order in changes.items()}
        text, lines = self.text, {self.given[index][0].line for index in changes}
        for number in sorted(lines, reverse=True):
            beside = (new.get(id(old), old) for old in self.reading.orders if old.line == number)
            written = [each.canonical for each in beside if each]
            typed = self.reading.lines[number - 1]
            if self._is_doubted(number):
                written.insert(0, f"# {typed}")
            elif comment := COMMENT.search(typed):
                last = written.pop() if written else ""
                written.append(f"{last}  {typed[comment.start() :]}".lstrip())
            text = rewritten(text, self._wrapped(number), "\n".join(written))
        return text

    def is_plain(self, order: Order) -> bool:
        """Whether its line is just what a click would have written, and the sheet's last."""
        return self.text.rstrip("\n").split("\n")[order.line - 1 :] == [order.canonical]

    def _is_doubted(self, number: int) -> bool:
        notices = self.reading.notices
        return any(each.line == number and each.kind is not Kind.WARNING for each in notices)

    def _wrapped(self, number: int) -> Collection[int]:
        """The reader leaves blank the lines that it joins to one above."""
        typed, read, end = self.text.splitlines(), self.reading.lines, number
        while end < min(len(typed), len(read)) and typed[end].strip() and not read[end]:
            end += 1
        return range(number, end + 1)

    def after(self, text: str) -> "Draft | None":
        """None if the change would void some line, such as one for a group that it never forms."""
        if text == self.text:
            return self
        changed = Draft(self.view, self.player, text)
        return changed if _voided(changed.reading) <= _voided(self.reading) else None


def _voided(reading: Reading) -> set[str]:
    return {each.text for each in reading.notices if each.effect is Effect.VOID}
