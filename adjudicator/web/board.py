"""The board's pages, for any `Table`."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from adjudicator.base.errors import InputError
from adjudicator.core.events import Reader
from adjudicator.web.composing import (
    board_page,
    draft_answer,
    is_current,
    played_sheet,
    posted_sheet,
    round_meant,
)
from adjudicator.web.drafts import Draft
from adjudicator.web.forks import Original
from adjudicator.web.outcomes import replay_page
from adjudicator.web.sandbox import sandbox_pages
from adjudicator.web.table import Sent, Sitting, Table


def board_pages(
    name: str, find: Callable[..., Table], original: Callable[..., Original] | None = None
) -> Blueprint:
    """`find` is given the variables of the blueprint's `url_prefix`, and may `abort`.

    Its endpoints are `page`, `send` (a post to the same address), `draft` and `history`, with
    those of `sandbox_pages` under them. Give `original` if a table's whole history is slow to get.
    """
    pages = Blueprint(name, __name__)

    @pages.get("/")
    def page(**where: Any) -> ResponseReturnValue:
        return board_page(find(**where))

    @pages.post("/")
    def send(**where: Any) -> ResponseReturnValue:
        return _send(find(**where), url_for(".page", **where))

    @pages.post("/draft")
    def draft(**where: Any) -> ResponseReturnValue:
        return draft_answer(find(**where).sitting())

    @pages.get("/replay")
    def history(**where: Any) -> ResponseReturnValue:
        table = find(**where)
        sitting = table.sitting()
        return replay_page(table.history, Reader(sitting.player), sitting.reports, sitting.past)

    pages.register_blueprint(
        sandbox_pages(original or (lambda **where: Original.at(find(**where))))
    )
    return pages


def _send(table: Table, afresh: str) -> ResponseReturnValue:
    sitting, sheet = table.sitting(), posted_sheet()
    if not is_current(sitting):
        if round_meant() == sitting.view.round - 1 and played_sheet(sitting) == sheet.rstrip():
            return redirect(afresh, 303)  # the same sheet again, by a second click
        return board_page(table, late=sheet), 409
    if "check" in request.form or _is_to_be_queried(sitting, sheet):
        return board_page(table, sheet)
    try:
        sent = table.submit(sitting.view.round, sheet)
    except InputError as error:
        refusal = Sent(str(error), is_kept=False)
        if is_current(table.sitting()):
            return board_page(table, sheet, refusal), 400
        return board_page(table, sent=refusal, late=sheet), 409
    if not sent.receipt:
        return redirect(sent.address or afresh, 303)
    return board_page(table, None if sent.is_kept else sheet, sent)


def _is_to_be_queried(sitting: Sitting, sheet: str) -> bool:
    """A form that has `ask` must bring a sheet that loses pieces twice."""
    queried = request.form.get("queried")
    is_again = queried is not None and queried.split() == sheet.split()
    return "ask" in request.form and not is_again and Draft(sitting, sheet).reading.loses_pieces
