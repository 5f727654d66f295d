"""Checking the orders of a line, for some pieces or for a rally."""

from collections.abc import Sequence

from msgspec.structs import replace

from adjudicator.core.notices import VoidError
from adjudicator.craft.model import actions
from adjudicator.craft.model.actions import LONGEST_QUEUE, Action, Aimed, spelt
from adjudicator.craft.model.catalogue import (
    BUILDINGS,
    CITIZENS,
    FULL_HEALTH,
    KINDS,
    MOST_CITIZENS,
    UPGRADES,
    plural,
)
from adjudicator.craft.model.ground import TRADING_POINTS
from adjudicator.craft.model.legality import Problem, approach, ways_for
from adjudicator.craft.model.orders import Command, Rally, Who
from adjudicator.craft.model.pieces import Piece, kind_of
from adjudicator.craft.model.squares import BIT, SIZE
from adjudicator.craft.notation import faults, groundwork, names
from adjudicator.craft.notation.sheet import CraftSheetReader
from adjudicator.craft.notation.syntax import START, Clause, Clauses, Entry

LONGEST_WAIT = 2400  # ticks: forty rounds
_SEARCH = 30  # the work of looking over the chart


def command(sheet: CraftSheetReader, who: tuple[Who, ...], given: Clauses, start: int) -> Command:
    """`start` is the offset of the orders in their line."""
    labels = sheet.queues.labels(who)
    sheet.work(len(labels) * (2 + len(given.clauses)))
    clauses = _all_checked(sheet, given, start, labels)
    order = Command(
        sheet.line.number, who, tuple(clause.action for clause in clauses), given.appends
    )
    meant = sheet.queues.actions_by_label(order)
    for label in meant:
        _check_length(label, len(sheet.queues.queue_of(label)) * given.appends, clauses)
    unfit = _unfit(clauses, {label: _kind_after(sheet, label, order) for label in meant}, sheet)
    for label, its_actions in meant.items():
        is_first = not (given.appends and sheet.queues.queue_of(label))
        _check_arrival(sheet, label, its_actions, clauses, is_first=is_first)
    for clause, labels in unfit:
        named = ", ".join(labels[:4]) + (" and others" if labels[4:] else "")
        sheet.note(faults.SOME_UNFIT, clause.at, name=named, verb=clause.action.verb)
    _note_slips(sheet, clauses)
    return order


def rally(sheet: CraftSheetReader, entry: Entry, at: int, given: Clauses, start: int) -> Rally:
    who = entry.who
    if who.sort == "group":
        names.check_group_name(sheet, who.name, at)
    elif who.sort != "kind":
        raise VoidError(faults.BAD_RALLY, at, name=str(who))
    clauses = _all_checked(sheet, given, start, [])
    _check_length(
        f"rally {who}",
        len(actions.parted(sheet.nation.rallies.get(who.name, ()))[1]) * given.appends,
        clauses,
    )
    if who.sort == "kind":
        _unfit(clauses, {str(who): who.name}, sheet)
    _note_slips(sheet, clauses)
    return Rally(sheet.line.number, who, tuple(clause.action for clause in clauses), given.appends)


def _all_checked(
    sheet: CraftSheetReader, given: Clauses, start: int, labels: list[str]
) -> list[Clause]:
    """ "chop wood" means the nearest to the last square named, or else to where its workers are."""
    clauses: list[Clause] = []
    for clause in given.clauses:
        if clause.lacks_place:
            sheet.work(_SEARCH)
            place = groundwork.nearest(sheet, clause.resource, labels, [c.action for c in clauses])
            if place is None:
                raise VoidError(faults.NONE_KNOWN, start + clause.at, resource=clause.resource)
            clause = replace(clause, action=actions.Harvest(place))
        elif clause.action == actions.Concentrate(START):
            clause = replace(clause, action=actions.Concentrate(sheet.seat.start))
        clauses.append(_checked(sheet, clause, start))
    return clauses


