"""Moved to ``comparison``."""

from ooxml_numbering.report.comparison import comparison_page as comparison_page
