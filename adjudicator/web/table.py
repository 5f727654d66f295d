"""What the board page needs of a game, be it a folder, a lesson or a seat at the judge."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, Protocol

from msgspec import Struct

from adjudicator.core.history import History
from adjudicator.core.rounds import Position, Result
from adjudicator.core.scenes import Painter
from adjudicator.core.steps import NextStep
from adjudicator.reports import Reports


class Sitting(Struct, frozen=True, kw_only=True):
    """One player's place at a game, as it is now. It holds nothing that they may not see."""

    key: str  # tells this game from any other at the same address, for the browser's drafts
    game: str  # its name
    reports: Reports  # which has the ruleset
    player: str
    view: Position  # from `Ruleset.view`
    last: Result[Any] | None = None  # the round before, from `Ruleset.seen_by`
    past: Hashable = None  # if given, it changes whenever `Table.history` does
    sheet: str | None = None  # as stored for this round
    is_sheet_hidden: bool = False  # one is stored, but this visitor may not read it
    is_open: bool = True  # whether a sheet can be sent
    painter: Painter[Any] | None = None  # in place of the game's own
    offers: Callable[[NextStep], bool] = lambda step: True  # which of the game's steps are shown


class Sent(Struct, frozen=True):
    """What became of a sheet."""

    receipt: str = ""  # plain text to show; with none, the browser is sent to the board afresh
    is_kept: bool = True  # if not, the text stays in the box as an unsent draft
    address: str = ""  # where the browser is sent, if not to the same board
    letter: str = ""  # the whole receipt, as it is mailed


class Page(Protocol):
    """Enough to write a sheet on."""

    template: str  # `web/board.html.j2`, or a page that extends it

    def context(self) -> Mapping[str, object]:
        """What more that page needs. It is not asked for while a draft is only being read."""

    def sitting(self) -> Sitting: ...


class Table(Page, Protocol):
    """One is found for each request, and several requests may run at once."""

    def history(self) -> History:
        """With its secrets: pages show it only through code that takes a `Reader`."""

    def submit(self, number: int, sheet: str) -> Sent:
        """The whole sheet for that round. Raises InputError to refuse it.

        The page has seen that the round is open, but it may have run since.
        """
