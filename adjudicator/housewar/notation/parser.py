"""From the rules of grammar/housewar.lark to clauses: orders whose words are not yet looked up."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from lark import Token, Transformer, Tree, UnexpectedInput
from msgspec import Struct
from msgspec.structs import replace

from adjudicator.housewar.notation.names import Names
from adjudicator.kit import parsing

_FIRST_VERBS = (
    *("MOVE", "SHIFT", "TRACK", "PLOT", "CLAIM", "ADMIRAL", "ALLY", "ATTACK", "CRITS", "ACCEPT"),
    *("YIELD", "SHARE", "SCAPEGOAT", "SPARE"),
)
VERBS = (*_FIRST_VERBS, "RESOLVE", "EXPLOIT", "BID", "SPLIT")
_KINDS = {
    "NO_BID": "NO",
    "FLEETS": "ALL",
    "ADJUST_TRACK": "ADJUST",
    "HELD_FIRST": "HELD",
    "LAST_TURN": "TURN",
}
_RECOVERY = ["remarked", "opening", "joints", "loose"]
_HOLDS = re.compile("hold|stay", re.IGNORECASE)
_FIGURES = re.compile(r"\d+")


class Word(Struct, frozen=True, gc=False):
    """`kind` is the grammar's name for it, and `at` an offset into the normalised line."""

    kind: str
    at: int
    text: str

    @property
    def end(self) -> int:
        return self.at + len(self.text)

    def moved(self, by: int) -> "Word":
        return Word(self.kind, self.at + by, self.text)

    @property
    def numbers(self) -> list[int]:
        return [int(figures) for figures in _FIGURES.findall(self.text)]


class Clause(Struct, frozen=True):
    """An order as written."""

    verb: str
    at: int
    is_formal: bool  # in capitals, or with a colon or a turn: certainly no prose
    turns: tuple[Word, ...]
    words: tuple[Word, ...]
    remark: Word | None
    has_colon: bool  # after its verb, as on the form

    def moved(self, by: int) -> "Clause":
        turns, words = (tuple(each.moved(by) for each in row) for row in (self.turns, self.words))
        remark = self.remark and self.remark.moved(by)
        return replace(self, at=self.at + by, turns=turns, words=words, remark=remark)

    def has(self, *kinds: str) -> bool:
        return any(word.kind in kinds for word in self.words)


class Opening(Struct, frozen=True):
    """The first word of a text, after any bullet or turn. `verb` is empty if it is none."""

    verb: str
    word: Word
    is_formal: bool
    has_label: bool


@cache
def grammar(version: int = parsing.NEWEST) -> parsing.Grammar:
    return parsing.Grammar("housewar", ["line"], Transformer(), version)


@cache
def _recovery(version: int) -> parsing.Grammar:
    """A parser of its own, which a sheet of correct lines never loads."""
    return parsing.Grammar("housewar", _RECOVERY, Transformer(), version)


def _tree(text: str, rule: str, version: int) -> Tree[Token] | int:
    """Or else the offset at which reading failed."""
    try:
        tree: Tree[Token] = (grammar if rule == "line" else _recovery)(version).parse(text, rule)
    except UnexpectedInput as error:
        return parsing.failed_at(error, text)
    return tree


_remembered = lru_cache(parsing.REMEMBERED)(_tree)


def _parsed(text: str, rule: str, version: int) -> Tree[Token] | int:
    return (_remembered if len(text) <= parsing.SHORT else _tree)(text, rule, version)


def _words(tree: Tree[Token], text: str) -> list[Word]:
    """As they stand in the text, unmasked."""
    return [
        Word(_KINDS.get(each.type, each.type), at := each.start_pos or 0, text[at : at + len(each)])
        for each in tree.scan_values(lambda _: True)
    ]


def _is_formal(text: str, words: list[Word], verb: Word) -> bool:
    is_timed = any(each.kind == "TURN" and each.at < verb.at for each in words)
    return is_timed or verb.text.isupper() or text[verb.end :].lstrip().startswith(":")


def _clause(tree: Tree[Token], text: str) -> Clause:
    words = _words(tree, text)
    command = next(each for each in tree.iter_subtrees() if each.data != tree.data)
    rest = [each for each in words if each.kind not in ("TURN", "REMARK", "LABEL")]
    name = rest[0].kind if command.data == "verb" else command.data.upper()
    verb = next((each for each in rest if each.kind == name), rest[0])
    return Clause(
        name,
        rest[0].at,
        _is_formal(text, words, verb),
        tuple(each for each in words if each.kind == "TURN"),
        tuple(each for each in rest if each.kind not in (name, "ASIDE")),
        words[-1] if words[-1].kind == "REMARK" else None,
        text[verb.end :].lstrip().startswith(":"),
    )


def clauses_in(text: str, masked: str, names: Names, rule: str = "line") -> list[Clause] | int:
    """Or else the offset at which the rule rejects the text."""
    tree = _parsed(masked, rule, names.version)
    if isinstance(tree, int):
        return tree
    words = _words(tree, text)
    for name in (words[n + 1] for n, each in enumerate(words) if each.kind == "ASIDE"):
        if not names.meant_by(name.text, is_formal=name.text.isupper()) + names.near(name.text):
            remark = masked[: name.at] + "~" * len(name.text) + masked[name.end :]
            return clauses_in(text, remark, names, rule)
    parts = [each for each in tree.children if isinstance(each, Tree)] if rule == "line" else [tree]
    clauses = [_clause(each, text) for each in parts]
    for each in clauses:  # "Wait!" is chat, and "Hold!" an order that lacks its fleets
        if each.verb == "HOLD" and not each.words and not _HOLDS.match(text, each.at):
            return each.at
    return clauses


def parse_line(text: str, names: Names) -> list[Clause] | None:
    """None for a line that is not correct."""
    clauses = clauses_in(text, names.masked(text), names)
    if isinstance(clauses, int):
        return None
    listed = (word for each in clauses for word in each.words if word.kind in ("NAME", "WORD"))
    return None if any(_may_be_verb(word.text, names) for word in listed) else clauses


def _may_be_verb(name: str, names: Names) -> bool:
    """As in "ALLY Deneb ATTACK Rigel", where a second order begins."""
    return name.upper().startswith((*_FIRST_VERBS, "CRIT", "ALLI")) and not names.in_full(name)


@lru_cache(256)
def opening_of(text: str, version: int) -> Opening | None:
    tree = _parsed(text, "opening", version)
    if isinstance(tree, int):
        return None
    words = _words(tree, text)
    verb = {"FIRST_WORD": "", "ADJUST": "TRACK"}.get(words[-1].kind, words[-1].kind)
    return Opening(verb, words[-1], _is_formal(text, words, words[-1]), words[0].kind == "LABEL")


def found_in(text: str, masked: str, rule: str, version: int) -> list[Word]:
    """By `joints` or `loose`, which reject nothing."""
    tree = _parsed(masked, rule, version)
    return [] if isinstance(tree, int) else _words(tree, text)


@lru_cache(256)
def loose_words(text: str, names: Names) -> Sequence[Word]:
    return found_in(text, names.masked(text), "loose", names.version)
