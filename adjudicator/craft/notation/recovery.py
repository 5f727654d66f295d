"""A line that the grammar rejects: which of its parts still count, and what is wrong with the rest.

Rules version 1 read every line in this way.
"""

import re

from adjudicator.core.notices import VoidError, clipped
from adjudicator.craft.notation import faults, following, mistakes, names
from adjudicator.craft.notation.sheet import Above, CraftSheetReader
from adjudicator.craft.notation.syntax import Clauses, Head, Statement
from adjudicator.kit.sheets import COMMENT, last_sentence_at

# A semicolon parts two lines, unless it only parts two orders of one.
_NEXT_LINE = re.compile(r";(?=[^;:]*[:=]| *(?:views?|pause|resume|resign)\b)", re.IGNORECASE)
_KEYWORDS = ("group", "view", "pause", "resume", "resign")
_ENDS_AN_ORDER = re.compile(r"into +[\w-]+(?: +then .*)?|to +\(?\d.*", re.IGNORECASE)
# Version 1 had its own.
_FIRST_BULLET = re.compile(r" *(?:(?:[-*•·+]+|\(?[0-9]{1,3}[.)](?![0-9])) *)?")
_FIRST_COMMENT = re.compile(r"#|(?<![:\w])//")


def comment_in(sheet: CraftSheetReader, text: str) -> re.Match[str] | None:
    return (COMMENT if sheet.since(2) else _FIRST_COMMENT).search(text)


def bare(sheet: CraftSheetReader, text: str) -> tuple[str, int]:
    """Without its bullet or closing punctuation, and with its offset."""
    if sheet.since(2):
        at = sheet.parser.after_bullets(text)
    else:
        at = len(text) - len(_FIRST_BULLET.sub("", text, count=1))
    return text[at:].rstrip(" .!,;"), at


def is_game_talk(sheet: CraftSheetReader, text: str) -> bool:
    is_a_kind = len(text.split()) == 1 and bool(sheet.parser.kinds(text))
    return is_a_kind or mistakes.may_be_order(sheet.parser, text)


def recover(sheet: CraftSheetReader, body: str) -> None:
    start = _after_prose(sheet, body)
    for piece in _NEXT_LINE.split(body[start:]):
        text, at = bare(sheet, piece)
        if text:
            with following.next_part(sheet) as above:
                _Part(sheet, text, start + at).read(above)
        start += len(piece) + 1


def _after_prose(sheet: CraftSheetReader, body: str) -> int:
    """Passes over the chat in "Good luck, all. king: guard", and gives the offset of the rest."""
    before, colon, _ = body.partition(":")
    at = last_sentence_at(before) if colon and sheet.since(2) and not sheet.line.is_ours else 0
    head = sheet.parser.head(before[at:]) if at else 0
    if not (isinstance(head, Head) and names.is_ours(sheet, head)):
        return 0
    if mistakes.has_game_words(sheet.parser, before[:at]):
        return 0
    sheet.pass_over(0, at)
    return at


class _Part:
    def __init__(self, sheet: CraftSheetReader, text: str, start: int) -> None:
        self._sheet = sheet
        self._parser = sheet.parser
        self._text = text
        self._start = start

    def read(self, above: Above | None) -> None:
        opening = self._parser.opening(self._text)
        if opening == "KEYWORD":
            self._statement()
        elif ":" in self._text and opening != "THEN":
            self._labelled()
        elif not self._sheet.line.is_ours:
            self._without_colon(above, goes_on=opening == "THEN")

    def _labelled(self) -> None:
        before, _, after = self._text.partition(":")
        head = self._parser.head(before)
        is_ours = isinstance(head, Head) and names.is_ours(self._sheet, head)
        if not (is_ours or self._seem_orders(after)):
            self._remark()
        elif isinstance(head, int):
            raise VoidError(faults.UNREADABLE_WHO, self._start + head, text=clipped(before[head:]))
        elif after.strip():
            self._give(head, len(before) + 1)
        else:
            following.label(self._sheet, head)

    def _seem_orders(self, text: str) -> bool:
        return isinstance(self._parser.orders(text), Clauses) or (
            self._parser.opening(text.strip()) == "VERB"
            and mistakes.has_game_words(self._parser, text)
        )

    def _without_colon(self, above: Above | None, *, goes_on: bool) -> None:
        """It may go on from the line above, or lack only its colon."""
        sheet, parser, text, start = self._sheet, self._parser, self._text, self._start
        if above and _ENDS_AN_ORDER.fullmatch(text):
            raise VoidError(faults.STRAY, start, text=clipped(text))
        clauses = parser.orders(text)
        if above and (above.is_label or goes_on) and self._may_be_orders(clauses):
            following.go_on(sheet, above, self._orders(0), start, start)
            return
        if isinstance(clauses, Clauses):
            raise following.unaddressed(sheet, clauses, text, start)
        verbs = parser.verbs(text)
        cut = len(text[: verbs[0].start_pos].rstrip().removesuffix(" then")) if verbs else 0
        head = parser.head(text[:cut].rstrip(" -=>→,"))
        if isinstance(head, Head) and names.is_ours(sheet, head) and self._has_orders_from(cut):
            self._give(head, cut)
            return
        first, _, rest = text.partition(" ")
        head = parser.head(first) if mistakes.opens_like_order(parser, rest) else 0
        if isinstance(head, Head) and names.is_ours(sheet, head):
            self._give(head, len(first))
        else:
            self._remark()

    def _may_be_orders(self, parsed: Clauses | int) -> bool:
        is_like = isinstance(parsed, Clauses) or mistakes.opens_like_order(self._parser, self._text)
        return is_like or mistakes.may_be_order(self._parser, self._text)

    def _has_orders_from(self, cut: int) -> bool:
        is_whole = isinstance(self._parser.orders(self._text[cut:]), Clauses)
        return is_whole or mistakes.has_game_words(self._parser, self._text)

    def _remark(self) -> None:
        if self._sheet.since(2):
            self._sheet.work(len(self._text.split()))  # for the doubts about it
            body, end = self._sheet.line.body, self._start + len(self._text)
            self._sheet.pass_over(self._start, len(body) - len(body[end:].lstrip(" .!,")))
        elif mistakes.may_be_order(self._parser, self._text):
            raise VoidError(faults.REMARK, self._start)

    def _give(self, head: Head, cut: int) -> None:
        start = self._start
        following.give(self._sheet, head, start, self._orders(cut), start + cut, start)

    def _orders(self, cut: int) -> Clauses:
        following.check_playing(self._sheet, self._start)
        text = self._text[cut:]
        clauses = self._parser.orders(text)
        if isinstance(clauses, int):
            raise mistakes.unreadable(self._parser, text, clauses, self._start + cut)
        return clauses

    def _statement(self) -> None:
        text, statement = self._text, self._parser.statement(self._text)
        word = next(each for each in _KEYWORDS if re.match(each, text, re.IGNORECASE))
        # A signature may hold "Group Finance" or "View my profile".
        may_be_prose = word in ("group", "view") and self._sheet.since(2) and ":" not in text
        short = 3 if not may_be_prose else 1 if text.istitle() else 2
        if isinstance(statement, Statement):
            following.state(self._sheet, statement, self._start)
        elif re.fullmatch(r"\w+ *:", text):
            self._sheet.heed()
        elif "=" in text or len(text.split()) <= short or is_game_talk(self._sheet, text):
            rest = text[statement:].strip()
            raise mistakes.failure(self._parser, rest, self._start + statement, word)
        else:
            self._remark()
