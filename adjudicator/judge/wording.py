"""Rendering the judge's templates, with a moderator's overrides."""

import logging
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from adjudicator.base.errors import InputError
from adjudicator.core import registry
from adjudicator.judge import calendar
from adjudicator.judge.campaign import Campaign
from adjudicator.judge.durations import spoken
from adjudicator.judge.notes import Note
from adjudicator.judge.options import Options
from adjudicator.reports import Reports


class _Saying(Note):
    macro: str
    given: dict[str, Any]

    @property
    def name(self) -> str:
        return self.macro

    @property
    def details(self) -> dict[str, Any]:
        return self.given


def note(name: str, /, **details: object) -> Note:
    """What a door has to say for itself, by the name of its macro."""
    return _Saying(name, details)


class Wording:
    def __init__(self, overrides: Path) -> None:
        self._overrides = overrides
        self._overridden: dict[tuple[str, str], Reports] = {}

    def render(self, template: str, game: Campaign | None, /, **context: object) -> str:
        """A broken override must not stop a round, so the built-in wording stands in for it."""
        if self._overrides.is_dir():
            try:
                return self._render(self.reports(game, is_overridden=True), template, game, context)
            except Exception as error:  # an override can raise anything
                text = self._render(self.reports(game), template, game, context)
                logging.getLogger("adjudicator").error(
                    "a template in %s failed with %s while writing %s; used the built-in wording",
                    *(self._overrides, type(error).__name__, template),
                )
                return text
        return self._render(self.reports(game), template, game, context)

    def say(self, told: Note, game: Campaign | None) -> str:
        return " ".join(self.render("letters/note.txt.j2", game, note=told).split())

    def reports(self, game: Campaign | None, *, is_overridden: bool = False) -> Reports:
        # Players must still be told that a game which is no longer installed is on hold.
        name = game.ruleset_name if game and game.is_installed else registry.FLAGSHIP
        version = game.rules_version if game else ""  # a preview reads a sheet as its round will
        reports = self._of_ruleset(name, version, is_overridden=is_overridden)
        table = game and name == game.ruleset_name and (game.start or game.keys).get("rules")
        if not table:
            return reports
        with suppress(InputError):  # as above, if its ruleset has lost an option
            return reports.under(reports.ruleset.features.rule_options.from_keys(table))
        return reports

    def _of_ruleset(self, name: str, version: str, *, is_overridden: bool) -> Reports:
        if not is_overridden:
            return _built_in(name, version)
        if (name, version) not in self._overridden:
            reports = Reports(registry.find(name).as_of(version), self._overrides)
            self._overridden[name, version] = _with_filters(reports)
        return self._overridden[name, version]

    def _render(
        self, reports: Reports, template: str, game: Campaign | None, context: dict[str, object]
    ) -> str:
        def say(told: Note | str, /, **details: object) -> str:
            return self.say(note(told, **details) if isinstance(told, str) else told, game)

        return reports.render(template, game=game, reports=reports, say=say, **context)


@cache
def _built_in(ruleset: str, version: str) -> Reports:
    """Compiled once, however often the home is opened."""
    return _with_filters(Reports(registry.find(ruleset).as_of(version)))


def _with_filters(reports: Reports) -> Reports:
    reports.environment.filters.update(spoken=spoken, interval=_interval, when=when)
    return reports


def when(moment: int, game: Campaign | None = None) -> str:
    return calendar.shown(moment, game.options if game else Options())


def _interval(seconds: int) -> str:
    """As it stands after "every": `day`, not `1 day`."""
    words = spoken(seconds).split()
    return words[1] if words[0] == "1" and len(words) == 2 else " ".join(words)
