"""Order, the board game by "Incompetent", as completed by docs/order/rulings.md."""

from adjudicator.order.position import Position
from adjudicator.order.ruleset import RULESET, adjudicate

__all__ = ["RULESET", "Position", "adjudicate"]
