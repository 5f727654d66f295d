"""The menus for the orders of section 10: crises, bids and splits."""

from collections.abc import Iterator

from msgspec.structs import replace

from adjudicator.core.rounds import Order
from adjudicator.core.steps import NextStep
from adjudicator.housewar.model import crises, events, orders
from adjudicator.housewar.model.sectors import CAPITAL, Sector
from adjudicator.housewar.presentation.lists import odds
from adjudicator.housewar.presentation.scenes.figures import cell
from adjudicator.housewar.presentation.steps.draft import Draft, say
from adjudicator.housewar.presentation.steps.menus import TICK, Hand, Menu, option

_BIDS = (1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30)
_RAISES = (-1, 1, 10)


def _waiting(draft: Draft) -> dict[Sector, crises.Crisis]:
    """The one that an order would take, in each sector."""
    return dict(sorted({each.at: each for each in reversed(draft.position.crises)}.items()))


def crisis_picks(draft: Draft, group: str = "") -> Iterator[NextStep]:
    given = draft.given(orders.Resolve) or draft.given(orders.Exploit)
    for at, each in _waiting(draft).items():
        label = say("crisis.pick", at=at, flavour=each.flavour.title())
        sign, focus = TICK if given and given.sector == at else "", Hand("crisis", 0, at).focus
        note = _chance(draft, orders.Resolve(0, at))
        yield NextStep(label, draft.text, focus, cell(at), "pick", group, sign, note, "tackle")


def _attempt(draft: Draft, *more: Order) -> events.CrisisTackled:
    told = draft.supposing(*more).events
    return next(each for each in told if isinstance(each, events.CrisisTackled))


def _chance(draft: Draft, *more: Order) -> str:
    attempt = _attempt(draft, *more)
    return say("crisis.chance", chance=odds(attempt.needed - attempt.total))


def crisis(draft: Draft, hand: Hand) -> Menu | None:
    if not hand.choice:
        return Menu(say("crisis.prompt", blame=crises.NEGLECT), list(crisis_picks(draft)))
    if not (found := _waiting(draft).get(at := hand.choice)):
        return None
    flavour, group = found.flavour.title(), say("crisis.resolving")
    steps = list(_reinforcing(draft, hand))
    for spend in range(crises.MOST_SPENT + 1):
        order = orders.Resolve(0, at, spend)
        label = say("crisis.spend" if spend else "crisis.resolve", power=spend)
        note, key = _chance(draft, order), f"resolve {spend}"
        steps.append(option(draft, order, label, note, key=key, group=group))
    spoils = say("crisis.spoils", power=crises.SPOILS, flavour=flavour)
    exploit, group = orders.Exploit(0, at), say("crisis.exploiting")
    steps.append(option(draft, exploit, say("crisis.exploit"), spoils, key="exploit", group=group))
    attempt = _attempt(draft, orders.Resolve(0, at))
    return Menu(say("crisis.in-hand", attempt=attempt, flavour=flavour), steps, cell(at))


def _reinforcing(draft: Draft, hand: Hand) -> Iterator[NextStep]:
    at, own = hand.choice, draft.position.fleets_of(draft.player)
    if at != CAPITAL and any(draft.preview.position.fleets[each].at != at for each in own):
        moves = [orders.Move(0, 0, each, at) for each in own]
        note = _chance(draft, orders.Resolve(0, at), *moves)
        sheet = draft.writing(*moves)
        yield NextStep(
            say("crisis.reinforce"), sheet, hand.focus, sign="→", note=note, key="reinforce"
        )


def bid(draft: Draft, hand: Hand) -> Menu | None:
    """A common bid takes one click, and any other a few more."""
    purse = draft.supposing(without="BID").position.houses[draft.player].power or 0
    steps = [
        option(draft, orders.Bid(0, each), say("bid.of", power=each), key=f"bid {each}")
        for each in _BIDS
        if each <= purse
    ]
    steps.append(option(draft, orders.Bid(0, None), say("bid.all"), key="bid all"))
    if given := draft.given(orders.Bid):
        now = purse if given.power is None else min(given.power, purse)
        for change in (each for each in _RAISES if 0 < now + each <= purse):
            label = say("bid.more" if change > 0 else "bid.less", power=abs(change))
            order, note = orders.Bid(0, now + change), say("bid.making", power=now + change)
            key, group = f"bid {change:+}", say("bid.tune")
            steps.append(option(draft, order, label, note, key=key, focus=hand.focus, group=group))
    return None if hand.choice else Menu(say("bid.prompt", power=purse), steps)


def split(draft: Draft, hand: Hand) -> Menu | None:
    """Fleets are alike, so one stands for all of a house's that this sheet leaves together."""
    whole, after = sorted(draft.position.whole_fleets, reverse=True), draft.preview.position.fleets
    stacks = {(after[each].owner, after[each].at): each for each in whole}
    steps = []
    for (owner, at), fleet in sorted(stacks.items()):
        key = "split.own" if owner == draft.player else "split.of"
        label = say(key, house=owner, at=at)
        step = option(draft, orders.Split(0, fleet), label, key=draft.house(owner, "split"))
        steps.append(replace(step, at=cell(at), kind="attack"))
    return None if hand.choice else Menu(say("split.prompt"), steps)
