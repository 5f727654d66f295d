"""Order, as the judge sees it."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from adjudicator.errors import GameOverError, InputError
from adjudicator.order.position import Position
from adjudicator.order.reading import SheetReading, read_sheet, subjects_named
from adjudicator.order.resolution import resolve
from adjudicator.players import player_named
from adjudicator.rounds import NO_DIRECTIVES, Directives, Result
from adjudicator.ruleset import Ruleset

if TYPE_CHECKING:
    from adjudicator.bots import Bot
    from adjudicator.explaining import Explainer
    from adjudicator.scenes import Painter


def adjudicate(
    position: Position, sheets: Mapping[str, str], directives: Directives = NO_DIRECTIVES
) -> Result[Position]:
    """One round of Order. A player left out of `sheets` has an empty sheet, and a notice of it.

    Nobody is eliminated (13.1), so a resigned player's pieces and homes stay, without orders. A
    pause changes nothing on the board.
    """
    if directives.last_round is not None:
        position = replace(position, last_round=max(directives.last_round, position.round))
    if position.is_over:
        raise GameOverError(f"the game ended with round {position.last_round}")
    texts = {player_named(name, position.players): text for name, text in sheets.items()}
    if len(texts) < len(sheets):
        raise InputError(f"two sheets are for one player: {', '.join(sheets)}")
    texts.update(dict.fromkeys(directives.resigned, ""))
    readings = {
        player: read_sheet(position, player, texts.get(player)) for player in position.players
    }
    return resolve(position, readings)


class OrderRuleset(Ruleset[Position]):
    name = "order"
    title = "Order"
    version = "1"
    orders_are_public = True
    unbreakable = re.compile(
        r'\S+ "[^"]*"|\S+ (?:(?:an?|of|to|and) )*(?:alliance|ally|war)\b|'
        r"\S+ (?:(?:at|on|in|from|the|a|and|then|rank|\d+|piece|barrier|new) )*\(\d+,\d+\)"
    )

    def load(self, game: Mapping[str, Any]) -> Position:
        return Position.from_dict(game)

    def read(self, position: Position, player: str, sheet: str) -> SheetReading:
        return read_sheet(position, player, sheet)

    def adjudicate(
        self, position: Position, sheets: Mapping[str, str], directives: Directives = NO_DIRECTIVES
    ) -> Result[Position]:
        return adjudicate(position, sheets, directives)

    def is_over(self, position: Position) -> bool:
        return position.is_over

    def needs_every_sheet(self, position: Position) -> bool:
        return position.is_first_round

    def subjects_named(self, position: Position, player: str, text: str) -> frozenset[str]:
        return subjects_named(position, text, player)

    # The rest are imported on demand, so that a run which only adjudicates starts quickly.

    def presentation(self) -> Mapping[str, object]:
        from adjudicator.order.presentation import HELPERS

        return HELPERS

    def explainer(self) -> "Explainer[Position]":
        from adjudicator.order.explaining import EXPLAINER

        return EXPLAINER

    def painter(self) -> "Painter[Position]":
        from adjudicator.order.scenes import PAINTER

        return PAINTER

    def bots(self) -> "Mapping[str, Bot[Position]]":
        from adjudicator.order.bots import BOTS

        return BOTS


RULESET = OrderRuleset()
