"""Who is writing. Reports get forwarded and From lines forged, so neither proves anything alone."""

from collections.abc import Sequence

from msgspec.structs import replace

from adjudicator.core.rounds import Order, Reading
from adjudicator.judge.campaign import Campaign, Seat, address_key
from adjudicator.judge.commands import Request
from adjudicator.judge.home import Judge
from adjudicator.judge.passwords import is_among
from adjudicator.judge.people import Place, holding, seats_of
from adjudicator.judge.players.submitting import is_attempt
from adjudicator.mail.message import Incoming
from adjudicator.mailroom.claims import Claim, Undecided, checked
from adjudicator.mailroom.pleas import is_plea
from adjudicator.mailroom.signs import (
    IN_WORDS,
    Signs,
    agreed,
    is_headed_midway,
    rounds_headed,
    rounds_in_subject,
    signs_in,
)
from adjudicator.mailroom.tokens import known_tokens, tokens_of

_MOST_SEATS = 8  # for which one message is held
_FOR_ANY_GAME = ("help", "absence", "presence", "address", "password", "new_password")
_FOR_NO_GAME = ("game", "yes", "no", "unclear", "garbled")


def claims(
    judge: Judge, message: Incoming, request: Request, arrived: int
) -> list[Claim] | Undecided:
    """One claim; none for a stranger; or doubtful ones for seats of one game at one address."""
    own, asks = seats_of(judge, message.sender), is_plea(judge, message, request)
    signs = _plausible(signs_in(judge, message, request, {g.name for g, _ in own}), own, request)
    tokens = [
        Claim(game, seat, None, token)
        for token, game, seat in known_tokens(judge, tokens_of(message))
        if seat and seat.is_at(token.address)
    ]
    replied = next((each for each in tokens if each.seat.may_write_from(message.sender)), None)
    proven = [(game, seat) for game, seat in own if is_among(seat.password, request.passwords)]
    if not (replied or proven) and (meant := _seats_meant(judge, request, tokens, own, signs)):
        return _one_game([Claim(*each, "other-address") for each in meant], request, signs, asks)
    if replied:
        signs = {"token": {replied.game.name}, **signs, **_misdirected(replied, own, request)}
        if "heading" in signs and is_headed_midway(request, signs["heading"]):
            signs["heading"] |= {replied.game.name}
    if proven:
        signs["password"] = {game.name for game, _ in proven}
    allowed = agreed(signs)
    places = [each for each in proven or own if allowed is None or each[0].name in allowed]
    if own and not places:
        return _disagreement(message, request, arrived, own, signs, replied)
    if replied:
        return [checked(judge, message, request, replied)]
    in_thread = [each for each in places if any(each[0] is claim.game for claim in tokens)]
    found = [
        _fresh(judge, message, request, arrived, place, is_proven=bool(proven))
        for place in _fitting(_going(in_thread or places), request)
    ]
    return _one_game(found, request, signs, asks)


def _plausible(signs: Signs, own: list[Place], request: Request) -> Signs:
    """A subject like "This means war" does not name `war`, if the orders are for another kind."""
    if not signs.keys() & IN_WORDS:
        return signs
    kinds = {g.ruleset_name for g, seat in own if _is_attempt(Claim(g, seat, None), request)}
    alike = {game.name for game, _ in own if not kinds or game.ruleset_name in kinds}
    kept = {key: names & alike if key in IN_WORDS else names for key, names in signs.items()}
    return {key: names for key, names in kept.items() if names}


def _misdirected(replied: Claim, own: list[Place], request: Request) -> Signs:
    """A reply that means nothing in its own game, and is a sheet in another."""
    others = [(game, seat) for game, seat in own if game is not replied.game]
    if not others or request.without("password").commands or _is_attempt(replied, request):
        return {}
    names = {
        game.name
        for game, seat in others
        if any(not (o.afterthought or o.is_unintelligible) for o in orders_for(game, seat, request))
    }
    return {"orders": names} if names else {}


