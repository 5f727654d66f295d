"""The steps that need no square. Their labels come from a fixed list, with no name or number."""

from collections.abc import Collection

from msgspec.structs import replace

from adjudicator.core.steps import NextStep
from adjudicator.craft.model import actions
from adjudicator.craft.model.actions import FallBack
from adjudicator.craft.model.catalogue import (
    BUILDINGS,
    FULL_HEALTH,
    KINDS,
    TRAINS,
    UPGRADES,
    plural,
)
from adjudicator.craft.model.legality import upgraded_at
from adjudicator.craft.model.squares import BIT
from adjudicator.craft.notation.groundwork import nearest
from adjudicator.craft.presentation.steps.draft import WORDS, Steps, say
from adjudicator.craft.presentation.steps.hands import INSTEAD, THEN, Hand
from adjudicator.craft.presentation.steps.places import Places

BUILD, FALL_BACK, REFUGE = "build", "fall back", "refuge"
_BATCH = 5
_WAIT = 30  # ticks
_CONDITIONS = {
    "when-hurt": FallBack(below=FULL_HEALTH),
    "when-badly-hurt": FallBack(below=FULL_HEALTH // 2),
    "when-outnumbered": FallBack(outnumbered=True),
    "when-either": FallBack(below=FULL_HEALTH, outnumbered=True),
}


def button(key: str, sheet: str, focus: str, /, **details: object) -> NextStep:
    words = WORDS["buttons"][key]
    label, group = words["label"].format(**details), WORDS["headings"].get(words.get("in"), "")
    kind, note = words.get("kind", "act"), words.get("note", "").format(**details)
    name = f"{key} {details.get('kind', details.get('kinds', ''))}".rstrip()
    return NextStep(label, sheet, focus, None, kind, group, words["sign"], note, name)


def price_of(kind: str, count: int = 1) -> str:
    price = KINDS[kind]
    parts = [
        say(key, amount=count * n) for key, n in (("gold", price.gold), ("wood", price.wood)) if n
    ]
    return ", ".join(parts) or say("free")


def orders(places: Places, aims: Collection[str]) -> Steps:
    hand = places.hand
    text = hand.draft.text
    if BUILDINGS & {*aims}:
        yield button(BUILD, text, hand.at(BUILD))
    yield from _recruits(hand)
    if not any(places.afloat):
        yield from _harvests(places)
        yield from _stances(places)
    yield from (button(aim, text, hand.at(aim)) for aim in aims if aim not in BUILDINGS)
    if not hand.kinds & BUILDINGS:
        yield button("wait", hand.writing(actions.Wait(_WAIT)), hand.focus.who, ticks=_WAIT)
    if has_conditions(hand):
        yield button(FALL_BACK, text, hand.at(FALL_BACK))


def _recruits(hand: Hand) -> Steps:
    source, *others = hand.kinds
    for kind in () if others else TRAINS.get(source, ()):
        price, who = price_of(kind), hand.focus.who
        yield button("recruit", hand.recruiting(kind, 1), who, kind=kind, price=price)
        batch = {"count": _BATCH, "kinds": plural(kind), "price": price_of(kind, _BATCH)}
        yield button("batch", hand.recruiting(kind, _BATCH), who, **batch)
        if hand.can(actions.Auto):
            auto = actions.Auto(KINDS[kind].gold, KINDS[kind].wood)
            yield button("auto", hand.writing(auto), hand.after(auto))


def _harvests(places: Places) -> Steps:
    hand, base = places.hand, places.base
    if hand.can(actions.Harvest) and base.will_have("hall"):
        labels = [each.label for each in hand.pieces]
        for resource in ("gold", "wood"):
            square = nearest(base.sheet, resource, labels, hand.kept[0])
            if square and places.crops & BIT[square]:
                harvest = actions.Harvest(square)
                yield button(resource, hand.writing(harvest), hand.after(harvest))


def _stances(places: Places) -> Steps:
    hand, who = places.hand, places.hand.focus.who
    if hand.can(actions.Guard):
        yield button("guard", hand.writing(actions.Guard()), hand.after(actions.Guard()))
    if hand.can(actions.Hold) and hand.draft.view.rules.has_conditions:
        yield button("hold", hand.writing(actions.Hold()), who)
    kind, *others = hand.kinds
    new = None if others else UPGRADES.get(kind)
    if new and places.base.will_have(upgraded_at(kind, hand.draft.view.rules)):
        yield button("upgrade", hand.writing(actions.Upgrade()), who, kind=new, price=price_of(new))


def buildings(hand: Hand, aims: Collection[str]) -> Steps:
    for kind in (each for each in aims if each in BUILDINGS):
        details = {"kind": kind, "price": price_of(kind), "use": WORDS["uses"][kind]}
        yield button("building", hand.draft.text, hand.at(kind), **details)


def has_conditions(hand: Hand) -> bool:
    return hand.draft.view.rules.has_conditions and hand.can(FallBack)


def condition_of(hand: Hand) -> FallBack | None:
    last = hand.conditions[-1].action if hand.conditions else None
    return last if isinstance(last, FallBack) else None


def conditions(hand: Hand) -> Steps:
    old = condition_of(hand)
    for key, condition in _CONDITIONS.items():
        new = replace(condition, place=old.place) if old and old.place in BIT else condition
        yield button(key, hand.with_condition(new), hand.at())
    if old:
        yield button(REFUGE, hand.draft.text, hand.at(REFUGE))
        yield button("never", hand.with_condition(FallBack()), hand.at())


def changes(hand: Hand) -> Steps:
    """Of how the next order joins the others, and of those that are written."""
    text, who = hand.draft.text, hand.focus.who
    if hand.appends and hand.cleared:
        yield button(INSTEAD, text, str(replace(hand.focus, mode=INSTEAD)))
    elif hand.can_append and not hand.appends:
        yield button(THEN, text, str(replace(hand.focus, mode=THEN)))
    if (shorter := hand.shortened()) is not None:
        yield button("take-back", shorter, who)
    if (cancelled := hand.cancelled()) is not None:
        yield button("cancel", cancelled, who)
    busy = [each for queue in hand.queues for each in queue if each != actions.Idle()]
    is_auto = hand.pieces and hand.can(actions.Auto) and {type(a) for a in busy} == {actions.Auto}
    stop = actions.AutoOff() if is_auto else actions.Idle()  # which spares the one in training
    if busy and (stopped := hand.stopping(stop)) not in (None, text):
        yield button("stop", stopped or "", who)
