"""A stand-in for docxcompose's ``Composer`` that keeps the numbering, references and content of each fragment right."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, get_args

from docx.document import Document
from docxcompose.properties import CustomProperties

from ooxml_numbering.compose import checking, marks, sources
from ooxml_numbering.compose.markup import W, within, words_of
from ooxml_numbering.compose.master import Master, drop_signature_and_macros, open_for_editing
from ooxml_numbering.compose.master_lists import KnownLists
from ooxml_numbering.compose.matching import names_schedule
from ooxml_numbering.compose.origins import Origins, open_alone
from ooxml_numbering.compose.parts import DocumentParts
from ooxml_numbering.compose.scheme import ClauseScheme, scheme_ahead_of
from ooxml_numbering.compose.sections import Sections
from ooxml_numbering.compose.transfer import FragmentOptions, Numbering, Transfer, tidy
from ooxml_numbering.errors import ComposeError, OoxmlNumberingError, UnreadableDocument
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

    _is_shared: bool
    """Whether the caller has the document, and so may edit it at any time."""
    _scheme: ClauseScheme | None
    """That of the place where the last fragment ended, if it is known without reading the whole document."""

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
        self._open(doc)
        super().__init__(self._document, preserve_styles)

    @property
    def doc(self) -> Document:
        """The composed document, which may be edited between fragments."""
        if self._master and not self._is_shared:
            self._master.mark_state()
        self._is_shared = self._was_handed_out = True
        return self._document

    @doc.setter
    def doc(self, document: Document) -> None:
        if document is not self._document:
            self._open(document)

    def _open(self, source: Source) -> None:
        source = _document_of(source)
        with _naming(_name_of(source) or "The master"):
            document = source if isinstance(source, Document) else sources.open_master(source, self._settings.encoding)
            parts = open_for_editing(document)
            traced, origin = open_alone(parts, source, self._settings, updates=self._updates)
        self._document, self._origins, self._names = document, Origins(origin), marks.take_names(parts.body, traced)
        self._known, self._sections = KnownLists(), Sections()
        self._master: Master | None = None
        self._is_shared, self._was_handed_out = document is source, False
        self.notes += [*drop_signature_and_macros(document), *(f"In the master, {each}" for each in origin.remarks)]
        self._note_input(source)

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
        self.insert(
            sys.maxsize,
            doc,
            remove_property_fields,
            numbering=numbering,
            name=name,
            update_references=update_references,
            keep_section=keep_section,
        )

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
        if isinstance(remove_property_fields, str):  # it would be taken as true, and the lists would continue
            raise TypeError(f"Give numbering and name by keyword, as in numbering={remove_property_fields!r}.")
        if numbering not in get_args(Numbering):
            raise ValueError(f'numbering must be "adopt", "continue" or "restart", not {numbering!r}.')
        source = _document_of(doc)
        name = os.fspath(name or _name_of(source) or f"fragment {len(self._origins.all)}")
        options = FragmentOptions(
            name, numbering, update_references, keep_section, self.preserve_styles, remove_property_fields
        )
        with _naming(name):
            try:
                self._add(index, source, options)
            except (OoxmlNumberingError, MemoryError, TypeError):
                raise
            except Exception as error:
                advice = "Open it and the master in Word, and save them again."
                raise ComposeError(f"{name} could not be added ({error!r}). {advice}") from error
        if not remove_property_fields:
            _copy_properties(sources.open_master(source, self._settings.encoding), self.doc)
        self._note_input(source)

    def check(self, *, settings: Settings | None = None) -> Report:
        """Check the document as ``save`` would write it. Findings name their fragment; the master's name none."""
        with marks.marked(parts := self._finished(), self._names):
            composed = parts.read(self._settings if settings is None else or_default(settings))
        findings = checking.findings_in(composed, self._origins)
        return Report(None, findings=findings, notes=[*self.notes, *composed.analysis.notes])

    def save(self, filename: Destination, *, keep_names: bool = False, overwrite: bool = False) -> None:
        """Bring fields and references up to date, and write a .docx to a path or a binary file.

        With ``keep_names``, the file holds the names of the fragments, which anyone who has it can read.
        Without ``overwrite``, a file is replaced only if it is empty or an untouched copy of ours.
        """
        with marks.marked(parts := self._finished(), self._names if keep_names else {}):
            data = parts.zipped()
        write_output(data, filename, inputs=self._inputs, overwrite=overwrite)

    def _add(self, index: int, source: Source, options: FragmentOptions) -> None:
        master, self._master = self._master, None  # if this fails half-way, nothing is known any more
        if master is None or (self._is_shared and not master.is_current(was_handed_out=self._was_handed_out)):
            master, self._scheme = Master(open_for_editing(self._document), self._known), None
        self._was_handed_out = False
        transfer = Transfer(master, source, options, self._settings)
        passed = master.list_use.move_to(following := master.block_at(index))
        if passed is None or any(names_schedule(words_of(each).strip()) for each in within(passed, W + "p")):
            self._scheme = None
        if adopts := options.numbering == "adopt":
            self._scheme = self._scheme or scheme_ahead_of(master, following, self._settings, transfer.remarks)
        transfer.run(following, self._sections, self._scheme if adopts else None)
        if adopts or options.numbering == "restart" or transfer.origin.alone.tree.scopes[1:]:
            self._scheme = transfer.scheme
        self._origins.add(transfer.origin, is_appended=index == sys.maxsize)
        self._names |= transfer.names
        self._master = master
        if self._is_shared:
            master.mark_state()
        self.notes += [f"In {options.name}, {remark}" for remark in transfer.remarks]

    def _finished(self) -> DocumentParts:
        """The document with its fields and references up to date. More fragments may still be added."""
        vars(self._document.part).pop("before_marshal", None)
        tidy(parts := open_for_editing(self._document))
        if self._origins.follow(parts, self._settings):
            self._master = None
        return parts

    def _note_input(self, source: Source) -> None:
        """Remember an input's file, so that ``save`` can refuse to write over it."""
        source = getattr(source, "template_file", source)
        if (path := path_of(source)) is not None:
            self._inputs.append(os.path.abspath(path))
        elif hasattr(source, "read"):
            self._inputs.append(source)
        # Programs written for docxcompose often save ``doc`` itself. python-docx calls this hook as it does so.
        vars(self._document.part)["before_marshal"] = self._finished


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
