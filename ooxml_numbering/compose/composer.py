"""docxcompose's ``Composer``, with the numbering, bookmarks, notes and comments of each fragment kept right."""

from __future__ import annotations

import os
from dataclasses import replace
from typing import Any, Literal, get_args

from docx.document import Document
from docxcompose import composer as docxcompose

from ooxml_numbering import api
from ooxml_numbering.compose import internals, marks, sources
from ooxml_numbering.compose.internals import ComposeError
from ooxml_numbering.compose.live import LiveDocument, W, remove
from ooxml_numbering.compose.matching import Memory
from ooxml_numbering.compose.media import require_relationships
from ooxml_numbering.compose.transfer import Transfer
from ooxml_numbering.model.report import Report
from ooxml_numbering.read.load import Source, path_of
from ooxml_numbering.read.word.trace import Trace
from ooxml_numbering.read.word.walk import Detail
from ooxml_numbering.references.fields.results import stale_fields
from ooxml_numbering.settings import Settings
from ooxml_numbering.write.field_results import set_field_result
from ooxml_numbering.write.output import Destination, write_output

Numbering = Literal["continue", "restart"]

_AFTER_PAGE_NUMBERING = (
    "w:cols w:formProt w:vAlign w:noEndnote w:titlePg w:textDirection w:bidi w:rtlGutter w:docGrid "
    "w:printerSettings w:sectPrChange"
).split()


class Composer(docxcompose.Composer):  # type: ignore[misc]
    """Adds fragments to a master document, which is ``doc``.

    A python-docx master is changed in place, as docxcompose changes it. Any other source is only read.
    """

    doc: Document

    def __init__(self, doc: Source, preserve_styles: bool = False) -> None:
        internals.verify(docxcompose.Composer)
        super().__init__(doc if isinstance(doc, Document) else sources.private_copy(doc), preserve_styles)
        self.notes: list[str] = []
        """What was decided without evidence, or changed, while fragments were added."""
        self._inputs: list[object] = []
        self._memory = Memory()
        self._protect(doc)

    def append(
        self,
        doc: Source,
        remove_property_fields: bool = True,
        *,
        numbering: Numbering = "continue",
        name: str | None = None,
    ) -> None:
        """Add a fragment at the end. See ``insert``."""
        self.insert(self.append_index(), doc, remove_property_fields, numbering=numbering, name=name)

    def insert(
        self,
        index: int,
        doc: Source,
        remove_property_fields: bool = True,
        *,
        numbering: Numbering = "continue",
        name: str | None = None,
    ) -> None:
        """Add a fragment before the body's child at ``index``. The fragment itself is left unchanged.

        ``numbering`` says whether the master's lists carry on through it or start again. Findings in it carry
        ``name``, which defaults to its file's name, or else to ``fragment 1``, ``fragment 2`` and so on.
        """
        if isinstance(remove_property_fields, str):  # it would be taken as true, and the lists would continue
            raise TypeError(f"Give numbering and name by keyword, as in numbering={remove_property_fields!r}.")
        if numbering not in get_args(Numbering):
            raise ValueError(f'numbering must be "continue" or "restart", not {numbering!r}.')
        master = LiveDocument(self.doc)
        index = min(slice(index).indices(len(master.body))[1], self.append_index())
        path = path_of(getattr(doc, "template_file", doc))
        name = os.fspath(name or os.path.basename(path or "") or f"fragment {marks.next_number(master.body)}")
        fragment = LiveDocument(sources.private_copy(doc))
        require_relationships(fragment, name)
        self._protect(doc)
        transfer = Transfer(master, fragment, self, self._memory)
        transfer.prepare(index, name, restart=numbering == "restart", preserve=self.preserve_styles)
        length = len(master.body)
        try:
            super().insert(index, fragment.document, remove_property_fields)
        except Exception as error:
            del master.body[index : index + len(master.body) - length]
            raise ComposeError(
                f"docxcompose could not add {name} ({error!r}). Open it and the master in Word, and save them again."
            ) from error
        transfer.finish()
        self.notes += [f"In {name}, {remark}" for remark in transfer.remarks]

    def check(self, *, settings: Settings | None = None) -> Report:
        """Check the document as ``save`` would write it. Findings name their fragment; the master's name none."""
        self._refresh_fields()
        report = api.check(self.doc, settings=settings)
        return replace(report, notes=[*self.notes, *report.notes])

    def save(self, filename: Destination, *, keep_names: bool = True) -> None:
        """Bring REF and SEQ results up to date, and write a .docx to a path or a binary file.

        With ``keep_names=False``, the file does not hold the names of the fragments.
        """
        self._refresh_fields()
        document = self.doc
        if not keep_names:
            document = sources.private_copy(document)
            marks.remove_marks(document.element.body)
        write_output(sources.to_bytes(document), filename, inputs=self._inputs)

    def _protect(self, source: Source) -> None:
        """Remember an input's file, so that ``save`` can refuse to write over it."""
        source = getattr(source, "template_file", source)
        if (path := path_of(source)) is not None:
            self._inputs.append(os.path.abspath(path))
        elif hasattr(source, "read"):
            self._inputs.append(source)

    def _refresh_fields(self) -> None:
        live = LiveDocument(self.doc)
        traces: dict[str, Trace] = {}
        stale = stale_fields(live.model(Detail.STRUCTURE, traces))
        if sum([set_field_result(traces[each.part.name], each.field, each.right) for each in stale]):
            live.flush()

    # Steps of docxcompose's insert

    def fix_header_and_footers(self, doc: Document) -> None:
        """docxcompose moves the page numbering to the end of a section's properties, where the schema forbids it."""
        done = self.first_section_properties_added
        super().fix_header_and_footers(doc)
        if self.first_section_properties_added and not done:
            section: Any = self.doc.sections[-len(doc.sections)]._sectPr
            for position, page_numbering in enumerate(section.findall(W + "pgNumType")[::-1]):
                remove(page_numbering)
                if position == 0:
                    section.insert_element_before(page_numbering, *_AFTER_PAGE_NUMBERING)

    def _done_beforehand(self, *arguments: object) -> None:
        """``Transfer`` has seen to this."""

    retain_formatting_from_default_styles = add_styles = add_styles_from_other_parts = _done_beforehand
    add_referenced_parts = add_images = add_diagrams = add_shapes = _done_beforehand
    add_numberings = restart_first_numbering = add_footnotes = renumber_bookmarks = _done_beforehand
