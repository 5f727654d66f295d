"""The menus for a war's claims, battles, alliances and spoils."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar, get_args

from msgspec.structs import replace

from adjudicator.core.rounds import Order
from adjudicator.core.steps import NextStep
from adjudicator.housewar.model import orders
from adjudicator.housewar.model.criticals import LOSER_COSTS, WINNER_COSTS
from adjudicator.housewar.model.leaders import ROSTER
from adjudicator.housewar.presentation.steps.draft import Draft, say
from adjudicator.housewar.presentation.steps.menus import TICK, Hand, Menu, option, standing, timed

Item = TypeVar("Item")


def claimant(draft: Draft) -> int | None:
    """The house's own, as this sheet has it."""
    return draft.position.claimant(draft.player, draft.given(orders.Claim))


def contenders(draft: Draft) -> str:
    claimants = draft.position.claimants
    return say("contenders", houses=", ".join(sorted(claimants))) if claimants else say("unclaimed")


def _listing(
    draft: Draft,
    hand: Hand,
    chosen: Sequence[Item],
    items: Mapping[Item, tuple[str, str, str]],
    order: Callable[[tuple[Item, ...]], Order],
    most: int | None = None,
) -> list[NextStep]:
    """Each item, with its label, note and key, joins the list's end or leaves it.

    One that joins a full list takes the last place.
    """
    steps = []
    for item, (label, note, key) in items.items():
        rest = tuple(each for each in chosen if each != item)
        after = rest if item in chosen else (*rest[: most - 1 if most else None], item)
        sheet = draft.writing(order(after)) if after else draft.erasing(_subject(draft, order(())))
        place = say("place", number=chosen.index(item) + 1) if item in chosen else ""
        note = f"{place}\n{note}".lstrip()
        sign = TICK * bool(place)
        steps.append(NextStep(label, sheet, hand.focus, sign=sign, note=note, key=key))
    return steps


def _subject(draft: Draft, order: Order) -> str:
    return draft.subject(type(order).__name__.upper(), getattr(order, "turn", 0))


def _houses(draft: Draft) -> dict[str, tuple[str, str, str]]:
    return {each: (each, _at_war(draft, each), draft.house(each)) for each in draft.others}


def _at_war(draft: Draft, house: str) -> str:
    position = draft.position
    facts = [say("forces", count=len(position.fleets_of(house)))]
    if (power := position.houses[house].power) is not None:
        facts.append(say("wealth", power=power))
    if house in position.claimants:
        facts.append(say("claiming"))
    return f"{standing(draft, house)}\n{', '.join(facts)}"


def _none(draft: Draft, hand: Hand, order: Order) -> NextStep:
    return option(draft, order, say(f"{hand.topic}.none"), key="none", group=say("group.or"))


def claim(draft: Draft, hand: Hand) -> Menu:
    steps = []
    for each in draft.position.heirs(draft.player):
        note = say("claim.ratings", ratings=ROSTER[each])
        label = say("leader", number=each)
        steps.append(option(draft, orders.Claim(0, each), label, note, key=f"leader {each}"))
    steps.append(_none(draft, hand, orders.Claim(0, None)))
    costs = " + ".join(str(draft.position.rules.cost_on(turn)) for turn in draft.turns)
    return Menu(say("claim.prompt", costs=costs), steps)


def admiral(draft: Draft, hand: Hand) -> Menu:
    given, busy = draft.given(orders.Admiral), claimant(draft)
    chosen = given.leaders if given else ()
    leaders = {
        each: (
            say("leader", number=each),
            say("admiral.ratings", ratings=ROSTER[each]),
            f"leader {each}",
        )
        for each in draft.position.available(draft.player)
        if each != busy or each in chosen
    }
    steps = _listing(draft, hand, chosen, leaders, partial(orders.Admiral, 0))
    return Menu(say("admiral.prompt"), [*steps, _none(draft, hand, orders.Admiral(0, ()))])


def ally(draft: Draft, hand: Hand) -> Menu:
    chosen = given.houses if (given := draft.given(orders.Ally)) else ()
    steps = _listing(draft, hand, chosen, _houses(draft), partial(orders.Ally, 0))
    return Menu(say("ally.prompt"), steps)


def attack(draft: Draft, hand: Hand) -> Menu:
    chosen = given.houses if (given := draft.given(orders.Attack, hand.turn)) else ()
    steps = _listing(draft, hand, chosen, _houses(draft), partial(orders.Attack, 0, hand.turn))
    steps.append(_none(draft, hand, orders.Attack(0, hand.turn, ())))
    return Menu(timed(hand, "from-turn", say("attack.prompt")), steps)


def crits(draft: Draft, hand: Hand) -> Menu:
    chosen = given.effects if (given := draft.given(orders.Crits)) else ()
    effects = {
        each: (each.title(), _effect(each.lower()), each.lower())
        for each in get_args(orders.CritName)
    }
    steps = _listing(draft, hand, chosen, effects, partial(orders.Crits, 0))
    return Menu(say("crits.prompt"), steps)


def _effect(name: str) -> str:
    charts = {"winner": WINNER_COSTS, "loser": LOSER_COSTS}
    costs = (say(f"crits.{side}", cost=at[name]) for side, at in charts.items() if name in at)
    return f"{say(f'crits.{name}')}\n{', '.join(costs)}"


def accept(draft: Draft, hand: Hand) -> Menu:
    position = draft.position
    steps = [
        option(
            draft,
            orders.Accept(0, hand.turn, each),
            say("accept.own" if each == draft.player else "accept.of", house=each),
            _at_war(draft, each),
            key=draft.house(each),
        )
        for each in position.players
        if draft.turns[0] == 1 or each in position.claimants
    ]
    return Menu(timed(hand, "from-turn", say("accept.prompt")), steps)


def yielding(draft: Draft, hand: Hand) -> Menu:
    steps = []
    for turn in draft.turns:
        note = say("yield.saving", power=draft.position.rules.cost_on(turn))
        step = option(
            draft, orders.Yield(0, turn), say("yield.on", turn=turn), note, key=f"turn {turn}"
        )
        if step.sign:
            step = replace(step, sheet=draft.erasing(draft.subject("YIELD", turn)))
        steps.append(step)
    return Menu(say("yield.prompt"), steps)


def share(draft: Draft, hand: Hand) -> Menu:
    chosen = given.houses if (given := draft.given(orders.Share)) else ()
    places = orders.places_to_share(len(draft.position.players))
    steps = _listing(draft, hand, chosen, _houses(draft), partial(orders.Share, 0), places)
    return Menu(say("share.prompt", places=places), steps)


def judgement(draft: Draft, hand: Hand) -> Menu:
    """No house is both spared and the scapegoat, so the other order gives way."""
    is_sparing, steps = hand.topic == "spare", []
    contrary = draft.given(orders.Scapegoat) if is_sparing else draft.given(orders.Spare)
    for each in draft.others:
        cleared = draft
        if contrary and contrary.house == each:
            cleared = Draft(draft.position, draft.player, draft.erasing(contrary.subject))
        order = orders.Spare(0, each) if is_sparing else orders.Scapegoat(0, each)
        steps.append(option(cleared, order, each, standing(draft, each), key=draft.house(each)))
    return Menu(say(f"{hand.topic}.prompt"), steps)
