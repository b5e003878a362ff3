"""The ``toc-…`` rules as part of ``check``: their records, and their hits as findings."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from os.path import basename
from typing import Final

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.contents.config import TocConfig, load_config
from ooxml_numbering.contents.entries import Contents, Entry
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.model.findings import ContextLine, Finding, Related, Severity, excerpt
from ooxml_numbering.rules.contents.detect import detection_of
from ooxml_numbering.rules.contents.hits import Hit
from ooxml_numbering.rules.contents.stale import location_of
from ooxml_numbering.rules.context import LINE_LENGTH, NEIGHBOURS
from ooxml_numbering.rules.rule import Rule

SEVERITY_NAMES: Final[dict[str, Severity]] = {"CRITICAL": "error", "WARNING": "warning", "INFO": "info"}


def toc_rules(analysis: Analysis | None) -> tuple[Rule, ...]:
    kind = analysis.document.kind if analysis else None
    folder = analysis.settings.toc.get("config_dir") if analysis else None
    return _packaged_rules(kind) if folder is None else _rules(load_config(str(folder)), kind)


@cache
def _packaged_rules(kind: str | None) -> tuple[Rule, ...]:
    return _rules(load_config(), kind)


def _rules(config: TocConfig, kind: str | None) -> tuple[Rule, ...]:
    return tuple(
        Rule(
            name=name,
            severity=SEVERITY_NAMES[rule["severity"]],
            summary=rule["description"],
            explanation=f"In LaTeX: {rule['latex']} In Word: {rule['word']}",
            failing=rule["failing"],
            passing=rule["passing"],
            find=find_in_contents,
            text_examples=False,
            default=kind not in rule.get("on_request", ()),
        )
        for name, rule in config.rules.items()
    )


def find_in_contents(analysis: Analysis) -> Iterator[Finding]:
    detection = analysis.derived(detection_of)
    analysis.notes += detection.notes
    settings, is_latex = analysis.settings, analysis.document.kind == "latex"
    selected = (*settings.select, *settings.extend_select)
    positions = {entry: at for at, entry in enumerate(detection.tables[0].entries)} if is_latex else {}
    # Nearly every Word file lacks a count of chapters, so there that is said only of a rule asked for by name.
    is_wanted = settings.enables if positions else selected.__contains__
    if not_run := {name: needs for name, needs in detection.not_run.items() if is_wanted(name)}:
        analysis.notes.append(not_run_note(not_run))
    for contents, hit in detection.hits:
        if hit.doubtful and hit.rule not in selected and not settings.toc.get("strict"):
            continue
        entry = hit.entry if hit.entry and hit.entry.line == hit.line else None
        word = entry.word if entry else None
        yield Finding(
            type=hit.rule,
            severity=SEVERITY_NAMES[hit.severity],
            location=location_of(entry.label, entry.title) if entry else hit.expected or "",
            part=hit.part,
            paragraph_index=index_of(contents, hit),
            label=(entry.label or None) if entry else None,
            expected=hit.expected,
            message=f"{basename(hit.file)}, line {hit.line}: {hit.message}" if hit.file else hit.message,
            advice=detection.config.fixes[hit.rule][contents.format],
            excerpt=excerpt(hit.content),
            span=(word.label_span[0], word.title_span[1]) if word and word.text else None,
            related=(_related(hit.other),) if hit.other else (),
            context=_context(contents.entries, positions[entry]) if entry in positions and entry else (),
        )


def not_run_note(not_run: dict[str, str]) -> str:
    """One line for all the rules that lack their evidence."""
    return f"Not run: {'; '.join(f'{name} (needs {needs})' for name, needs in not_run.items())}."


def index_of(contents: Contents, hit: Hit) -> int:
    """A hit on the table as a whole, or in another file, is put at the first entry."""
    return (hit.line if hit.line and not hit.file else contents.entries[0].line) - 1


def _related(entry: Entry) -> Related:
    return Related(MAIN_PART, entry.line - 1, location_of(entry.label, entry.title), "The earlier entry.")


def _context(entries: list[Entry], position: int) -> tuple[ContextLine, ...]:
    near = entries[max(0, position - NEIGHBOURS) : position + NEIGHBOURS + 1]
    return tuple(ContextLine(entry.line - 1, entry.label, excerpt(entry.title, LINE_LENGTH)) for entry in near)
