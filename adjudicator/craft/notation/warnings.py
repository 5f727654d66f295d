"""Warnings about a sheet that can be followed, but is unlikely to do as its writer meant."""

from collections import Counter
from itertools import pairwise

from adjudicator.core.notices import Fault, Finding
from adjudicator.core.rounds import Order
from adjudicator.craft.model import actions
from adjudicator.craft.model.actions import Queued
from adjudicator.craft.model.catalogue import KINDS, TRAINS, UPGRADES
from adjudicator.craft.model.legality import upgraded_at
from adjudicator.craft.model.options import Rules
from adjudicator.craft.model.orders import Command, Rally
from adjudicator.craft.model.pieces import Piece, kind_and_number, kind_of
from adjudicator.craft.notation import faults
from adjudicator.craft.notation.groundwork import Groundwork
from adjudicator.craft.notation.names import is_awaited
from adjudicator.craft.notation.sheet import CraftSheetReader
from adjudicator.kit.reading import Located

_LONG = (actions.Build, actions.Harvest, actions.Wait)


def warn(sheet: CraftSheetReader) -> None:
    warner = _Warner(sheet)
    for located in sheet.taken.values():
        warner.of_order(located)
    warner.of_queues()
    if sheet.since(2):
        warner.of_crowds()
        warner.of_means()


class _Warner:
    def __init__(self, sheet: CraftSheetReader) -> None:
        self._sheet = sheet
        self._lines = {each.line.number: each for each in sheet.taken.values()}
        self._told: set[tuple[int, str]] = set()
        self._expected = expected(sheet)
        self._ground = Groundwork(sheet)

    def _note(self, number: int, fault: Fault, /, **details: object) -> None:
        """Once a line, however many pieces it names."""
        if number in self._lines and (number, fault.code) not in self._told:
            self._told.add((number, fault.code))
            self._sheet.note_on(self._lines[number].line, fault, self._lines[number].at, **details)

    def of_order(self, located: Located[Order]) -> None:
        order, sheet = located.order, self._sheet
        if not isinstance(order, Command | Rally):
            return
        named = [each.place for each in order.actions if isinstance(each, actions.Aimed)]
        if isinstance(order, Command):
            named += sheet.queues.labels(order.who)
        elif order.who.sort == "group" and order.actions != (actions.Idle(),):
            members = sheet.nation.groups.get(order.who.name, ())
            has_recruits = any(map(sheet.nation.is_yet_to_appear, members))
            if not has_recruits and not is_awaited(sheet, order.who.name):
                self._note(order.line, faults.IDLE_RALLY, name=order.who.name)
        for label in filter(self._never_comes, named):
            self._note(order.line, faults.NOT_EXPECTED, name=label)
        for action in order.actions:
            if isinstance(action, actions.FallBack) and self._never_comes(action.place):
                self._note(order.line, faults.NO_REFUGE, name=action.place)
            self._doubt(order.line, self._ground.doubt_about(action))

    def _never_comes(self, place: actions.Place | None) -> bool:
        """Whether it is a piece of the nation's that is yet to appear, and no order will bring."""
        nation = self._sheet.nation
        if not isinstance(place, str) or "." in place or not nation.is_yet_to_appear(place):
            return False
        kind, number = kind_and_number(place)
        return number > nation.numbers.get(kind, 0) + self._expected[kind]

    def _doubt(self, line: int, doubt: Finding | None) -> None:
        if doubt:
            self._note(line, doubt.fault, **doubt.details)

    def of_queues(self) -> None:
        sheet = self._sheet
        for (name, first), (same, later) in pairwise(sheet.all_queued()):
            if name == same and first.action.is_endless and self._is_new(later):
                self._note(later.line, faults.NEVER_REACHED, first=first.action, later=later.action)
        for label, piece in sheet.queues.own.items():
            before = sheet.position.pieces[piece.name]
            if not piece.queue or not self._is_new(piece.queue[0]):
                continue
            self._doubt(piece.queue[0].line, self._ground.doubt_about_way(piece))
            if not piece.job:
                continue
            is_paid_for = piece.job.task in ("build", "upgrade") and piece.action != before.action
            if is_paid_for or (piece.is_building and piece.action == actions.Idle()):
                self._note(piece.queue[0].line, faults.ABANDONS, name=label)

    def of_crowds(self) -> None:
        """Work that one line gives to several workers is not shared among them."""
        workers: dict[tuple[int, actions.Action], Counter[str]] = {}
        for label, queued in self._sheet.all_queued():
            if (
                queued.line in self._lines
                and self._is_new(queued)
                and queued.action.suits(kind_of(label))
            ):
                workers.setdefault((queued.line, queued.action), Counter())[label] += 1
        for (line, action), times in workers.items():
            first, *others = times
            details = {"order": action, "count": len(others) + 1, "name": first}
            details["then"] = "then " * getattr(self._lines[line].order, "appends", False)
            if others and isinstance(action, actions.Build | actions.Trap):
                self._note(line, faults.ONE_SITE, **details)
            elif others and isinstance(action, actions.Excavate):
                self._note(line, faults.EACH_EXCAVATES, times=times.total(), **details)

    def of_means(self) -> None:
        """Orders that will wait. Stocks are judged only for the next thing that a worker builds."""
        sheet, own = self._sheet, self._sheet.queues.own
        kinds = {piece.kind for piece in own.values()} | set(+self._expected)
        gold, wood, rules = sheet.nation.gold, sheet.nation.wood, sheet.position.rules
        for piece in own.values():
            for queued in filter(self._is_new, piece.queue):
                if (needed := _needed(piece, queued.action, rules)) and needed not in kinds:
                    self._note(queued.line, faults.LACKS_BUILDING, order=queued.action, kind=needed)
        for action, queued in {q.action: q for q in map(_next_paid, own.values()) if q}.items():
            if isinstance(action, actions.Build) and self._is_new(queued):
                price = KINDS[action.kind]
                if price.gold > gold or price.wood > wood:
                    details = {"order": action, "price": price, "gold": gold, "wood": wood}
                    self._note(queued.line, faults.CANNOT_PAY, **details)
                else:
                    gold, wood = gold - price.gold, wood - price.wood

    def _is_new(self, queued: Queued) -> bool:
        return queued.round == self._sheet.position.round


