"""Moved to ``html``."""

from ooxml_numbering.report.html import whole_page as whole_page
