"""What the words around a typed reference say about which of two clauses it means."""

from __future__ import annotations

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.references.typed.resolve import Resolution

_TITLE_FITS = 0.75
_SENTENCE_FITS = 0.25
_FAR_BETTER = 5


def has_title(analysis: Analysis, cited: Resolution, clause: Clause | None) -> bool:
    """Whether the title in brackets after the number is the clause's."""
    title = cited.mention.title
    return bool(title) and clause is not None and analysis.fit.title(title, clause) >= _TITLE_FITS


def stands_in(analysis: Analysis, cited: Resolution, clause: Clause | None) -> bool:
    around = analysis.tree.clause_before(cited.place)
    return around is not None and clause is not None and clause in around.lineage()


def is_shown_right(analysis: Analysis, cited: Resolution, named: Clause, other: Clause | None) -> bool:
    """Whether the words show that the reference means the clause that its number names, and not the other."""
    titled = has_title(analysis, cited, named), has_title(analysis, cited, other)
    if any(titled):
        return not titled[1]
    if cited.mention.is_this:
        return stands_in(analysis, cited, named) and not stands_in(analysis, cited, other)
    if other is None or stands_in(analysis, cited, named):
        return False
    fit = analysis.fit.sentence(cited.paragraph, cited.span, named)
    return fit >= _SENTENCE_FITS and fit > _FAR_BETTER * analysis.fit.sentence(cited.paragraph, cited.span, other)
