"""The public, frozen view of a document's clauses. What costs time is worked out when it is first asked for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.language.letter_case import fold
from ooxml_numbering.model import clauses as tree
from ooxml_numbering.model.document import MAIN_PART, Document, Trait
from ooxml_numbering.model.outline import Block, Link
from ooxml_numbering.references.headings import heading_of
from ooxml_numbering.references.typed.clause_index import title_key
from ooxml_numbering.settings import Settings
from ooxml_numbering.structure.tree.candidates import UNNUMBERED
from ooxml_numbering.view.blocks import read_blocks
from ooxml_numbering.view.holdings import Holdings
from ooxml_numbering.view.links import Cite, find_cites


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

    if TYPE_CHECKING:  # not fields, so that ``asdict`` and ``repr`` give plain values

        @property
        def _view(self) -> ClauseView: ...

        @property
        def _node(self) -> tree.Clause: ...

    @property
    def heading(self) -> str:
        """Its title, also one that is run in with its first sentence; empty if it has none."""
        return self._view.heading(self._node)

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
        return self._view.parent_of(self._node)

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
        return tuple(self._view.graph.cites.get(self, ()))

    @property
    def cited_by(self) -> tuple[Clause, ...]:
        return tuple(self._view.graph.cited_by.get(self, ()))

    @property
    def external_references(self) -> tuple[Link, ...]:
        """Its references to statutes and other documents. Their slices are of the paragraph's whole text."""
        return tuple(self._view.graph.external.get(self, ()))

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as ``data/clause.schema.json`` describes them. Other clauses are given by full citation."""
        return {
            "paragraph_index": self.paragraph_index,
            "label": self.label,
            "citation": self.citation,
            "scope": self.scope,
            "full_citation": self.full_citation,
            "heading": self.heading,
            "text": self.text,
            "full_text": self.full_text,
            "parent": self.parent and self.parent.full_citation,
            "parents": [{"full_citation": each.full_citation, "heading": each.heading} for each in self.parents],
            "children": [each.full_citation for each in self.children],
            "cites": [each.full_citation for each in self.cites],
            "cited_by": [each.full_citation for each in self.cited_by],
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
        self._headings: dict[tree.Clause, str] = {}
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
        if clause := self._by_citation.get(citation.strip()):
            return clause
        scopes = self._scopes_named(citation)
        if scopes is None:
            node = self.analysis.typed_references.find(citation)
        else:
            node = next((self.analysis.tree.clause_at(each.heading.index) for each in scopes if each.heading), None)
        headed = () if node else self._by_heading.get(title_key(citation), ())
        return self.shown.get(node) if node else headed[0] if len(headed) == 1 else None

    @cached_property
    def _by_heading(self) -> dict[str, list[Clause]]:
        """A heading that a sub-clause repeats from its parent counts once."""
        by_heading: dict[str, list[Clause]] = {}
        for node, clause in self.shown.items():
            key = title_key(self.heading(node))
            if key and not any(each in clause.parents for each in by_heading.get(key, ())):
                by_heading.setdefault(key, []).append(clause)
        return by_heading

    def _scopes_named(self, citation: str) -> list[tree.Scope] | None:
        """Those that "Schedule 2, Part B" can mean; ``None`` for a citation that goes on to a clause."""
        vocabulary, index = self.analysis.vocabulary, self.analysis.typed_references.index
        scopes: list[tree.Scope] = []
        for position, name in enumerate(citation.split(",")):
            word, _, number = name.strip().rpartition(" ")
            if fold(word) not in vocabulary["schedule"] and fold(word) not in vocabulary["part"]:
                return None
            holders: Sequence[tree.Scope | None] = scopes if position else [None]
            scopes = [each for outer in holders for each in index.scopes_named(vocabulary.lemma(word), number, outer)]
        return scopes

    def heading(self, node: tree.Clause) -> str:
        if node not in self._headings:
            self._headings[node] = heading_of(node, self.analysis.tree, self.analysis.vocabulary)
        return self._headings[node]

    def parent_of(self, node: tree.Clause) -> Clause | None:
        return next((self.shown[outer] for outer in node.lineage() if outer is not node and outer in self.shown), None)

    @cached_property
    def children(self) -> dict[Clause | None, list[Clause]]:
        children: dict[Clause | None, list[Clause]] = {}
        for node, clause in self.shown.items():
            children.setdefault(self.parent_of(node), []).append(clause)
        return children

    @cached_property
    def blocks(self) -> list[Block]:
        return read_blocks(self.analysis.document, self.analysis.tree, self.analysis.markers)

    @cached_property
    def holdings(self) -> Holdings:
        return Holdings(self.blocks, list(self.shown), self.analysis.tree)

    @cached_property
    def graph(self) -> _Graph:
        graph = _Graph({}, {}, {})
        for source, cite in self._cites():
            if cite.target in self.shown:
                target = self.shown[cite.target]
                graph.cites.setdefault(source, {})[target] = None
                graph.cited_by.setdefault(target, {})[source] = None
            elif cite.link.external:
                graph.external.setdefault(source, []).append(cite.link)
        return graph

    def _cites(self) -> Iterator[tuple[Clause, Cite]]:
        """Each reference with the clause that makes it. One in a note is made where the note's mark stands."""
        document = self.analysis.document
        kinds = {part.name: part.kind for part in document.parts}
        marks = {(mark.part, mark.note_id): (mark.paragraph_index, mark.start) for mark in document.main.note_marks}
        for cite in self.analysis.derived(find_cites):
            paragraph = cite.paragraph
            note: tuple[Any, Any] = kinds[paragraph.part], paragraph.container.story.note_id
            place = (paragraph.index, cite.link.start) if paragraph.part == MAIN_PART else marks.get(note)
            if place and (holder := self.holdings.holder(*place)):
                yield self.shown[holder], cite

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle cannot take the open file, so what was learnt from it is kept and the rest is built again."""
        analysis = self.analysis
        settings = replace(analysis.settings, language=",".join(analysis.vocabulary.languages))
        headings = {node: self.heading(node) for node in self.shown}
        parts = {
            each.name: getattr(analysis.tree, each.name) for each in fields(analysis.tree) if each.name != "profile"
        }
        return _view_of, (replace(analysis.document, origin=None), settings, parts), {"_headings": headings}


@dataclass(slots=True)
class _Graph:
    cites: dict[Clause, dict[Clause, None]]
    cited_by: dict[Clause, dict[Clause, None]]
    external: dict[Clause, list[Link]]


def _view_of(document: Document, settings: Settings, tree_parts: dict[str, Any]) -> ClauseView:
    analysis = Analysis(document, settings)
    analysis.tree = tree.ClauseTree(**tree_parts)
    return analysis.derived(ClauseView)
