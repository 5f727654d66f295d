"""When deadlines fall. Days are counted on the wall clock of the game's zone, so that daylight
saving never moves one."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from adjudicator.judge.durations import DAY
from adjudicator.judge.options import WEEKDAYS, Options

Span = tuple[int, int]

_ONE_DAY = timedelta(days=1)
# A round that opens a little after the usual hour still closes at that hour, not a day later.
_SLACK = timedelta(hours=12)


def local(moment: int, options: Options) -> datetime:
    return datetime.fromtimestamp(moment, ZoneInfo(options.zone))


def midnight(day: date, options: Options) -> int:
    return int(datetime.combine(day, time(), ZoneInfo(options.zone)).timestamp())


def shown(moment: int, options: Options) -> str:
    return local(moment, options).strftime("%a %d %b %Y, %H:%M %Z")


def next_deadline(opened: int, options: Options, absences: Iterable[Span] = ()) -> int:
    wall = _later(opened, options.every, options)
    if options.at is not None:
        earliest = wall - _SLACK
        day = earliest.date() + _ONE_DAY * (earliest.time() > options.at)
        wall = datetime.combine(day, options.at, earliest.tzinfo)
    return _first_free_day(wall, options, absences)


def put_off(deadline: int, options: Options, absences: Iterable[Span], by: int = 0) -> int:
    return _first_free_day(_later(deadline, by, options), options, absences)


def _later(moment: int, seconds: int, options: Options) -> datetime:
    if seconds % DAY or not seconds:
        return local(moment + seconds, options)
    return local(moment, options) + timedelta(seconds=seconds)


def _first_free_day(wall: datetime, options: Options, absences: Iterable[Span]) -> int:
    """The same time on the first day that is neither skipped nor part of an absence."""
    away = list(absences)
    while _is_skipped(wall, options) or any(start <= wall.timestamp() < end for start, end in away):
        wall += _ONE_DAY
    return int(wall.timestamp())


def _is_skipped(wall: datetime, options: Options) -> bool:
    return WEEKDAYS[wall.weekday()] in options.skip or wall.date().isoformat() in options.skip