def _note_slips(sheet: CraftSheetReader, clauses: list[Clause]) -> None:
    """Words that say more, or less, than the orders that they are read as."""
    for index, clause in enumerate(clauses if sheet.since(2) else ()):
        action, before = clause.action, clauses[index - 1].action
        if isinstance(action, actions.Recruit) and clause.lacks_number:
            sheet.note(faults.ONLY_ONE, clause.at, kind=action.kind, kinds=plural(action.kind))
        follows_condition = index and isinstance(before, actions.FallBack) and before.is_ever
        if follows_condition and not isinstance(action, actions.FallBack):
            sheet.note(faults.AFTER_CONDITION, clause.at, order=action, condition=before)
        if clause.shares_verb and getattr(action, "group", "") > getattr(before, "group", "") == "":
            meant = replace(before, group=getattr(action, "group", ""))
            sheet.note(faults.INTO_LAST, clause.at, order=action, meant=meant)
        if isinstance(action, actions.Harvest) and clause.resource:
            found = groundwork.resource_at(sheet.nation.chart, action.place)
            if found not in ("", clause.resource):
                sheet.note(faults.OTHER_RESOURCE, clause.at, order=action, found=found)


def _checked(sheet: CraftSheetReader, clause: Clause, start: int) -> Clause:
    """With its places as the nation names them, and its offsets into the whole line."""
    action, at, place_at = clause.action, start + clause.at, start + clause.place_at
    if isinstance(action, actions.Excavate) and action.to:
        action = replace(action, to=names.place_of(sheet, action.to, place_at))
    if isinstance(action, Aimed):
        action = replace(action, place=names.place_of(sheet, action.place, place_at))
        if problem := _wrong_place(sheet, action):
            details = {"order": action, "reason": faults.reason(problem), **_foreign(sheet, action)}
            raise VoidError(faults.WRONG_PLACE, place_at, **details)
    if (
        isinstance(action, actions.FallBack | actions.Hold)
        and not sheet.position.rules.has_conditions
    ):
        raise VoidError(faults.NO_CONDITIONS, at, order=action)
    if isinstance(action, actions.FallBack) and action.place:
        action = replace(action, place=names.place_of(sheet, action.place, place_at))
    if group := getattr(action, "group", ""):
        names.check_group_name(sheet, group, place_at)
    _check_values(action, at)
    return replace(clause, action=action, at=at, place_at=place_at)


def _foreign(sheet: CraftSheetReader, action: Aimed) -> dict[str, str]:
    """The foreign piece that a name without its letter was likely meant for."""
    meant = (name for name in sheet.position.pieces if name[0] != sheet.letter)
    return next(({"meant": name} for name in meant if name[2:] == action.place), {})


def _wrong_place(sheet: CraftSheetReader, action: Aimed) -> Problem | None:
    """What no later change in the game can put right."""
    place = action.place
    if isinstance(action, actions.Trade):
        is_point = not isinstance(place, str) and sheet.nation.chart.cover(place) in TRADING_POINTS
        return None if is_point else "no-trading-point"
    if not isinstance(place, str):
        is_over = isinstance(action, actions.Build) and max(place) + KINDS[action.kind].size > SIZE
        return "off-map" if is_over else None
    kind, is_own = kind_of(place), "." not in place
    problems: dict[Problem, bool] = {
        "own-citizen": isinstance(action, actions.Attack) and is_own and kind in CITIZENS,
        "not-a-hall": isinstance(action, actions.Home) and not (is_own and kind == "hall"),
        "not-a-ship": isinstance(action, actions.Board | actions.Enter) and kind != "ship",
        "own-ship": isinstance(action, actions.Enter) and is_own,
        "not-castable": isinstance(action, actions.Cast)
        and (kind == "ship" or not (is_own or kind == "worker")),
    }
    return next((problem for problem, holds in problems.items() if holds), None)


def _check_values(action: Action, at: int) -> None:
    if isinstance(action, actions.Build) and action.kind not in BUILDINGS:
        raise VoidError(faults.NOT_BUILT, at, kind=action.kind, source=KINDS[action.kind].source)
    if isinstance(action, actions.Recruit) and action.kind in BUILDINGS:
        raise VoidError(faults.NOT_RECRUITED, at, kind=action.kind)
    if isinstance(action, actions.Recruit) and not 1 <= action.count <= MOST_CITIZENS:
        raise VoidError(faults.BAD_NUMBER, at, verb=action.verb, most=MOST_CITIZENS)
    if isinstance(action, actions.Wait) and not 1 <= action.ticks <= LONGEST_WAIT:
        raise VoidError(faults.BAD_NUMBER, at, verb=action.verb, most=LONGEST_WAIT)
    if isinstance(action, actions.FallBack) and action.below > FULL_HEALTH:
        raise VoidError(faults.BAD_NUMBER, at, verb="health below", most=FULL_HEALTH)


