"""Order, the board game by "Incompetent", as completed by docs/order/rulings.md."""

from adjudicator.order.position import Piece, Position
from adjudicator.order.ruleset import RULESET, adjudicate

__all__ = ["RULESET", "Piece", "Position", "adjudicate"]
