"""The one guard on all that a moderator or deputy does.

An operation is a `look`, which says what it shows, or an `intervention`, which shows nothing. The
guard refuses a rival what is secret, and sees that the log and the players hear what they must.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar, cast

from msgspec import Struct

from adjudicator.base.errors import InputError
from adjudicator.judge import notifications, people
from adjudicator.judge.campaign import Campaign, Seat, address_key
from adjudicator.judge.home import Judge
from adjudicator.judge.notes import Intervened, Note, Plain, SubmittedUnseen, WentOn
from adjudicator.judge.receipts import Submission
from adjudicator.judge.tokens import scrubbed


class Moderation(Struct, frozen=True):
    """Every moderator's operation takes one. `actor` is who acts: by mail, their address."""

    judge: Judge
    game: Campaign
    actor: str
    command: str = ""  # for the log, where several commands share one operation
    passed: list[str] = []  # the operations that the guard has let through

    @property
    def is_deputy(self) -> bool:
        return self.game.is_deputy(self.actor)

    @property
    def plays(self) -> bool:
        return self.game.is_played_by(self.actor)

    @property
    def is_rival(self) -> bool:
        return self.plays and self.game.phase != "finished"

    @property
    def is_watched(self) -> bool:
        """Whether the players are told of every intervention."""
        return self.plays or self.is_deputy

    def is_rival_of(self, seat: Seat) -> bool:
        """Here, or in another game, whose orders or password that player's mail may hold."""
        address = self.game.deputy if self.is_deputy else self.game.moderator
        return self.is_rival or people.meets_elsewhere(self.judge, self.game, seat, address)

    def say(self, told: Note) -> str:
        return self.judge.wording.say(told, self.game)

    def hidden(self, text: str) -> str:
        """Their own words, without any moderator's or player's password."""
        locks = [each.password for each in self.judge.store.moderators.where("1")]
        return scrubbed(text, [*locks, *(seat.password for seat in self.game.people)])

    def announce(self, action: str, told: Note, *, but: Seat | None = None) -> Note:
        self.judge.audit(self.game, self.actor, action, self.say(told))
        notifications.announce(self.judge, self.game, told, but=but or self.actor)
        return told

    def intervene(self, action: str, told: Note, *, but: Seat | None = None) -> Note:
        """One that the players need not hear of from a moderator who does not play.

        `but` is a seat that has a letter of its own about it.
        """
        if not self.is_watched:
            return self.record(action, told)
        return self.announce(action, told, but=but)

    def record(self, action: str, told: Note) -> Note:
        self.judge.audit(self.game, self.actor, action, self.say(told))
        self.game.actions.append(self.say(told))
        return told


class Sight(Enum):
    NOTHING = auto()  # that is kept from any player
    RECORD = auto()  # the adjudicated rounds, with all their sheets
    OPEN_ROUND = auto()


P = ParamSpec("P")
Shown = TypeVar("Shown")
Done = TypeVar("Done", bound=Note | Submission | None)
Operation = Callable[Concatenate[Moderation, P], Shown]

OPERATIONS: set[Callable[..., object]] = set()


@contextmanager
def session(judge: Judge, name: str, actor: str, command: str = "") -> Iterator[Moderation]:
    """A door's way to a game: one transaction, which fails unless it went by the guard."""
    with judge.store.transaction():
        by = Moderation(judge, judge.store.games.get(name), actor, command)
        with by.game.in_hands_of(actor):
            yield by
        if not by.passed:
            raise RuntimeError("a moderator's operation must be a `look` or an `intervention`")


def is_owner(judge: Judge, address: str) -> bool:
    """The moderator named in judge.toml, who alone may start games from afar."""
    owner = judge.settings.moderator
    return owner is not None and address_key(owner) == address_key(address)


def shows_secrets(game: Campaign) -> bool:
    """The adjudicated rounds of an unfinished game give away whatever its position hides."""
    return game.phase != "finished" and game.has_secrets


