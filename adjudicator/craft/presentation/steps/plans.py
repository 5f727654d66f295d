"""What the nation's orders, standing and new, would cost, and where they lead."""

from collections import Counter
from collections.abc import Iterator, Sequence

from adjudicator.core.scenes import Figure, Tile, Trail
from adjudicator.core.steps import Budget
from adjudicator.craft.model import actions
from adjudicator.craft.model.actions import Action
from adjudicator.craft.model.catalogue import KINDS, UPGRADES
from adjudicator.craft.model.legality import room_left
from adjudicator.craft.model.pieces import Piece, kind_of
from adjudicator.craft.model.squares import BIT, squares_of
from adjudicator.craft.presentation.steps.draft import Draft, say
from adjudicator.craft.rules.ticks.excavation import EXCAVATION_PRICE, TRAP_PRICE


def budgets(draft: Draft) -> list[Budget]:
    """Stocks less the price of all that is queued, with no income. The preview counts that."""
    nation, prices = draft.nation, list(_prices(draft))
    gold, wood = (sum(each[index] for each in prices) for index in (0, 1))
    room = room_left(list(draft.own.values()))
    return [
        Budget(say("gold-left"), nation.gold - gold, nation.gold),
        Budget(say("wood-left"), nation.wood - wood, nation.wood),
        Budget(say("food"), nation.food, nation.food),
        Budget(say("room"), room, room),
    ]


def _prices(draft: Draft) -> Iterator[tuple[int, int]]:
    for label, queue in draft.nation.awaited.items():
        yield from (_price(each.action, kind_of(label)) for each in queue)
    for kind in _rallied(draft):
        yield from (_price(each.action, kind) for each in draft.nation.rallies.get(kind, ()))
    for piece in draft.own.values():
        before = draft.view.pieces[piece.name]
        for index, queued in enumerate(piece.queue):
            action = queued.action
            if index or action != before.action:
                yield _price(action, piece.kind)
            elif isinstance(action, actions.Recruit):
                begun = before.progress if queued == before.queue[0] else 0
                yield _price(actions.Recruit(action.count - begun, action.kind), piece.kind)
            elif isinstance(action, actions.Excavate):
                yield _times(action.squares.bit_count() - len(before.worked), EXCAVATION_PRICE)
            elif not before.job:  # work under way is paid for
                yield _price(action, piece.kind)


def _rallied(draft: Draft) -> Iterator[str]:
    """The kind of each building yet to be begun that has no orders for its own number."""
    ordered = Counter(
        queued.action.kind
        for piece in draft.own.values()
        for queued in piece.queue
        if isinstance(queued.action, actions.Build)
    )
    ordered.subtract(each.kind for each in draft.own.values() if each.is_site)
    ordered.subtract(kind_of(label) for label in draft.nation.awaited)
    return ordered.elements()


def _price(action: Action, doer: str) -> tuple[int, int]:
    if not action.suits(doer):
        return 0, 0
    if isinstance(action, actions.Build | actions.Recruit | actions.Upgrade):
        kind = KINDS[UPGRADES[doer] if isinstance(action, actions.Upgrade) else action.kind]
        count = action.count if isinstance(action, actions.Recruit) else 1
        return _times(count, (kind.gold, kind.wood))
    if isinstance(action, actions.Excavate):
        return _times(action.squares.bit_count(), EXCAVATION_PRICE)
    return TRAP_PRICE if isinstance(action, actions.Trap) else (0, 0)


def _times(count: int, price: tuple[int, int]) -> tuple[int, int]:
    return max(count, 0) * price[0], max(count, 0) * price[1]


def figures(draft: Draft, held: Sequence[Piece]) -> Iterator[Figure]:
    """A line from each piece through the places in its queue, bolder for those in hand."""
    names = {each.name for each in held}
    for piece in draft.own.values():
        aimed = [each.action for each in piece.queue if isinstance(each.action, actions.Aimed)]
        places = (draft.view.square_of(piece.nation, each.place) for each in aimed)
        stops = [at for at in places if at and at in BIT]
        if stops and piece.name in names:
            yield Trail((piece.at, *stops), "ghost-path", say("route-in-hand"), draft.player)
        elif stops:
            yield Trail((piece.at, *stops), "plan", say("route"), draft.player)
        for action in aimed:
            is_begun = piece.job is not None and action == draft.view.pieces[piece.name].action
            if isinstance(action, actions.Build) and not is_begun:
                for square in squares_of(action.squares):
                    yield Tile(square, "built", say("site"), draft.player)
            elif isinstance(action, actions.Excavate):
                for square in squares_of(action.squares):
                    if action.change > 0:
                        yield Tile(square, "rough", say("heaped"))
                    else:
                        yield Tile(square, "pit", say("dug"))
