"""Sorting a body's lines into fresh, quoted and withheld."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from adjudicator import marks
from adjudicator.mail.incoming import phrases, wrapping
from adjudicator.mail.incoming.authors import Correspondents
from adjudicator.mail.incoming.budget import Budget
from adjudicator.mail.incoming.form import Entry, Form, entries, forms
from adjudicator.mail.incoming.letter import with_marks_restored
from adjudicator.mail.incoming.lines import Line, is_comment, label_of
from adjudicator.mail.incoming.quotes import Source, sources
from adjudicator.mail.incoming.result import Reason, Withheld
from adjudicator.mail.incoming.signatures import starts_signature

_BLANK = Line("")


@dataclass(frozen=True, slots=True)
class Context:
    """What all the parts of one message share."""

    open_round: int | None
    correspondents: Correspondents = field(default_factory=Correspondents)
    budget: Budget = field(default_factory=Budget)


@dataclass(slots=True)
class Sorted:
    fresh: list[Line] = field(default_factory=list)
    quoted: list[str] = field(default_factory=list)
    withheld: list[Withheld] = field(default_factory=list)
    answers_us: bool = False  # The message quoted directly is a letter of ours.


def sort_lines(lines: list[Line], context: Context) -> Sorted:
    lines = with_marks_restored(lines, context.budget)
    placed = sources(lines)
    is_ours = cache(context.correspondents.is_our_letter)
    fresh = {
        index: line
        for index, (line, source) in enumerate(zip(lines, placed, strict=True))
        if source and source.level == 0 and not wrapping.is_spilled(lines, index)
    }
    withheld: dict[int, Withheld] = {}
    found = forms(lines, placed)
    for index in _strays(lines, placed, found, context):
        withheld[index] = Withheld(lines[index].text.strip(), Reason.INSIDE_QUOTE)
    for form in found:
        for entry in entries(form, lines):
            typed_now = fresh.pop(entry.row, None) is not None
            if not entry.text:
                continue
            if reason := _objection(entry, form, typed_now or is_ours(form.source), context):
                withheld[entry.row] = Withheld(entry.text, reason, form.round)
            else:
                fresh[entry.row] = Line(entry.text)
    return Sorted(
        fresh=_tidied(fresh),
        quoted=[line.text for index, line in enumerate(lines) if index not in fresh],
        withheld=[withheld[index] for index in sorted(withheld)],
        answers_us=any(source and source.has_opening and is_ours(source) for source in set(placed)),
    )


def _objection(entry: Entry, form: Form, is_new: bool, context: Context) -> Reason | None:
    if not is_new:
        return Reason.EARLIER_MESSAGE
    if context.open_round not in (None, form.round):
        return Reason.OTHER_ROUND
    return Reason.INSIDE_QUOTE if entry.doubtful else None


def _strays(
    lines: list[Line], placed: list[Source | None], found: list[Form], context: Context
) -> Iterator[int]:
    """Lines of the quote, outside any form, that are evidently not from a letter of ours."""
    last_forms = {form.source: form for form in found}
    answered = {
        source
        for source in set(placed)
        if source and source.level == 1 and not context.correspondents.is_player(source)
    }
    suspects: list[int] = []
    for source in answered:
        guessed = source.doubtful and source not in last_forms and not source.quotes_a_letter
        if source.has_opening or guessed:
            suspects += source.preamble
    for index, owner in enumerate(placed):
        if owner is None or owner not in answered:
            continue
        form = last_forms.get(owner)
        if form and form.end is not None and index > form.end:
            suspects.append(index)  # A form is the last thing in our letter, comments aside.
        elif not form and lines[index].text == marks.FORM_END:
            suspects += _filled_above(lines, index)
    return (index for index in suspects if _is_worth_telling(lines, index))


def _filled_above(lines: list[Line], end: int) -> Iterator[int]:
    """The filled lines of a form that has lost its first mark, and with it its round."""
    for index in range(end - 1, -1, -1):
        line = lines[index]
        if line.text in ("", marks.OPENING, marks.FORM_END) or line.depth != lines[end].depth:
            return
        if label_of(line.text) and not line.text.endswith(":"):
            yield index


def _is_worth_telling(lines: list[Line], index: int) -> bool:
    text, above = lines[index].text, lines[index - 1].text
    if not text or is_comment(text) or starts_signature(text) or phrases.BANNER.search(text[:400]):
        return False
    wrapped = is_comment(above) and (
        wrapping.is_mid_sentence(text) or wrapping.may_continue_comment(above, text, wrapping.USUAL)
    )
    return not wrapped and any(map(str.isalnum, text))


def _tidied(fresh: dict[int, Line]) -> list[Line]:
    """In order, with one blank line wherever a quote was taken out, and none at either end."""
    tidy: list[Line] = []
    previous = -1
    for index in sorted(fresh):
        if tidy and tidy[-1].text and index > previous + 1 and fresh[index].text:
            tidy.append(_BLANK)
        if fresh[index].text or (tidy and (tidy[-1].text or index == previous + 1)):
            tidy.append(fresh[index])
        previous = index
    while tidy and not tidy[-1].text:
        tidy.pop()
    return tidy
