"""Whom a statement names: by name, map letter or unique prefix."""

import re
from functools import lru_cache

from msgspec import Struct

from adjudicator.normalising import normalise
from adjudicator.order import faults
from adjudicator.order.faults import Finding, clipped
from adjudicator.players import map_letters
from adjudicator.spelling import fold, nearest, without_accents

_WORD = re.compile(r"\w+(?:['-]\w+)*")


class Addressee(Struct, frozen=True):
    """A name as written from `at` to `end`, and the player it means, if there is just one."""

    at: int
    end: int
    player: str | None
    doubt: Finding | None = None


class Roster:
    def __init__(self, players: tuple[str, ...]) -> None:
        self._players = sorted(players)
        self._keys = {player: _key(player) for player in self._players}
        self._letters = {letter.lower(): name for name, letter in map_letters(players).items()}

    def full_name_at(self, text: str, at: int) -> Addressee | None:
        """The longest name that is written out at this offset."""
        ends = [
            end
            for end in range(at + 1, min(len(text), at + 2 * self._longest) + 1)
            if text[end - 1] not in " .!"
            and not (text[end - 1 : end + 1].isalnum() and end < len(text))
        ]
        for end in reversed(ends):
            if text[end : end + 2] != "'s" and (player := self._called(text[at:end])):
                return Addressee(at, end, player)
        return None

    def shorthand(self, text: str, at: int, end: int) -> Addressee:
        """A map letter or a prefix. A near miss is void, with a suggestion."""
        written = text[at:end]
        key, details = _key(written), {"name": clipped(written)}
        begun = [player for player in self._players if self._keys[player].startswith(key)]
        if player := self._letters.get(key):
            others = [other for other in begun if other != player]
            doubt = Finding(faults.LETTER_OR_INITIAL, at, {**details, "player": player})
            return Addressee(at, end, player, doubt if others else None)
        if len(begun) == 1:
            return Addressee(at, end, begun[0])
        if begun:
            details["players"] = " or ".join(begun)
            return Addressee(at, end, None, Finding(faults.SEVERAL_PLAYERS, at, details))
        meant = nearest(written, self._players)
        details |= {"meant": meant} if meant else {"players": ", ".join(self._players)}
        return Addressee(at, end, None, Finding(faults.UNKNOWN_PLAYER, at, details))

    def is_named_in(self, text: str) -> bool:
        """Whether any word of the text is part of a player's name, or a map letter after a link."""
        key = _key(text)
        words = set(re.findall(r"\w+", key))
        linked = re.findall(r"\b(?:with|on|to) (\w+)", key)
        return any(
            not words.isdisjoint(_WORD.findall(name))
            or (name in key and not name.isalpha())
            or any(name.startswith(word) for word in linked)
            for name in self._keys.values()
        ) or not self._letters.keys().isdisjoint(linked)

    @property
    def _longest(self) -> int:
        return max(map(len, self._keys.values()))

    def _called(self, written: str) -> str | None:
        """Accents may be left off, unless they are all that tells two players apart."""
        key = _key(written)
        alike = [player for player in self._players if self._keys[player] == key]
        if len(alike) > 1:
            alike = [player for player in alike if fold(player) == fold(written)]
        return alike[0] if len(alike) == 1 else None


def _key(text: str) -> str:
    return without_accents(fold(normalise(text)[0])).rstrip(".!")


@lru_cache(maxsize=64)
def roster(players: tuple[str, ...]) -> Roster:
    return Roster(players)
