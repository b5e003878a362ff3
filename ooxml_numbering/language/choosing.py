"""Choose the languages in which a document is read.

Its words decide, because ``w:lang`` often tells only where the template was made. What the file declares breaks ties.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from ooxml_numbering.language.files import DEFAULT_LANGUAGE, code_of, language_codes, packaged_languages
from ooxml_numbering.language.letter_case import fold
from ooxml_numbering.language.vocabulary import Vocabulary, load_vocabulary
from ooxml_numbering.model.document import Document, Paragraph

UNKNOWN_LANGUAGE = (
    "The document's language was not recognised, so typed references in it were not read. "
    "Name it with --language, or add its words in the settings."
)

_SAMPLED_PARAGRAPHS = 48
_SAMPLED_LENGTH = 100
_FURTHER_LANGUAGE_SHARE = 0.2
_LABEL_LISTS = ("clause", "part", "schedule")
_LONGEST_HEADING = 60
_HEADING = re.compile(r"\n([\u3400-\u9fff]{2}|[^\W\d]{2,16}+(?= ?(?:\d|[IVX]+\b|\w\b)))")


def vocabulary_for(document: Document, language: str | None, extra: Mapping[str, Iterable[str]]) -> Vocabulary:
    """The vocabulary of the languages that the setting names, or else of those that the document shows."""
    if language:
        return load_vocabulary(extra, languages=language_codes(language))
    paragraphs = document.main.paragraphs
    chosen = detect(_sample(paragraphs), ()) or [DEFAULT_LANGUAGE]
    for word in _heading_words(paragraphs):
        if _label_words()[word].isdisjoint(chosen):
            chosen.append(min(_label_words()[word]))
    return load_vocabulary(extra, languages=chosen)


def detect(text: str, declared: Sequence[str]) -> list[str]:
    """The codes of the languages of a text, the main one first."""
    text = fold(text)
    clues = _clues()
    unexplained = clues.keys() & {*text.split(), *text}
    preferred = (*map(code_of, declared), DEFAULT_LANGUAGE)
    chosen: list[str] = []
    needed = 1.0
    while unexplained:
        scores: dict[str, float] = {}
        for clue in unexplained:
            for code in clues[clue]:
                scores[code] = scores.get(code, 0) + 1
        best = max(sorted(scores), key=lambda code: (scores[code], code in preferred))
        if scores[best] < needed:
            break
        needed = max(needed, scores[best] * _FURTHER_LANGUAGE_SHARE)
        chosen.append(best)
        unexplained = {clue for clue in unexplained if best not in clues[clue]}
    return chosen


def _sample(paragraphs: Sequence[Paragraph]) -> str:
    step = len(paragraphs) // _SAMPLED_PARAGRAPHS | 1  # odd, since two languages may take turns
    return " ".join([paragraph.text[:_SAMPLED_LENGTH] for paragraph in paragraphs[::step]])


def _heading_words(paragraphs: Sequence[Paragraph]) -> list[str]:
    """The label words, of any language, that open a short line and have a number after them."""
    lines = "\n".join([text for paragraph in paragraphs if len(text := paragraph.text) < _LONGEST_HEADING])
    return sorted(_label_words().keys() & map(fold, set(_HEADING.findall("\n" + lines))))


@cache
def _label_words() -> dict[str, set[str]]:
    codes: dict[str, set[str]] = {}
    for code, language in packaged_languages().items():
        for word in (word for name in _LABEL_LISTS for word in language.lists.get(name, ())):
            codes.setdefault(word, set()).add(code)
    return codes


@cache
def _clues() -> dict[str, set[str]]:
    clues: dict[str, set[str]] = {}
    for code, language in packaged_languages().items():
        labels = (word for name in (*_LABEL_LISTS, "citing") for word in language.lists.get(name, ()))
        for clue in (*language.common.split(), *language.signs, *labels):
            if len(clue) > 1 or not clue.isascii():
                clues.setdefault(clue, set()).add(code)
    return clues
