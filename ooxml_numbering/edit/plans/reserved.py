"""Fill a gap in the numbers, or an empty clause, with "[Not used]"."""

from __future__ import annotations

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.edit.plans.typed import label_with
from ooxml_numbering.numbers.markers import respell
from ooxml_numbering.structure.verdicts.breaks import ClauseBreak
from ooxml_numbering.structure.verdicts.empty_clauses import EmptyClause
from ooxml_numbering.write.changes import Change, Model, NewParagraph, PlaceParagraphs, ReplaceText, Unsafe, Words

_WIDEST_GAP = 10


def reserved_text(analysis: Analysis) -> str:
    """The first such words of the document's language."""
    words = analysis.vocabulary.files[0].lists.get("reserved") or ["not used"]
    return f"[{next(iter(words)).capitalize()}]"


def filling(fault: ClauseBreak | EmptyClause, text: str) -> list[Change]:
    """Write the text in an empty clause, or in a new paragraph for each number that is missing."""
    clause, site = fault.clause, fault.site
    paragraph = clause.paragraph
    if isinstance(fault, EmptyClause):
        end = len(paragraph.text)
        space = " " if clause.end and not paragraph.text[-1].isspace() else ""
        return [ReplaceText(paragraph.index, (end, end), space + text, paragraph.part)]
    if site is None or clause.inside or clause.role == "heading" or paragraph.container.kind != "body":
        raise Unsafe("No paragraph can be put there.")
    previous, model = site.previous, Model(paragraph.index)
    if site.clause.role == "implied":
        model = Model(previous.paragraph.index) if previous else Model(paragraph.index, deeper=-1)
        cores = [clause.marker.core.rpartition(".")[0]]
    else:
        if not clause.label_in_text and previous is None:
            raise Unsafe("A new paragraph would take the first number, and push the others on.")
        model = Model(previous.paragraph.index) if previous else model
        missing = range(int(previous.number.ordinal) + 1 if previous else 1, int(clause.number.ordinal))
        cores = [respell(clause.marker, clause.number, each) for each in missing[: _WIDEST_GAP + 1]]
    if not 0 < len(cores) <= _WIDEST_GAP:
        raise Unsafe("The gap is too wide.")
    labels = [label_with(clause, core) if clause.label_in_text else "" for core in cores]
    new = tuple(NewParagraph(-1 - at, model, (Words(label, 0), Words(text))) for at, label in enumerate(labels))
    return [PlaceParagraphs(paragraph.index - 1, (paragraph.index, paragraph.index), new)]
