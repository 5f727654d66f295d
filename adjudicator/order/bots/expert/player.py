"""The expert and its imagined rivals answer each other's sheets in turn, and it draws one of its
own from the mixture that does best. The budget is counted work, so that a seed fixes the game."""

from adjudicator.core.bots import Bot
from adjudicator.core.chance import Chance
from adjudicator.order.bots.drafts import Draft
from adjudicator.order.bots.expert.answers import Others, Side
from adjudicator.order.bots.expert.diplomacy import statements
from adjudicator.order.bots.expert.mixing import drawn, mixture
from adjudicator.order.bots.expert.table import Plan, Table
from adjudicator.order.bots.greedy import aimed, greedy_draft, greedy_moves
from adjudicator.order.bots.heuristics import Heuristics
from adjudicator.order.position import Position

EFFORT = 160_000  # work times the size of the position, so that a full board takes no longer
TRUST = 0.3  # how far it expects a plain answer to the obvious, and not the worst that can come
_LARGEST = 150  # pieces, homes and players: with more, listing the moves would take too long
_PLAIN_ANSWERS = 12
_EXCHANGES = 8
_OPENING_WHIM = 0.6


class Expert(Bot[Position]):
    def __init__(self, effort: int = EFFORT) -> None:
        self.effort = effort

    def sheet(self, view: Position, player: str, chance: Chance) -> str:
        size = len(view.pieces) + len(view.homes) + len(view.players) + len(view.barriers) // 100
        if view.is_first_round:
            draft = _opening(Heuristics(view, player, chance), chance)
        elif size > _LARGEST:
            draft = greedy_draft(Heuristics(view, player, chance), chance)
        else:
            draft = _Debate(view, player, chance).settled(self.effort // (size + 6)).draft
            draft.moves.sort(key=lambda move: not move.units)  # the idle hold nobody back (4.7)
        return draft.text + "".join(f"{each.canonical}\n" for each in statements(view, player))


def _opening(heuristics: Heuristics, chance: Chance) -> Draft:
    """Nobody can fire yet. A known square could be transformed, so each is left to chance."""
    draft = greedy_moves(heuristics, chance, _OPENING_WHIM)
    ends = [move.end for move in draft.moves if heuristics.may_transform(move.end)]
    draft.transformations = [aimed(heuristics, chance.choice(ends or heuristics.homes))]
    return draft


class _Debate:
    def __init__(self, position: Position, player: str, chance: Chance) -> None:
        self._chance = chance
        self._table = table = Table(position)
        self._own = Side(table, player, chance)
        self._rivals = [Side(table, each, chance) for each in table.board.players if each != player]

    def settled(self, work: int) -> Plan:
        """About 30% of the work goes on the plain answers, 50% on its own, and 20% on retorts."""
        own, chance = self._own, self._chance
        obvious = [own.obvious() for _ in range(8)]
        plain = [
            self._retort(chance.shuffled(obvious)[:4], work // 40) for _ in range(_PLAIN_ANSWERS)
        ]
        plain += [[rival.obvious() for rival in self._rivals] for _ in range(2)]
        plans: list[Plan] = []
        retorts: list[Others] = []
        for exchange in range(_EXCHANGES):
            start = plans[-1] if exchange % 2 else own.obvious()
            plans.append(
                own.answer(start, chance.shuffled([*plain, *retorts]), work // 2 // _EXCHANGES)
            )
            retorts += [
                self._retort(some, work // 10 // _EXCHANGES) for some in (plans[-1:], plans)
            ]
        return plans[
            drawn(mixture([self._payoffs(each, plain, retorts) for each in plans]), chance)
        ]

    def _retort(self, plans: list[Plan], work: int) -> Others:
        """Each rival's answer to these sheets, and to what the other rivals write."""
        others = [rival.obvious() for rival in self._rivals]
        for index, rival in enumerate(self._rivals):
            rest = others[:index] + others[index + 1 :]
            samples = [[plan, *rest] for plan in plans]
            others[index] = rival.answer(others[index], samples, work // len(others))
        return others

    def _payoffs(self, plan: Plan, plain: list[Others], retorts: list[Others]) -> list[float]:
        against = [self._table.prospects(plan, others) for others in (*plain, *retorts)]
        expected = sum(against[: len(plain)]) / len(plain)
        return [TRUST * expected + (1 - TRUST) * each for each in against]
