"""Moved."""

from ooxml_numbering.language.vocabulary import word_key

__all__ = ["word_key"]
