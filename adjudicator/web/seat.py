"""A seat at the judge: its board, and the pages beside it."""

from functools import partial

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from adjudicator.base.errors import InputError
from adjudicator.core.events import Reader
from adjudicator.core.history import History
from adjudicator.judge import calendar, rounds
from adjudicator.judge.durations import spoken
from adjudicator.judge.readiness import standing, timing
from adjudicator.referee.explain import explain
from adjudicator.text import marks
from adjudicator.web import deeds, held, sending, views
from adjudicator.web.board import board_pages
from adjudicator.web.composing import board_page, posted_sheet, round_meant
from adjudicator.web.entrance import turn_away
from adjudicator.web.forks import Original
from adjudicator.web.inbox import inbox
from adjudicator.web.seated import Seated, seated, visitor
from adjudicator.web.table import Sent, Sitting
from adjudicator.web.visits import current_judge, places_held, site

_LIGHT = ("seat.page", "seat.draft", "seat.sandbox.draft")  # the others may play rounds again


class SeatTable:
    template = "web/seat.html.j2"

    def __init__(self, told: deeds.Told | None = None) -> None:
        self._at, self._told = seated(), told

    def context(self) -> dict[str, object]:
        more = {"pieces": views.pieces_in(self.sitting()), "waiting": held.waiting(self._at)}
        return _context(self._at, self._told) | more

    def sitting(self) -> Sitting:
        return views.sitting_of(self._at)

    def history(self) -> History:
        return views.history_of(self._at)

    def original(self) -> Original:
        """The sandbox asks at every click, so it plays again only the round that it copies."""
        at = self._at
        return replace(
            Original.at(self), played=partial(views.past, at), seen=partial(views.seen, at)
        )

    def submit(self, number: int, sheet: str) -> Sent:
        sent = sending.send(sheet, number)
        self._at = seated()
        return sent


def seat_pages() -> Blueprint:
    """To register with the variables `game` and `seat`."""
    pages = board_pages("seat", lambda **_: SeatTable(), lambda **_: SeatTable().original())
    pages.before_request(_admit)
    pages.add_url_rule("/answer", "answer", _answer, methods=["GET", "POST"])
    pages.add_url_rule("/press", "press", _press, methods=["GET", "POST"])
    pages.add_url_rule("/votes", "votes", _votes, methods=["GET", "POST"])
    pages.add_url_rule("/rounds", "rounds", _rounds)
    return pages


def _admit() -> ResponseReturnValue | None:
    at = visitor()
    site().rates.spend("page" if request.endpoint in _LIGHT else "study", at.bearer.link.id)
    if not at.bearer.is_lapsed:
        return None
    if request.endpoint == "seat.draft":
        return "", 409
    if request.endpoint == "seat.send" and _is_just_late(at):
        sending.send(posted_sheet(), round_meant())
        turn_away(at.bearer, 409, is_held=True)
    return turn_away(at.bearer)


def _is_just_late(at: Seated) -> bool:
    """Such a sheet is held, as a late reply is. Its sender is shown nothing of the new round."""
    is_sent = "check" not in request.form and bool(posted_sheet().strip())
    return is_sent and at.game.phase == "running" and at.bearer.link.edition == at.game.edition - 1


def _context(at: Seated, told: deeds.Told | None = None) -> dict[str, object]:
    judge, game = current_judge(), at.game
    return {
        "at": at,
        "game": game,
        "told": told,
        "has_other_games": len(places_held()) > 1,
        "standing": standing(judge, game, at.seat),
        "dropped": deeds.dropped(at),
        "deadline": judge.wording.render(
            "web/deadline.txt.j2", game, timing=timing(judge, game), seat=at.seat
        ),
    }


def _answer(**_: object) -> ResponseReturnValue:
    if request.method != "POST":
        return redirect(url_for(".page", **(request.view_args or {})), 303)
    if "held" in request.form:
        return board_page(SeatTable(deeds.do(held.answer, shows_sheet=True)))
    return board_page(SeatTable(deeds.do(deeds.answer)))


def _press(**_: object) -> ResponseReturnValue:
    told = deeds.do(deeds.send_press) if request.method == "POST" else None
    at = seated()
    letters = inbox(current_judge(), at.game, at.seat) if at.is_private else []
    return _page("press", at, told, letters=letters)


def _votes(**_: object) -> ResponseReturnValue:
    told = deeds.do(deeds.arrange) if request.method == "POST" else None
    at = seated()
    now, options = current_judge().now(), at.game.options
    today, left = calendar.local(now, options).date(), max(options.absence - at.seat.time_absent, 0)
    return _page("votes", at, told, now=now, today=today, allowance=spoken(left))


def _rounds(**_: object) -> ResponseReturnValue:
    """One round's report, and the answer to a question about it."""
    at, judge = seated(), current_judge()
    game, reader = at.game, Reader(at.seat.name)
    scores = rounds.scores_seen_by(judge, game, at.seat.name)
    scores = scores if at.sees_past else dict(list(scores.items())[-1:])
    number = request.args.get("round", max(scores, default=0), int)
    played = views.played(game, number) if number in scores else None
    reports, question = judge.wording.reports(game), request.args.get("why")
    answer = problem = ""
    if played and question is not None:
        try:
            answer = explain(reports.at(played.result.before).for_pages, played, reader, question)
            answer = answer.rpartition(marks.TITLE_RULE)[2]
        except InputError as error:
            problem = str(error)
    return _page(
        "rounds",
        at,
        None,
        scores=scores,
        number=number,
        differs=played and played.differs,
        report=played and reports.report(played.result, reader, game.name, form=False),
        subjects=game.ruleset.features.explainer().subjects,
        question=question or "",
        answer=answer,
        problem=problem,
    )


def _page(name: str, at: Seated, told: deeds.Told | None, **more: object) -> ResponseReturnValue:
    page = render_template(f"web/seat_{name}.html.j2", **_context(at, told), **more)
    return page, 400 if told and told.is_refusal else 200
