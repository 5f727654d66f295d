"""Reading a sheet against a position: which orders count, and the notices it earns."""

import re
from collections.abc import Iterable
from functools import lru_cache

from adjudicator.kit.names import roster
from adjudicator.kit.sheets import body_of, has_html_comment_mark
from adjudicator.order.notation import warnings
from adjudicator.order.notation.addressing import deploy_piece, order_piece
from adjudicator.order.notation.parser import MAY_BE_ORDER, Clauses, parse_line
from adjudicator.order.notation.sheet import VERSION, OrderSheetReader
from adjudicator.order.notation.statements import looked_up, read_statement, uncontradicted
from adjudicator.order.notation.syntax import Addressed, Declaration, Saying, Script
from adjudicator.order.notation.transformations import read_transformation
from adjudicator.order.position import Position
from adjudicator.order.rules.schedule import SheetReading, in_order

_NUMBERED = re.compile(r" *#\d")  # perhaps an order in a list, and no comment
_REMEMBERED = 8192  # lines: the reports of one round share nearly all of theirs


def read_sheet(
    position: Position, player: str, text: str | None, version: str = VERSION
) -> SheetReading:
    """`text` is None if no sheet came. Its orders: sequences, transformations, then statements."""
    sheet = OrderSheetReader(position, player, text, version)
    read_sequence = deploy_piece if sheet.is_first_round else order_piece
    has_grammar = sheet.since(2)
    for line in sheet.lines():
        body = line.body.rstrip()
        for clause in _clauses(sheet, body, (has_grammar and body and parse_line(body)) or ()):
            if isinstance(clause, Addressed):
                if isinstance(clause.rest, Script):
                    read_sequence(sheet, clause, clause.rest)
                else:
                    read_transformation(sheet, clause, clause.rest)
            else:
                read_statement(sheet, clause)
        sheet.above = line.typed
    statements = list(uncontradicted(sheet)) if sheet.statements else []
    sheet.turns = in_order(sheet.turns)
    if text is not None or sheet.is_first_round:
        warnings.warn(sheet)
    transformations = [each.order for each in sheet.transformations]
    read = sheet.reading([*sheet.for_pieces, *transformations, *statements])
    return SheetReading(
        player,
        read.lines,
        read.orders,
        read.notices,
        sheet.turns,
        sheet.captures,
        transformations,
        statements,
        sheet.misstated,
        sheet.barred,
    )


def may_give_order(position: Position, typed: str) -> bool:
    """By the clauses that `read_sheet` would find, whoever wrote it."""
    return _has_clause(typed, tuple(position.players))


@lru_cache(_REMEMBERED)
def _has_clause(typed: str, players: tuple[str, ...]) -> bool:
    if has_html_comment_mark(typed):
        return True
    body = body_of(typed).rstrip()
    if not MAY_BE_ORDER.search(body):
        return False
    from adjudicator.order.notation.recovery.narration import has_order  # slow to import

    return has_order(body, roster(players))


def _clauses(
    sheet: OrderSheetReader, body: str, parsed: Clauses
) -> Iterable[Addressed | Declaration]:
    """The grammar's, if it reads the whole line and the names in it are players'."""
    if len(parsed) == 1 and isinstance(only := parsed[0], Addressed):  # nearly every line
        return (only,)
    if not body and not _NUMBERED.match(sheet.line.plain):
        return ()
    clauses = [
        looked_up(each, body, sheet.roster) if isinstance(each, Saying) else each for each in parsed
    ]
    if clauses and all(clauses):
        return filter(None, clauses)
    from adjudicator.order.notation.recovery.lines import recovered  # slow to import

    return recovered(sheet, body)
