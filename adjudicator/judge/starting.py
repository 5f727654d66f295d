"""Starting a campaign."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from adjudicator.base.errors import InputError
from adjudicator.core import record, registry
from adjudicator.core.chance import secret_seed
from adjudicator.core.options import STANDARD
from adjudicator.core.record import Seal
from adjudicator.core.rounds import Position
from adjudicator.judge import importing, people, rounds
from adjudicator.judge.campaign import Campaign, Seat, address_key, seat_names, untagged
from adjudicator.judge.home import Judge
from adjudicator.judge.importing import Past
from adjudicator.judge.notes import Plain
from adjudicator.judge.notifications import Appointment, Welcome, announce
from adjudicator.judge.options import Options, options_from, whole_number
from adjudicator.judge.passwords import hashed, name_of, new_lock, new_password
from adjudicator.judge.store.rows import Moderator
from adjudicator.judge.tokens import new_salt
from adjudicator.kit.assignments import keys_from, with_agreements
from adjudicator.text.addresses import wire_address

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}")
_HOLDER = re.compile(r'"?(?P<name>[^<>]*?)"? *<(?P<holder>[^<>]+)>')
_GAME_KEYS = ("last-round", "size")  # which go to the ruleset, as keys of its game file


class Plan(Struct, frozen=True, kw_only=True):
    """A new campaign as typed: `Alice <alice@example.org>` or `Robot <bot:greedy>` for a seat."""

    name: str
    players: Sequence[str] = ()
    options: Mapping[str, str] = {}
    keys: Sequence[str] = ()  # of the game's own, each as KEY=VALUE
    past: Past | None = None  # from which it goes on, instead of from an opening position
    rules: Sequence[str] = ()  # each as NAME=VALUE
    homes: Sequence[str] = ()  # "fair", or places


def unlinked(text: str) -> str:
    return re.sub(r" *<mailto:[^<>]*>", "", text).strip()  # Outlook adds those


def seat_from(judge: Judge, ruleset: str, text: str) -> Seat:
    found = _HOLDER.fullmatch(unlinked(text))
    if not found:
        raise InputError(f"{text!r} is no seat; write 'Name <address>' or 'Name <bot:greedy>'")
    name, holder = " ".join(found["name"].split()), found["holder"].strip()
    if holder.lower() == "open":
        return Seat(name=name)
    if holder.lower().startswith("bot:"):
        registry.find_bot(registry.find(ruleset), holder[4:].strip())
        return Seat(name=name, bot=holder[4:].strip())
    return Seat(name=name, address=checked_address(judge, holder), password=new_lock())


def checked_address(judge: Judge, address: str) -> str:
    wire_address(address)
    if address_key(address) == address_key(judge.settings.address):
        raise InputError(f"{address} is the judge's own address, whose mail it never reads")
    return address


def create(judge: Judge, plan: Plan, actor: str, *, is_practice: bool = False) -> Campaign:
    """With more `seats` than players, the game waits for the rest to JOIN."""
    game = planned(judge, plan, is_practice=is_practice)
    judge.store.games.add(game)
    judge.audit(game, actor, "new", ", ".join(seat.name for seat in game.seats))
    if len(game.seats) == game.seats_wanted:
        begin(judge, game, plan.past)
    for address in filter(None, [game.moderator, game.deputy]):
        appoint(judge, game, address)
    return game


def planned(judge: Judge, plan: Plan, *, is_practice: bool = False) -> Campaign:
    """Checked, but neither stored nor begun."""
    _check_name(judge, plan.name)
    given, past = dict(plan.options), plan.past
    ruleset = registry.find(given.pop("ruleset", past.ruleset.name if past else registry.FLAGSHIP))
    seats = [seat_from(judge, ruleset.name, player) for player in plan.players]
    moderator = None if is_practice else given.pop("moderator", judge.settings.moderator)
    keys: dict[str, Any] = {
        key.replace("-", "_"): whole_number(given.pop(key)) for key in _GAME_KEYS if key in given
    }
    if past and plan.rules:
        raise InputError("rules: the folder's game file settles that")
    edition = STANDARD if past else None
    keys = with_agreements(_own_keys(plan.keys) | keys, ruleset, plan.rules, plan.homes, edition)
    game = Campaign(
        name=plan.name,
        ruleset_name=ruleset.name,
        seats=seats,
        seats_wanted=whole_number(given.pop("seats")) if "seats" in given else len(seats),
        keys=keys | ({"seed": secret_seed()} if ruleset.features.has_dice else {}),
        bot_seed=secret_seed(),
        moderator=moderator and checked_address(judge, moderator),
        moderator_plays=given.pop("moderator-plays", "no").lower() != "no",
        deputy=checked_address(judge, given.pop("deputy")) if "deputy" in given else None,
        is_practice=is_practice,
        options=options_from(given),
    )
    if past:
        _fit_to(game, past)
    check(judge, game)
    return game


def appoint(judge: Judge, game: Campaign, address: str) -> None:
    judge.notify(Appointment(game, address, moderator_password(judge, address)))


def _fit_to(game: Campaign, past: Past) -> None:
    """The folder settles all but who plays, how the game is run, and when it ends."""
    game.last_round = game.keys.pop("last_round", None)
    settled = [key for key in game.keys if key != "seed"]
    settled += ["ruleset"] * (game.ruleset_name != past.ruleset.name)
    if settled or game.seats_wanted != len(game.seats):
        raise InputError(f"{next(iter(settled), 'seats')}: the folder's game file settles that")
    if game.last_round and game.last_round < past.position.round:
        raise InputError(f"last-round: the folder has reached round {past.position.round}")
    game.seats = importing.seats_for(past, game.seats)
    game.seats_wanted, game.start = len(game.seats), past.start.to_dict()
    game.keys = {key: game.start[key] for key in game.keys}


def _own_keys(assignments: Sequence[str]) -> dict[str, Any]:
    keys = keys_from(assignments)
    if "seed" in keys:
        raise InputError("seed: the judge draws it in secret, so that nobody can foresee the dice")
    return keys


def _check_name(judge: Judge, name: str) -> None:
    if not _NAME.fullmatch(name):
        raise InputError(f"{name!r} will not do: a game's name is up to 40 letters, digits, - or _")
    if taken := judge.store.games.find(name):
        raise InputError(f"there is a game {taken.name!r} already")


def check(judge: Judge, game: Campaign) -> None:
    """Whatever would stop the game from beginning is refused now, not when the last seat fills."""
    if game.seats_wanted < len(game.seats):
        raise InputError(f"seats: {game.seats_wanted} are too few for {len(game.seats)} players")
    if len(game.seats) == game.seats_wanted > 0 and all(seat.bot for seat in game.seats):
        raise InputError("a campaign needs a person; for computer players alone, use `simulate`")
    check_options(judge, game, game.options)
    check_deputy(game.moderator, game.deputy)
    if game.seats_wanted > 1000:
        raise InputError("seats: no game seats so many")
    if not game.start:
        _trial_opening(game)


def _trial_opening(game: Campaign) -> Position:
    """With a newcomer in each seat that is still to fill."""
    names = seat_names([seat.name for seat in game.seats])
    newcomers = [f"Newcomer {number}" for number in range(len(names), game.seats_wanted)]
    return _opening(game, [*names, *newcomers])


def advice(judge: Judge, game: Campaign, *, by_mail: bool) -> str:
    """A paragraph for whoever has just started the game, or nothing."""
    if "homes" in game.keys or not game.ruleset.features.has_fairer_homes(_trial_opening(game)):
        return ""
    details = {"players": game.seats_wanted, "by_mail": by_mail}
    return "\n" + judge.wording.render("fairer_homes.txt.j2", game, **details)


def check_options(judge: Judge, game: Campaign, options: Options) -> None:
    if options.require == "dmarc" and not judge.settings.provider:
        raise InputError("require: for DMARC, name the mailbox's `provider` in judge.toml")
    if options.missing == "stand-in":
        registry.find_bot(game.ruleset, options.stand_in)


def check_deputy(moderator: str | None, deputy: str | None) -> None:
    if moderator and deputy and untagged(moderator) == untagged(deputy):
        raise InputError("deputy: that is the moderator's own mailbox")


def _opening(game: Campaign, players: list[str]) -> Position:
    keys = {"ruleset": game.ruleset_name, "players": players, **game.keys}
    position: Position = game.ruleset.load(keys)
    return position


def begin(judge: Judge, game: Campaign, past: Past | None = None) -> None:
    position = past.position if past else _opening(game, [seat.name for seat in game.seats])
    game.start = (past.start if past else position).to_dict()
    game.digest = record.digest(game.start)
    if "seed" in game.keys:
        seed, known = str(game.keys["seed"]), past and past.seed_seal
        game.seed_seal = known if known and known.fits(seed) else Seal.on(seed, new_salt())
    if past:
        importing.adopt(judge, game, past)
    note_playing_moderator(game)
    game.deputy_plays |= game.is_seated(game.deputy)
    for seat in game.people:
        people.recognise(judge, game, seat)
    rounds.open_round(judge, game, position)
    for seat in game.people:
        judge.notify(Welcome(game, seat))
    if past and (past.is_seed_known or (past.rounds and game.ruleset.has_secrets)):
        announce(judge, game, Plain("from_folder"))


def note_playing_moderator(game: Campaign) -> bool:
    """Whether the moderator has just turned out to hold a seat."""
    was = game.moderator_plays
    game.moderator_plays |= game.is_seated(game.moderator)
    return game.moderator_plays and not was


def moderator_password(judge: Judge, address: str) -> str:
    """For a letter: the name of their lock, which is one whatever their games."""
    moderators, key = judge.store.moderators, address_key(address)
    known = moderators.first("address = ?", key)
    return name_of((known or moderators.add(Moderator(address=key, password=new_lock()))).password)


def renew_moderator_password(judge: Judge, address: str) -> str:
    moderators, key, password = judge.store.moderators, address_key(address), new_password()
    lock = f"{new_lock()} {hashed(password, is_made=True)}"
    moderators.delete("address = ?", key)
    moderators.add(Moderator(address=key, password=lock))
    return password
