"""A schedule of this contract is cited, and is not there."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.findings import Finding, Severity
from ooxml_numbering.references.typed.resolve import Resolution
from ooxml_numbering.rules.places import finding_at, related_to
from ooxml_numbering.rules.rule import Rule
from ooxml_numbering.rules.schedules.names import name_by_title, printed_names, series_key, word_before

_FEW = 4
_LEADS_IN = re.compile(r"\s*(?:\([^()]{1,100}\))?\s*[-–—:]?\s*")


def find(analysis: Analysis) -> Iterator[Finding]:
    """In one file. One that is itself a schedule is not expected to hold the others."""
    cited_here = (cited for cited in outermost(analysis.typed_references.schedules) if cited.belongs == "here")
    absent = [cited for cited in cited_here if not cited.scopes]
    own = name_by_title(analysis) if absent else None
    absent = [
        cited
        for cited in absent
        if not (cited.phrase.scopes or is_printed(analysis, cited) or (own and own.lemma == cited.mention.lemma))
    ]
    # A file that has no schedules and cites only Schedule 14A is speaking of a form or a statute.
    usual = _with_low_numbers(analysis) if absent else ()
    absent = [cited for cited in absent if cited.mention.lemma in usual or cited.phrase.leads == "here"]
    return findings_for(analysis, absent, "this document")


def outermost(schedules: list[Resolution]) -> Iterator[Resolution]:
    """All but those like the appendix in "Schedule 1 (Goods) - Appendix 3", which is as present as its schedule."""
    for before, cited in zip([None, *schedules], schedules, strict=False):
        follows = before and before.paragraph is cited.paragraph and before.mention.lemma != cited.mention.lemma
        if not (
            before and follows and _LEADS_IN.fullmatch(cited.paragraph.text, before.span[1], cited.mention.opening)
        ):
            yield cited


def is_printed(analysis: Analysis, cited: Resolution) -> bool:
    """Whether the file has a heading for it, if only one that was not read as such. Annex 1 may be Annex I."""
    return not analysis.derived(_headings).isdisjoint(_keys(analysis, cited.mention.lemma, cited.mention.head))


def _headings(analysis: Analysis) -> set[tuple[str, object]]:
    names = [(name.lemma, name.number) for name in printed_names(analysis)]
    names += [(analysis.vocabulary.lemma(scope.word), scope.number) for scope in analysis.tree.scopes]
    return {key for name in names for key in _keys(analysis, *name)}


def _keys(analysis: Analysis, lemma: str, number: str) -> list[tuple[str, object]]:
    index = analysis.typed_references.index
    values = (each.components for each in index.read(number)[:1] if "Letter" not in each.family)
    return [(lemma, key) for key in (index.key(number), *values)]


def _with_low_numbers(analysis: Analysis) -> set[str]:
    """The words of the schedules that the file has, or that it cites by one of the first few numbers."""
    typed = analysis.typed_references
    low = (each for each in typed.schedules if any(n.ordinal <= _FEW for n in typed.index.read(each.mention.head)))
    return {each.mention.lemma for each in low} | {lemma for lemma, number in analysis.derived(_headings) if number}


def findings_for(
    analysis: Analysis, absent: Iterable[Resolution], whole: str, known_series: frozenset[str] = frozenset()
) -> Iterator[Finding]:
    """One for each schedule, at its first citation. ``whole`` names what lacks it."""
    groups: dict[tuple[str, str, str], list[tuple[Resolution, str]]] = {}
    for cited in absent:
        mention = cited.mention
        series, is_name = word_before(cited.paragraph.text, cited.phrase.start, analysis.vocabulary)
        series = series if is_name or series_key(series) in known_series else ""
        words = cited.words if mention.word in cited.words else f"{mention.word} {cited.words}"
        is_foreign = series and series_key(series) not in known_series  # a whole series is missing, for one cause
        key = series_key(series), mention.lemma, "" if is_foreign else analysis.typed_references.index.key(mention.head)
        groups.setdefault(key, []).append((cited, f"{series} {words}".strip()))
    for (series, _, _), ((first, words), *others) in groups.items():
        doubt = ""
        if series and series not in known_series:
            doubt = "It may be sound: no schedule of that series is here, so it may belong to another contract. "
        elif analysis.document.main.unread:
            doubt = "It may be sound: the schedule may lie in content that was not read. "
        severity: Severity = "info" if doubt else RULE.severity
        places = dict.fromkeys((cited.paragraph, name) for cited, name in others)
        places.pop((first.paragraph, words), None)
        yield finding_at(
            analysis,
            first.paragraph,
            (first.mention.opening, first.mention.closing),
            type=RULE.name,
            severity=severity,
            label=words,
            message=f"“{words}” is cited, but {whole} has no such schedule.",
            cause=f"{doubt}It was not attached, or it was renumbered or removed.",
            advice="Attach it, or correct the reference. If it is a file of its own, check the two together.",
            related=tuple(
                related_to(analysis, at.part, at.index, f"Also “{name}”.", same_fault=True) for at, name in places
            ),
        )


RULE = Rule(
    name="missing-schedule",
    severity="warning",
    summary="A schedule of this contract is cited, and is not there.",
    explanation=(
        "The same goes for an annex, an exhibit and the like. Those of a statute or of another agreement are not "
        "judged. Schedules are often separate files, so the rule runs only with --signing or --together."
    ),
    failing="1.\tThe rates are in Schedule 2.\n2.\tThey are fixed.\nSchedule 1\nRates\nTen pounds an hour.",
    passing="1.\tThe rates are in Schedule 1.\n2.\tThey are fixed.\nSchedule 1\nRates\nTen pounds an hour.",
    find=find,
    default=False,
    signing=True,
)
