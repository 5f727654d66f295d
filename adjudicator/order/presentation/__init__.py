"""What Order's templates call. It arranges events and positions, and never works out a rule."""

from adjudicator.order import board, orders
from adjudicator.order.presentation import grid, story
from adjudicator.order.rulings import close_point, ruling
from adjudicator.players import map_letters

HELPERS = {
    "at": board.written,
    "compass": board.COMPASS,
    "allowance": orders.allowance,
    "bonus": orders.bonus,
    "ordinal": orders.ordinal,
    "spelt": orders.spelt,
    "map_letters": map_letters,
    "grid": grid.grid,
    "vast": grid.VAST,
    "traces": grid.traces,
    "Story": story.Story,
    "ruling": ruling,
    "close_point": close_point,
}
