"""A correction by mail: shown first, and made only on a YES to the letter that shows it."""

import re

from adjudicator.base.errors import InputError
from adjudicator.judge.campaign import address_key
from adjudicator.judge.commands import Command
from adjudicator.judge.home import Judge
from adjudicator.judge.moderator import corrections
from adjudicator.judge.moderator.guard import Moderation, Sight, look
from adjudicator.judge.questions import Proposal, issue, questions_of
from adjudicator.judge.store.rows import Token
from adjudicator.judge.wording import note
from adjudicator.mail.message import Incoming
from adjudicator.mailroom.tokens import known_tokens, tokens_of

_HEADING = re.compile(r"\s*(?P<key>reason|sheet)\b[\s:]*(?P<rest>.*)", re.IGNORECASE)


@look(Sight.NOTHING)
def propose(by: Moderation, command: Command) -> tuple[str, str]:
    """What would change, and the token of the letter that must ask."""
    sheets, reason = _amendments(command) if command.verb == "gm_correct" else _rollback(command)
    correction = corrections.plan(by, command.number or 0, sheets, reason)
    proposal = Proposal(
        correction.round, dict(correction.sheets), correction.reason, correction.digest
    )
    token = issue(by.judge, by.game, None, by.actor, [proposal]).token
    return corrections.described(by, correction), token


def _rollback(command: Command) -> tuple[dict[str, str], str]:
    if not (text := command.get("TEXT")):
        raise InputError("put the reason after the round's number; all players are told it")
    heading = _HEADING.fullmatch(text)
    return {}, heading["rest"] if heading and heading["key"].lower() == "reason" else text


def _amendments(command: Command) -> tuple[dict[str, str], str]:
    """Below the command, REASON gives the reason, and SHEET begins another player's sheet."""
    player, reason = command.get("TEXT"), ""
    lines: dict[str, list[str]] = {player: []}
    for line in command.body.splitlines():
        heading = _HEADING.fullmatch(line)
        if heading and heading["key"].lower() == "reason":
            reason = heading["rest"]
        elif heading and heading["key"] == "SHEET":
            if (player := heading["rest"].strip()) in lines:
                raise InputError(f"there are two sheets for {player}")
            lines[player] = []
        else:
            lines[player].append(line)
    if not reason.strip():
        raise InputError("add a line with REASON and the reason, which all players are told")
    return {player: "\n".join(sheet).strip("\n") for player, sheet in lines.items()}, reason


def answered(judge: Judge, message: Incoming) -> Token | None:
    """The token of the letter with a proposal to which its own reader is replying."""
    for token, _, _ in known_tokens(judge, tokens_of(message)[:1]):
        is_theirs = address_key(token.address) == address_key(message.sender)
        if is_theirs and any(isinstance(each, Proposal) for each in questions_of(token)):
            return token
    return None


@look(Sight.NOTHING)
def settle(by: Moderation, token: Token, *, is_yes: bool) -> str:
    (proposal,) = (each for each in questions_of(token) if isinstance(each, Proposal))
    if token.status != "asking":
        raise InputError("that letter's question has been answered already")
    by.judge.store.tokens.update(token, status="confirmed" if is_yes else "declined")
    if not is_yes:
        return by.say(note("declined"))
    if by.game.digest != proposal.digest:
        raise InputError(f"{by.game.name} has moved on since this was shown; send it again")
    corrections.apply(by, corrections.plan(by, proposal.round, proposal.sheets, proposal.reason))
    return by.say(note("correction_made"))
