"""Handing a sheet's orders to the pieces (8.2, 8.4 and 8.6).

Reading a sheet does this to a copy of the player's view, so it foresees just what the round does.
"""

from collections.abc import Iterable, Mapping

from adjudicator.core.rounds import Order
from adjudicator.craft.model.actions import (
    Action,
    Concentrate,
    Home,
    Idle,
    Move,
    Place,
    Queue,
    Queued,
    parted,
)
from adjudicator.craft.model.nations import Nation
from adjudicator.craft.model.orders import Command, Group, Rally, View, Who
from adjudicator.craft.model.pieces import Piece, kind_of
from adjudicator.craft.model.squares import BIT, Square


def _joined(old: Queue, new: Queue, *, appends: bool) -> Queue:
    """Conditions outlast new orders, and orders outlast new conditions (11.4)."""
    conditions, both = parted(old + new)
    given = parted(new)[1]
    return conditions + (given if given and not appends else both)


class Queues:
    def __init__(self, nation: Nation, pieces: Mapping[str, Piece], round_number: int) -> None:
        self.nation = nation
        self.own = {each.label: each for each in pieces.values() if each.nation == nation.letter}
        self.views: list[Place] = []  # that this sheet asks for
        self._round = round_number

    def labels(self, who: Iterable[Who]) -> list[str]:
        """Each once, in the order named. They include pieces yet to appear, but not the dead."""
        named = dict.fromkeys(label for each in who for label in self._labels(each))
        return [each for each in named if each in self.own or self.nation.is_yet_to_appear(each)]

    def _labels(self, who: Who) -> Iterable[str]:
        if who.sort == "piece":
            return [who.name]
        if who.sort == "kind":
            return [label for label, piece in self.own.items() if piece.kind == who.name]
        if who.sort == "group":
            return self.nation.groups.get(who.name, ())
        crew = [name[2:] for name in self.own[who.name].crew] if who.name in self.own else []
        return crew[:1] if who.sort == "captain" else crew[1:]

    def queue_of(self, label: str) -> Queue:
        if label in self.own:
            return self.own[label].queue
        return parted(self.nation.awaited.get(label, ()))[1]

    def actions_by_label(self, command: Command) -> dict[str, list[Action]]:
        """What the line means for each piece, with every `move` turned into its own square."""
        labels = self.labels(command.who)
        citizens = [self.own[each] for each in labels if each in self.own]
        leader = next((piece.at for piece in citizens if not piece.is_building), None)
        return {
            label: [self._for(label, action, leader, len(labels)) for action in command.actions]
            for label in labels
        }

    def _for(self, label: str, action: Action, leader: Square | None, company: int) -> Action:
        if not isinstance(action, Move) or not action.suits(kind_of(label)):
            return action
        building = self._building_at(action.place)
        if building and building.kind == "hall" and label.startswith("worker"):
            return Home(building.label)
        if building or isinstance(action.place, str):
            return Concentrate(building.label if building else action.place)
        if label not in self.own or leader is None:  # it has no place in any formation
            return action if company == 1 else Concentrate(action.place)
        (x, y), here = action.place, self.own[label].at
        return Move((x + here[0] - leader[0], y + here[1] - leader[1]))

    def _building_at(self, place: Place) -> Piece | None:
        buildings = (piece for piece in self.own.values() if piece.is_building)
        if isinstance(place, str):
            return next((each for each in buildings if each.label == place), None)
        return next((each for each in buildings if each.squares & BIT[place]), None)

    def take(self, order: Order) -> None:
        if isinstance(order, Command):
            for label, actions in self.actions_by_label(order).items():
                self._give(label, self._queued(actions, order), appends=order.appends)
        elif isinstance(order, Group):
            self.nation.groups[order.name] = tuple(self.labels(order.who))
            if not order.who:
                del self.nation.groups[order.name]
        elif isinstance(order, Rally):
            self._rally(order)
        elif isinstance(order, View):
            self.views = list(dict.fromkeys([*self.views, order.place])) if order.place else []
            self.nation.views = tuple(self.views)

    def _give(self, label: str, given: Queue, *, appends: bool) -> None:
        if piece := self.own.get(label):
            queue = _joined(piece.conditions + piece.queue, given, appends=appends)
            piece.conditions, piece.queue = parted(queue)
            piece.has_fallen_back &= not parted(given)[1]
        else:
            kept = self.nation.awaited.get(label, ())
            self.nation.awaited[label] = _joined(kept, given, appends=appends)

    def _rally(self, rally: Rally) -> None:
        """Recruits come one by one, so they gather at a square instead of all wanting it."""
        name, rallies = rally.who.name, self.nation.rallies
        actions = [Concentrate(a.place) if isinstance(a, Move) else a for a in rally.actions]
        given = self._queued(actions, rally)
        rallies[name] = _joined(rallies.get(name, ()), given, appends=rally.appends)
        conditions, orders = parted(rallies[name])
        is_idle = all(isinstance(each.action, Idle) for each in orders)
        if is_idle and (not conditions or (orders and not parted(given)[0])):
            del rallies[name]

    def _queued(self, actions: Iterable[Action], order: Order) -> Queue:
        return tuple(Queued(action, self._round, order.line) for action in actions)
