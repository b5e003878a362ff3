"""Findings on the numbers of figures, tables and equations. They have the types that those of clauses have."""

from ooxml_numbering.model.findings import BREAKS
from ooxml_numbering.rules.captions.sequence import find

__all__ = ["TYPES", "find"]

TYPES = BREAKS | {"dangling-reference", "unclear-numbering"}
