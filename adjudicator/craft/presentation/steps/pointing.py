"""The orders that are given by pointing at a square: at once, or after a button has named one."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from adjudicator.core.steps import NextStep
from adjudicator.craft.model import actions
from adjudicator.craft.model.catalogue import BUILDINGS, KINDS
from adjudicator.craft.model.ground import TRADING_POINTS, Cover
from adjudicator.craft.model.pieces import Piece, kind_of
from adjudicator.craft.model.squares import BIT, Mask, Square, grown, mask_of, squares_of, written
from adjudicator.craft.presentation.steps.draft import WORDS, Steps, say
from adjudicator.craft.presentation.steps.places import Places

_AREAS = {"search": actions.Search, "follow": actions.Follow, "cast all": actions.CastAll}
_LASTING = ("harvest", "trade", "hide")  # which put the pieces down, as in `Hand.after`
_WORKS = {"dig": actions.Dig, "heap": actions.Heap}
_LINES = {"ditch": actions.Dig, "wall": actions.Heap}


class Pointing:
    def __init__(self, places: Places) -> None:
        self.places, self.hand, self._base = places, places.hand, places.base
        self._is_ashore = not any(places.afloat)

    def _each(self, key: str, words: str, where: Mask, kind: Any = "act", **details: str) -> Steps:
        """A step for each square, which ends both its label and its order."""
        label, group = say(f"to-{key}", **details), say(f"group-{key}")
        before, who = self.hand.writing(words).rstrip("\n"), self.hand.focus.who
        who = "" if words in _LASTING else who
        for square in squares_of(where):
            at = written(square)
            yield NextStep(f"{label} {at}", f"{before} {at}\n", who, square, kind, group)

    def _on(self, key: str, action: actions.Aimed, where: Mask, kind: Any = "act") -> Steps:
        """One order about a piece, on each of its squares."""
        label, sheet = f"{say(f'to-{key}')} {action.place}", self.hand.writing(action)
        for square in squares_of(where):
            yield NextStep(label, sheet, self.hand.focus.who, square, kind, say(f"group-{key}"))

    def at_once(self) -> Steps:
        """What a square most likely means."""
        hand, places = self.hand, self.places
        if not hand.can(actions.Move):
            return
        yield from self._boardings()
        if not self._is_ashore:
            yield from self._each("land", "land", places.free, "move")
            return
        yield from self._attacks()
        chart = places.chart
        if hand.can(actions.Harvest) and self._base.will_have("hall"):
            mines = places.crops & chart.covered_by(Cover.MINE)
            yield from self._each("mine", "harvest", mines)
            yield from self._each("chop", "harvest", places.crops & ~mines)
        if hand.can(actions.Trade) and self._base.will_have("market"):
            yield from self._each("trade", "trade", chart.covered_by(TRADING_POINTS) & places.near)
        verb = "move" if hand.is_single else "concentrate"
        yield from self._each(
            "sail" if hand.can(actions.Enter) else verb, verb, places.free, "move"
        )

    def _boardings(self) -> Steps:
        ships = [*self._base.own.values(), *(p for p in self._base.foreign if not p.crew)]
        aboard = {each.aboard for each in self.hand.pieces}
        for ship in ships if self.hand.can(actions.Board) else ():
            if ship.kind == "ship" and ship.name not in aboard:
                name = ship.name_among(self._base.sheet.letter)
                yield from self._on("board", actions.Board(name), ship.squares)

    def _attacks(self) -> Steps:
        hand, base = self.hand, self._base
        targets = base.nation.remembered | {p.name: p.at for p in base.foreign if not p.aboard}
        for name, at in sorted(targets.items()):
            kind, where = kind_of(name), Piece.named(name, at).squares
            if hand.can(actions.Attack):
                yield from self._on("attack", actions.Attack(name), where, "attack")
            if hand.can(actions.Enter) and kind == "ship":
                grapples = self._on("enter", actions.Enter(name), where, "attack")
                yield from (replace(each, key="grapple") for each in grapples)
            if hand.can(actions.Cast) and kind == "worker":
                yield from self._on("convert", actions.Cast(name), where, "attack")

    def aims(self) -> dict[str, Steps]:
        """The orders that a button names first, each with the steps that follow, made on demand."""
        hand, places = self.hand, self.places
        found: dict[str, Steps] = {}
        if not (self._is_ashore and hand.can(actions.Move)):
            return found
        for verb, area in _AREAS.items():
            if hand.can(area):
                found[verb] = self._later(verb, verb, lambda: places.reach, "move")
        if hand.kinds == {"catapult"}:
            found["breach"] = self._later("breach", "attack", lambda: places.walls, "attack")
        if hand.can(actions.Hide):
            found["hide"] = self._later("hide", "hide", lambda: places.free, "move")
        if hand.can(actions.Cast):
            found["heal"] = self._own("heal", actions.Cast, self._can_be_healed)
        if hand.can(actions.Home) and sum(p.kind == "hall" for p in self._base.own.values()) > 1:
            found["home"] = self._own("home", actions.Home, lambda p: p.kind == "hall")
        if hand.can(actions.Build) and hand.is_single:  # such work is never shared
            found |= {kind: self._sites(kind) for kind in KINDS if self._may_build(kind)}
            found |= {verb: self._works(verb) for verb in _WORKS}
            found |= {name: self._lines(name) for name in _LINES}
            found["trap"] = self._later("trap", "trap", places.traps)
        return found

    def _later(self, key: str, words: str, where: Callable[[], Mask], kind: str = "act") -> Steps:
        yield from self._each(key, words, where(), kind)

    def _may_build(self, kind: str) -> bool:
        if kind == "docks" and not grown(self.places.chart.afloat) & self.places.reach:
            return False
        return kind in BUILDINGS and self.places.may_build(kind)

    def _sites(self, kind: str) -> Steps:
        yield from self._each("build", f"build {kind}", self.places.sites(kind), building=kind)

    def _works(self, verb: str) -> Steps:
        yield from self._each(verb, verb, self.places.excavations(_WORKS[verb]))

    def _lines(self, name: str) -> Steps:
        hand, work = self.hand, _LINES[name]
        if corner := _square(hand.focus.corner):
            ends = mask_of(self.places.line_ends(work, corner))
            yield from self._each(name, f"{work(corner)} to", ends)
            return
        for square in squares_of(self.places.excavations(work)):
            at = written(square)
            label, focus = f"{WORDS['to-begin']} {at}", hand.at(name, at)
            yield NextStep(label, hand.draft.text, focus, square, "act", WORDS["group-begin"])

    def _can_be_healed(self, piece: Piece) -> bool:
        is_other = all(piece.name != each.name for each in self.hand.pieces)
        return is_other and piece.kind != "ship" and not piece.aboard

    def _own(self, key: str, action: type[actions.Aimed], suits: Callable[[Piece], bool]) -> Steps:
        for piece in filter(suits, self._base.own.values()):
            yield from self._on(key, action(piece.label), piece.squares)

    def refuges(self, condition: actions.FallBack) -> Steps:
        """Their condition, with another place to fall back to."""
        hand, mark = self.hand, "\0"
        before, _, after = hand.with_condition(replace(condition, place=mark)).rpartition(mark)
        for square in squares_of(self.places.reach):
            at = written(square)
            label, group = f"{WORDS['to-refuge']} {at}", WORDS["group-refuge"]
            yield NextStep(label, f"{before}{at}{after}", hand.at(), square, "move", group)


def _square(text: str) -> Square | None:
    return next((each for each in BIT if written(each) == text), None) if text else None
