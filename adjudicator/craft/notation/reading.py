"""Reading a sheet against a player's view: which orders count, and the notices it earns."""

from itertools import islice

from adjudicator.core.rounds import Reading
from adjudicator.craft.model.orders import View, listed
from adjudicator.craft.notation import faults, following, names, recovery, warnings, wrapping
from adjudicator.craft.notation.parser import PARSER, VERSION
from adjudicator.craft.notation.sheet import MOST_WORK, CraftSheetReader, OverworkedError
from adjudicator.craft.notation.syntax import Addressed, Clauses, Head, Statement, one_by_one
from adjudicator.craft.position import Position
from adjudicator.kit.sheets import Line
from adjudicator.text import marks
from adjudicator.text.normalising import normalise


def read_sheet(view: Position, player: str, text: str | None, version: str = VERSION) -> Reading:
    """`text` is None if no sheet came."""
    is_out = view.seats[view.letter_of(player)].out
    sheet = CraftSheetReader(view, player, (text or "") if is_out else text, version)
    commented: Line | None = None  # the first that would be an order without its #
    try:
        for _ in sheet.lines():
            if count := wrapping.pieces_below(sheet):
                sheet.join_with_below(count)
            if (body := _body(sheet)).strip():
                _read(sheet, body)
                continue
            sheet.above, plain = None, sheet.line.plain
            if not (commented or sheet.taken) and plain.lstrip().startswith("#"):
                commented = sheet.line if _has_orders(sheet, plain) else None
    except OverworkedError:
        sheet.note(faults.TOO_MUCH)
    warnings.warn(sheet)
    if commented and not sheet.taken and marks.form_start(view.round) not in (text or ""):
        sheet.note_on(commented, faults.ALL_COMMENTED)
    return sheet.reading([each.order for each in sheet.taken.values()])


def _body(sheet: CraftSheetReader) -> str:
    """Nothing of a line such as "worker #2: guard", whose comment is none."""
    line = sheet.line
    comment = recovery.comment_in(sheet, line.plain)
    text = line.plain[: comment.start()] if comment else line.plain
    if line.is_quoted:
        sheet.work(len(text.split()))  # for the doubt that it may be meant
        if not sheet.since(2) and _has_orders(sheet, text):
            sheet.note(faults.QUOTED, text.index(">"))
        return ""
    is_numbered = comment and line.plain[comment.end() :][:1].isdigit()
    if is_numbered and recovery.is_game_talk(sheet, text):
        sheet.note(faults.COMMENTED, len(text))
        return ""
    return names.with_letters(sheet, text) if sheet.since(2) else text


def _read(sheet: CraftSheetReader, body: str) -> None:
    parts = sheet.parser.line(body) if sheet.since(2) and not sheet.line.is_ours else 0
    if isinstance(parts, int) or not all(_is_meant(sheet, each) for each in parts):
        recovery.recover(sheet, body)
        return
    for part in parts:
        with following.next_part(sheet) as above:
            following.follow(sheet, part, above)


def _is_meant(sheet: CraftSheetReader, part: Addressed | Statement) -> bool:
    """Any word could name a group, but "Orders:" and "Just stop" name none of this nation's."""
    if isinstance(part, Statement) or not part.head or (part.orders and part.has_colon):
        return True
    return names.is_ours(sheet, part.head)


def _has_orders(sheet: CraftSheetReader, text: str) -> bool:
    return isinstance(sheet.parser.orders(text.partition(":")[2].rstrip(" .!")), Clauses)


def subjects_named(view: Position, player: str, typed: str) -> frozenset[str]:
    """What stands before a line's colon means that line, and any that add to it with `then`."""
    text = normalise(typed, markup=True)[0].strip(" .:=")
    statement, head = PARSER.statement(text), PARSER.head(text)
    if isinstance(statement, Statement) and statement.places:
        return frozenset(View(0, place).subject for place, _ in statement.places)
    if PARSER.opening(text) == "KEYWORD" or not isinstance(head, Head):
        return frozenset({" ".join(text.casefold().split())})
    who = tuple(each.who for each in islice(one_by_one(head.entries), MOST_WORK))
    subject = "rally " * head.is_rally + listed(who)
    return frozenset({subject, f"{subject} then", f"{subject} fall back"})
