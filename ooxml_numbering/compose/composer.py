"""A stand-in for docxcompose's ``Composer`` that keeps the numbering, references and content of each fragment right."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, get_args

from docx.document import Document
from docxcompose.properties import CustomProperties

from ooxml_numbering.compose import sources
from ooxml_numbering.compose.assembly import Assembly
from ooxml_numbering.compose.errors import ComposeError
from ooxml_numbering.compose.transfer import FragmentOptions, Numbering
from ooxml_numbering.errors import OoxmlNumberingError, UnreadableDocument
from ooxml_numbering.model.report import Report
from ooxml_numbering.read.load import Source, path_of
from ooxml_numbering.settings import Settings, or_default
from ooxml_numbering.write.output import Destination, write_output

if TYPE_CHECKING:  # docxcompose has no types, so a subclass of its class would be allowed any attribute

    class _Docxcompose:
        preserve_styles: bool

        def __init__(self, doc: Document, preserve_styles: bool) -> None: ...

        @property
        def doc(self) -> Document: ...

else:
    from docxcompose.composer import Composer as _Docxcompose


class Composer(_Docxcompose):
    """Adds fragments to a master document, which is ``doc``.

    A python-docx master is changed in place, as docxcompose changes it. Any other source is only read.
    """

    def __init__(
        self,
        doc: Source,
        preserve_styles: bool = False,
        *,
        settings: Settings | None = None,
        update_references: bool = True,
    ) -> None:
        """``settings`` say how sources are read, and are those of ``check`` unless it is given others.

        With ``update_references``, the master's typed references follow their clauses through rendering and composing.
        """
        self._settings, self._updates = or_default(settings), update_references
        self.notes: list[str] = []
        """What was decided without evidence, or changed, while fragments were added."""
        self._inputs: list[object] = []
        self._assembly = self._opened(doc)
        super().__init__(self._assembly.document, preserve_styles)

    @property
    def doc(self) -> Document:
        """The composed document, which may be edited between fragments."""
        return self._assembly.hand_out()

    @doc.setter
    def doc(self, document: Document) -> None:
        if document is not self._assembly.document:
            self._assembly = self._opened(document)

    def _opened(self, source: Source) -> Assembly:
        source = _document_of(source)
        with _naming(_name_of(source) or "The master"):
            document = source if isinstance(source, Document) else sources.open_master(source, self._settings.encoding)
            assembly = Assembly(document, source, self._settings, updates=self._updates)
        self.notes += assembly.opening_notes
        self._protect(source)
        return assembly

    def append(
        self,
        doc: Source,
        remove_property_fields: bool = True,
        *,
        numbering: Numbering = "continue",
        name: str | None = None,
        update_references: bool = True,
        keep_section: bool = False,
    ) -> None:
        """Add a fragment at the end. See ``insert``."""
        self._add(None, doc, remove_property_fields, numbering, name, update_references, keep_section)

    def insert(
        self,
        index: int,
        doc: Source,
        remove_property_fields: bool = True,
        *,
        numbering: Numbering = "continue",
        name: str | None = None,
        update_references: bool = True,
        keep_section: bool = False,
    ) -> None:
        """Add a fragment before the body's child at ``index``. The fragment itself is left unchanged.

        ``numbering`` says whether its lists carry on the master's that they match, or start again, or whether its
        clauses are adopted into the master's list and styles. With ``update_references``, its typed references are
        given their clauses' new numbers. With ``keep_section``, it keeps its own page setup, headers and footers.
        Findings in it carry ``name``, which defaults to its file's name, or else to ``fragment 1`` and so on.
        """
        self._add(index, doc, remove_property_fields, numbering, name, update_references, keep_section)

    def check(self, *, settings: Settings | None = None) -> Report:
        """Check the document as ``save`` would write it. Findings name their fragment; the master's name none."""
        findings, notes = self._assembly.check(self._settings if settings is None else or_default(settings))
        return Report(None, findings=findings, notes=[*self.notes, *notes])

    def save(self, filename: Destination, *, keep_names: bool = False, overwrite: bool = False) -> None:
        """Bring fields and references up to date, and write a .docx to a path or a binary file.

        With ``keep_names``, the file holds the names of the fragments, which anyone who has it can read.
        Without ``overwrite``, a file is replaced only if it is empty or an untouched copy of ours.
        """
        write_output(self._assembly.to_bytes(keep_names=keep_names), filename, inputs=self._inputs, overwrite=overwrite)

    def _add(
        self,
        index: int | None,
        source: Source,
        remove_property_fields: bool,
        numbering: Numbering,
        name: str | None,
        update_references: bool,
        keep_section: bool,
    ) -> None:
        if isinstance(remove_property_fields, str):  # it would be taken as true, and the lists would continue
            raise TypeError(f"Give numbering and name by keyword, as in numbering={remove_property_fields!r}.")
        source = _document_of(source)
        if numbering not in get_args(Numbering):
            raise ValueError(f'numbering must be "adopt", "continue" or "restart", not {numbering!r}.')
        options = FragmentOptions(
            name=os.fspath(name or _name_of(source) or f"fragment {len(self._assembly.origins)}"),
            numbering=numbering,
            update_references=update_references,
            keep_section=keep_section,
            preserve_styles=self.preserve_styles,
            remove_property_fields=remove_property_fields,
        )
        with _naming(options.name):
            try:
                remarks = self._assembly.add(index, source, options)
            except (OoxmlNumberingError, MemoryError, TypeError):
                raise
            except Exception as error:
                raise ComposeError(
                    f"{options.name} could not be added ({error!r}). "
                    "Open it and the master in Word, and save them again."
                ) from error
        if not remove_property_fields:
            _copy_properties(sources.open_master(source, self._settings.encoding), self.doc)
        self._protect(source)
        self.notes += [f"In {options.name}, {remark}" for remark in remarks]

    def _protect(self, source: Source) -> None:
        """Remember an input's file, so that ``save`` can refuse to write over it."""
        source = getattr(source, "template_file", source)
        if (path := path_of(source)) is not None:
            self._inputs.append(os.path.abspath(path))
        elif hasattr(source, "read"):
            self._inputs.append(source)


def _document_of(source: Source) -> Source:
    """A composer, docxcompose's or ours, stands for its document."""
    return source.doc if isinstance(source, _Docxcompose) else source


def _copy_properties(fragment: Document, master: Document) -> None:
    """Give the master the properties that the fragment's fields show and it lacks. Word would show an error."""
    own, theirs = CustomProperties(fragment), CustomProperties(master)
    for name in dict.fromkeys(field.name for field in own.find_docprops_in_document()):
        if name and name in own and name not in theirs:
            theirs.add(name, own[name])


def _name_of(source: Source) -> str:
    return os.path.basename(path_of(getattr(source, "template_file", source)) or "")


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except UnreadableDocument as error:
        raise UnreadableDocument(f"{name}: {error}") from error
