"""Run every family of contents rules over a document, and decide which of their hits are reported."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.contents.config import TocConfig, load_config
from ooxml_numbering.contents.entries import Contents
from ooxml_numbering.contents.from_word import word_contents
from ooxml_numbering.rules.contents import layout, numbering, structure, titles, unnumbered
from ooxml_numbering.rules.contents.hits import Hit, TableCase
from ooxml_numbering.rules.contents.stale import tables_of
from ooxml_numbering.settings.toc_options import TocOptions

Family = Callable[[TableCase], Iterator[Hit]]

_SHARED: tuple[Family, ...] = (
    unnumbered.unnumbered_entries,
    numbering.number_forms,
    numbering.sequences,
    numbering.missing_chapters,
    titles.brackets_and_quotes,
    titles.blank_titles,
    structure.orphans,
    structure.indentation,
    structure.appendices,
    structure.bibliography,
    titles.repeated_titles,
    layout.page_numbers,
    layout.links,
    layout.gaps,
)
_NEVER_FOLDED = "toc-english-entry-not-ltr"
_LISTED_PROBLEMS = 20


@dataclass(slots=True)
class Detection:
    config: TocConfig
    tables: list[Contents]
    hits: list[tuple[Contents, Hit]]
    """By line, then by rule."""
    notes: list[str]
    """What could not be read."""
    not_run: dict[str, str]
    """The rules that lack their evidence, each with what it needs."""


def detection_of(analysis: Analysis) -> Detection:
    """The outcome under the options in the settings. Ask through ``analysis.derived``."""
    options = TocOptions.from_mapping(analysis.settings.toc)
    return detect(analysis, options, load_config(options.config_dir))


def detect(analysis: Analysis, options: TocOptions, config: TocConfig) -> Detection:
    config = config.in_words_of(analysis.vocabulary)
    tables = read_tables(analysis, options, config)
    hits: dict[object, tuple[Contents, Hit]] = {}
    for contents in tables:
        for hit in _reported(TableCase(contents, options, config, analysis.markers, analysis.document.parts)):
            hits.setdefault(_place(hit), (contents, hit))
    ordered = sorted(hits.values(), key=lambda pair: (pair[1].line, pair[1].rule))
    return Detection(config, tables, ordered, _notes(tables), _not_run(tables, options, config))


def read_tables(analysis: Analysis, options: TocOptions, config: TocConfig) -> list[Contents]:
    document = analysis.document
    if document.kind == "latex":
        from ooxml_numbering.contents.from_latex import latex_contents

        return [latex_contents(document, options, config)]
    tables = analysis.derived(tables_of)
    return word_contents(document, tables, analysis.tree, analysis.markers, options, config) if tables else []


def _families(contents: Contents) -> tuple[Family, ...]:
    """The direction rules are imported only for the documents that need them."""
    if contents.format == "latex":
        from ooxml_numbering.rules.contents import latex_lines, latex_titles

        own = latex_lines.latex_layout, latex_lines.hebrew_lines, latex_lines.numbers_and_pages, latex_titles.bare_text
        return (*_SHARED, *own) if contents.entries else ()
    families = (*_SHARED, layout.word_leaders, layout.word_title)
    if not contents.right_to_left and all(
        entry.title.isascii() and not entry.right_to_left for entry in contents.entries
    ):
        return families
    from ooxml_numbering.rules.contents import word_direction

    return (*families, word_direction.directions, word_direction.footers)


def _reported(case: TableCase) -> list[Hit]:
    contents, strict = case.contents, case.options.strict
    needs_wrappers = any(
        entry.latex.heading.number.wrapped or entry.latex.page.wrapped for entry in contents.entries if entry.latex
    )
    kept: dict[object, Hit] = {}
    for family in _families(contents):
        for hit in family(case):
            rule = case.config.rules[hit.rule]
            if not rule["enabled"] or contents.format not in rule["formats"]:
                continue
            if contents.format == "word":
                hit.folded |= hit.trigger in rule.get("word_info", ()) and not strict
            elif not strict and not _prints_wrong(hit, rule, contents.engine, needs_wrappers):
                continue
            hit.severity = "INFO" if hit.folded or hit.doubtful else rule["severity"]
            if kept.setdefault(_place(hit), hit).folded and not hit.folded:
                kept[_place(hit)] = hit
    return _folded(sorted(kept.values(), key=lambda hit: hit.line))


def _place(hit: Hit) -> object:
    return hit.rule, hit.file, hit.part, hit.line or hit.content


def _prints_wrong(hit: Hit, rule: Mapping[str, Any], engine: str | None, needs_wrappers: bool) -> bool:
    """Whether the trigger can print wrong under the engine. One that only may is folded."""
    engines = rule["engines"]
    if isinstance(engines, Mapping):
        engines = engines.get(hit.trigger, ())
    if not engines:
        return True
    if engine:
        return engine in engines
    if not (needs_wrappers or hit.rule == _NEVER_FOLDED or ("xetex" in engines and "luabidi" in engines)):
        hit.folded = True
        hit.message += f" It prints wrong only under {', '.join(engines)}; name the engine to be sure."
    return True


def _folded(hits: list[Hit]) -> list[Hit]:
    firsts: dict[str, Hit] = {}
    for hit in hits:
        if hit.folded:
            first = firsts.setdefault(hit.rule, hit)
            first.count = (first.count or 0) + 1
    for first in firsts.values():
        if first.count and first.count > 1:
            first.message += f" This is the first of {first.count} such entries."
    return [hit for hit in hits if not hit.folded or hit.count]


def _notes(tables: list[Contents]) -> list[str]:
    problems = [problem for contents in tables for problem in contents.problems]
    notes = [f"Line {line} was not checked: {reason}." for line, reason in problems[:_LISTED_PROBLEMS]]
    if rest := problems[_LISTED_PROBLEMS:]:
        notes.append(f"{len(rest)} more damaged entries, from line {rest[0][0]} on, were not checked.")
    if any(not contents.entries for contents in tables):
        notes.append("The file has no contents entries, so no contents rule was run.")
    return notes


def _not_run(tables: list[Contents], options: TocOptions, config: TocConfig) -> dict[str, str]:
    if not any(contents.entries for contents in tables):
        return {name: "entries" for name, rule in config.rules.items() if rule["enabled"]}
    contents, lacking = tables[0], {}
    if options.expected_chapters is None:
        lacking["toc-missing-chapter"] = "the expected number of chapters"
        if contents.cites is None and not options.strict:
            lacking["toc-bibliography-missing"] = "the .aux file, or the expected number of chapters"
    blind = contents.format == "latex" and contents.right_to_left and not (options.strict or contents.engine)
    if blind and not any(entry.latex and entry.latex.page.wrapped for entry in contents.entries):
        lacking["toc-page-number-not-ltr"] = "the engine, or the .log file"
    return {name: needs for name, needs in lacking.items() if config.rules[name]["enabled"]}
