"""Cues from letter case. Each answers yes, no, or ``None`` where the text has no case to tell by."""

from __future__ import annotations

from unicodedata import combining, normalize

_BEFORE_A_WORD = " \t\n\xa0[\u200e\u200f"
_DOTS = str.maketrans("ıىیةک", "iييهك")


def starts_small(text: str) -> bool | None:
    """Whether the text opens with a small letter, as the rest of a sentence does, and not with a capital."""
    first = text.lstrip(_BEFORE_A_WORD)[:1]
    return True if first.islower() else False if first.isupper() else None


def in_capitals(text: str) -> bool | None:
    """Whether all the letters that have a case are capitals."""
    return True if text.isupper() else None if text.upper() == text else False


def in_title_case(text: str) -> bool | None:
    """Whether every word opens with a capital and goes on in small letters, as a name does."""
    return True if text.istitle() else None if text.upper() == text.lower() else False


def is_acronym(word: str) -> bool:
    """Whether it opens with a capital and has another, as GDPR and BeurkG do."""
    return word[:1].isupper() and sum(map(str.isupper, word)) > 1


def in_case_of(model: str, words: str, *, dotless_i: bool = False) -> str:
    """Lower-case words in the case of the model. Where the alphabet has a dotless i, a capital keeps its dot."""
    dotted = words.replace("i", "İ") if dotless_i else words
    if model.isupper():
        return dotted.upper()
    if model.istitle() and not model.isalpha():
        return dotted[:1].upper() + words.title()[1:]
    return dotted[:1].upper() + words[1:] if model[:1].isupper() else words


def fold(text: str) -> str:
    """The text in lower case, and of the same length: ``str.lower`` makes two characters of the Turkish İ."""
    return text.replace("İ", "i").lower()


def bare(text: str) -> str:
    """The text in lower case and without accents, which typists leave off, or dots."""
    if text.isascii():
        return text.lower()
    letters = "".join(sign for sign in normalize("NFD", text.casefold()) if not combining(sign))
    return normalize("NFC", letters).translate(_DOTS)
