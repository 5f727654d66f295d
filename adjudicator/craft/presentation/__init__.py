"""What Craft's templates call. It arranges events and positions, and never works out a rule."""

from adjudicator.craft.gamefile.opening import opening
from adjudicator.craft.model.borders import BORDERS
from adjudicator.craft.model.catalogue import KINDS, MOST_CITIZENS, plural
from adjudicator.craft.model.squares import written
from adjudicator.craft.notation import faults
from adjudicator.craft.presentation import lists, roster, text_map
from adjudicator.craft.presentation.digest import Digest

HELPERS = {
    "kinds": KINDS,
    "borders": BORDERS,
    "most_citizens": MOST_CITIZENS,
    "plural": plural,
    "written": written,
    "reason": faults.reason,
    "named": lists.named,
    "squares": lists.squares,
    "queue": lists.queue,
    "strategic": text_map.strategic,
    "tactical": text_map.tactical,
    "windows": text_map.windows,
    "terrain": text_map.terrain,
    "opening": opening,
    "Roster": roster.Roster,
    "Digest": Digest,
}
