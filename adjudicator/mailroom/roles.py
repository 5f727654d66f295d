"""Whether someone who moderates is writing as a moderator, or as a player."""

from adjudicator.judge.campaign import address_key
from adjudicator.judge.commands import Request
from adjudicator.judge.home import Judge
from adjudicator.judge.moderator.guard import is_owner
from adjudicator.judge.passwords import is_among
from adjudicator.judge.people import moderator_lock, seats_of
from adjudicator.judge.questions import Correspondent, Proposal, questions_of
from adjudicator.mail.message import Incoming
from adjudicator.mailroom import identity, newcomers, signs
from adjudicator.mailroom.pleas import MISTYPED_GM, kind_answered
from adjudicator.mailroom.tokens import known_tokens, tokens_of

_ONLY_TO_MODERATORS = ("moderating", "moderator-receipt", "alert")


def is_for_moderator(judge: Judge, message: Incoming, request: Request) -> bool:
    sender, lock = address_key(message.sender), moderator_lock(judge, message.sender)
    if not (lock or is_owner(judge, sender)):
        return False
    if any(command.verb.startswith("gm_") for command in request.commands):
        return True
    is_gm = bool(MISTYPED_GM.search(message.text))
    if not is_gm and is_among(lock, request.passwords):
        # Their own orders under the wrong one of their two passwords are held, and not lost.
        seats = seats_of(judge, message.sender)
        is_gm = not any(identity.orders_for(*each, request) for each in seats)
    for token, game, seat in known_tokens(judge, tokens_of(message)[:1]):
        if any(isinstance(each, Correspondent | Proposal) for each in questions_of(token)):
            return True
        if seat.may_write_from(sender) if seat else address_key(token.address) == sender:
            return is_gm and not (seat and identity.orders_for(game, seat, request))
    return not request.having(*newcomers.VERBS) and (is_gm or _is_theirs(judge, message, request))


def _is_theirs(judge: Judge, message: Incoming, request: Request) -> bool:
    """It has no token, and concerns what they moderate rather than what they play."""
    own = {game.name for game, _ in seats_of(judge, message.sender)}
    named = signs.signs_in(judge, message, request, own)
    if own & named.get("line", set()) or "heading" in named:
        return False
    if not own or kind_answered(judge, message) in _ONLY_TO_MODERATORS:
        return True
    games = map(judge.store.games.find, set().union(*named.values()) - own)
    return any(game and game.is_run_by(message.sender) for game in games)
