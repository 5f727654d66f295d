"""A campaign as the judge keeps it. Times are seconds since the epoch."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any, Literal

from msgspec import Struct

from adjudicator.base.errors import InputError
from adjudicator.core import registry
from adjudicator.core.players import checked_names, player_named
from adjudicator.core.record import Seal
from adjudicator.core.rounds import Position
from adjudicator.core.ruleset import Ruleset
from adjudicator.judge.calendar import Span
from adjudicator.judge.options import Options
from adjudicator.text.addresses import AddressError, wire_address
from adjudicator.text.spelling import fold

Hold = Literal["paused", "clock", "outage", "silence", "fault"]
Choice = Literal["yes", "no", "abstain"]
Stamp = tuple[int, int]  # a message's arrival, then its number: the order in which messages apply


# Whom press can be addressed to, besides the seats.
EVERYONE = ("all", "everyone", "everybody")
MODERATOR = ("moderator", "the moderator", "gm")


def seat_names(names: list[str]) -> tuple[str, ...]:
    for name in names:
        if fold(name) in (*EVERYONE, *MODERATOR):
            raise InputError(f"{name!r} cannot be a player's name, since press uses it for others")
    return checked_names(names)


@lru_cache(1024)
def address_key(address: str) -> str:
    """The same for every spelling of one address."""
    try:
        return wire_address(address).lower()
    except AddressError:
        return address.lower()


@lru_cache(1024)
def untagged(address: str) -> str:
    """The mailbox behind an address such as `alice+order@example.org`."""
    return re.sub(r"\+[^@]*(?=@[^@]*$)", "", address_key(address))


class Edit(Struct, frozen=True):
    """What an amendment or an afterthought did, to be done again over an older, held sheet."""

    stamp: Stamp
    orders: str
    deleted: list[str]  # subjects


class Version(Struct, frozen=True):
    """A sheet as it stood, for UNDO."""

    sheet: int
    before_drop: int | None


class Departure(Struct, frozen=True):
    """Someone who has left a seat, and so gains nothing by coming back to it."""

    mailbox: str
    edition: int
    held_since: int
    time_absent: int


class Applicant(Struct, frozen=True):
    """Someone whose seat waits for the moderator's approval."""

    verb: Literal["join", "takeover"]
    name: str
    address: str


class Ballot(Struct, frozen=True):
    """A secret vote: on a question, or on whether round `last` is to be the last."""

    question: str
    last: int | None
    closes: int


class Seat(Struct, kw_only=True):
    """Held by a person (who has an address), by a computer player, or by nobody."""

    name: str
    address: str | None = None
    bot: str | None = None
    password: str = ""  # its lock: see `passwords`
    holder: int = 1  # counts up as the seat changes hands or address, which voids its tokens
    held_since: int = 0
    resigned: bool = False
    is_out: bool = False  # of the game, by its rules. Its holder still gets reports
    missed: int = 0  # sheets in a row
    vote: int | None = None  # for that round to be the last
    ballot: Choice | None = None  # in the secret vote
    absence: Span | None = None
    absence_is_used: bool = False  # it has put a deadline off
    time_absent: int = 0
    bouncing: bool = False
    thread: str = ""  # the Message-ID of its welcome letter
    departures: list[Departure] = []

    # For the open round:
    token: str = ""
    sheet: int | None = None
    stamp: Stamp = (0, 0)  # of the last whole sheet, which overtakes every older message
    edits: list[Edit] = []  # since then
    versions: list[Version] = []  # before the present one
    before_drop: int | None = None  # the sheet whose orders it has lost, until that is confirmed
    reported: list[Stamp] = []  # the held messages that the moderator has been told of
    reported_at: int = 0
    spoken: int = 0  # how often it has made the judge write to the others
    waits: bool = False
    unsettled: bool = False  # its last message seemed to mean orders that were not taken

    @property
    def is_open(self) -> bool:
        return self.address is None and self.bot is None

    def is_at(self, address: str) -> bool:
        return self.address is not None and address_key(self.address) == address_key(address)

    def may_write_from(self, address: str) -> bool:
        """People reply without their +tag. Two different tags may be two people."""
        ours, theirs = address_key(self.address or ""), address_key(address)
        return bool(ours) and (theirs in (ours, untagged(ours)) or ours == untagged(theirs))

    @property
    def newest(self) -> Stamp:
        return max([self.stamp, *(edit.stamp for edit in self.edits)])

    def clear_round(self) -> None:
        self.token, self.sheet, self.stamp, self.spoken = "", None, (0, 0), 0
        self.waits, self.unsettled, self.edits = False, False, []
        self.versions, self.before_drop, self.reported, self.reported_at = [], None, [], 0

    def keep_sheet_of(self, was: "Seat") -> None:
        """After the round has been opened anew."""
        self.sheet, self.stamp, self.edits = was.sheet, was.stamp, was.edits
        self.versions, self.before_drop = was.versions, was.before_drop
        self.waits, self.unsettled = was.waits, was.unsettled


