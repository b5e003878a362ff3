"""Cues from letter case. Each answers yes, no, or ``None`` where the text has no case to tell by."""

from __future__ import annotations

from unicodedata import combining, normalize

_BEFORE_A_WORD = " \t\n\xa0[\u200e\u200f"


def starts_small(text: str) -> bool | None:
    """Whether the text opens with a small letter, as the rest of a sentence does, and not with a capital."""
    first = text.lstrip(_BEFORE_A_WORD)[:1]
    return True if first.islower() else False if first.isupper() else None


def in_capitals(text: str) -> bool | None:
    """Whether all the letters that have a case are capitals."""
    return True if text.isupper() else None if text.upper() == text else False


def fold(text: str) -> str:
    """The text in lower case, and of the same length: ``str.lower`` makes two characters of the Turkish İ."""
    return text.replace("İ", "i").lower()


def bare(text: str) -> str:
    """The text in lower case and without accents, which typists leave off. A dotless i gains its dot."""
    if text.isascii():
        return text.lower()
    letters = "".join(sign for sign in normalize("NFD", text.lower()) if not combining(sign))
    return normalize("NFC", letters).replace("ı", "i")
