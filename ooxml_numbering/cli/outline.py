"""``outline``: a document's clauses as a tree, or those of many documents a line at a time."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

import click

from ooxml_numbering.cli.console import EXIT_TROUBLE, Failure, note, note_passed_over
from ooxml_numbering.cli.options import exclude_option, force_option, reading_options, report_option
from ooxml_numbering.errors import SHORT_OF_MEMORY, UnreadableDocument
from ooxml_numbering.model.findings import excerpt
from ooxml_numbering.model.outline import Block
from ooxml_numbering.model.records import SCHEMA_VERSION, to_json
from ooxml_numbering.report.plain_text import one_line
from ooxml_numbering.settings import Settings

if TYPE_CHECKING:
    from ooxml_numbering.analysis import Analysis
    from ooxml_numbering.batch.paths import Target
    from ooxml_numbering.view.outline import Outline

_DEEPEST_INDENT = 20
_SUFFIXES = {".json": "json", ".jsonl": "jsonl", ".ndjson": "jsonl", ".md": "markdown", ".txt": "text"}
_SUFFIXES |= {".csv": "csv", ".html": "html", ".htm": "html"}

_Reasons = Mapping[tuple[str, int], Sequence[str]]


@dataclass(frozen=True, slots=True)
class _Form:
    name: str
    explain: bool
    tables: bool
    notes: bool
    several: bool
    listing: str
    """``references`` or ``terms``; empty for the clauses."""


@click.command(short_help="Show a document's clauses as a tree, or export those of many.")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "json", "jsonl", "markdown", "csv", "html"], case_sensitive=False),
    help="The form of the output. By default what the suffix of --output says; else text, or jsonl for several files.",
)
@report_option
@force_option
@click.option("--references", is_flag=True, help="List each reference in its sentence, beside what it leads to.")
@click.option("--terms", is_flag=True, help="List the defined terms, with their definitions.")
@click.option("--explain", is_flag=True, help="Say why each paragraph is or is not a clause, and how it was judged.")
@click.option("--tables", is_flag=True, help="Keep tables in Markdown.")
@click.option("--notes/--no-notes", default=True, help="Keep footnotes and endnotes in Markdown. They are by default.")
@exclude_option
@reading_options
def command(
    paths: tuple[str, ...],
    output_format: str | None,
    output: str | None,
    overwrite: bool,
    references: bool,
    terms: bool,
    explain: bool,
    tables: bool,
    notes: bool,
    exclude: tuple[str, ...],
    settings: Settings,
) -> None:
    """Show the structure of Word, text or Markdown files, from their automatic and typed numbers together.

    The text format gives each paragraph's index and opening words. JSON and Markdown give all the words. JSON Lines
    gives one clause a line, and is the format for a folder, a zip or several files. --references and --terms list
    those in place of the clauses, in text, CSV, HTML or JSON Lines.
    """
    from ooxml_numbering.batch.paths import Expansion, Target
    from ooxml_numbering.cli.report_output import apart_from, open_output, refuse_to_overwrite
    from ooxml_numbering.read.load import LATEX_SUFFIXES

    documents = Expansion(paths, settings=settings, exclude=exclude, stdin=True)
    targets = [each for each in documents if each.is_named or not each.path.lower().endswith(LATEX_SUFFIXES)]
    if not targets and len(paths) == 1 and os.path.isfile(paths[0]) and documents.excluded and not exclude:
        targets = [Target(paths[0], paths[0], is_named=True)]  # the settings exclude it only from checks
    several = len(targets) != 1 or not targets[0].is_named
    if references and terms:
        raise click.UsageError("Give --references or --terms, not both.")
    listing = "references" if references else "terms" if terms else ""
    usual = "jsonl" if several and not listing else "text"
    name = output_format or _SUFFIXES.get(os.path.splitext(output or "")[1].lower(), usual)
    form = _Form(name, explain, tables, notes, several, listing)
    _refuse_misfits(form)
    if output is not None:
        refuse_to_overwrite(output, documents, overwrite=overwrite)
    if not targets:
        note_passed_over(documents)
        raise Failure(f"There is no document in {', '.join(paths)}.")
    failed: list[str] = []
    with open_output(output) as stream:
        read = _read(apart_from(output, targets), settings, failed if several else None)
        if listing:
            from ooxml_numbering.report.listings import LISTINGS, write_listing

            files = ((path, getattr(outline, listing)) for path, _, outline in read)
            write_listing(stream, LISTINGS[listing], name, files if several else list(files))
        for each in () if listing else read:
            stream.writelines([f"{line}\n" for line in _lines(*each, form)])
    note_passed_over(documents)
    if failed:
        click.get_current_context().exit(EXIT_TROUBLE)


def _read(
    targets: Iterable[Target], settings: Settings, failed: list[str] | None
) -> Iterator[tuple[str, Analysis, Outline]]:
    """A file that cannot be read joins ``failed``. If that is ``None``, it ends the command."""
    from ooxml_numbering.api import analyse_layout, outline_of
    from ooxml_numbering.batch.scanning import job_for

    for target in targets:
        try:
            job = job_for(target, settings)
            analysis = analyse_layout(job.source(), job.settings)
            outline = outline_of(analysis)
        except (UnreadableDocument, MemoryError) as error:
            problem = f"{target.path}: {str(error) or SHORT_OF_MEMORY}"
            if failed is None:
                raise Failure(problem) from error
            note(problem)
            failed.append(target.path)
        else:
            for text in (*job.notes, *analysis.notes):
                note(f"Note on {target.path}: {text}")
            yield target.path, analysis, outline


def _refuse_misfits(form: _Form) -> None:
    if form.listing and (form.explain or form.name in ("json", "markdown")):
        raise click.UsageError(f"--{form.listing} goes with --format text, csv, html or jsonl, and not with --explain.")
    if form.name in ("csv", "html") and not form.listing:
        raise click.UsageError(f"--format {form.name} goes with --references or --terms.")
    if form.several and form.name in ("json", "markdown"):
        raise click.UsageError(f"--format {form.name} takes one file. For several, use jsonl or text.")
    if form.explain and form.name not in ("text", "json"):
        raise click.UsageError("--explain goes with --format text or json.")
    if (form.tables or not form.notes) and form.name != "markdown":
        raise click.UsageError("--tables and --no-notes go with --format markdown.")


def _lines(path: str, analysis: Analysis, outline: Outline, form: _Form) -> Iterable[str]:
    from ooxml_numbering.rules.reasons import reasons_by_place

    reasons = reasons_by_place(analysis) if form.explain else {}
    if form.name == "jsonl":
        if not outline.clauses:
            note(f"{path} has no numbered clauses.")
        head = {"schema_version": SCHEMA_VERSION, "path": path}
        return (to_json(head | clause.to_dict()) for clause in outline.clauses)
    if form.name == "json":
        blocks = [
            asdict(block) | ({"reasons": reasons.get((block.part, block.paragraph_index), [])} if form.explain else {})
            for block in outline.blocks
        ]
        clauses, notes = [clause.to_dict() for clause in outline.clauses], list(map(asdict, outline.notes))
        return [
            to_json({"schema_version": SCHEMA_VERSION, "blocks": blocks, "clauses": clauses, "notes": notes}, indent=2)
        ]
    if form.name == "markdown":
        return map(one_line, outline.to_markdown(tables=form.tables, notes=form.notes).removesuffix("\n").split("\n"))
    if not outline.blocks:
        note(f"{path} has no text.")
    tree = _tree(outline.blocks, reasons)
    return map(one_line, [path, *tree, ""] if form.several else tree)


def _tree(blocks: Sequence[Block], reasons: _Reasons) -> Iterator[str]:
    width = len(str(max((block.paragraph_index for block in blocks), default=0)))
    depths: dict[int | None, int] = {}
    scope = ""
    for block in blocks:
        if block.scope != scope:
            scope = block.scope
            yield f"[{scope or 'Body'}]"
        depth = depths[block.paragraph_index] = min(depths.get(block.parent, -1) + 1, _DEEPEST_INDENT)
        words = (">" if block.kind == "quotation" else "", block.label, excerpt(block.text))
        yield f"{block.paragraph_index:>{width}}  {'  ' * depth}{' '.join(filter(None, words))}".rstrip()
        for reason in reasons.get((block.part, block.paragraph_index), ()):
            yield f"{'':>{width}}  {'  ' * depth}  · {reason}"
        inline_depths: dict[str | None, int] = {}
        for item in block.inline:
            inner = inline_depths[item.citation] = inline_depths.get(item.parent, depth) + 1
            yield f"{'':>{width}}  {'  ' * inner}… {item.label} {excerpt(item.text)}"
