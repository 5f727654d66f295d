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


def later_by(moment: int, seconds: int, options: Options) -> int:
    if seconds % DAY:
        return moment + seconds
    return int((local(moment, options) + timedelta(seconds=seconds)).timestamp())


def next_deadline(opened: int, options: Options, absences: Iterable[Span] = ()) -> int:
    deadline = later_by(opened, options.every, options)
    if options.at is not None:
        earliest = local(deadline, options) - _SLACK
        day = earliest.date() + _ONE_DAY * (earliest.time() > options.at)
        deadline = int(datetime.combine(day, options.at, earliest.tzinfo).timestamp())
    return put_off(deadline, options, absences)


def put_off(deadline: int, options: Options, absences: Iterable[Span]) -> int:
    """The same time on the first day that is neither skipped nor part of an absence."""
    wall, away = local(deadline, options), list(absences)
    while _is_skipped(wall, options) or any(start <= wall.timestamp() < end for start, end in away):
        wall += _ONE_DAY
    return int(wall.timestamp())


def _is_skipped(wall: datetime, options: Options) -> bool:
    return WEEKDAYS[wall.weekday()] in options.skip or wall.date().isoformat() in options.skip
