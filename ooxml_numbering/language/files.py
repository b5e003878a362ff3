"""The files in ``data/words``, one for each language."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path

from ooxml_numbering.errors import SettingsError

WORDS_FOLDER = Path(__file__).parent.parent / "data" / "words"
DEFAULT_LANGUAGE = "en"
"""The language of a document that shows no other."""


@dataclass(frozen=True, eq=False)
class Language:
    """One file. Each attribute but ``code`` and ``lists`` is the key of that name with ``_`` in front."""

    code: str
    lists: Mapping[str, Sequence[str]]
    name: str
    tags: Sequence[str] = ()
    """Other codes that ``w:lang`` has for it."""
    common: str = ""
    """Its commonest words, by which it is recognised."""
    signs: str = ""
    """Characters that few other languages have."""
    letters: str = ""
    """Its small letters beyond a to z, as in a character class."""
    capitals: str = "names"
    """What opens with a capital in mid-sentence: ``names``, all ``nouns``, or ``none`` for want of letter case."""
    spaced: bool = True
    bracketed_headings: bool = False
    """Whether a line such as "(Article 4)" is a heading, and not a citation."""
    dotted_insertions: bool = False
    """Whether 2.1) is an item that was inserted after 2), and not its child."""
    dotted_ordinals: bool = False
    """Whether "3." is how it writes "third"."""
    particles: str = ""
    """The letters that tie a number to its sentence, so that it is no label; as in a character class."""
    punctuation: Mapping[str, str] = field(default_factory=dict)
    """Its own forms of the marks . , ; : ! and ?"""
    ampersand: str = ""
    """The word for which & stands in a title."""
    quotation_marks: Sequence[str] = ()
    alphabets: Sequence[str] = ()
    typed_for: Mapping[str, str] = field(default_factory=dict)
    """What typists put in a label, with the letter of Word's list for which it stands."""
    latin_twins: Sequence[str] = ()
    """Each letter that looks like a Latin one, with that one. Typists take whichever their keyboard has."""
    insertions: Mapping[str, int] = field(default_factory=dict)
    """The words that number inserted clauses, with their order: 5, 5 bis, 5 ter, 6."""
    forms: Sequence[str] = ()
    prefixes: Sequence[str] = ()
    endings: Sequence[str] = ()
    inflection: str = ""
    """A regular expression for the end of a word that differs among its forms, where ``endings`` are too few."""
    numbers: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The rules for each series of numbers in words."""
    number_words: Mapping[str, int] = field(default_factory=dict)
    """The further words of an amount: hundreds, thousands and inflected forms."""
    spelled_as_in_word: bool = False
    """Whether its ``cardinal``, ``ordinal`` and ``figures`` series are known to be what Word writes."""


@cache
def packaged_languages() -> dict[str, Language]:
    """Every language that has a file, by code."""
    languages = {}
    for path in sorted(WORDS_FOLDER.glob("*.json")):
        keys = json.loads(path.read_bytes())
        habits = {name[1:]: keys.pop(name) for name in list(keys) if name.startswith("_")}
        languages[path.stem] = Language(path.stem, keys, **habits)
    return languages


@lru_cache(maxsize=256)
def code_of(tag: str) -> str | None:
    """The code of the file for a tag such as ``pt-BR`` or ``nb``, if there is one."""
    tag = tag.strip().replace("_", "-").partition("-")[0].lower()
    return next((code for code, language in packaged_languages().items() if tag == code or tag in language.tags), None)


def language_codes(setting: str) -> tuple[str, ...]:
    """The codes that a setting such as ``de,en-GB`` names. Raises ``SettingsError`` for one that has no file."""
    if not isinstance(setting, str):
        raise SettingsError(f'language must be a text such as "de" or "de,en", not {setting!r}.')
    codes = []
    for tag in setting.split(","):
        if (code := code_of(tag)) is None:
            choices = ", ".join(f"{code} ({language.name})" for code, language in packaged_languages().items())
            raise SettingsError(f'Unknown language "{tag.strip()}". The choices are: {choices}.')
        codes.append(code)
    return tuple(dict.fromkeys(codes))
