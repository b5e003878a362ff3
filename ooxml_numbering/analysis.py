"""One document's derived views, each computed on first use."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar, cast

from ooxml_numbering.language.choosing import vocabulary_for
from ooxml_numbering.model.clauses import ClauseTree
from ooxml_numbering.model.document import Change, Document, Paragraph
from ooxml_numbering.model.labels import ASSUMES_ACCEPTED
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.references.fields.results import FieldReferences, StaleField
from ooxml_numbering.references.typed.gathering import TypedReferences
from ooxml_numbering.settings import Settings
from ooxml_numbering.structure.tree.build import build_tree
from ooxml_numbering.structure.verdicts.breaks import ClauseBreak, find_clause_breaks
from ooxml_numbering.terms.definitions import TermDefinitions
from ooxml_numbering.terms.index import Terms

Derived = TypeVar("Derived")
_LONGEST_TYPED_LABEL = 16


class Analysis:
    """What the rules share while one document is checked. The layers above add their own views by ``derived``."""

    def __init__(self, document: Document, settings: Settings, *, earlier: Analysis | None = None) -> None:
        self.document = document
        self.settings = settings
        self.earlier = earlier
        """The earlier draft that the document is checked against."""
        self.vocabulary = vocabulary_for(document, settings.language, settings.words)
        self.markers = MarkerGrammar(self.vocabulary)
        self.notes = [*document.notes, *self.vocabulary.notes]
        """What could not be judged. Rules add to it."""
        if any(_may_renumber(change) for part in document.parts for change in part.changes):
            self.notes.append(ASSUMES_ACCEPTED)
        self.explained: set[tuple[Paragraph, tuple[int, int]]] = set()
        """The typed references, by paragraph and span, that an edit accounts for. They need no other finding."""
        self._derived: dict[Callable[[Analysis], Any], Any] = {}

    @cached_property
    def tree(self) -> ClauseTree:
        return build_tree(self.document, self.markers)

    @cached_property
    def breaks(self) -> list[ClauseBreak]:
        return find_clause_breaks(self.tree, self.markers, from_template=self.document.from_template)

    @cached_property
    def field_references(self) -> FieldReferences:
        return FieldReferences(self.document)

    @cached_property
    def all_stale(self) -> list[StaleField]:
        """Every stale field, the doubtful ones too."""
        return self.field_references.stale()

    @cached_property
    def typed_references(self) -> TypedReferences:
        return TypedReferences(self.document, self.tree, self.markers)

    @cached_property
    def definitions(self) -> TermDefinitions:
        return TermDefinitions(self.document, self.tree, self.vocabulary)

    @cached_property
    def terms(self) -> Terms:
        return Terms(self.definitions)

    def derived(self, compute: Callable[[Analysis], Derived]) -> Derived:
        """The value of ``compute(self)``, computed once however many rules ask for it."""
        if compute not in self._derived:
            self._derived[compute] = compute(self)
        return cast(Derived, self._derived[compute])

    def close(self) -> None:
        """Cut the cycles among the views, so that their memory is freed at once and not by the cycle collector."""
        self._derived.clear()
        vars(self).pop("typed_references", None)
        for scope in self.tree.scopes if "tree" in vars(self) else ():
            scope.clauses.clear()


def _may_renumber(change: Change) -> bool:
    """Whether it adds, removes or restyles a paragraph, or stands where a typed number does."""
    return change.of_mark or change.kind == "paragraph" or change.start < _LONGEST_TYPED_LABEL