def _fresh(
    judge: Judge,
    message: Incoming,
    request: Request,
    arrived: int,
    place: Place,
    *,
    is_proven: bool,
) -> Claim:
    if not is_proven:
        return Claim(*place, "password" if request.passwords else "no-token")
    if _is_for_earlier_round(place[0], message, request, arrived):
        return Claim(*place, "earlier-round")
    return checked(judge, message, request, Claim(*place, None))


def _going(places: list[Place]) -> list[Place]:
    return [each for each in places if each[0].phase != "finished"] or places[-1:]


def _fitting(places: list[Place], request: Request) -> list[Place]:
    """Orders that only some of the seats could give are meant for those."""
    fitting = [each for each in places if len(places) > 1 and orders_for(*each, request)]
    return (fitting or places)[:_MOST_SEATS]


def _one_game(
    found: list[Claim], request: Request, signs: Signs, asks: bool
) -> list[Claim] | Undecided:
    """Any seat will do for a message that asks nothing of a game."""
    asks |= bool(request.without(*_FOR_ANY_GAME, *_FOR_NO_GAME).commands)
    if len(found) < 2 or not (asks or any(_is_attempt(each, request) for each in found)):
        return sorted(found, key=lambda each: each.game.is_practice)[:1]
    if len({each.game.name for each in found}) > 1:
        return Undecided(found, signs)
    return [replace(each, doubt=each.doubt or "no-token") for each in found]


def _is_attempt(claim: Claim, request: Request) -> bool:
    reading = _reading(claim.game, claim.seat, request)
    return reading is not None and is_attempt(reading)


def _disagreement(
    message: Incoming,
    request: Request,
    arrived: int,
    own: list[Place],
    signs: Signs,
    replied: Claim | None,
) -> Undecided:
    named = set().union(*signs.values())
    foreign = sorted(named - {game.name for game, _ in own})
    offered = []
    for game, seat in _going(own if foreign else [each for each in own if each[0].name in named]):
        token = replied.token if replied and replied.game is game else None
        if token:
            is_old = token.edition != game.edition
        else:
            is_old = _is_for_earlier_round(game, message, request, arrived)
        offered.append(Claim(game, seat, "earlier-round" if is_old else None))
    return Undecided(offered[:_MOST_SEATS], signs, foreign)


def _is_for_earlier_round(
    game: Campaign, message: Incoming, request: Request, arrived: int
) -> bool:
    """A fresh message has no token to tell its round, but has its time, subject and heading."""
    named = rounds_in_subject(message, game.name) or sorted(rounds_headed(request, game.name))[-1:]
    is_named = any(number < game.round for number in named)
    return is_named or (game.edition > 1 and arrived < game.opened)


def _seats_meant(
    judge: Judge, request: Request, tokens: list[Claim], own: list[Place], signs: Signs
) -> list[Place]:
    """For mail from another address. A wrong guess would show its orders to a rival."""
    allowed = agreed(signs)
    # A rival who writes under a forwarded token means their own orders, which must stay secret.
    borrowed = [
        (each.game, each.seat)
        for each in tokens
        if all(each.game is not game for game, _ in own)
        if allowed is None or each.game.name in allowed
    ][:1]
    holders = holding(judge, request.passwords[0]) if request.passwords and not own else []
    if len({address_key(seat.address or "") for _, seat in holders}) == 1:
        named = allowed or {game.name for game, _ in borrowed}
        meant = [each for each in holders if each[0].name in named] or holders
        return _fitting(_going(meant), request)
    candidates = holders or [(game, seat) for game, _ in borrowed for seat in game.people]
    moves = [sum(not o.afterthought for o in orders_for(*each, request)) for each in candidates]
    fitting = [each for each, count in zip(candidates, moves, strict=True) if count == max(moves)]
    return fitting if len(fitting) == 1 and max(moves) else [e for e in borrowed if e in fitting]


def orders_for(game: Campaign, seat: Seat, request: Request) -> Sequence[Order]:
    reading = _reading(game, seat, request)
    return reading.orders if reading else ()


def _reading(game: Campaign, seat: Seat, request: Request) -> Reading | None:
    is_open = game.phase == "running" and game.is_installed
    return game.ruleset.read(game.current(), seat.name, request.sheet) if is_open else None
