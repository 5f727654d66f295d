"""A moderator's private word to one player."""

from adjudicator.base.errors import InputError
from adjudicator.judge import sheets
from adjudicator.judge.moderator.guard import Moderation, intervention
from adjudicator.judge.notes import Note, Told, ToldPrivately
from adjudicator.judge.notifications import PrivateWord, announce
from adjudicator.kit.sheets import lines_of


@intervention
def tell(by: Moderation, player: str, text: str) -> Note:
    seat = by.game.seat(player)
    if not seat.address:
        raise InputError(f"no person holds {seat.name}'s seat")
    if not text.strip():
        raise InputError("there is nothing to tell")
    lines_of(text)  # within a sheet's limits
    text = by.hidden(text.strip())
    by.judge.notify(PrivateWord(by.game, seat, sheets.storable(text), by.is_deputy))
    by.judge.audit(by.game, by.actor, "tell", seat.name)
    if by.is_watched:
        announce(by.judge, by.game, ToldPrivately(seat.name), but=seat)
    return Told(seat.name)
