"""The comparison of two drafts as a page that shows them side by side."""

from __future__ import annotations

from markupsafe import Markup

from ooxml_numbering.drafts.comparison import Comparison
from ooxml_numbering.drafts.similarity import differences
from ooxml_numbering.report import comparison_rows
from ooxml_numbering.report.templating import TEMPLATES, environment, policy_digest


def comparison_body(comparison: Comparison) -> str:
    """A fragment with its own heading, for a page that has ``page.css`` and ``comparison.css``."""
    template = environment().get_template("comparison_body.html")
    return template.render(comparison=comparison, table=comparison_rows, differences=differences)


def comparison_page(comparison: Comparison) -> str:
    """A whole page, which needs no other file and runs no script."""
    style = "".join((TEMPLATES / name).read_text(encoding="utf-8") for name in ("page.css", "comparison.css"))
    policy = f"default-src 'none'; style-src '{policy_digest(style)}'"
    template = environment().get_template("comparison.html")
    return template.render(style=Markup(style), policy=policy, body=Markup(comparison_body(comparison)))
