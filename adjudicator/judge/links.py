"""Links, by which a browser gets in. As with passwords, the store has only their digests.

A letter is stored with a name where its link's secret belongs, and that is made as it leaves.
"""

import hashlib
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from adjudicator.judge.campaign import Campaign, Seat
from adjudicator.judge.durations import DAY, HOUR
from adjudicator.judge.home import Judge
from adjudicator.judge.passwords import is_among, name_of
from adjudicator.judge.people import moderator_lock
from adjudicator.judge.store.rows import Letter, Link, Token
from adjudicator.judge.tokens import new_link

# What its bearer has shown: a letter, which may have been forwarded; one that was asked for, and
# holds nothing else; or the password too.
Proof = Literal["letter", "mailbox", "password"]

# A moderator has no round for a link to lapse with.
_MODERATORS_LAST: dict[Proof, int] = {"letter": 7 * DAY, "password": 12 * HOUR}


class Bearer(Struct, frozen=True):
    """Whose a link is. One that has lapsed still says where a fresh one may be mailed."""

    link: Link
    address: str
    lock: str
    is_lapsed: bool
    game: Campaign | None = None  # neither, for a moderator
    seat: Seat | None = None


def to_seat(
    judge: Judge, game: Campaign, seat: Seat, proof: Proof = "letter", sheet: int | None = None
) -> Link:
    """It opens nothing until it is `issued`, or has left in a letter."""
    return Link(
        game=game.name,
        seat=seat.name,
        holder=seat.holder,
        edition=game.edition,
        lock=name_of(seat.password),
        made=judge.now(),
        proof=proof,
        sheet=sheet,
        name=new_link(),
    )


def to_moderator(judge: Judge, address: str) -> Link | None:
    """None for someone who has no moderator's password."""
    lock = moderator_lock(judge, address)
    return Link(lock=name_of(lock), made=judge.now(), name=new_link()) if lock else None


def issued(judge: Judge, link: Link) -> str:
    """A secret for it, which cannot be told again."""
    secret = new_link()
    judge.store.links.add(replace(link, made=judge.now(), name="", digest=_digest(secret)))
    return secret


def address(judge: Judge, secret: str) -> str:
    web = judge.settings.web
    return f"{web.url.rstrip('/') if web else ''}/{secret}"


def public_page(judge: Judge, game: Campaign | None) -> str | None:
    """It holds no secret, so any letter may carry it."""
    has_one = game and game.options.public and judge.settings.web
    return address(judge, f"watch/{game.name}/") if game and has_one else None


def enclose(judge: Judge, link: Link, letter: Letter) -> None:
    judge.store.links.add(replace(link, letter=letter.id))


def enclosed(judge: Judge, letter: Letter) -> Link | None:
    return judge.store.links.first("digest = '' AND letter = ?", letter.id)


def came_with(judge: Judge, link: Link, token: Token) -> bool:
    """Whether one letter carried both."""
    letter = judge.store.letters.get(link.letter)
    return letter is not None and token.token in letter.text


def bearer_of(judge: Judge, secret: str) -> Bearer | None:
    """None if it was never issued, or is void: its seat has a new holder, address or password."""
    store = judge.store
    if not (link := store.links.first("digest = ?", _digest(secret))):
        return None
    if not link.game:
        known = store.moderators.first("substr(password, 1, ?) = ?", len(link.lock), link.lock)
        is_lapsed = judge.now() > link.made + _MODERATORS_LAST[link.proof]
        return Bearer(link, known.address, known.password, is_lapsed) if known else None
    game = store.games.get(link.game)
    for seat in game.people:
        if (seat.name, seat.holder, name_of(seat.password)) == (link.seat, link.holder, link.lock):
            is_lapsed = link.edition != game.edition
            return Bearer(link, seat.address or "", seat.password, is_lapsed, game, seat)
    return None


def with_password(judge: Judge, bearer: Bearer, password: str) -> str | None:
    """A new secret, which proves the password too. None if that is wrong."""
    if bearer.is_lapsed or not is_among(bearer.lock, [password.strip()]):
        return None
    return issued(judge, replace(bearer.link, proof="password", letter=None))


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.lower().encode(errors="replace")).hexdigest()
