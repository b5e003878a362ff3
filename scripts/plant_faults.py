"""Plant faults in your own Word documents, one at a time, and report how many `check` finds.

Each fault is made in a copy that is held in memory: no file is written or changed. A fault counts as found if it
brings a new error or warning of the right kind at its place. Places are chosen among the clauses and references that
were read, so a document in which none were read is listed apart: the figures say nothing about it.

Usage: python scripts/plant_faults.py FOLDER... [--per-kind N] [--seed N] [--language CODE] [--config FILE]
"""

from __future__ import annotations

import argparse
import random
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

import ooxml_numbering as on
from ooxml_numbering.analysis import Analysis
from ooxml_numbering.api import analyse
from ooxml_numbering.batch.paths import Expansion
from ooxml_numbering.model.clauses import Clause, Site
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.numbers.markers import respell
from ooxml_numbering.read.word.xml import integer
from ooxml_numbering.write.changes import ReplaceResult, ReplaceText, Unsafe
from ooxml_numbering.write.draft import Checkpoint, Draft
from ooxml_numbering.write.elements import attribute, make, name_of
from ooxml_numbering.write.paragraphs import set_numbering
from ooxml_numbering.write.revisions import Reviser
from ooxml_numbering.write.tracking import Signature, Tracker

Key = tuple[str, str, int, str | None]


class Fault(NamedTuple):
    kind: str
    description: str
    places: range
    """The paragraphs at which a finding counts."""
    make: Callable[[Draft], None]

    def explains(self, key: Key) -> bool:
        type_, part, index, _ = key
        return part == MAIN_PART and index in self.places and ("reference" in type_) == ("reference" in self.kind)


@dataclass
class Tally:
    planted: Counter[str] = field(default_factory=Counter)
    found: Counter[str] = field(default_factory=Counter)
    documents: int = 0
    alarms: int = 0
    """On the documents as they are."""
    unreadable: int = 0


def possible_faults(analysis: Analysis) -> Iterator[Fault]:
    for siblings in analysis.tree.sibling_lists:
        if siblings.regular and not siblings.has_implied:
            for position in range(1, len(siblings.clauses) - 1):
                yield from _numbering_faults(Site(siblings, position))
    yield from _reference_faults(analysis)


def _numbering_faults(site: Site) -> Iterator[Fault]:
    before, clause, after = site.siblings.clauses[site.position - 1 : site.position + 2]
    index, value = clause.paragraph.index, int(clause.number.ordinal)
    if value != clause.number.ordinal or not before.paragraph.index < index < after.paragraph.index:
        return
    places = range(before.paragraph.index + 1, after.paragraph.index + 1)

    def fault(kind: str, what: str, make: Callable[[Draft], None]) -> Fault:
        return Fault(kind, f"{clause.citation} (paragraph {index}) {what}", places, make)

    if clause.list_label:
        yield fault("automatic restart", "starts again", partial(_start_at, clause, 1))
        yield fault("automatic gap", "starts two higher", partial(_start_at, clause, value + 2))
        if after.paragraph.index == index + 1 and clause.text and clause.role == "clause":
            emptied = ReplaceText(index, (0, len(clause.paragraph.text)), " ")
            yield fault("empty clause", "loses its words", partial(_change, emptied))
    elif (start := clause.paragraph.text.find(clause.marker.core, clause.start, clause.end)) >= 0:
        span = start, start + len(clause.marker.core)
        for kind, other in (("typed repeat", value - 1), ("typed gap", value + 1)):
            core = respell(clause.marker, clause.number, other)
            yield fault(kind, f"is typed as {core}", partial(_change, ReplaceText(index, span, core)))


def _reference_faults(analysis: Analysis) -> Iterator[Fault]:
    """A reference is given a main number just past the last that the document has."""
    mains = [clause.number.components[0] for clause in analysis.tree.clauses if clause.number.family == "decimal"]
    absent = str(int(max(mains, default=0)) + 1)
    for cited in analysis.typed_references.all:
        paragraph, (start, end) = cited.paragraph, (*cited.components, cited.span)[0]
        if cited.target and paragraph.part == MAIN_PART and paragraph.text[start:end].isdecimal():
            change = ReplaceText(paragraph.index, (start, end), absent)
            yield _at(change, "typed reference", f"“{cited.words}”")
    main = analysis.document.main
    for position, each in enumerate(main.fields):
        holder = main.paragraph(each.paragraph_index) if each.kind == "REF" and each.shown else None
        shown = holder.text[each.start : each.end] if holder and each.end_index == each.paragraph_index else ""
        if shown[:1].isdecimal() and shown.replace(".", "").isdecimal():
            change = ReplaceResult(each.paragraph_index, position, absent + shown.lstrip("0123456789"))
            yield _at(change, "reference field", f"the field “{shown}”")


