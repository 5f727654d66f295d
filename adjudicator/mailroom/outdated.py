"""Letters that have waited to leave until the deadline that they give had passed or moved."""

from adjudicator.judge.durations import MINUTE
from adjudicator.judge.home import Judge
from adjudicator.judge.people import Place
from adjudicator.judge.readiness import standing, timing
from adjudicator.judge.store.rows import Letter
from adjudicator.judge.wording import when
from adjudicator.mailroom.letters import post

_NEWS = (
    *(*post.OPENING_KINDS, "receipt", "bulletin"),
    *("announcement", "last-round", "sooner-deadline", "vote"),
)
_WITH_THE_TIME = (*_NEWS, "reminder", "deadline")


def as_of_now(judge: Judge, letter: Letter) -> Letter | None:
    """A reminder that is no longer true is dropped, or gives way to the true time."""
    if not (
        letter.kind == "deadline" or (letter.kind == "reminder" and _has_waited(judge, letter))
    ):
        return letter
    with judge.store.transaction():
        places = _places(judge, letter)
        if letter.kind == "reminder":
            places = [each for each in places if standing(judge, *each).needs_reminding]
        if any(not _misleads(judge, letter, each) for each in places):
            return letter
        judge.store.letters.update(letter, status="cancelled")
        # Any other letter that has yet to go is put right in its turn.
        alone = [each for each in places if not _has(judge, letter, each, "status = 'queued'")]
        return next(iter(_tell(judge, alone)), None)


def put_right(judge: Judge, sent: Letter) -> list[Letter]:
    """Queues the letters that must follow it, with the true time."""
    if sent.kind not in _NEWS or not _has_waited(judge, sent):
        return []
    follows = "id > ? AND status = 'queued' AND next_try <= ?", sent.id, judge.now()
    misled = [each for each in _places(judge, sent) if _misleads(judge, sent, each)]
    return _tell(judge, [each for each in misled if not _has(judge, sent, each, *follows)])


def _has_waited(judge: Judge, letter: Letter) -> bool:
    return letter.attempts > 0 or judge.now() - letter.written >= MINUTE


def _places(judge: Judge, letter: Letter) -> list[Place]:
    """Those of its reader's seats of which it speaks. A bulletin names several games."""
    games = judge.store.games
    if letter.kind == "bulletin":
        named = [g for g in games.played_from(letter.recipient) if g.name in letter.text]
    else:
        named = [games.get(letter.game)] if letter.seat else []
    return [
        (game, seat)
        for game in named
        if game.is_installed and not game.is_practice
        for seat in game.contenders
        if seat.is_at(letter.recipient) and letter.seat in ("", seat.name)
    ]


def _misleads(judge: Judge, letter: Letter, place: Place) -> bool:
    game, _ = place
    times = timing(judge, game)
    true_time = times and times.last_call
    if true_time and when(true_time, game) in " ".join(letter.text.split()):
        return False
    if times and times.is_overdue and (true_time or letter.written < (game.deadline or 0)):
        return True
    # A deadline moves only with a letter to each player, which may have overtaken this one.
    return _has(judge, letter, place, "id > ? AND status != 'cancelled'", letter.id)


def _has(judge: Judge, letter: Letter, place: Place, condition: str, *values: object) -> bool:
    """Whether its reader has such a letter that gives the time."""
    game, seat = place
    theirs = "recipient = ? AND (game = ? AND seat = ? OR kind = 'bulletin')"
    such = f"{theirs} AND kind IN {_WITH_THE_TIME} AND {condition}"
    return judge.store.letters.has(1, such, letter.recipient, game.name, seat.name, *values)


def _tell(judge: Judge, places: list[Place]) -> list[Letter]:
    letters = [post.send(judge, "deadline", post.to_seat(judge, *each)) for each in places]
    return list(filter(None, letters))
