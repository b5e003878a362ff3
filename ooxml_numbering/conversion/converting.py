"""Write a converted copy, once it has been proved to read as its source does."""

from __future__ import annotations

from dataclasses import replace

from ooxml_numbering.conversion.captions import Captions
from ooxml_numbering.conversion.freezing import freeze
from ooxml_numbering.conversion.linking import Linker
from ooxml_numbering.conversion.new_fields import NewFields
from ooxml_numbering.conversion.numbering import number
from ooxml_numbering.conversion.reading import Reading, differences
from ooxml_numbering.conversion.result import Conversion, Direction
from ooxml_numbering.read.load import Source, path_of
from ooxml_numbering.settings import Settings, or_default
from ooxml_numbering.write.draft import Draft
from ooxml_numbering.write.output import Destination, write_output
from ooxml_numbering.write.replay import UNPROVED, reads_back
from ooxml_numbering.write.saving import check_destination, signature_notes


def convert(
    source: Source,
    destination: Destination | None,
    *,
    to: Direction = "automatic",
    settings: Settings | None = None,
    overwrite: bool = False,
) -> Conversion:
    """Write a copy that reads the same, with its numbers made ``automatic`` or frozen as ``text``.

    With no destination, only say what would be done. Raises ``UnreadableDocument`` or ``WriteError``; nothing is then
    written.
    """
    if to not in ("automatic", "text"):
        raise ValueError(f'to must be "automatic" or "text", not {to!r}.')
    path = path_of(source)
    draft = Draft(source)
    if destination is not None:
        check_destination(draft, source, destination)
    # What a check doubts stays text, whichever findings the caller cares to see.
    before = Reading(draft, replace(or_default(settings).for_path(path), select=(), extend_select=(), ignore=()))
    notes = list(before.analysis.notes)
    if before.document.embedded:
        notes.append("Embedded documents are not converted. Open the file in Word and save it, which merges them.")
    conversion, draft = _to_automatic(before) if to == "automatic" else (freeze(before), draft)
    data = draft.to_bytes()
    if draft.is_changed and not _is_proved(before, data, to):
        conversion, data = Conversion(None, to, notes=[UNPROVED]), draft.data
    else:
        notes += signature_notes(draft)
        if draft.is_changed and draft.protection:
            notes.append("Editing is restricted in this document, and stays so in the copy. No change is tracked.")
    if destination is not None:
        write_output(data, destination, inputs=[source], overwrite=overwrite)
    parts = {part.name: position for position, part in enumerate(before.document.parts)}
    left = sorted(conversion.left, key=lambda each: (parts[each.part], each.paragraph_index))
    return replace(conversion, path=path, left=left, notes=notes + conversion.notes)


def _is_proved(before: Reading, data: bytes, to: Direction) -> bool:
    """The copy reads the same, and goes on doing so when its fields are updated or its tracked changes rejected."""
    document = before.document
    if not reads_back(data, lambda copy: not (differences(document, copy) or before.newly_stale(copy))):
        return False
    if to == "text" or not document.has_tracked_changes:
        return True
    return reads_back(data, lambda copy: not differences(before.as_rejected, copy), view="rejected")


def _to_automatic(before: Reading) -> tuple[Conversion, Draft]:
    numbered = number(before)
    fields = NewFields(numbered.reading)
    linker, captions = Linker(numbered.reading, fields), Captions(numbered.reading, fields)
    conversion = Conversion(
        None,
        "automatic",
        labels=numbered.labels,
        references=linker.linked + captions.linked,
        captions=captions.counted,
        fixed_starts=numbered.fixed_starts,
        left=[*numbered.left, *linker.left, *captions.left],
    )
    return conversion, numbered.reading.draft
