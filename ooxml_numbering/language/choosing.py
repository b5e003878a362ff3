"""Choose the languages in which a document is read."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from ooxml_numbering.language.vocabulary import Vocabulary, load_vocabulary
from ooxml_numbering.model.document import Document


def vocabulary_for(document: Document, language: str | None, extra: Mapping[str, Iterable[str]]) -> Vocabulary:
    return load_vocabulary(extra)
