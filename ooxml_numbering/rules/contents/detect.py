"""Run every family of contents rules over a document, and decide which of their hits are reported."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.contents.config import TocConfig
from ooxml_numbering.contents.entries import Contents
from ooxml_numbering.contents.tables import latex_contents, word_contents
from ooxml_numbering.rules.contents import direction, layout, numbering, structure, titles
from ooxml_numbering.rules.contents.hits import Hit
from ooxml_numbering.rules.contents.stale import tables_of
from ooxml_numbering.settings.toc_options import TocOptions

_FAMILIES = (*structure.FAMILIES, *numbering.FAMILIES, *titles.FAMILIES, *layout.FAMILIES, direction.directions)
_LISTED_PROBLEMS = 20


class Detection(NamedTuple):
    tables: list[Contents]
    hits: list[tuple[Contents, Hit]]
    """By line, then by rule."""
    notes: list[str]
    """What could not be read."""
    not_run: dict[str, str]
    """The rules that lack their evidence, each with what it needs."""


def detect(analysis: Analysis, options: TocOptions, config: TocConfig) -> Detection:
    empty = Contents(analysis.document, analysis.markers, options, config)
    if analysis.document.kind == "latex":
        tables = [latex_contents(empty)]
    else:
        tables = list(word_contents(empty, analysis.derived(tables_of), analysis.tree))
    hits = [(table, hit) for table in tables if table.entries for hit in _reported(table)]
    first = tables[0] if tables else empty
    notes = [f"Line {line} was not checked: {reason}." for line, reason in first.problems[:_LISTED_PROBLEMS]]
    if rest := first.problems[_LISTED_PROBLEMS:]:
        notes.append(f"{len(rest)} more damaged entries, from line {rest[0][0]} on, were not checked.")
    if tables and not first.entries:
        notes.append("The file has no contents entries, so no contents rule was run.")
    not_run = {name: needs for name, needs in _lacking(first).items() if config.rules[name]["enabled"]}
    return Detection(tables, sorted(hits, key=lambda pair: (pair[1].line, pair[1].rule)), notes, not_run)


def not_run_note(not_run: dict[str, str]) -> str:
    return f"Not run: {'; '.join(f'{name} (needs {needs})' for name, needs in not_run.items())}."


def _reported(table: Contents) -> list[Hit]:
    """A rule has one hit on a line, and one for all that are folded."""
    lines = (entry.latex for entry in table.entries if entry.latex)
    needs_wrappers = any(line.heading.number.wrapped or line.page.wrapped for line in lines)
    kept: dict[object, Hit] = {}
    for hit in (hit for family in _FAMILIES for hit in family(table)):
        rule, place = table.config.rules[hit.rule], (hit.rule, hit.file, hit.part, hit.line or hit.content)
        is_on = rule["enabled"] and table.document.kind in rule["formats"]
        if is_on and (table.options.strict or _prints_wrong(hit, table, needs_wrappers=needs_wrappers)):
            hit.severity = "INFO" if hit.folded or hit.doubtful else rule["severity"]
            if kept.setdefault(place, hit).folded and not hit.folded:
                kept[place] = hit
    hits = sorted(kept.values(), key=lambda hit: hit.line)
    counts = Counter(hit.rule for hit in hits if hit.folded)
    for hit in hits:
        hit.count = counts.pop(hit.rule, None) if hit.folded else None
        if hit.count and hit.count > 1:
            hit.message += f" This is the first of {hit.count} such entries."
    return [hit for hit in hits if hit.count or not hit.folded]


def _prints_wrong(hit: Hit, table: Contents, *, needs_wrappers: bool) -> bool:
    """Whether the trigger can print wrong in Word, or under the engine. One that only may is folded."""
    rule = table.config.rules[hit.rule]
    engines = rule["engines"].get(hit.trigger) if isinstance(rule["engines"], dict) else rule["engines"]
    if table.word and hit.trigger in rule["word_info"]:
        hit.folded = hit.doubtful = True
    if table.word or not engines or table.engine:
        return bool(table.word) or not engines or table.engine in engines
    if not (needs_wrappers or hit.rule == "toc-english-entry-not-ltr" or {"xetex", "luabidi"} <= {*engines}):
        hit.folded = True
        hit.message += f" It prints wrong only under {', '.join(engines)}; name the engine to be sure."
    return True


def _lacking(table: Contents) -> dict[str, str]:
    if not table.entries:
        return dict.fromkeys(table.config.rules, "entries")
    lacking, strict = {}, table.options.strict
    if table.options.expected_chapters is None:
        lacking["toc-missing-chapter"] = "the expected number of chapters"
        if table.cites is None and not strict:
            lacking["toc-bibliography-missing"] = "the .aux file, or the expected number of chapters"
    is_blind = table.right_to_left and not (table.word or strict or table.engine)
    if is_blind and not any(entry.latex and entry.latex.page.wrapped for entry in table.entries):
        lacking["toc-page-number-not-ltr"] = "the engine, or the .log file"
    return lacking