def _check_length(name: str, kept: int, clauses: Sequence[Clause]) -> None:
    clauses = [each for each in clauses if not isinstance(each.action, actions.FallBack)]
    if kept + len(clauses) > LONGEST_QUEUE:
        at = clauses[max(LONGEST_QUEUE - kept, 0)].at
        raise VoidError(faults.QUEUE_FULL, at, name=name, most=LONGEST_QUEUE)


def _kind_after(sheet: CraftSheetReader, label: str, order: Command) -> str:
    """What the piece will be when these orders begin."""
    kind, kept = kind_of(label), sheet.queues.queue_of(label) if order.appends else ()
    is_upgraded = any(isinstance(each.action, actions.Upgrade) for each in kept)
    return UPGRADES.get(kind, kind) if is_upgraded else kind


def _unfit(
    clauses: list[Clause], kinds: dict[str, str], sheet: CraftSheetReader
) -> list[tuple[Clause, list[str]]]:
    """Each order that some of the pieces cannot carry out. One that none can voids the line."""
    found = []
    for clause in clauses:
        action = clause.action
        unfit = [label for label, kind in kinds.items() if not _suits(sheet, label, kind, action)]
        if len(unfit) == len(kinds):
            able = [plural(kind) for kind in KINDS if kind != "king" and action.suits(kind)]
            who = "citizens" if len(able) >= len(CITIZENS) - 2 else ", ".join(able)
            raise VoidError(faults.UNFIT, clause.at, name=unfit[0], order=action, able=who)
        if unfit:
            found.append((clause, unfit))
        if isinstance(action, actions.Upgrade):
            kinds = {label: UPGRADES.get(kind, kind) for label, kind in kinds.items()}
    return found


def _suits(sheet: CraftSheetReader, label: str, kind: str, action: Action) -> bool:
    piece = sheet.queues.own.get(label)
    may_steer = piece is not None and bool(piece.aboard) and isinstance(action, actions.Enter)
    return may_steer or action.suits(kind)


def _check_arrival(
    sheet: CraftSheetReader,
    label: str,
    meant: list[Action],
    clauses: list[Clause],
    *,
    is_first: bool,
) -> None:
    """Ruling 8.5: one piece that cannot arrive refuses the line for all.

    Only a first order is judged now, since those before a later one may open the way.
    """
    piece = sheet.queues.own.get(label)
    if not piece or piece.is_building:
        return
    first = next((i for i, each in enumerate(meant) if not isinstance(each, actions.FallBack)), 0)
    for index, (action, clause) in enumerate(zip(meant, clauses, strict=True)):
        if not isinstance(action, actions.Move | actions.Concentrate):
            continue
        is_off = not isinstance(action.place, str) and action.place not in BIT
        if is_off or (is_first and index == first and not _can_arrive(sheet, piece, action)):
            hint = {"in_formation": ""} if action != clause.action else {}
            if sheet.since(2) and not is_off:
                hint = groundwork.obstacle(sheet, piece, clause.action, action.place) or hint
            place = spelt(action.place)
            raise VoidError(faults.CANNOT_ARRIVE, clause.place_at, name=label, place=place, **hint)


def _can_arrive(
    sheet: CraftSheetReader, piece: Piece, action: actions.Move | actions.Concentrate
) -> bool:
    ship = sheet.position.pieces.get(piece.aboard)
    if ship and ship.crew[0] != piece.name:
        return False
    at = sheet.position.square_of(sheet.letter, action.place)
    if at is None:  # it is yet to appear
        return True
    ways = ways_for((ship or piece).kind, sheet.nation.chart)
    size = KINDS[kind_of(action.place)].size if isinstance(action.place, str) else 1
    goal = BIT[at] if isinstance(action, actions.Move) else approach(ways, at, size)
    return bool(ways.route(BIT[piece.at]).everywhere & goal)
