"""What Craft's templates call. It arranges events and positions, and never works out a rule."""

from adjudicator.craft import faults
from adjudicator.craft.catalogue import KINDS, MOST_CITIZENS, plural
from adjudicator.craft.presentation import charts, lists, roster
from adjudicator.craft.presentation.digest import Digest
from adjudicator.craft.squares import written

HELPERS = {
    "kinds": KINDS,
    "most_citizens": MOST_CITIZENS,
    "plural": plural,
    "written": written,
    "reason": faults.reason,
    "named": lists.named,
    "squares": lists.squares,
    "queue": lists.queue,
    "strategic": charts.strategic,
    "tactical": charts.tactical,
    "windows": charts.windows,
    "terrain": charts.terrain,
    "opening": roster.opening,
    "Roster": roster.Roster,
    "Digest": Digest,
}