def _needed(piece: Piece, action: actions.Action, rules: Rules) -> str:
    """The kind of building without which the order cannot begin."""
    if not action.suits(piece.kind):
        return ""
    if isinstance(action, actions.Upgrade):
        return upgraded_at(piece.kind, rules)
    if isinstance(action, actions.Trade):
        return "market"
    builds_other = isinstance(action, actions.Build) and action.kind != "hall"
    return "hall" if builds_other or isinstance(action, actions.Harvest) else ""


def _is_free(action: actions.Action) -> bool:
    return isinstance(action, actions.Build) and not KINDS[action.kind].gold


def _next_paid(piece: Piece) -> Queued | None:
    """A worker's first order that costs or gives time to earn, unless he is building already."""
    long = (q for q in piece.queue if isinstance(q.action, _LONG) and not _is_free(q.action))
    is_building = piece.job is not None and piece.job.task == "build"
    return next(long, None) if piece.kind == "worker" and not is_building else None


def expected(sheet: CraftSheetReader) -> Counter[str]:
    """How many more of each kind the nation's orders may bring."""
    more = Counter(p.job.subject for p in sheet.queues.own.values() if p.job)
    for name, queued in sheet.all_queued():
        action, kind = queued.action, kind_of(name)
        many = 1 if kind else 1000  # a rally has any number of followers
        if isinstance(action, actions.Recruit):
            more[action.kind] += action.count * many
        elif isinstance(action, actions.Build):
            more[action.kind] += many
        elif isinstance(action, actions.Auto):
            more.update(dict.fromkeys(TRAINS.get(kind or name, ()), 1000))
        elif isinstance(action, actions.Upgrade):
            more.update(dict.fromkeys(UPGRADES.values(), many))
    return more
