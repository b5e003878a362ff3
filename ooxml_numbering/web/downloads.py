"""The files that a worker makes for the user to save."""

from __future__ import annotations

import io
from functools import partial
from pathlib import PurePosixPath
from zipfile import ZipFile

from ooxml_numbering.batch.kinds import CONVERTIBLE_SUFFIXES
from ooxml_numbering.conversion import convert
from ooxml_numbering.edit.annotating import annotate_with
from ooxml_numbering.report.comparison import comparison_page
from ooxml_numbering.report.listings import LISTINGS, write_listing
from ooxml_numbering.report.plain_text import counted
from ooxml_numbering.web.links import records_of
from ooxml_numbering.web.selection import Selection

Download = tuple[dict[str, str], bytes]
"""The name under which to save it and what to say of it, then its bytes. With no name, nothing is saved."""


def repaired(selection: Selection) -> Download:
    """Files that cite each other come in one zip, since one without the others would be wrong."""
    copies: dict[str, bytes] = {}
    for file in selection.repaired():
        if file.done and file.done.changed and file.data:
            kind = "repaired" if file.done.applied or file.done.updated or file.done.refreshed else "annotated"
            name = _name(file.name, kind)
            copies[_name(file.name, f"{kind} {len(copies) + 1}") if name in copies else name] = file.data
    if len(copies) < 2:
        return next((({"name": name}, data) for name, data in copies.items()), _nothing("Nothing would change"))
    with ZipFile(archive := io.BytesIO(), "w") as zipped:
        for name, data in copies.items():
            zipped.writestr(name, data)
    return {"name": "Contract (repaired).zip"}, archive.getvalue()


def annotated(selection: Selection) -> Download:
    report = annotate_with(selection.job.source(), copy := io.BytesIO(), selection.read()[2])
    if not report.findings:
        return _nothing("There is nothing to comment on")
    said = "\n".join((f"The copy has {counted(len(report.findings), 'comment')}.", *report.notes))
    return {"name": _name(selection.job.path, "annotated"), "said": said}, copy.getvalue()


def converted(selection: Selection) -> Download:
    job, others = selection.job, selection.sources
    del others[selection.chosen]
    done = convert(job.source(), copy := io.BytesIO(), settings=job.settings, against=selection.earlier, others=others)
    by_reason: dict[str, list[str]] = {}
    for each in done.left:
        by_reason.setdefault(each.reason, []).append(f"“{each.text}”" + f" at {each.location}" * bool(each.location))
    notes = [*done.notes, *(f"Left as it was: {', '.join(places)}. {reason}" for reason, places in by_reason.items())]
    if not (done.labels or done.references or done.captions):
        return _nothing("No typed number or reference became automatic", *notes)
    said = f"{counted(done.labels + done.captions, 'typed number')} and {counted(done.references, 'reference')}"
    return {
        "name": _name(job.path, "converted"),
        "said": "\n".join((f"{said} became automatic.", *notes)),
    }, copy.getvalue()


def comparison(selection: Selection) -> Download:
    return {"name": _name(selection.job.path, "comparison", ".html")}, comparison_page(selection.comparison()).encode()


def _table(name: str, selection: Selection) -> Download:
    files = [(selection.job.path, records_of(name, *selection.read()[:2]))]
    write_listing(stream := io.StringIO(), LISTINGS[name], "csv", files)
    return {"name": _name(selection.job.path, name, ".csv")}, stream.getvalue().encode()


references, terms = partial(_table, "references"), partial(_table, "terms")


def _nothing(why: str, *notes: str) -> Download:
    return {"said": "\n".join((f"{why}, so no copy was saved.", *notes))}, b""


def _name(path: str, kind: str, suffix: str = "") -> str:
    """``lease (repaired).docx``."""
    file = PurePosixPath(path.replace("\\", "/"))
    own = ".docx" if file.suffix.lower() in (*CONVERTIBLE_SUFFIXES, ".dot") else file.suffix
    return f"{file.stem} ({kind}){suffix or own}"
