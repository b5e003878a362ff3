"""The ``toc-…`` rules as part of ``check``: their records, and their hits as findings that repeat no other."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from os.path import basename

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.contents.config import SEVERITIES, load_config
from ooxml_numbering.contents.entries import Contents
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.model.findings import BREAKS, ContextLine, Finding, Related, excerpt
from ooxml_numbering.rules.contents.detect import Detection, detect, not_run_note
from ooxml_numbering.rules.contents.hits import Hit
from ooxml_numbering.rules.contents.stale import location_of
from ooxml_numbering.rules.context import LINE_LENGTH, NEIGHBOURS
from ooxml_numbering.rules.rule import Rule
from ooxml_numbering.settings.toc_options import TocOptions

_BODY_TYPES = BREAKS | {"phantom", "lost-number", "unclear-numbering"}
_SEQUENCES = {"toc-numbering-discontinuous", "toc-chapter-gap"}
_LINKS = {"toc-hyperref-invalid", "toc-invalid-page-number"}
_UPDATED = _LINKS | _SEQUENCES | {"toc-indentation-incorrect", "toc-page-not-sequential", "toc-orphan-subsection"}
_LOOKS = ("direction", "punctuation", "layout")
_MOST_APART = 3


def toc_rules(analysis: Analysis | None) -> Iterator[Rule]:
    folder = analysis.settings.toc.get("config_dir") if analysis else None
    for name, rule in load_config(None if folder is None else str(folder)).rules.items():
        yield Rule(
            name=name,
            severity=SEVERITIES[rule["severity"]],
            summary=rule["description"],
            explanation=f"In LaTeX: {rule['latex']} In Word: {rule['word']}",
            failing=rule["failing"],
            passing=rule["passing"],
            find=_find,
            text_examples=False,
            default=not (analysis and analysis.document.kind in rule["on_request"]),
        )


def _detection(analysis: Analysis) -> Detection:
    options = TocOptions.from_mapping(analysis.settings.toc)
    return detect(analysis, options, load_config(options.config_dir))


def _find(analysis: Analysis) -> Iterator[Finding]:
    detection, settings = analysis.derived(_detection), analysis.settings
    selected = (*settings.select, *settings.extend_select)
    positions = {entry: at for table in detection.tables if not table.word for at, entry in enumerate(table.entries)}
    # Nearly every Word file lacks a count of chapters, so there that is said only of a rule asked for by name.
    is_wanted = settings.enables if positions else selected.__contains__
    not_run = {name: needs for name, needs in detection.not_run.items() if is_wanted(name)}
    analysis.notes += [*detection.notes, not_run_note(not_run)] if not_run else detection.notes
    for table, hit in detection.hits:
        if hit.doubtful and hit.rule not in selected and not table.options.strict:
            continue
        entry, other = hit.entry if hit.entry and hit.entry.line == hit.line else None, hit.other
        word, at = entry and entry.word, positions.get(entry) if entry else None
        near = [] if at is None else table.entries[max(0, at - NEIGHBOURS) : at + NEIGHBOURS + 1]
        yield Finding(
            type=hit.rule,
            severity=SEVERITIES[hit.severity],
            location=location_of(entry) if entry else hit.expected or "",
            part=hit.part,
            paragraph_index=_index(table, hit),
            label=(entry.label or None) if entry else None,
            expected=hit.expected,
            message=f"{basename(hit.file)}, line {hit.line}: {hit.message}" if hit.file else hit.message,
            advice=table.config.fixes[hit.rule][table.document.kind],
            excerpt=excerpt(hit.content),
            span=(word.label_span[0], word.title_span[1]) if word and word.text else None,
            related=(Related(MAIN_PART, other.line - 1, location_of(other), "The earlier entry."),) if other else (),
            context=tuple(ContextLine(each.line - 1, each.label, excerpt(each.title, LINE_LENGTH)) for each in near),
        )


def _index(table: Contents, hit: Hit) -> int:
    """A hit on the table as a whole, or in another file, is put at the first entry."""
    return (hit.line if hit.line and not hit.file else table.entries[0].line) - 1


def drop_repeats(analysis: Analysis, findings: list[Finding]) -> list[Finding]:
    """Less those on a Word entry that ``stale-toc``, or a finding in the body, covers. Many of one rule are grouped."""
    main, repeats = [each for each in findings if each.part == MAIN_PART], set()
    faults = {each.paragraph_index for each in main if each.type in _BODY_TYPES}
    broken = {each.paragraph_index + 1 for each in main if each.type == "broken-reference"}
    stale = {each.paragraph_index + 1 for each in main if each.type == "stale-toc"}
    stale |= {place.paragraph_index + 1 for each in main if each.type == "stale-toc" for place in each.related}
    tables, hits, *_ = analysis.derived(_detection)
    outdated = {table for table in tables if any(entry.line in stale for entry in table.entries)}
    for table, hit in hits:
        is_of_words = table.config.rules[hit.rule]["category"] not in _LOOKS
        if (
            (hit.rule in _UPDATED and table in outdated)
            or (hit.rule in _LINKS and hit.line in broken)
            or (is_of_words and any(entry.line in stale for entry in (hit.entry, hit.other) if entry))
            or (is_of_words and hit.rule not in _LINKS and _is_judged_in_body(hit, analysis, faults))
        ):
            repeats.add((hit.rule, hit.part, _index(table, hit)))
    kept = [each for each in findings if (each.type, each.part, each.paragraph_index) not in repeats]
    counts = Counter((each.type, each.severity) for each in kept if each.type.startswith("toc-"))
    many = {key for key, count in counts.items() if count > _MOST_APART}
    return [replace(each, group=each.severity) if (each.type, each.severity) in many else each for each in kept]


def _is_judged_in_body(hit: Hit, analysis: Analysis, faults: set[int]) -> bool:
    """The numbering rules know more of why a run may break, so their silence on a clause stands too.

    They cannot see one thing: a chapter that keeps its number but is no longer a heading.
    """
    if not (hit.entry and (heading := hit.entry.heading)):
        return False
    before = (hit.other or hit.entry.parent) if hit.rule in _SEQUENCES else None
    since = range(min(((before and before.heading) or heading).index, heading.index), heading.index + 1)
    clauses = filter(None, map(analysis.tree.clause_at, since if hit.rule == "toc-chapter-gap" else ()))
    is_demoted = any(clause.parent is None and clause.marker.core == hit.expected for clause in clauses)
    is_checked = hit.rule in _SEQUENCES and analysis.tree.clause_at(heading.index) and not is_demoted
    return bool(is_checked and all(map(analysis.settings.enables, BREAKS))) or not faults.isdisjoint(since)
