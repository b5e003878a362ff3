"""Make one finding of the faulty references that have one cause."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.drafts.references import Reference
from ooxml_numbering.model.findings import Finding, Related, excerpt
from ooxml_numbering.references.typed.resolve import Resolution
from ooxml_numbering.rules.places import finding_at, related_to
from ooxml_numbering.rules.references.meant import Meant
from ooxml_numbering.rules.rule import Rule


class Faulty(NamedTuple):
    """One reference that is wrong."""

    cited: Resolution
    meant: Meant | None
    message: str
    cause: str
    key: Hashable
    """The same for references that went wrong together."""


def findings_for(analysis: Analysis, rule: Rule, faulty: Iterable[Faulty]) -> Iterator[Finding]:
    groups: dict[Hashable, list[Faulty]] = {}
    for each in faulty:
        if (each.cited.paragraph, each.cited.span) not in analysis.explained:
            groups.setdefault((each.key, each.cited.belongs, each.meant and each.meant.by_title), []).append(each)
    for first, *others in groups.values():
        finding = _finding(analysis, rule, first)
        also = tuple(_also(analysis, each) for each in others)
        corrections = tuple(  # only a title settles what a reference should say
            Reference(cited.paragraph, cited.span, cited.words, analysis, meant.clause, cited, basis="words")
            for cited, meant, *_ in (first, *others)
            if meant and meant.by_title and cited.belongs == "here"
        )
        yield replace(finding, related=finding.related + also, fault=corrections or None)


def _finding(analysis: Analysis, rule: Rule, faulty: Faulty) -> Finding:
    cited, meant = faulty.cited, faulty.meant
    notes = [(meant.clause, "Probably meant")] if meant else []
    notes += [(clause, "The clause cited") for clause in cited.matches[:1]]
    is_sure = cited.belongs == "here"
    return finding_at(
        analysis,
        cited.paragraph,
        (cited.mention.opening, cited.mention.closing),
        type=rule.name,
        severity=rule.severity if is_sure else "info",
        label=cited.number,
        expected=meant.number if meant else None,
        message=faulty.message + _suggestion(meant),
        cause=faulty.cause if is_sure else f"It may be sound: {cited.reason}. {faulty.cause}",
        advice="Correct the number. A field from References > Cross-reference will follow its clause from then on.",
        related=tuple(
            related_to(analysis, clause.paragraph.part, clause.paragraph.index, f"{note}: {excerpt(clause.text)}")
            for clause, note in notes
        ),
    )


def _also(analysis: Analysis, faulty: Faulty) -> Related:
    paragraph = faulty.cited.paragraph
    message = f"Also “{faulty.cited.words}”.{_suggestion(faulty.meant)}"
    return related_to(analysis, paragraph.part, paragraph.index, message, same_fault=True)


def _suggestion(meant: Meant | None) -> str:
    return f" It probably means {meant.number}." if meant else ""
