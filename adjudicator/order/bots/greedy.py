"""`greedy`: rules of thumb."""

from adjudicator.bots import Bot
from adjudicator.chance import Chance
from adjudicator.order.board import ray
from adjudicator.order.bots.drafts import MOST_ORDERS, Draft
from adjudicator.order.bots.moves import Move, capturing, distance, walks
from adjudicator.order.bots.opening import deployment
from adjudicator.order.orders import Transformation
from adjudicator.order.position import Position


class Greedy(Bot[Position]):
    def sheet(self, view: Position, player: str, chance: Chance) -> str:
        goals = [at for at in sorted(view.homes) if view.is_hostile_home(at, player)]

        def worth(move: Move) -> float:
            nearest = min((distance(move.end, goal) for goal in goals), default=0)
            guards = view.homes.get(move.end) == player
            return 20 * guards + 10 * bool(move.ray) - nearest + chance.fraction()

        draft, obstacles = Draft(), {*view.barriers, *view.pieces}
        if view.is_first_round:
            draft = deployment(view, player, worth)
        for piece in view.pieces_of(player)[:MOST_ORDERS]:
            options = walks(view, piece, obstacles)
            for move in list(options):
                for reach, at in enumerate(ray(move.end, move.facing, move.spare, view.size), 1):
                    if at in view.pieces and not view.are_friendly(player, view.pieces[at].owner):
                        options.append(move.firing(reach, view.size))
                    if at in obstacles:
                        break
            best = max(filter(draft.admits, options), key=worth)
            draft.add(capturing(piece) if piece.at in goals else best)
        draft.transformations = [Transformation(0, at, "N") for at in view.homes_of(player)]
        return draft.text