def look(
    sight: Sight | Callable[..., Sight], action: str = ""
) -> Callable[[Operation[P, Shown]], Operation[P, Shown]]:
    """`sight` may be worked out from the operation's arguments. It is settled before that runs."""

    def guard(operation: Operation[P, Shown]) -> Operation[P, Shown]:
        @wraps(operation)
        def guarded(by: Moderation, /, *args: P.args, **kwargs: P.kwargs) -> Shown:
            wanted = sight if isinstance(sight, Sight) else sight(by, *args, **kwargs)
            if wanted is not Sight.NOTHING:
                _admit(by, wanted, by.command or action or operation.__name__)
            by.passed.append(operation.__name__)
            return operation(by, *args, **kwargs)

        OPERATIONS.add(guarded)
        return guarded

    return guard


def _admit(by: Moderation, sight: Sight, action: str) -> None:
    game, is_open = by.game, sight is Sight.OPEN_ROUND
    game.current()
    if game.phase == "finished":
        game.seen_at_end |= is_open or game.has_secrets
        by.judge.audit(game, by.actor, action)
    elif by.plays and (is_open or game.has_secrets):
        barred = "so may not see the open round" if is_open else "whose secrets last until its end"
        raise InputError(f"the {game.official} plays in {game.name}, {barred}{_way_round(by)}")
    elif is_open or game.has_secrets:
        by.announce(action, Plain("looked" if is_open else "saw_secrets"))
    elif by.plays:
        by.announce(action, Plain("saw_record"))
    else:
        by.judge.audit(game, by.actor, action)


def _way_round(by: Moderation) -> str:
    if by.is_deputy:
        return ""
    return "; ask the deputy" if by.game.deputy else "; a deputy who does not play could"


def intervention(operation: Operation[P, Done]) -> Operation[P, Done]:
    """If the operation has not had itself logged, or announced where that is due, this does."""

    @wraps(operation)
    def guarded(by: Moderation, /, *args: P.args, **kwargs: P.kwargs) -> Done:
        game, action = by.game, operation.__name__
        was_over, told, logged = game.phase == "finished", _told(game), _logged(by)
        by.passed.append(action)
        game.seen_at_end |= game.is_laid_open
        done = operation(by, *args, **kwargs)
        if was_over and game.phase != "finished":
            _own_up(by, action)
        if _logged(by) == logged:
            by.judge.audit(game, by.actor, action)
        if by.is_watched and _told(game) == told:
            notifications.announce(by.judge, game, Intervened(action))
        if isinstance(done, Submission) and _is_secret(by, done):
            return cast(Done, SubmittedUnseen(done.reading.player))
        return done

    OPERATIONS.add(guarded)
    return guarded


def _told(game: Campaign) -> tuple[int, int]:
    """It changes with every announcement and report."""
    return game.edition, len(game.actions)


def _logged(by: Moderation) -> list[int]:
    newest = "game = ? AND actor = ? ORDER BY id DESC LIMIT 1"
    return by.judge.store.audit.ids(newest, by.game.name, by.actor)


def _is_secret(by: Moderation, submission: Submission) -> bool:
    """A sheet is read against its seat's own view."""
    address = by.game.deputy if by.is_deputy else by.game.moderator
    is_own = by.game.seat(submission.reading.player).is_at(address or "")
    return by.is_rival and by.game.ruleset.has_secrets and not is_own


def _own_up(by: Moderation, action: str) -> None:
    """Ending a game, looking, and going on with it must not be a way round the guard."""
    game = by.game
    if game.seen_at_end and by.plays:
        raise InputError(
            f"the {game.official} plays in {game.name}, whose secrets were opened after its end, "
            f"so may not make it go on{_way_round(by)}"
        )
    if game.seen_at_end or game.seed_seal:
        by.announce(action, WentOn(game.seed_seal is not None, game.seen_at_end))
    game.seen_at_end = False
