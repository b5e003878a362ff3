"""Gaps, repeats and doubled labels in a series of captions."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.evidence import CAPTION_BREAK
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.decisions import Decision
from ooxml_numbering.model.findings import Finding, Related, Severity, with_doubt
from ooxml_numbering.model.numbers import Marker, Number
from ooxml_numbering.numbers.markers import read_core, respell
from ooxml_numbering.numbers.sequence import Break, Policy, Step, find_breaks
from ooxml_numbering.rules.captions.reading import Caption
from ooxml_numbering.rules.captions.references import FAR, Unresolved, also_cited, key_of
from ooxml_numbering.rules.places import finding_at

_Siblings = list[tuple[Caption, Number]]

_FEW_BREAKS = 2
_ADVICE = "Renumber the captions, or insert their numbers with References > Insert Caption, so that Word counts them."
_CAUSES = {
    "skip": "A caption was removed, or a number was mistyped.",
    "duplicate": "A caption was copied or added, and the numbers were not changed.",
    "order": "A caption was moved, and kept its number.",
    "reset": "A caption was copied or added, and the numbers were not changed.",
}


def doubled_labels(analysis: Analysis, captions: list[Caption]) -> Iterator[Finding]:
    for caption in captions:
        if caption.repeated:
            second = caption.paragraph.text[slice(*caption.repeated)]
            yield finding_at(
                analysis,
                caption.paragraph,
                caption.repeated,
                type="duplicate",
                severity="error",
                label=second,
                message=f"The caption has two labels: {caption.named()} is followed by “{second}”.",
                cause="A label was added to a caption that already had one.",
                advice="Delete the typed label.",
            )


def broken_series(analysis: Analysis, captions: list[Caption], cited: Unresolved) -> Iterator[Finding]:
    """The references to a number that a gap lacks are taken out of ``cited``, and listed with the gap."""
    by_series: dict[str, list[Caption]] = {}
    for caption in captions:
        by_series.setdefault(caption.series, []).append(caption)
    setting = _Setting(analysis)
    for series in by_series.values():
        yield from _one_for_each_number(_Series(setting, series, cited).findings())


def _one_for_each_number(findings: Iterator[Finding]) -> Iterable[Finding]:
    """A caption that was copied several times is one fault."""
    kept: dict[object, Finding] = {}
    for each in findings:
        key = (each.label, each.severity) if each.type == "duplicate" else len(kept)
        if (first := kept.setdefault(key, each)) is not each:
            also = Related(each.part, each.paragraph_index, each.location, "Also used here.")
            kept[key] = replace(first, related=(*first.related, also))
    return kept.values()


class _Setting:
    """Where captions stand."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.tree = analysis.tree

    @cached_property
    def stale(self) -> set[int]:
        """The paragraphs with a count or a chapter number that is out of date."""
        return {each.field.paragraph_index for each in self.analysis.all_stale if each.target is None}

    @cached_property
    def _chapters(self) -> list[int]:
        return [each.index for each in self.analysis.document.main.paragraphs if each.format.outline_level == 0]

    def clauses_above(self, caption: Caption) -> list[Clause]:
        """Innermost first."""
        return self.tree.around(caption.paragraph.index)

    def are_parted(self, earlier: Caption, later: Caption) -> bool:
        """Whether a new schedule, chapter or main clause opens between them."""
        one, other = earlier.paragraph.index, later.paragraph.index
        is_new_chapter = bisect_right(self._chapters, one) < bisect_right(self._chapters, other)
        is_new_clause = self.clauses_above(earlier)[-1:] != self.clauses_above(later)[-1:]
        return is_new_chapter or is_new_clause or self.tree.scope_at(one) is not self.tree.scope_at(other)


