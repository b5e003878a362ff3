"""Moved."""

from ooxml_numbering.language.number_words import speller

__all__ = ["speller"]
