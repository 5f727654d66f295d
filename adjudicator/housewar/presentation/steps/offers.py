"""With nothing in hand, every kind of order that the round allows; with one in hand, its menu."""

from collections.abc import Iterator

from msgspec import Struct

from adjudicator.core.steps import Budget, NextStep, Offer
from adjudicator.housewar.model import crises, events
from adjudicator.housewar.model.state import WINNING_GLORY
from adjudicator.housewar.position import Position
from adjudicator.housewar.presentation.steps import fleets, intrigue, statecraft, war
from adjudicator.housewar.presentation.steps.draft import Draft, say
from adjudicator.housewar.presentation.steps.menus import (
    TICK,
    Hand,
    Menu,
    Opener,
    eraser,
    other_turns,
)


class Topic(Struct, frozen=True):
    """A kind of order. Its name in capitals is its orders' subject."""

    name: str
    group: str
    opener: Opener
    timing: str = ""  # in war: "on-turn" or "from-turn"

    def subjects(self, draft: Draft) -> list[str]:
        return [draft.subject(self.name.upper(), turn) for turn in draft.turns]


_FLEETS = Topic("fleets", "fleets", fleets.menu, "from-turn")


def next_steps(position: Position, player: str, text: str, focus: str) -> Offer:
    if position.is_over:
        return Offer(())
    draft = Draft(position, player, text)
    topics = list(_in_war(draft) if position.at_war else _in_peace(draft))
    if not (menu := _opened(draft, [*topics, _FLEETS], focus)):
        menu, focus = _overview(draft, topics), ""
    shown, budgets = [*fleets.routes(draft)], [*_budgets(draft)]
    prompt, _, note = menu.prompt.partition("\n")
    return Offer(menu.steps, prompt, focus, menu.at, budgets, shown, note=note)


def _in_peace(draft: Draft) -> Iterator[Topic]:
    position, rules = draft.position, draft.position.rules
    yield Topic("track", "court", intrigue.track)
    if rules.has_crisis_orders and position.crises:
        yield Topic("crisis", "court", statecraft.crisis)
    if rules.has_auctions:
        yield Topic("bid", "court", statecraft.bid)
    if position.houses[draft.player].hand:
        yield Topic("plot", "court", intrigue.plot)
    yield Topic("shift", "court", intrigue.shift)
    if position.may_split(draft.player) and position.whole_fleets:
        yield Topic("split", "court", statecraft.split)


def _in_war(draft: Draft) -> Iterator[Topic]:
    """An order that needs a claimant stays on offer without one, for as long as it is written."""
    if draft.turns[0] == 1 and draft.position.heirs(draft.player):
        yield Topic("claim", "throne", war.claim)
    yield Topic("ally", "throne", war.ally)
    yield Topic("shift", "throne", intrigue.shift, "on-turn")
    yield Topic("attack", "battles", war.attack, "from-turn")
    yield Topic("admiral", "battles", war.admiral)
    yield Topic("crits", "battles", war.crits)
    for topic in (
        Topic("accept", "giving-up", war.accept, "from-turn"),
        Topic("yield", "giving-up", war.yielding),
        Topic("share", "victory", war.share),
        Topic("scapegoat", "victory", war.judgement),
        Topic("spare", "victory", war.judgement),
    ):
        if war.claimant(draft) or _written(draft, topic):
            yield topic


def _written(draft: Draft, topic: Topic) -> list[str]:
    subjects = topic.subjects(draft)
    return [each.canonical for each in draft.reading.orders if each.subject in subjects]


def _overview(draft: Draft, topics: list[Topic]) -> Menu:
    position, picks = draft.position, [_pick(draft, each) for each in topics]
    house = position.houses[draft.player]
    score = say("score", house=house, end=WINNING_GLORY)
    if position.at_war:
        prompt = say("war", first=draft.turns[0], last=draft.turns[-1])
        return Menu(f"{prompt}\n{war.contenders(draft)}\n{score}", [*fleets.picks(draft), *picks])
    waiting = statecraft.crisis_picks(draft, say("group.crises"))
    prompt = say("reign" if draft.reigns else "peace")
    return Menu(f"{prompt}\n{score}", [*picks, *fleets.picks(draft), *waiting])


def _pick(draft: Draft, topic: Topic) -> NextStep:
    """Its note is what the sheet says, or else what happens by default."""
    written, focus = _written(draft, topic), Hand(topic.name, draft.turns[0]).focus
    hand = ", ".join(each.type.title() for each in draft.position.houses[draft.player].hand)
    adjusted = (each for each in draft.preview.events if isinstance(each, events.TrackAdjusted))
    track = next((each.track.title() for each in adjusted), "")
    details = {"blame": crises.NEGLECT, "leader": war.claimant(draft), "hand": hand, "track": track}
    note = "\n".join(written) or say(f"{topic.name}.default", **details)
    label, group = say(f"{topic.name}.label"), say(f"group.{topic.group}")
    sign = TICK * bool(written)
    return NextStep(label, draft.text, focus, None, "pick", group, sign, note, topic.name)


def _opened(draft: Draft, topics: list[Topic], focus: str) -> Menu | None:
    name, _, rest = focus.partition(" ")
    when, _, choice = rest.partition(" ")
    topic = next((each for each in topics if each.name == name), None)
    turns = {str(each): each for each in draft.turns}
    if not topic or when not in turns:
        return None
    hand = Hand(name, turns[when], choice)
    if not (menu := topic.opener(draft, hand)):
        return None
    steps = [*menu.steps]
    if topic.timing:
        steps += [*other_turns(draft, hand, topic.timing)]
        steps += eraser(draft, draft.subject(name.upper(), hand.turn))
    else:
        steps += eraser(draft, *topic.subjects(draft))
    return Menu(menu.prompt, steps, menu.at)


def _budgets(draft: Draft) -> Iterator[Budget]:
    """Power is what the preview leaves, out of all that the round brings."""
    position, preview = draft.position, draft.preview
    left = preview.position.houses[draft.player].power or 0
    changes = (each for each in preview.events if isinstance(each, events.PowerChanged))
    yield Budget(say("power"), left, left - sum(min(each.amount, 0) for each in changes))
    for track, value in () if position.at_war else position.tracks.items():
        yield Budget(track.title(), value, position.maximum)
