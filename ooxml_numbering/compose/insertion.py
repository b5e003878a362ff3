"""Bring a source's body into a draft that is open for editing, with all that it needs."""

from __future__ import annotations

import sys

from ooxml_numbering.compose import sources
from ooxml_numbering.compose.markup import W
from ooxml_numbering.compose.master import EDITED_KINDS, Master
from ooxml_numbering.compose.master_lists import KnownLists
from ooxml_numbering.compose.notes import order_notes
from ooxml_numbering.compose.parts import reachable
from ooxml_numbering.compose.sections import Sections
from ooxml_numbering.compose.transfer import FragmentOptions, Transfer
from ooxml_numbering.errors import ComposeError
from ooxml_numbering.read.load import Source
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.settings import Settings
from ooxml_numbering.write.draft import Draft


def insert_source(draft: Draft, source: Source, before: Element | None, settings: Settings) -> Transfer:
    """Put the source's body, untracked, ahead of a child of the draft's body, or at its end.

    Its styles, notes, comments, pictures and bookmarks come along, and its lists stay apart from the draft's.
    No field or reference is updated.
    """
    if draft.main.tag != W + "document":
        raise ComposeError("A file cannot be added to a Strict document. Save that as an ordinary .docx first.")
    draft.part("styles")
    parts = sources.open_draft(draft, EDITED_KINDS)
    known = {part: set(part.rels) for part in reachable(parts.package)}
    master = Master(parts, KnownLists())
    transfer = Transfer(master, source, FragmentOptions("The new text", None), settings)
    transfer.run(master.block_at(sys.maxsize) if before is None else before, Sections(), None)
    order_notes(parts)
    with_trees = parts.related(*EDITED_KINDS)
    for part in reachable(parts.package):  # the draft is given the parts and links that are new
        file = part.partname.membername
        if part not in known:
            draft.add_file(file, parts.tree(part) if part in with_trees else part.blob, part.content_type)
        for key, link in part.rels.items():
            if key not in known.get(part, ()):
                target = link.target_ref if link.is_external else link.target_part.partname.membername
                draft.link(file, key, link.reltype, target, external=link.is_external)
    return transfer
