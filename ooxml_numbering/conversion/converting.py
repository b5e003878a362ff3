"""Write a converted copy, once it has been proved to read as its source does."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.api import analyse, earlier_draft
from ooxml_numbering.conversion import sameness
from ooxml_numbering.conversion.captions import Captions
from ooxml_numbering.conversion.document import TracedDocument
from ooxml_numbering.conversion.freezing import freeze
from ooxml_numbering.conversion.linking import Key, automatic_faults, key_of, link, questioned
from ooxml_numbering.conversion.numbering import number
from ooxml_numbering.conversion.result import Conversion, Direction, Tally
from ooxml_numbering.edit.proof import UNPROVED, proved_copy
from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.read.load import Source, path_of
from ooxml_numbering.settings import Settings, or_default
from ooxml_numbering.together.checking import contract_of, references_of
from ooxml_numbering.write.draft import Draft
from ooxml_numbering.write.output import Destination, write_output
from ooxml_numbering.write.saving import check_destination, signature_notes

_IN_ANOTHER_FILE = "It seems to cite another file of the contract."


def convert(
    source: Source,
    destination: Destination | None,
    *,
    to: Direction = "automatic",
    settings: Settings | None = None,
    against: Source | None = None,
    others: Sequence[Source] = (),
    overwrite: bool = False,
) -> Conversion:
    """Write a copy that reads the same, with its numbers made ``automatic`` or frozen as ``text``.

    ``against`` is the earlier draft, and ``others`` are the contract's other files. A reference that they show to be
    outdated, or to lead to another file, stays typed. With no destination, only say what would be done.
    Raises ``UnreadableDocument`` or ``WriteError``; nothing is then written.
    """
    leaving = leaving_references([source, *others], settings)[0] if others else ()
    conversion, data = converted_copy(source, destination, to, settings, against, leaving)
    if destination is not None:
        inputs = [source, *others, *([] if against is None else [against])]
        write_output(data, destination, inputs=inputs, overwrite=overwrite)
    return conversion


def leaving_references(sources: Sequence[Source], settings: Settings | None) -> list[set[Key]]:
    """For each file of one contract, the typed references that lead to another."""
    analyses: list[Analysis | None] = [None] * len(sources)
    for position, source in enumerate(sources):
        with suppress(UnreadableDocument):
            analyses[position] = analyse(source, settings)
    contract = contract_of(sources, analyses)
    followed = ((each, references_of(contract, each).followed if each.analysis else []) for each in contract.members)
    return [
        {key_of(cited.paragraph, cited.span) for file, cited in own if file.member is not member}
        for member, own in followed
    ]


def converted_copy(
    source: Source,
    destination: Destination | None,
    to: Direction,
    settings: Settings | None,
    against: Source | None,
    leaving: Collection[Key],
) -> tuple[Conversion, bytes]:
    """The result and the copy's bytes. The destination is only checked, before the work is done."""
    if to not in ("automatic", "text"):
        raise ValueError(f'to must be "automatic" or "text", not {to!r}.')
    draft, path = Draft(source), path_of(source)
    if destination is not None:
        check_destination(draft, source, destination, against)
    # What a check doubts stays as it is, whichever findings the caller cares to see.
    settings = replace(or_default(settings).for_path(path), select=(), extend_select=(), ignore=(), severities={})
    before = TracedDocument(draft, settings, earlier=None if against is None else earlier_draft(against, settings))
    notes = list(before.analysis.notes)
    if before.document.embedded:
        notes.append("Embedded documents are not converted. Open the file in Word and save it, which merges them.")
    tally = Tally(before.analysis)
    if to == "text":
        freeze(before, tally)
    changed = draft if to == "text" else _to_automatic(before, leaving, tally)
    if (data := _proved(before, changed, to)) is None:
        return Conversion(path, to, notes=[*notes, UNPROVED]), draft.data
    notes += signature_notes(changed)
    if changed.is_changed and changed.protection:
        notes.append("Editing is restricted in this document, and stays so in the copy. No change is tracked.")
    tally.notes[:0] = notes
    return tally.result(path, to), data


def _proved(before: TracedDocument, changed: Draft, to: Direction) -> bytes | None:
    """The copy, if it reads the same, and goes on doing so once its fields are updated or its changes rejected."""
    if changed.data != before.draft.data:  # it was opened anew from a snapshot
        changed.change(changed.main_file)
    if not changed.is_changed:
        return changed.data
    after = TracedDocument(changed, before.analysis.settings, tracked=False)
    if sameness.changed_paragraphs(before.document, after.document):
        return None
    is_tracked = to == "automatic" and before.document.has_tracked_changes
    is_same = not (is_tracked and sameness.differ_if_rejected(Draft(before.draft.data), changed))
    is_same = is_same and not sameness.has_newly_stale_field(before.analysis, after.document)
    return copy[0] if is_same and (copy := proved_copy(after.opened, [])) else None


def _to_automatic(before: TracedDocument, leaving: Collection[Key], tally: Tally) -> Draft:
    doubts = questioned(before.analysis, automatic_faults(before.analysis)) | dict.fromkeys(leaving, _IN_ANOTHER_FILE)
    traced = link(number(before, tally), doubts, tally)
    Captions(traced, tally)
    return traced.draft
