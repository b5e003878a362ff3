"""Gaps, repeats and doubled labels in a series of captions."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain, compress

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.evidence import BREAK
from ooxml_numbering.model.decisions import Decision
from ooxml_numbering.model.findings import Finding, Related, describe_break, grouped, with_doubt
from ooxml_numbering.model.numbers import Marker, Number
from ooxml_numbering.numbers.markers import read_core, respell
from ooxml_numbering.numbers.sequence import Break, Policy, Sibling, find_breaks
from ooxml_numbering.rules.captions.reading import Caption, captions_of
from ooxml_numbering.rules.captions.references import FAR, Unresolved, key_of, unresolved
from ooxml_numbering.rules.numbering.unclear import as_one, is_poor
from ooxml_numbering.rules.places import finding_at
from ooxml_numbering.structure.verdicts.break_facts import is_sparse

_CITED = "Also cited here."
_Siblings = list[tuple[Caption, Number]]


def find(analysis: Analysis) -> Iterator[Finding]:
    if not (captions := analysis.derived(captions_of)):
        return
    yield from (_doubled_label(analysis, each, each.repeated) for each in captions if each.repeated)
    cited = unresolved(analysis, captions)
    for name in dict.fromkeys(caption.series for caption in captions):
        series = [caption for caption in captions if caption.series == name]
        findings = grouped(_Series(analysis, series, cited).findings())
        yield from as_one(analysis, findings) if is_poor(len(findings), len(series)) else findings
    yield from grouped(sorted(chain(*cited.values()), key=lambda each: each.severity == "info"))


def _doubled_label(analysis: Analysis, caption: Caption, span: tuple[int, int]) -> Finding:
    second = caption.paragraph.text[slice(*span)]
    return finding_at(
        analysis,
        caption.paragraph,
        span,
        type="duplicate",
        severity="error",
        label=second,
        message=f"The caption has two labels: {caption.named()} is followed by “{second}”.",
        cause="A label was added to a caption that already had one.",
        advice="Delete the typed label.",
    )


class _Series:
    """The references to a number that a gap lacks are taken out of ``cited``, and listed with the gap."""

    def __init__(self, analysis: Analysis, captions: list[Caption], cited: Unresolved) -> None:
        self._analysis = analysis
        self._tree = analysis.tree
        self._cited = cited
        self._all = captions
        self._captions = list(compress(captions, map(self._counts, captions, [None, *captions])))

    def findings(self) -> Iterator[Finding]:
        misplaced = self._in_wrong_chapter()
        for caption, chapter in misplaced.items():
            if caption.paragraph.index not in self._stale and caption.source != "list":
                expected = chapter + caption.number[len(caption.prefix) - 1 :]
                yield self._at(caption, "order", f"{caption.named()} stands in chapter {chapter}.", expected)
        sibling_lists = self._sibling_lists(misplaced)
        opens_at_one = any(caption.prefix and number.ordinal == 1 for (caption, number), *_ in sibling_lists)
        faults = []
        # Under a chapter's number, a series either starts again in each chapter or counts on through them all.
        for earlier, siblings in zip([None, *sibling_lists], sibling_lists, strict=False):
            steps = [Sibling(number.ordinal) for _, number in siblings]
            counts_on = earlier is not None and steps[0].ordinal == earlier[-1][1].ordinal + 1
            is_free = counts_on or (len(siblings) == 1 and not (siblings[0][0].prefix and opens_at_one))
            if not any(caption in misplaced for caption, _ in siblings):
                faults += [(siblings, fault) for fault in find_breaks(steps, policy=Policy(may_open_late=is_free))]
        sparse = is_sparse(len(faults), len(self._captions))
        for siblings, fault in faults[:1] if sparse else faults:
            decision = self._decide(siblings, fault, opens=siblings is sibling_lists[0]).adding(sparse=sparse)
            if decision.outcome != "silent":
                yield self._finding(siblings, fault, decision.doubt)

    @cached_property
    def _stale(self) -> set[int]:
        """The paragraphs with a count or a chapter number that is out of date."""
        return {each.field.paragraph_index for each in self._analysis.all_stale if each.target is None}

    @cached_property
    def _chapters(self) -> list[int]:
        return [each.index for each in self._tree.paragraphs if each.format.outline_level == 0]

    def _division(self, caption: Caption) -> tuple[object, ...]:
        """The chapter, the main clause and the scope in which it stands."""
        index = caption.paragraph.index
        return bisect_right(self._chapters, index), self._tree.around(index)[-1:], self._tree.scope_at(index)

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
        named = sum(any(each.number == c.citation for c in self._tree.around(each.paragraph.index)) for each in dotted)
        return 2 * named > len(dotted)

    def _sibling_lists(self, misplaced: dict[Caption, str]) -> list[_Siblings]:
        """The captions that share a prefix and a kind of numeral, up to a restart in a new schedule or chapter."""
        sibling_lists: dict[tuple[str, str], _Siblings] = {}
        ordered, captions = [], self._captions
        has_letters = any(len(each.last) == 1 and each.last.isalpha() and each.last not in "IVX" for each in captions)
        for caption in captions:
            number = min(caption.readings, key=lambda each: ("Letter" in each.family) != has_letters)
            key = misplaced.get(caption) or key_of(caption.prefix), number.family
            siblings = sibling_lists.get(key)
            if siblings is None or (number.ordinal == 1 and self._division(siblings[-1][0]) != self._division(caption)):
                siblings = sibling_lists[key] = []
                ordered.append(siblings)
            siblings.append((caption, number))
        return ordered

    def _in_wrong_chapter(self) -> dict[Caption, str]:
        """The typed prefixes that are not their chapter's number, in a series where most are."""
        chapters = {}
        for caption in self._captions:
            above = self._tree.around(caption.paragraph.index) if caption.prefix[:-1].isdecimal() else ()
            if above and (readings := read_core(above[-1].citation.rpartition(" ")[2])):
                chapters[caption] = f"{readings[0].ordinal:g}"
        wrong = {caption: chapter for caption, chapter in chapters.items() if caption.prefix[:-1] != chapter}
        agreeing = {chapter for caption, chapter in chapters.items() if caption not in wrong}
        return wrong if len(agreeing) > 1 and 3 * len(wrong) <= len(chapters) else {}

    def _decide(self, siblings: _Siblings, fault: Break, *, opens: bool) -> Decision:
        caption, number = siblings[fault.position]
        other = caption if fault.related is None else siblings[fault.related][0]
        both, unread = (caption, other), self._analysis.document.main.unread
        following = siblings[fault.position + 1][1].ordinal if fault.position + 1 < len(siblings) else None
        clause = self._tree.clause_at(caption.paragraph.index)
        return BREAK.decide(
            field_is_stale=any(each.source == "field" and each.paragraph.index in self._stale for each in self._all),
            set_by_word=all(each.source != "typed" for each in both)
            and (fault.kind != "duplicate" or caption.source == "list"),
            is_clause=clause is not None and clause.end >= caption.span[1],
            order_unknown=fault.kind == "order"
            and any(each.paragraph.container.kind != "body" or each.paragraph.format.framed for each in both),
            opens_late=opens and fault.position == 0,
            starts_again=fault.kind == "reset" and following in (2, None),
            introduced=any(each.paragraph.index in self._tree.quoted for each in both),
            maybe_reference=caption.may_be_sentence and not other.may_be_sentence,
            far=abs(number.ordinal - fault.expected) > FAR,
            unread=bool(unread) and unread[0] < caption.paragraph.index,
        )

    def _finding(self, siblings: _Siblings, fault: Break, doubt: str) -> Finding:
        caption, number = siblings[fault.position]
        other = None if fault.related is None else siblings[fault.related][0]

        def spelled(ordinal: int) -> str:
            return caption.prefix + respell(Marker(caption.last, "number", core=caption.last), number, ordinal)

        expected, last = spelled(fault.expected), fault.last_missing or 0
        before, related = other.named() if other else "", []
        if other:
            relation = "has the same number" if fault.kind == "duplicate" else "is its neighbour"
            place = other.paragraph.part, other.paragraph.index
            related.append(Related(*place, before, f"{before} {relation}.", is_neighbour=True))
        for ordinal in range(fault.expected, min(last, fault.expected + FAR) + 1):
            lacking = self._cited.pop((caption.series, key_of(spelled(ordinal))), ())
            related += [
                Related(each.part, each.paragraph_index, each.location, _CITED, same_fault=True) for each in lacking
            ]
        last_missing = spelled(last) if last > fault.expected else ""
        message = describe_break(fault.kind, caption.named(), caption.named(expected), before, last_missing)
        copies = (caption.number, doubt) if fault.kind == "duplicate" else None  # several copies are one fault
        return replace(self._at(caption, fault.kind, message, expected, doubt), related=tuple(related), group=copies)

    def _at(self, caption: Caption, kind: str, message: str, expected: str, doubt: str = "") -> Finding:
        return finding_at(
            self._analysis,
            caption.paragraph,
            caption.span,
            type=kind,
            severity="info" if doubt else "error",
            label=caption.number,
            expected=expected,
            message=with_doubt(message, doubt),
            cause="A caption was added, moved or removed, and the typed numbers were not changed.",
            advice="Renumber the captions, or insert their numbers with References > Insert Caption.",
        )
