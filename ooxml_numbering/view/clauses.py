"""The public, frozen view of a document's clauses. What costs time is worked out when it is first asked for."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, ClassVar

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model import clauses as tree
from ooxml_numbering.model.document import MAIN_PART, Document, Trait
from ooxml_numbering.model.outline import Block, Link
from ooxml_numbering.references.headings import heading_of
from ooxml_numbering.references.lookups import by_key
from ooxml_numbering.references.typed.clause_index import title_key
from ooxml_numbering.settings import Settings
from ooxml_numbering.structure.tree.candidates import UNNUMBERED
from ooxml_numbering.view.blocks import read_blocks
from ooxml_numbering.view.holdings import Holdings
from ooxml_numbering.view.links import find_cites


@dataclass(frozen=True, eq=False)
class Clause:
    """A numbered clause, or the heading of a schedule or a part. A document has one object for each."""

    __slots__ = ("_node", "_view", "citation", "full_citation", "label", "paragraph_index", "part", "scope")

    paragraph_index: int
    label: str
    """As printed: ``(a)``."""
    citation: str
    """The whole number: ``4.1(a)``."""
    scope: str
    """``Schedule 2, Part B``; empty in the body."""
    full_citation: str
    """Unique in the document: ``Schedule 2, Part B, 4.1(a)``. One that is used again ends in ``#2``, ``#3``."""
    part: str
    """``document``, or the name of the Word file embedded in it that has the clause."""
    _view: ClassVar[ClauseView]  # no fields, so that ``asdict`` and ``repr`` give plain values
    _node: ClassVar[tree.Clause]

    @property
    def heading(self) -> str:
        """Its title, also one that is run in with its first sentence; empty if it has none."""
        return self._view.headings[self._node]

    @property
    def text(self) -> str:
        """The words of its own paragraph, without the label."""
        return self._view.holdings.text(self._node)

    @property
    def full_text(self) -> str:
        """Its words with those of its prose, tables and sub-clauses."""
        return self._view.holdings.full_text(self._node)

    @property
    def page(self) -> int | None:
        """From 1, in a PDF and in text with form feeds."""
        return self._view.analysis.document.page_of(self._node.paragraph.index, offset=self._node.start)

    @property
    def parent(self) -> Clause | None:
        return next(reversed(self.parents), None)

    @property
    def parents(self) -> tuple[Clause, ...]:
        """The clauses that hold it, outermost first."""
        holders = [self._view.shown[node] for node in self._node.lineage() if node in self._view.shown]
        return tuple(holders[:0:-1])

    @property
    def children(self) -> tuple[Clause, ...]:
        return tuple(self._view.children.get(self, ()))

    @property
    def cites(self) -> tuple[Clause, ...]:
        """The clauses that its own words, prose and notes refer to, each once."""
        return tuple(dict.fromkeys(self._view.cites.get(self, ())))

    @property
    def cited_by(self) -> tuple[Clause, ...]:
        return tuple(dict.fromkeys(self._view.cited_by.get(self, ())))

    @property
    def external_references(self) -> tuple[Link, ...]:
        """Its references to statutes and other documents. Their slices are of the paragraph's whole text."""
        return tuple(self._view.external.get(self, ()))

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as ``data/clause.schema.json`` describes them. Other clauses are given by full citation."""
        plain = "paragraph_index", "label", "citation", "scope", "full_citation", "heading", "text", "full_text"
        return {
            **{name: getattr(self, name) for name in plain},
            "parent": self.parent and self.parent.full_citation,
            "parents": [{"full_citation": each.full_citation, "heading": each.heading} for each in self.parents],
            **{
                name: [each.full_citation for each in getattr(self, name)] for name in ("children", "cites", "cited_by")
            },
            "external_references": [{"text": each.text, "work": each.work} for each in self.external_references],
            "part": self.part,
            "page": self.page,
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return ClauseView.find, (self._view, self.full_citation)


class ClauseView:
    """The clauses of one analysis as the public sees them. Get it by ``analysis.derived(ClauseView)``."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.shown: dict[tree.Clause, Clause] = {}
        """In reading order, the public clause for each one of the tree that has a number and is not hidden."""
        self._by_citation: dict[str, Clause] = {}
        uses: dict[str, int] = {}
        paths = {scope: scope.path for scope in analysis.tree.scopes}
        for node in analysis.tree.clauses:
            if node.number == UNNUMBERED or node.paragraph.traits & Trait.HIDDEN:
                continue
            scope, citation = paths[node.scope], node.citation
            place = (scope or citation) if node.role == "heading" else f"{scope}, {citation}" if scope else citation
            use = uses[place] = uses.get(place, 0) + 1
            unique = place if use == 1 else f"{place} #{use}"
            part, index = analysis.document.place(node.paragraph.index)
            clause = Clause(index, node.label, citation, scope, unique, part)
            object.__setattr__(clause, "_view", self)
            object.__setattr__(clause, "_node", node)
            self.shown[node] = self._by_citation[unique] = clause

    def find(self, citation: str) -> Clause | None:
        if clause := self._by_citation.get(citation.strip()) or self._by_scope_name.get(title_key(citation)):
            return clause
        if node := self.analysis.typed_references.find(citation):
            return self.shown.get(node)
        # A heading that a sub-clause repeats from its parent counts once.
        headed = self._by_heading.get(title_key(citation), [])
        return headed[0] if headed and all(headed[0] in other.parents for other in headed[1:]) else None

    def node(self, citation: str) -> tree.Clause | None:
        """What ``find`` gives, as the tree has it."""
        clause = self.find(citation)
        return clause._node if clause else None

    @cached_property
    def _by_scope_name(self) -> dict[str, Clause]:
        """Schedule 2, Part B is also Part B, unless an earlier one is."""
        heads = [(node.scope, clause) for node, clause in reversed(self.shown.items()) if node.role == "heading"]
        return {title_key(getattr(scope, name)): clause for name in ("name", "path") for scope, clause in heads}

    @cached_property
    def _by_heading(self) -> dict[str, list[Clause]]:
        return by_key((title_key(clause.heading), clause) for clause in self.shown.values() if clause.heading)

    @cached_property
    def headings(self) -> dict[tree.Clause, str]:
        return {node: heading_of(node, self.analysis.tree, self.analysis.vocabulary) for node in self.shown}

    @cached_property
    def children(self) -> dict[Clause | None, list[Clause]]:
        return by_key((clause.parent, clause) for clause in self.shown.values())

    @cached_property
    def blocks(self) -> list[Block]:
        return read_blocks(self.analysis.document, self.analysis.tree, self.analysis.markers)

    @cached_property
    def holdings(self) -> Holdings:
        return Holdings(self.blocks, list(self.shown), self.analysis.tree)

    @cached_property
    def cites(self) -> dict[Clause, list[Clause]]:
        return by_key((source, target) for source, _, target in self._links() if target)

    @cached_property
    def cited_by(self) -> dict[Clause | None, list[Clause]]:
        return by_key((target, source) for source, _, target in self._links())

    @cached_property
    def external(self) -> dict[Clause, list[Link]]:
        return by_key((source, link) for source, link, _ in self._links() if link.external)

    def _links(self) -> Iterator[tuple[Clause, Link, Clause | None]]:
        """Each reference with the clauses at its ends. One in a note is made where the note's mark stands."""
        document = self.analysis.document
        kinds = {part.name: part.kind for part in document.parts}
        marks = {(mark.part, mark.note_id): (mark.paragraph_index, mark.start) for mark in document.main.note_marks}
        for paragraph, link, target in self.analysis.derived(find_cites):
            note: tuple[Any, Any] = kinds[paragraph.part], paragraph.container.story.note_id
            place = (paragraph.index, link.start) if paragraph.part == MAIN_PART else marks.get(note)
            if place and (holder := self.holdings.holder(*place)):
                yield self.shown[holder], link, self.shown.get(target) if target else None

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle cannot take the open file, so what was learnt from it is kept and the rest is built again."""
        analysis = self.analysis
        settings = replace(analysis.settings, language=",".join(analysis.vocabulary.languages))
        parts = {
            each.name: getattr(analysis.tree, each.name) for each in fields(analysis.tree) if each.name != "profile"
        }
        return _view_of, (replace(analysis.document, origin=None), settings, parts), {"headings": self.headings}


def _view_of(document: Document, settings: Settings, tree_parts: dict[str, Any]) -> ClauseView:
    analysis = Analysis(document, settings)
    analysis.tree = tree.ClauseTree(**tree_parts)
    return analysis.derived(ClauseView)
