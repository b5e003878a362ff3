"""Sentence punctuation and quotation marks, from the files of all languages: a passage keeps its marks when pasted."""

from __future__ import annotations

from functools import cache

from ooxml_numbering.language.files import packaged_languages

_LANGUAGES = packaged_languages().values()
_PAIRS = sorted({(pair[0], pair[1]) for language in _LANGUAGES for pair in language.quotation_marks})


@cache
def marks(plain: str, *, unspaced: bool = False) -> str:
    """These marks, and the forms that languages give them: ``marks(",")`` has the Arabic and the Chinese comma.

    With ``unspaced``, only the forms that need no space after them.
    """
    languages = (language for language in _LANGUAGES if not (unspaced and language.spaced))
    forms = "".join(language.punctuation.get(mark, "") for language in languages for mark in plain)
    return "".join(dict.fromkeys(forms if unspaced else plain + forms))


FULL_STOPS = tuple(marks("."))
COMMAS = tuple(marks(","))
SEMICOLONS = tuple(marks(";"))
COLONS = tuple(marks(":"))
DASHES = "-–—"

CLOSED_BY = {opening: "".join(closing for first, closing in _PAIRS if first == opening) for opening, _ in _PAIRS}
"""Each mark that can open a quotation, with those that can then close it."""
OPENING_QUOTES = "".join(CLOSED_BY)
CLOSING_QUOTES = "".join(dict.fromkeys(closing for _, closing in _PAIRS))
