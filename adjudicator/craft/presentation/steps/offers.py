"""What is on offer with nothing in hand, with pieces, or with half an order."""

from collections.abc import Iterator

from msgspec.structs import replace

from adjudicator.core.steps import Offer, rewritten
from adjudicator.craft.gamefile.opening import opening
from adjudicator.craft.model.catalogue import BUILDINGS, KINDS, plural
from adjudicator.craft.model.squares import distance, squares_of, written
from adjudicator.craft.position import Position
from adjudicator.craft.presentation.roster import Roster
from adjudicator.craft.presentation.steps import buttons, picks, plans
from adjudicator.craft.presentation.steps.draft import WORDS, Draft, Steps, say
from adjudicator.craft.presentation.steps.hands import Focus, Hand, take_up
from adjudicator.craft.presentation.steps.places import Places
from adjudicator.craft.presentation.steps.pointing import Pointing

_LEAN_ROUNDS = 3


def next_steps(view: Position, player: str, text: str, focus: str) -> Offer:
    seat = view.seat_of(player)
    if view.is_over or not seat or seat.out:
        return Offer(())
    draft = Draft(view, player, text)
    hand = take_up(draft, Focus.read(focus))
    offer = _for_hand(hand) if hand else _for_nothing(draft)
    held = hand.pieces if hand else []
    cells = [square for each in held for square in squares_of(each.squares)]
    return replace(
        offer,
        at=cells[0] if cells else None,
        company=cells[1:],
        budgets=plans.budgets(draft),
        figures=list(plans.figures(draft, held)),
    )


def _for_nothing(draft: Draft) -> Offer:
    steps = [*_opening(draft), *picks.crowds(draft), *picks.pieces(draft), *picks.planned(draft)]
    prompt = say("begin" if draft.will_have("hall") else "no-hall")
    return Offer(steps, prompt, note=" ".join(_alarms(draft)))


def _alarms(draft: Draft) -> Iterator[str]:
    """What a zoomed map may hide."""
    start = draft.sheet.seat.start
    if strangers := [each.at for each in draft.foreign if not each.is_building]:
        yield say("strangers", at=written(min(strangers, key=lambda at: distance(at, start))))
    rounds = Roster(draft.view, draft.sheet.letter).rounds_of_food
    if rounds is not None and rounds < _LEAN_ROUNDS and "farm" not in draft.coming:
        yield say("hunger")


def _opening(draft: Draft) -> Steps:
    """The first form's, where it suits the map."""
    if not draft.given and not draft.nation.numbers.get("hall"):
        lines = opening(draft.sheet.seat.start, draft.view.rules)
        opened = draft.after(rewritten(draft.text, (), "\n".join(lines)))
        if opened and len(opened.reading.notices) <= len(draft.reading.notices):
            yield buttons.button("opening", opened.text, "")


def _for_hand(hand: Hand) -> Offer:
    draft, aim = hand.draft, hand.focus.aim
    pointing = Pointing(Places(hand, hand.base or draft))
    aims = pointing.aims() if hand.base else {}
    if (menu := _menu(hand, pointing, aims)) is not None:
        steps = list(menu)
        back = buttons.button("chosen" if aim == picks.MORE else "back", draft.text, hand.at())
        key = "site" if aim in BUILDINGS else f"{aim} end" if hand.focus.corner else aim
        words = WORDS["prompts"].get(key if steps else "nowhere", WORDS["prompts"]["nowhere"])
        size = KINDS[aim].size if aim in BUILDINGS else 0
        prompt = words.format(who=_name(hand), kind=aim, size=size, corner=hand.focus.corner)
        return Offer([back, *steps], prompt, str(hand.focus))
    given = [*buttons.orders(pointing.places, aims), *pointing.at_once()] if hand.base else []
    steps = [
        *(each for each in given if each.at is None),
        *buttons.changes(hand),
        *picks.company(hand),
        *(each for each in given if each.at is not None),
        *picks.pieces(draft, hand.pieces),
        *(each for each in picks.planned(draft) if each.focus != hand.focus.who),
    ]
    return Offer(steps, _about(hand), hand.at(), note=_advice(hand, pointing.places))


def _menu(hand: Hand, pointing: Pointing, aims: dict[str, Steps]) -> Steps | None:
    """None where no menu is open, or the one that was no longer fits."""
    aim = hand.focus.aim
    if aim in aims:
        return aims[aim]
    if aim == buttons.BUILD and BUILDINGS.intersection(aims):
        return buttons.buildings(hand, aims)
    if aim == picks.MORE and hand.pieces:
        return picks.toggles(hand)
    if buttons.has_conditions(hand):
        if aim == buttons.FALL_BACK:
            return buttons.conditions(hand)
        if aim == buttons.REFUGE and (old := buttons.condition_of(hand)):
            return pointing.refuges(old)
    return None


def _name(hand: Hand) -> str:
    return say("future", kinds=plural(hand.future)) if hand.future else hand.head.capitalize()


def _about(hand: Hand) -> str:
    orders = hand.orders
    state = "standing" if hand.is_standing else "ordered"
    state = "various" if orders is None else state if orders else "no-orders"
    return say(state, who=_name(hand), orders=orders)


def _advice(hand: Hand, places: Places) -> str:
    """What the next click does."""
    if not hand.base:
        advice = "type"
    elif any(hand.queues):
        advice = "adds" if hand.appends else "replaces"
    elif hand.kinds & BUILDINGS:
        advice = "choose-recruits"
    else:
        advice = "choose-landing" if any(places.afloat) else "choose"
    nation = hand.draft.nation
    is_outranked = hand.future and (
        any(label.startswith(hand.future) for label in nation.awaited)
        or (hand.future not in BUILDINGS and nation.rallies.keys() - KINDS.keys())
    )
    return f"{say(advice)} {say('unless-named')}" if is_outranked else say(advice)
