"""What `expert` does in peace. Worths are in its own Glory."""

from collections.abc import Iterator

from adjudicator.core.chance import Chance
from adjudicator.housewar.bots import lines
from adjudicator.housewar.bots.expert import statecraft
from adjudicator.housewar.bots.expert.outlook import Outlook
from adjudicator.housewar.bots.heuristics import Heuristics
from adjudicator.housewar.bots.statecraft import split
from adjudicator.housewar.model.cards import SUCCESS, Card, Scheme
from adjudicator.housewar.model.leaders import Track
from adjudicator.housewar.model.options import MAX_FLEETS_COUNTED
from adjudicator.housewar.model.sectors import CAPITAL, DISTANCE, Sector, adjacent
from adjudicator.housewar.model.stream import odds_of
from adjudicator.housewar.rules.confidence import BENEFIT
from adjudicator.housewar.rules.conspiracies import AMOUNTS
from adjudicator.housewar.rules.fleets import LEVY

_PAY = 0.3  # for each point of a track
_FLEET = 1.2
_SAFE_LEAD = 8  # in fleets
_WHIM = 0.2
_BLOWS = {Scheme.EMBEZZLE: (0.9, 2.4), Scheme.PURGE: (0.75, 0.9)}  # at the strongest: minor, major
_TRACK_TAKEN = 0.55  # the chance that a target springs the minor trigger before a war ends


def peace_orders(outlook: Outlook, chance: Chance) -> Iterator[str]:
    view, post = outlook.view, None
    yield outlook.shift(chance)
    yield _track(outlook, chance)
    yield from _plot(outlook)
    if view.rules.has_crisis_orders and view.crises:
        order, post = statecraft.crisis_plan(outlook, chance)
        yield order
    if view.rules.has_auctions:
        yield statecraft.bid(outlook)
    if view.may_split(outlook.house):
        yield from split(Heuristics(view, outlook.house))
    posts = _posts(outlook, post)
    yield from lines.moves({e: posts[e] for e in sorted(posts) if posts[e] != view.fleets[e].at})


def _track(outlook: Outlook, chance: Chance) -> str:
    view, house = outlook.view, outlook.house
    levy = min(len(view.pool), LEVY) * (outlook.lead < _SAFE_LEAD)
    passed = min(outlook.piles[house], BENEFIT)
    heir = max(outlook.others, key=lambda each: outlook.adding(each, passed))
    culprit = max(outlook.others, key=lambda each: outlook.pinning(each, BENEFIT))
    benefits = {
        (Track.MILITARY, ""): _FLEET * levy,
        (Track.ELITE, heir): outlook.adding(heir, passed) + outlook.adding(house, -passed),
        (Track.POPULAR, culprit): outlook.pinning(culprit, BENEFIT),
    }
    track, target = max(
        benefits, key=lambda e: benefits[e] + _PAY * view.tracks[e[0]] + _WHIM * chance.fraction()
    )
    return f"TRACK {track.upper()} {target}".rstrip()


def _plot(outlook: Outlook) -> Iterator[str]:
    view, worths = outlook.view, {}
    for number, card in enumerate(view.houses[outlook.house].hand, 1):
        odds = odds_of(SUCCESS - view.best_rating(outlook.house, card.flavour))
        for target in lines.open_to_plots(view, outlook.house):
            trigger = _major_trigger(outlook, card, target)
            major = 1 + _effect(outlook, card, target, is_major=True)
            minor = _effect(outlook, card, target, is_major=False)
            first = trigger * _TRACK_TAKEN  # that the major trigger comes before the minor
            line = f"PLOT {number} ON {target}"
            worths[line] = odds * (first * major + (1 - first) * _TRACK_TAKEN * minor)
            worths[f"{line} MAJOR"] = odds * trigger * major
    if worths:
        yield max(worths, key=worths.__getitem__)


def _major_trigger(outlook: Outlook, card: Card, target: str) -> float:
    """A rough chance of it."""
    if card.version == 1:  # the target shifts Blame to the plotter
        return 0.05
    if card.version == 3:  # it wins a battle in the capital
        return min(outlook.strength[target] / 10, 0.65)
    if outlook.view.reigns(target):  # it scores conspicuous Glory
        return 0.7
    return min(max((outlook.piles[target] - 4) / 10, 0.05), 0.8)


def _effect(outlook: Outlook, card: Card, target: str, *, is_major: bool) -> float:
    amount = AMOUNTS.get(card.type, (0, 0))[is_major]
    match card.type:
        case Scheme.SLANDER:
            return outlook.adding(target, amount)
        case Scheme.EXPOSE:
            return outlook.pinning(target, amount)
        case Scheme.WHITEWASH:
            return outlook.adding(outlook.house, -amount)
    threat = (outlook.strength[target] + 2) / (outlook.most_fleets + 2)
    return threat * _BLOWS.get(card.type, (0, 0))[is_major]


def _posts(outlook: Outlook, crisis: Sector | None) -> dict[int, Sector]:
    """As many fleets as count go to the crisis, and the rest wait next to the capital."""
    view = outlook.view
    own, ring = view.fleets_of(outlook.house), adjacent(CAPITAL, view.sectors)
    if crisis and DISTANCE[crisis] == 1:
        return dict.fromkeys(own, crisis)
    strangers = [fleet.at for fleet in view.fleets.values() if fleet.owner != outlook.house]
    posts = dict.fromkeys(own, min(ring, key=strangers.count)) if ring else {}
    if crisis and crisis != CAPITAL:
        sent = 0.0
        for fleet in sorted(own, key=lambda each: (each in view.halved, -each)):
            if sent < MAX_FLEETS_COUNTED or view.rules.fleets_counted == "all":
                posts[fleet] = crisis
                sent += 0.5 if fleet in view.halved else 1
    return posts