class _Series:
    def __init__(self, setting: _Setting, captions: list[Caption], cited: Unresolved) -> None:
        self._setting = setting
        self._analysis = setting.analysis
        self._cited = cited
        self._all = captions
        self._captions = [
            each for earlier, each in zip([None, *captions], captions, strict=False) if self._counts(each, earlier)
        ]

    def findings(self) -> Iterator[Finding]:
        misplaced = self._in_wrong_chapter()
        for caption, chapter in misplaced.items():
            if caption.paragraph.index not in self._setting.stale and caption.source != "list":
                expected = chapter + caption.number[len(caption.prefix) - 1 :]
                yield self._at(caption, "order", "error", f"{caption.named()} stands in chapter {chapter}.", expected)
        sibling_lists = self._sibling_lists(self._captions, misplaced)
        opens_at_one = any(caption.prefix and number.ordinal == 1 for (caption, number), *_ in sibling_lists)
        faults = []
        # Under a chapter's number, a series either starts again in each chapter or counts on through them all.
        for earlier, siblings in zip([None, *sibling_lists], sibling_lists, strict=False):
            steps = [Step(number.ordinal) for _, number in siblings]
            counts_on = earlier is not None and steps[0].ordinal == earlier[-1][1].ordinal + 1
            is_free = counts_on or (len(siblings) == 1 and not (siblings[0][0].prefix and opens_at_one))
            if not any(caption in misplaced for caption, _ in siblings):
                faults += [(siblings, fault) for fault in find_breaks(steps, policy=Policy(may_open_late=is_free))]
        is_irregular = len(faults) > max(_FEW_BREAKS, len(self._captions) // 3)
        for siblings, fault in faults[:1] if is_irregular else faults:
            decision = self._decide(siblings, fault, opens=siblings is sibling_lists[0], is_irregular=is_irregular)
            if decision.outcome != "silent":
                yield self._finding(siblings, fault, decision)

    def _counts(self, caption: Caption, earlier: Caption | None) -> bool:
        """A panel, a continuation and a repeated heading take no new number, nor does one named after its clause."""
        if earlier is not None and caption.number == earlier.number:
            is_repeated = caption.paragraph.container.kind == "cell" and caption.title == earlier.title != ""
            continues = self._analysis.vocabulary.finder("caption_continued").search(caption.title)
            if caption.panel != earlier.panel or caption.keeps_number or is_repeated or continues:
                return False
        return bool(caption.readings) and not (caption.prefix.endswith(".") and self._names_after_clauses)

    @cached_property
    def _names_after_clauses(self) -> bool:
        """Whether Table 5.2 is the table of clause 5.2, as in many standards."""
        dotted = [each for each in self._all if each.prefix.endswith(".")]
        named = sum(any(each.number == c.citation for c in self._setting.clauses_above(each)) for each in dotted)
        return 2 * named > len(dotted)

    def _sibling_lists(self, captions: list[Caption], misplaced: dict[Caption, str]) -> list[_Siblings]:
        """The captions that share a prefix and a kind of numeral, up to a restart in a new schedule or chapter."""
        sibling_lists: dict[tuple[str, str], _Siblings] = {}
        ordered = []
        has_letters = any(len(each.last) == 1 and each.last.isalpha() and each.last not in "IVX" for each in captions)
        for caption in captions:
            number = min(caption.readings, key=lambda each: ("Letter" in each.family) != has_letters)
            key = misplaced.get(caption) or key_of(caption.prefix), number.family
            siblings = sibling_lists.get(key)
            if siblings is None or (number.ordinal == 1 and self._setting.are_parted(siblings[-1][0], caption)):
                siblings = sibling_lists[key] = []
                ordered.append(siblings)
            siblings.append((caption, number))
        return ordered

    def _in_wrong_chapter(self) -> dict[Caption, str]:
        """The typed prefixes that are not their chapter's number, in a series where most are."""
        chapters = {}
        for caption in self._captions:
            above = self._setting.clauses_above(caption) if caption.prefix[:-1].isdecimal() else ()
            if above and (readings := read_core(above[-1].citation.rpartition(" ")[2])):
                chapters[caption] = f"{readings[0].ordinal:g}"
        wrong = {caption: chapter for caption, chapter in chapters.items() if caption.prefix[:-1] != chapter}
        agreeing = {chapter for caption, chapter in chapters.items() if caption not in wrong}
        return wrong if len(agreeing) > 1 and 3 * len(wrong) <= len(chapters) else {}

    def _decide(self, siblings: _Siblings, fault: Break, *, opens: bool, is_irregular: bool) -> Decision:
        caption, number = siblings[fault.position]
        other = caption if fault.related is None else siblings[fault.related][0]
        both, main, tree = (caption, other), self._analysis.document.main, self._setting.tree
        following = siblings[fault.position + 1][1].ordinal if fault.position + 1 < len(siblings) else None
        clause = tree.clause_at(caption.paragraph.index)
        return CAPTION_BREAK.decide(
            breaks_series=True,
            field_is_stale=self._has_stale_field,
            set_by_word=all(each.source != "typed" for each in both)
            and (fault.kind != "duplicate" or caption.source == "list"),
            is_clause=clause is not None and clause.end >= caption.span[1],
            order_unknown=fault.kind == "order" and any(map(_floats, both)),
            opens_series=opens and fault.position == 0,
            starts_again=fault.kind == "reset" and following in (2, None),
            is_quoted=any(each.paragraph.index in tree.quoted for each in both),
            is_irregular=is_irregular,
            may_be_sentence=caption.may_be_sentence and not other.may_be_sentence,
            far_off=abs(number.ordinal - fault.expected) > FAR,
            beside_unread=bool(main.unread) and main.unread[0] < caption.paragraph.index,
        )

    @cached_property
    def _has_stale_field(self) -> bool:
        return any(each.source == "field" and each.paragraph.index in self._setting.stale for each in self._all)

    def _finding(self, siblings: _Siblings, fault: Break, decision: Decision) -> Finding:
        caption, number = siblings[fault.position]
        other = None if fault.related is None else siblings[fault.related][0]

        def spelled(ordinal: int) -> str:
            return respell(Marker(caption.last, "number", core=caption.last), number, ordinal)

        found, expected = caption.named(), caption.named(spelled(fault.expected))
        relation = "has the same number" if fault.kind == "duplicate" else "is its neighbour"
        related = (
            [Related(other.paragraph.part, other.paragraph.index, other.named(), f"{other.named()} {relation}.")]
            if other
            else []
        )
        if fault.kind == "skip":
            last = fault.last_missing or fault.expected
            missing = (
                f"{expected} to {caption.prefix}{spelled(last)} are" if last > fault.expected else f"{expected} is"
            )
            message = f"{missing} missing: " + (
                f"{other.named()} is followed by {found}." if other else f"the series opens at {found}."
            )
            for ordinal in range(fault.expected, min(last, fault.expected + FAR) + 1):
                lacking = self._cited.pop((caption.series, key_of(caption.prefix + spelled(ordinal))), ())
                related += [also_cited(self._analysis, each) for each in lacking]
        else:
            what = {"duplicate": "is used twice", "reset": "starts the numbers again"}.get(
                fault.kind, "is out of order"
            )
            message = f"{found} {what}; {expected} was expected."
        message = with_doubt(message, decision.doubt)
        severity: Severity = "info" if decision.doubt else "error"
        return self._at(
            caption, fault.kind, severity, message, caption.prefix + spelled(fault.expected), tuple(related)
        )

    def _at(
        self,
        caption: Caption,
        kind: str,
        severity: Severity,
        message: str,
        expected: str,
        related: tuple[Related, ...] = (),
    ) -> Finding:
        return finding_at(
            self._analysis,
            caption.paragraph,
            caption.span,
            type=kind,
            severity=severity,
            label=caption.number,
            expected=expected,
            message=message,
            cause=_CAUSES[kind],
            advice=_ADVICE,
            related=related,
        )


def _floats(caption: Caption) -> bool:
    return caption.paragraph.container.kind != "body" or caption.paragraph.format.framed
