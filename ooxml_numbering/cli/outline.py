"""``outline``: a document's clauses as a tree, or those of many documents a line at a time."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from dataclasses import asdict

import click

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.api import analyse_layout, outline_of
from ooxml_numbering.batch.paths import Expansion, Target
from ooxml_numbering.batch.scanning import job_for
from ooxml_numbering.cli.console import EXIT_TROUBLE, Failure, note, note_passed_over
from ooxml_numbering.cli.options import exclude_option, reading_options, report_options
from ooxml_numbering.cli.report_output import apart_from, format_of, open_report
from ooxml_numbering.errors import SHORT_OF_MEMORY, UnreadableDocument
from ooxml_numbering.model.findings import excerpt
from ooxml_numbering.model.outline import Block
from ooxml_numbering.model.records import SCHEMA_VERSION, to_json
from ooxml_numbering.read.load import LATEX_SUFFIXES
from ooxml_numbering.report.listings import FORMATS, LISTINGS, write_listing
from ooxml_numbering.report.plain_text import one_line
from ooxml_numbering.rules.reasons import reasons_by_place
from ooxml_numbering.settings import Settings

_DEEPEST_INDENT = 20
_OF_CLAUSES = ("text", "json", "jsonl", "markdown")
_FORMATS = (*_OF_CLAUSES, "csv", "html")
_GOES_WITH = {"--explain": ("text", "json"), "--tables": ("markdown",), "--no-notes": ("markdown",)}
_GOES_WITH |= dict.fromkeys(("--references", "--terms"), FORMATS)


@click.command(short_help="Show a document's clauses as a tree, or export those of many.")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@report_options(*_FORMATS)
@click.option("--references", is_flag=True, help="List each reference in its sentence, beside what it leads to.")
@click.option("--terms", is_flag=True, help="List the defined terms, with their definitions.")
@click.option("--explain", is_flag=True, help="Say why each paragraph is or is not a clause, and how it was judged.")
@click.option("--tables", is_flag=True, help="Keep tables in Markdown.")
@click.option("--no-notes", is_flag=True, help="Leave footnotes and endnotes out of Markdown.")
@click.option("--notes", is_flag=True, expose_value=False, hidden=True)  # which earlier releases needed
@exclude_option
@reading_options
def command(
    paths: tuple[str, ...],
    output_format: str | None,
    output: str | None,
    overwrite: bool,
    exclude: tuple[str, ...],
    settings: Settings,
    **flags: bool,
) -> None:
    """Show the structure of Word, text or Markdown files, from their automatic and typed numbers together.

    The text format gives each paragraph's index and opening words. JSON and Markdown give all the words. JSON Lines
    gives one clause a line, and is the format for a folder, a zip or several files. --references and --terms list
    those in place of the clauses, in text, CSV, HTML or JSON Lines.
    """
    documents = Expansion(paths, settings=settings, exclude=exclude, stdin=True)
    targets = [each for each in documents if each.is_named or not each.path.lower().endswith(LATEX_SUFFIXES)]
    if not targets and len(paths) == 1 and os.path.isfile(paths[0]) and documents.excluded and not exclude:
        targets = [Target(paths[0], paths[0], is_named=True)]  # the settings exclude it only from checks
    several = len(targets) != 1 or not targets[0].is_named
    listing = next((name for name in LISTINGS if flags[name]), "")
    form = output_format or format_of(output, _FORMATS, "jsonl" if several and not listing else "text")
    _refuse_misfits(form, [f"--{name.replace('_', '-')}" for name, is_given in flags.items() if is_given], several)
    if not targets:
        note_passed_over(documents)
        raise Failure(f"There is no document in {', '.join(paths)}.")
    failed: list[str] = []
    with open_report(output, form, documents, overwrite=overwrite) as stream:
        read = _read(apart_from(output, targets), settings, failed if several else None)
        if listing:
            files = ((path, getattr(outline_of(analysis), listing)) for path, analysis in read)
            write_listing(stream, LISTINGS[listing], form, files if several else list(files))
        for path, analysis in () if listing else read:
            lines = _lines(path, analysis, form, flags)
            titled = [one_line(path), *lines, ""] if several and form == "text" else lines
            stream.writelines(f"{line}\n" for line in titled)
    note_passed_over(documents)
    if failed:
        click.get_current_context().exit(EXIT_TROUBLE)


def _read(targets: Iterable[Target], settings: Settings, failed: list[str] | None) -> Iterator[tuple[str, Analysis]]:
    """A file that cannot be read joins ``failed``. If that is ``None``, it ends the command."""
    for target in targets:
        try:
            job = job_for(target, settings)
            analysis = analyse_layout(job.source(), job.settings)
            outline_of(analysis)
        except (UnreadableDocument, MemoryError) as error:
            problem = f"{target.path}: {str(error) or SHORT_OF_MEMORY}"
            if failed is None:
                raise Failure(problem) from error
            note(problem)
            failed.append(target.path)
        else:
            for text in (*job.notes, *analysis.notes):
                note(f"Note on {target.path}: {text}")
            yield target.path, analysis


def _refuse_misfits(form: str, given: list[str], several: bool) -> None:
    if len(kinds := [each for each in given if each in ("--references", "--terms", "--explain")]) > 1:
        raise click.UsageError(f"Give {kinds[0]} or {kinds[1]}, not both.")
    if option := next((each for each in given if form not in _GOES_WITH[each]), None):
        raise click.UsageError(f"{option} goes with --format {'|'.join(_GOES_WITH[option])}.")
    if form not in _OF_CLAUSES and not given:
        raise click.UsageError(f"--format {form} goes with --references or --terms.")
    if several and form in ("json", "markdown"):
        raise click.UsageError(f"--format {form} takes one file. For several, use jsonl or text.")


def _lines(path: str, analysis: Analysis, form: str, flags: dict[str, bool]) -> Iterable[str]:
    outline, reasons = outline_of(analysis), reasons_by_place(analysis) if flags["explain"] else {}
    head: dict[str, object] = {"schema_version": SCHEMA_VERSION}
    if not (outline.clauses if form == "jsonl" else outline.blocks):
        note(f"{path} has no {'numbered clauses' if form == 'jsonl' else 'text'}.")
    if form == "jsonl":
        return [to_json(head | {"path": path} | clause.to_dict()) for clause in outline.clauses]
    if form == "markdown":
        markdown = outline.to_markdown(tables=flags["tables"], notes=not flags["no_notes"])
        return map(one_line, markdown.removesuffix("\n").split("\n"))
    explained = [(block, reasons.get((block.part, block.paragraph_index), [])) for block in outline.blocks]
    if form == "text":
        return map(one_line, _tree(explained))
    blocks = [asdict(block) | ({"reasons": own} if flags["explain"] else {}) for block, own in explained]
    clauses, notes = [clause.to_dict() for clause in outline.clauses], list(map(asdict, outline.notes))
    return [to_json(head | {"blocks": blocks, "clauses": clauses, "notes": notes}, indent=2)]


def _tree(explained: list[tuple[Block, list[str]]]) -> Iterator[str]:
    width = len(str(max((block.paragraph_index for block, _ in explained), default=0)))
    depths: dict[int | None, int] = {}
    scope = ""
    for block, reasons in explained:
        if block.scope != scope:
            scope = block.scope
            yield f"[{scope or 'Body'}]"
        depth = depths[block.paragraph_index] = min(depths.get(block.parent, -1) + 1, _DEEPEST_INDENT)
        words = (">" if block.kind == "quotation" else "", block.label, excerpt(block.text))
        yield f"{block.paragraph_index:>{width}}  {'  ' * depth}{' '.join(filter(None, words))}".rstrip()
        yield from (f"{'':>{width}}  {'  ' * depth}  · {reason}" for reason in reasons)
        inline_depths: dict[str | None, int] = {}
        for item in block.inline:
            inner = inline_depths[item.citation] = inline_depths.get(item.parent, depth) + 1
            yield f"{'':>{width}}  {'  ' * inner}… {item.label} {excerpt(item.text)}"
