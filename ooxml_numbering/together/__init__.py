"""Check the files of one contract together."""

from ooxml_numbering.together.checking import check_together

__all__ = ["check_together"]
