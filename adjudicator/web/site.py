"""The judge's site: every page that `serve` gives."""

from collections.abc import Callable
from urllib.parse import urlsplit

from flask import Flask, render_template, request
from flask.typing import ResponseReturnValue

from adjudicator.judge.crash_reports import described
from adjudicator.judge.home import Judge, log
from adjudicator.web.app import create_app
from adjudicator.web.entrance import entrance
from adjudicator.web.lessons.pages import lesson_pages
from adjudicator.web.moderator.pages import Mailroom, moderator_pages
from adjudicator.web.public import public_pages
from adjudicator.web.rates import Rates
from adjudicator.web.seat import seat_pages
from adjudicator.web.server import LOOPBACK_NAMES
from adjudicator.web.times import timed, when
from adjudicator.web.visits import Site, site


def judge_app(open_judge: Callable[[], Judge], host: str, mailroom: Mailroom) -> Flask:
    """`open_judge` is called for each request, and gives a judge with the mail's courier."""
    with open_judge() as judge:
        url, clock = urlsplit(judge.settings.web.url if judge.settings.web else ""), judge.uptime
    is_https = url.scheme == "https"
    app = create_app({url.hostname or host, host, *LOOPBACK_NAMES}, is_https=is_https)
    Site(open_judge, Rates(clock), is_https).install(app)
    app.before_request(_limit)
    app.register_error_handler(Exception, _fault)
    app.jinja_env.filters.update(when=when, timed=timed)
    app.register_blueprint(entrance)
    app.register_blueprint(seat_pages(), url_prefix="/seat/<game>/<int:seat>")
    app.register_blueprint(public_pages())
    app.register_blueprint(moderator_pages(mailroom))
    app.register_blueprint(lesson_pages())
    return app


def _limit() -> None:
    """A seat's pages count by link, since a whole club may share one address."""
    if request.endpoint != "static" and "seat" not in request.blueprints:
        site().rates.spend("address", request.remote_addr)


def _fault(error: Exception) -> ResponseReturnValue:
    """Flask would log the path, which may be a link, and the error's words, which may be orders."""
    log.error("the page %s failed: %s", request.endpoint, described(error))
    sheet = request.form.get("sheet") or request.form.get("text", "")
    return render_template("web/error.html.j2", status=500, problem="", sheet=sheet), 500
