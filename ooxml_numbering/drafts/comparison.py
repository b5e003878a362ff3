"""What happened to each clause between two drafts."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from ooxml_numbering.drafts.matching import Matching
from ooxml_numbering.drafts.moves import moved_clauses
from ooxml_numbering.drafts.wording import reworded_clauses
from ooxml_numbering.model import clauses as tree
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.model.records import SCHEMA_VERSION, finding_record
from ooxml_numbering.view.clauses import Clause, ClauseView

Status = Literal["same", "renumbered", "moved", "added", "removed"]


@dataclass(frozen=True, slots=True)
class ClauseChange:
    """One clause of either draft."""

    old: Clause | None
    """``None`` for a clause that was added."""
    new: Clause | None
    """``None`` for a clause that was removed."""
    status: Status
    reworded: bool = False
    """Whether its own words or its prose differ. A reference that only follows its clause is no difference."""

    @property
    def clause(self) -> Clause:
        """The clause as it last stood."""
        clause = self.new or self.old
        assert clause is not None
        return clause

    def to_dict(self) -> dict[str, Any]:
        return {
            "old": self.old and asdict(self.old),
            "new": self.new and asdict(self.new),
            "heading": self.clause.heading,
            "status": self.status,
            "reworded": self.reworded,
        }


@dataclass(frozen=True, slots=True)
class Comparison:
    """Two drafts of one document."""

    clauses: list[ClauseChange]
    """In the order of the new draft. A removed clause follows the one that it used to follow."""
    findings: list[Finding]
    """The references of the new draft that the changes left behind."""
    old_path: str | None = None
    new_path: str | None = None
    notes: list[str] = field(default_factory=list)
    """What could not be read or judged."""

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as ``compare --format json`` writes them."""
        return {
            "schema_version": SCHEMA_VERSION,
            "old": self.old_path,
            "new": self.new_path,
            "clauses": [change.to_dict() for change in self.clauses],
            "findings": [finding_record(finding) for finding in self.findings],
            "notes": list(self.notes),
        }


def clause_changes(matching: Matching) -> Iterator[ClauseChange]:
    old, new = matching.old.derived(ClauseView).shown, matching.new.derived(ClauseView).shown
    pairs = {one: other for one, other in matching.clauses.items() if one in old and other in new}
    origins = {other: one for one, other in pairs.items()}
    moved, reworded = moved_clauses(pairs, list(new)), reworded_clauses(matching)
    removed: dict[tree.Clause | None, list[ClauseChange]] = {}
    before = None
    for node, clause in old.items():
        if node not in pairs:
            removed.setdefault(before, []).append(ClauseChange(clause, None, "removed"))
        elif node not in moved:
            before = node
    yield from removed.get(None, ())
    for node, clause in new.items():
        if (origin := origins.get(node)) is None:
            yield ClauseChange(None, clause, "added")
            continue
        was = old[origin]
        is_same = was.citation == clause.citation and was.scope.casefold() == clause.scope.casefold()
        status: Status = "moved" if origin in moved else "same" if is_same else "renumbered"
        yield ClauseChange(was, clause, status, origin in reworded)
        yield from removed.get(origin, ())
