"""Moved to ``write.saving``."""

from ooxml_numbering.write.saving import OTHER_SUFFIXES

__all__ = ["OTHER_SUFFIXES"]