def _at(change: ReplaceText | ReplaceResult, kind: str, what: str) -> Fault:
    description = f"{what} (paragraph {change.index}) cites {change.text}"
    return Fault(kind, description, range(change.index, change.index + 1), partial(_change, change))


def _change(change: ReplaceText | ReplaceResult, draft: Draft) -> None:
    document, traces = draft.read_traced()
    tracker = Tracker(Signature("", "", tracked=False), draft.main, draft.fresh_ids())
    Reviser(draft, document, traces, tracker, Checkpoint(draft)).apply(change)


def _start_at(clause: Clause, value: int, draft: Draft) -> None:
    """Move the paragraph to a new list that overrides the start, as Word's "Set Numbering Value" does."""
    assert clause.list_label is not None
    level = clause.list_label.definition
    nums = {integer(attribute(each, "numId")) or 0: each for each in draft.part("numbering") if name_of(each) == "num"}
    model = nums[level.num_id]
    kept = [deepcopy(each) for each in model if name_of(each) == "abstractNumId"]
    override = make(model, "lvlOverride", make(model, "startOverride", val=value), ilvl=level.level)
    model.addnext(make(model, "num", *kept, override, numId=max(nums) + 1))
    draft.change(draft.main_file)
    _, traces = draft.read_traced()
    set_numbering(traces[MAIN_PART].paragraphs[clause.paragraph.index], max(nums) + 1, level.level)


def alarms(data: bytes, settings: on.Settings) -> set[Key]:
    """Every place of every error and warning."""
    return {
        (finding.type, place.part, place.paragraph_index, finding.label)
        for finding in on.check(data, settings=settings).findings
        if finding.severity != "info"
        for place in (finding, *(each for each in finding.related if each.same_fault))
    }


def try_document(path: str, settings: on.Settings, per_kind: int, chance: random.Random, tally: Tally) -> None:
    data = Draft(path).data
    before = alarms(data, settings)
    tally.documents += 1
    tally.alarms += len(before)
    faults = [fault for fault in possible_faults(analyse(data, settings)) if not any(map(fault.explains, before))]
    if not faults:
        print(f"{path}: nowhere to plant a fault, for want of a sound run of three clauses or a reference")
    chance.shuffle(faults)
    planted: Counter[str] = Counter()
    for fault in faults:
        if planted[fault.kind] == per_kind:
            continue
        draft = Draft(data)
        try:
            fault.make(draft)
        except Unsafe:  # such as text in a locked control
            continue
        planted[fault.kind] += 1
        if any(map(fault.explains, alarms(draft.to_bytes(), settings) - before)):
            tally.found[fault.kind] += 1
        else:
            print(f"{path}: missed {fault.kind}: {fault.description}")
    tally.planted += planted


def print_table(tally: Tally) -> None:
    rows = [(kind, tally.found[kind], planted) for kind, planted in sorted(tally.planted.items())]
    print(f"\n{'Fault':<20}{'Planted':>8}{'Found':>8}{'Share':>8}")
    for kind, found, planted in (*rows, ("all", tally.found.total(), tally.planted.total())):
        print(f"{kind:<20}{planted:>8}{found:>8}{found / planted:>8.0%}")
    print(f"\nDocuments: {tally.documents}. Places with an error or a warning before planting: {tally.alarms}.")


def main() -> int:
    """Exits with 2 if a document cannot be read or nothing can be planted."""
    parser = argparse.ArgumentParser(description=(__doc__ or "").partition("\nUsage")[0])
    parser.add_argument("paths", nargs="+", metavar="FOLDER", help="a folder of Word files, or one file")
    parser.add_argument("--per-kind", type=int, default=2, metavar="N", help="faults of each kind a document (2)")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="another seed chooses other places")
    parser.add_argument("--language", metavar="CODE", help="as for check")
    parser.add_argument("--config", metavar="FILE", help="a settings file, as for check")
    options = parser.parse_args()
    if options.per_kind < 1:
        parser.error("--per-kind must be at least 1")
    try:
        settings = on.load_settings(options.config) if options.config else on.Settings()
        settings = replace(settings, language=options.language or settings.language)
    except on.OoxmlNumberingError as error:
        parser.error(str(error))
    tally = Tally()
    for target in Expansion(options.paths, settings=settings, word_only=True):
        chance = random.Random(f"{options.seed} {target.relative}")
        try:
            if target.error:
                raise on.UnreadableDocument(target.error)
            try_document(target.path, settings.for_path(target.path), options.per_kind, chance, tally)
        except on.OoxmlNumberingError as error:
            tally.unreadable += 1
            print(f"{target.path}: {error}", file=sys.stderr)
    if not tally.planted:
        print("No fault could be planted.", file=sys.stderr)
        return 2
    print_table(tally)
    return 2 if tally.unreadable else 0


if __name__ == "__main__":
    sys.exit(main())
