"""The comparison of two drafts as a page that shows them side by side."""

from __future__ import annotations

from ooxml_numbering.drafts.comparison import Comparison
from ooxml_numbering.drafts.similarity import differences
from ooxml_numbering.report import comparison_rows
from ooxml_numbering.report.templating import whole_page

HELPERS = {"table": comparison_rows, "differences": differences}
"""What ``comparison.html`` calls."""


def comparison_page(comparison: Comparison) -> str:
    return "".join(whole_page("comparison.html", "Comparison of drafts", "", comparison=comparison, **HELPERS))
