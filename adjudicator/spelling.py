"""Comparing words as people type them."""

import unicodedata
from collections.abc import Iterable

_NEAR_ENOUGH = 0.6  # one slip in three letters


def fold(text: str) -> str:
    """The same for texts that differ only in case, width, spacing or invisible characters."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
        text = "".join(char for char in text if unicodedata.category(char) != "Cf")
        text = text.replace("’", "'")
    return " ".join(text.casefold().split())


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFD", text)
    return "".join(char for char in letters if not "\u0300" <= char <= "\u036f")


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word of which `word` is most likely a slip, if any is close."""
    from rapidfuzz.distance import OSA

    def likeness(candidate: str) -> float:
        typed, meant = without_accents(fold(word)), without_accents(fold(candidate))
        return max(OSA.normalized_similarity(typed, part) for part in (meant, *meant.split()))

    best = max(sorted(known), key=likeness, default=None)
    return best if best is not None and likeness(best) >= _NEAR_ENOUGH else None


def suggestion(word: str, known: Iterable[str]) -> str:
    """A tail for an error message."""
    meant = nearest(word, known)
    return f"; did you mean {meant!r}?" if meant else ""
