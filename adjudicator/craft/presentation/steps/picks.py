"""Taking pieces in hand: one, all of a kind, the idle, a group, a crew, or those yet to come."""

from collections.abc import Sequence

from adjudicator.core.steps import NextStep
from adjudicator.craft.model.actions import Build
from adjudicator.craft.model.catalogue import BUILDINGS, FIGHTERS, KINDS, TRAINS, plural
from adjudicator.craft.model.pieces import Piece
from adjudicator.craft.model.squares import squares_of
from adjudicator.craft.presentation.steps.buttons import button
from adjudicator.craft.presentation.steps.draft import Draft, Steps, say
from adjudicator.craft.presentation.steps.hands import RALLY, Focus, Hand, who_for

MORE = "more"


def _takes_orders(kind: str) -> bool:
    return kind not in BUILDINGS or kind in TRAINS


def _on_show(draft: Draft) -> list[Piece]:
    return [each for each in draft.own.values() if _takes_orders(each.kind) and not each.aboard]


def pieces(draft: Draft, held: Sequence[Piece] = ()) -> Steps:
    for piece in _on_show(draft):
        if held != [piece]:
            group = say("group-buildings" if piece.is_building else "group-citizens")
            group = say("group-others") if held else group
            sign = "✓" if piece.queue or piece.job else ""
            for square in squares_of(piece.squares):
                label = say("pick", name=piece.label)
                yield NextStep(label, draft.text, piece.label, square, "pick", group, sign)


def planned(draft: Draft) -> Steps:
    """A building that is only ordered is picked on its site, with all future ones of its kind."""
    taken = sum(each.squares for each in draft.view.pieces.values() if not each.aboard)
    for _, queued in draft.sheet.all_queued():
        order = queued.action
        if isinstance(order, Build) and order.kind in TRAINS:
            site = order.squares & ~taken
            step, taken = _future(draft, order.kind), taken | site
            for square in squares_of(site):
                yield NextStep(step.label, draft.text, step.focus, square, "pick", step.group, "+")


def _future(draft: Draft, kind: str) -> NextStep:
    return button("future", draft.text, RALLY + plural(kind), kinds=plural(kind))


def _several(draft: Draft, key: str, some: Sequence[Piece], **details: str) -> Steps:
    if some:
        yield button(key, draft.text, who_for(draft, some), **details)


def _alike(draft: Draft, kind: str) -> Steps:
    alike = [each for each in _on_show(draft) if each.kind == kind]
    yield from _several(draft, "all", alike if alike[1:] else [], kinds=plural(kind))


def crowds(draft: Draft) -> Steps:
    shown = _on_show(draft)
    yield from _several(draft, "idle", [p for p in shown if p.kind == "worker" and not p.queue])
    army = [each for each in shown if each.kind in FIGHTERS - {"king"}]
    yield from _several(draft, "army", army if len({each.kind for each in army}) > 1 else [])
    for kind in KINDS:
        yield from _alike(draft, kind)
    for kind in filter(_takes_orders, KINDS):
        if kind in draft.coming or kind in draft.nation.rallies:
            yield _future(draft, kind)


def company(hand: Hand) -> Steps:
    """Others that belong with what is in hand."""
    draft, kinds = hand.draft, sorted(hand.kinds)
    if hand.is_single:
        (piece,) = hand.pieces
        yield from _alike(draft, piece.kind)
        yield from _several(draft, "crew", [p for p in draft.own.values() if p.name in piece.crew])
        groups = (each for _, each in sorted(draft.nation.groups.items()) if piece.label in each)
        members = [p for group in groups for p in _on_show(draft) if p.label in group]
        members = [each for each in draft.own.values() if each in members]
        yield from _several(draft, "group", members if members[1:] else [])
    for kind in TRAINS.get(kinds[0], ()) if not kinds[1:] else ():
        if kind in draft.coming:
            yield _future(draft, kind)
    if any(toggles(hand)):
        yield button(MORE, draft.text, hand.at(MORE))


def toggles(hand: Hand) -> Steps:
    """Any who walk can go together, and ships or buildings only with their own kind."""
    draft, held = hand.draft, {each.label for each in hand.pieces}
    sorts = {_sort_of(each) for each in hand.pieces}
    for piece in _on_show(draft):
        labels = held ^ {piece.label}
        if labels and sorts == {_sort_of(piece)}:
            who = who_for(draft, [each for each in draft.own.values() if each.label in labels])
            key = "leave" if piece.label in held else "add"
            label, focus = say(key, name=piece.label), str(Focus(who, aim=MORE))
            for square in squares_of(piece.squares):
                yield NextStep(label, draft.text, focus, square, "act", say("group-toggles"))


def _sort_of(piece: Piece) -> str:
    return piece.kind if piece.is_building or piece.kind == "ship" else piece.aboard
