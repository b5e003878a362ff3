"""What each fragment said by itself, to be held against what it says in the composed document."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.compose.scheme import is_main_clause
from ooxml_numbering.drafts.matching import Place, match_known
from ooxml_numbering.drafts.outdated import outdated_references
from ooxml_numbering.drafts.references import Reference
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.read.word.trace import Trace
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.references.fields.results import StaleField
from ooxml_numbering.rules.fields.slipped import slips_in

_PROOFS = frozenset({"title_fits_shown", "stands_in_shown", "limb_fits_shown", "bookmark_reaches_shown"})

Elements = dict[Place, Element]


def elements_of(traces: Mapping[str, Trace]) -> Elements:
    return {(part, index): element for part, trace in traces.items() for index, element in trace.paragraphs.items()}


@dataclass(slots=True)
class Origin:
    """A fragment, or the master before any was added."""

    main_clauses: list[Element] = field(default_factory=list)
    opening: Element | None = None
    """Its first clause of any kind, if its numbers are meant to carry on from those before it."""
    opening_top: Element | None = None
    """Likewise its first main clause or, failing that, the first item of a list that stands where one would."""
    updates: bool = False
    """Whether its typed references are rewritten."""
    slipped: set[Element] = field(default_factory=set)
    """Fields that were stale already, and whose number fits their words better than their bookmark does."""
    alone: Analysis | None = None
    """Kept only if it has typed references."""
    elements: Elements = field(default_factory=dict)

    @classmethod
    def of(
        cls, analysis: Analysis, traces: Mapping[str, Trace], *, carries_on: bool = False, updates: bool = False
    ) -> Origin:
        def element(clause: Clause) -> Element:
            return elements[clause.paragraph.part, clause.paragraph.index]

        elements = elements_of(traces)
        clauses, typed = analysis.tree.clauses, analysis.typed_references
        parents = {clause.parent for clause in clauses if clause.number.prefix}
        main = [each for each in clauses if is_main_clause(each) or (each in parents and not each.number.prefix)]
        origin = cls([element(clause) for clause in main if clause.role == "clause"], updates=updates)
        origin.slipped = {traces[stale.part.name].fields[stale.field].begin for stale in _slipped(analysis)}
        if carries_on:
            tops = main or [each for each in clauses[:1] if not (each.number.prefix or each.marker.core.islower())]
            origin.opening, origin.opening_top = (
                element(group[0]) if group and not group[0].scope.schedule else None for group in (clauses, tops)
            )
        if any(each.matches or each.reached for each in typed.all) or (
            len(analysis.tree.scopes) > 1 and typed.schedules
        ):
            analysis.document.origin = None  # which holds the fragment's whole package
            origin.alone, origin.elements = analysis, elements
        return origin

    def outdated(self, composed: Analysis, places: Mapping[Element, Place]) -> list[Reference]:
        if self.alone is None:
            return []
        moves = {old: places[element] for old, element in self.elements.items() if element in places}
        return outdated_references(match_known(self.alone, composed, moves))


def _slipped(analysis: Analysis) -> Iterator[StaleField]:
    """Rendering a template leaves fields stale too, so it takes more than a likeness of words to hold one back."""
    for slip in slips_in(analysis).values():
        if slip.is_sure and slip.decision and _PROOFS.intersection(slip.decision.facts):
            yield slip.stale


def outdated_in(origins: Iterable[Origin], composed: Analysis, elements: Elements) -> list[Reference]:
    """Each reference once, as the first of the origins that knows it has it."""
    places = {element: place for place, element in elements.items()}
    found: dict[object, Reference] = {}
    for origin in origins:
        for each in origin.outdated(composed, places):
            found.setdefault((each.paragraph, each.span), each)
    return list(found.values())