class Timing(Struct, frozen=True):
    """When the open round can run, as far as every player may know."""

    is_overdue: bool
    closes: int | None  # after the deadline: when it runs at the latest, if that is known
    last_call: int | None  # the time to give a player: the deadline, and after it `closes`
    may_run_early: bool
    soonest: int | None  # if that is not simply the usual wait after the last sheet
    is_full: bool  # every sheet is in


class Campaign(Struct, kw_only=True, dict=True):
    name: str
    ruleset_name: str
    options: Options
    seats: list[Seat]
    seats_wanted: int
    keys: dict[str, Any]  # of the game file, but for the players
    bot_seed: int
    moderator: str | None = None
    moderator_plays: bool = False  # declared, or found from a seat's address
    deputy: str | None = None
    deputy_plays: bool = False
    have_played: list[str] = []  # the former moderators who did
    seen_at_end: bool = False  # its secrets have been looked at since it finished
    is_practice: bool = False
    observers: list[str] = []
    seed_seal: Seal | None = None
    next_options: Options | None = None  # from the next round on
    applicants: list[Applicant] = []
    ballot: Ballot | None = None

    phase: Literal["forming", "running", "finished"] = "forming"
    start: dict[str, Any] = {}
    position: dict[str, Any] = {}
    round: int = 0
    digest: str = ""  # of the record so far
    exported: str | None = None  # the digest when it was last exported
    last_round: int | None = None  # as voted, or set by the moderator
    hold: Hold | None = None
    winners: list[str] | None = None  # None if a store did not keep them: see `winners_of`

    # For the open round:
    edition: int = 0  # counts up as a round opens or reopens, which makes older tokens stale
    rules_version: str = "1"  # as it opened, so that an upgrade belies no receipt
    opened: int = 0
    deadline: int | None = None
    usual_deadline: int | None = None  # as it would be with nobody away
    is_firm: bool = False  # the deadline has been put off, so the round does not run early
    reminded: int = 0  # every reminder due up to this time has gone
    overdue: int = 0  # how many of the letters about a passed deadline have gone
    quiet_since: int = 0  # when a player last changed anything
    not_before: int = 0  # no early run until the players have had time to answer some news
    actions: list[str] = []  # what the players were told, for the record

    @property
    def ruleset(self) -> Ruleset[Any]:
        return self.ruleset_as_of(self.rules_version)

    @property
    def is_installed(self) -> bool:
        """A game whose package has gone must not stop its players' mail to their other games."""
        try:
            registry.find(self.ruleset_name)
        except InputError:
            return False
        return True

    def ruleset_as_of(self, version: str) -> Ruleset[Any]:
        return registry.find(self.ruleset_name).as_of(version)

    @property
    def has_secrets(self) -> bool:
        return self.ruleset.has_secrets or self.ruleset.features.has_dice

    @property
    def is_laid_open(self) -> bool:
        """Whether its public pages show what was hidden, as they may once it is played out."""
        if self.options.public and self.phase == "finished" and self.position:
            with suppress(InputError):  # its ruleset may be uninstalled
                return self.ruleset.features.has_hindsight and self.ruleset.is_over(self.current())
        return False

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.address]

    @property
    def contenders(self) -> list[Seat]:
        """The people whose sheets and votes are awaited."""
        return [seat for seat in self.people if not seat.is_out]

    @property
    def onlookers(self) -> list[str]:
        """The observers, and the moderator unless a seat's letters reach them already."""
        is_apart = self.moderator and not self.seats_at(self.moderator)
        return [*self.observers, *([self.moderator] if self.moderator and is_apart else [])]

    @property
    def open_seats(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.is_open and not seat.is_out]

    @property
    def absences(self) -> list[Span]:
        return [seat.absence for seat in self.contenders if seat.absence]

    @property
    def is_joinable(self) -> bool:
        return self.phase == "forming" or (self.phase == "running" and bool(self.open_seats))

    def stir(self, moment: int) -> None:
        """The wait before an early run begins again."""
        self.quiet_since = max(self.quiet_since, moment)

    def adopt_next_options(self) -> None:
        if new := self.next_options:
            if new.missing == "open" and new.open_after < self._misses_allowed:
                for seat in self.seats:  # nobody loses a seat by a rule made afterwards
                    seat.missed = 0
            self.options, self.next_options = new, None

    @property
    def _misses_allowed(self) -> float:
        return self.options.open_after if self.options.missing == "open" else float("inf")

    def current(self) -> Position:
        if not self.position:
            state = "was ended before it began" if self.phase == "finished" else "has not begun"
            raise InputError(f"{self.name} {state}")
        # A message asks many times, and `position` is only ever replaced, never changed.
        keys, position = vars(self).get("_loaded", (None, None))
        if keys is not self.position:
            position = self.ruleset.load(self.position)
            vars(self)["_loaded"] = self.position, position
        loaded: Position = position
        return loaded

    def check_not_over(self) -> None:
        if self.phase == "finished":
            raise InputError(f"{self.name} is over")

    def open_position(self) -> Position:
        self.check_not_over()
        return self.current()

    def seat(self, name: str) -> Seat:
        name = player_named(name, [seat.name for seat in self.seats])
        return next(seat for seat in self.seats if seat.name == name)

    def seats_at(self, address: str) -> list[Seat]:
        return [seat for seat in self.seats if seat.is_at(address)]

    def is_moderated_by(self, address: str) -> bool:
        return self.moderator is not None and address_key(self.moderator) == address_key(address)

    def is_deputy(self, address: str) -> bool:
        return self.deputy is not None and address_key(self.deputy) == address_key(address)

    def is_run_by(self, address: str) -> bool:
        return self.is_moderated_by(address) or self.is_deputy(address)

    def is_seated(self, address: str | None) -> bool:
        return bool(address) and any(seat.may_write_from(address or "") for seat in self.people)

    def is_played_by(self, official: str | None) -> bool:
        """Anyone but the moderator or deputy is at the command line, and may be a former one."""
        if official and self.is_deputy(official):
            return self.deputy_plays or self.is_seated(official)
        is_former = bool(self.have_played) and not self.is_moderated_by(official or "")
        return self.moderator_plays or self.is_seated(self.moderator) or is_former

    def check_newcomer(self, seat: Seat, address: str | None) -> None:
        """A moderator can empty any seat, and its welcome letter has its secrets."""
        mailbox = untagged(address or "")
        rivals = [
            each for each in (self.moderator, self.deputy) if each and self.is_played_by(each)
        ]
        holders = [untagged(seat.address or ""), *(each.mailbox for each in seat.departures)]
        is_prying = mailbox in map(untagged, rivals) and mailbox not in holders
        if is_prying and self.phase == "running" and self.ruleset.has_secrets:
            raise InputError(f"whoever moderates and plays may not have {seat.name}'s seat too")

    @property
    def official(self) -> str:
        """Who is acting at this moment, for the letters to name."""
        return str(vars(self).get("_official", "moderator"))

    @contextmanager
    def in_hands_of(self, actor: str) -> Iterator[None]:
        vars(self)["_official"] = "deputy" if self.is_deputy(actor) else "moderator"
        try:
            yield
        finally:
            vars(self).pop("_official", None)
