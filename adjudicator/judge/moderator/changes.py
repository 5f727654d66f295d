"""Changing how a game is run, and who runs it."""

from collections.abc import Mapping

from msgspec.structs import replace

from adjudicator.base.errors import InputError
from adjudicator.judge import calendar, rounds, starting
from adjudicator.judge.campaign import Campaign, address_key
from adjudicator.judge.moderator.guard import Moderation, intervention
from adjudicator.judge.notes import Note
from adjudicator.judge.notifications import Announcement, Audience
from adjudicator.judge.options import Options, options_from

# Any other could close the open round sooner, or on harder terms, than its players were told.
_AT_ONCE = ("skip", "absence", "press", "observers", "approve", "public")
_OFFICES = ("moderator", "moderator-plays", "deputy")


class Office(Note):
    """`address` is None if the office is left empty."""

    office: str
    address: str | None
    plays: bool


class Changed(Note):
    options: Options
    now: list[str]
    later: list[str]  # from the next round on
    offices: list[Office]
    is_put_off: bool


@intervention
def change(by: Moderation, given: Mapping[str, str]) -> Note:
    """`given` has each option's text, as for a new game."""
    judge, game = by.judge, by.game
    if not given:
        raise InputError("name something to change, such as every, skip, missing or deputy")
    wanted = {name: text for name, text in given.items() if name not in _OFFICES}
    if wanted.keys() - {"public", "private"}:
        game.check_not_over()
    old = game.next_options or game.options
    new = options_from(wanted, old)
    starting.check_options(judge, game, new)
    names = new.changes_from(old)
    now = [name for name in names if name in _AT_ONCE or game.phase == "forming"]
    offices = _offices(by, given)
    if not names and not offices:
        raise InputError(f"that is how {game.name} is run already")
    game.options = replace(game.options, **{name: getattr(new, name) for name in now})
    game.next_options = None if new == game.options else new
    later = [name for name in names if name not in now]
    # Told before the offices change hands, so that whoever leaves one hears of it.
    told = by.announce("change", Changed(new, now, later, offices, _keep_holidays(by)))
    for each in offices:
        _install(by, each)
    return told


def _keep_holidays(by: Moderation) -> bool:
    game = by.game
    if game.deadline is None or game.deadline < by.judge.now():
        return False
    free = calendar.put_off(game.deadline, game.options, game.absences)
    usual = calendar.put_off(game.usual_deadline or game.deadline, game.options, [])
    if is_later := free > game.deadline:
        rounds.put_off(by.judge, game, free, usual)
    return is_later


def _offices(by: Moderation, given: Mapping[str, str]) -> list[Office]:
    game, offices = by.game, []
    if by.is_deputy and any(name in given for name in _OFFICES):
        raise InputError("only the moderator may name a moderator or a deputy")
    moderator, deputy = game.moderator, game.deputy
    if "moderator" in given:
        moderator = starting.checked_address(by.judge, given["moderator"])
    if "deputy" in given:
        is_none = given["deputy"].strip().lower() == "none"
        deputy = None if is_none else starting.checked_address(by.judge, given["deputy"])
    elif moderator and game.is_deputy(moderator):
        deputy = None
    starting.check_deputy(moderator, deputy)
    is_declared = given.get("moderator-plays", "no").lower() != "no"
    if _differ(moderator, game.moderator) or (is_declared and not game.moderator_plays):
        # One who had no address may only be giving it.
        plays = (
            is_declared or _plays(game, moderator) or (game.moderator_plays and not game.moderator)
        )
        offices.append(Office("moderator", moderator, plays))
    if _differ(deputy, game.deputy):
        offices.append(Office("deputy", deputy, _plays(game, deputy)))
    return offices


def _differ(one: str | None, other: str | None) -> bool:
    return address_key(one or "") != address_key(other or "")


def _plays(game: Campaign, address: str | None) -> bool:
    if address and game.is_run_by(address):
        return game.is_played_by(address)
    return game.is_seated(address) or address_key(address or "") in game.have_played


def _install(by: Moderation, office: Office) -> None:
    game, former = by.game, getattr(by.game, office.office)
    if office.office == "deputy":
        if former:
            by.judge.notify(Announcement(game, Audience((), [former]), office))
        game.deputy, game.deputy_plays = office.address, office.plays
    else:
        if former and game.is_played_by(former):
            game.have_played.append(address_key(former))
        game.moderator, game.moderator_plays = office.address, office.plays
    if office.address and _differ(office.address, former):
        starting.appoint(by.judge, game, office.address)
