"""``Editor``: take the steps of an edit, and carry them out together."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count, product

from ooxml_numbering.compose.insertion import insert_source
from ooxml_numbering.edit.following import references_in
from ooxml_numbering.edit.plans.reserved import reserved_text
from ooxml_numbering.edit.repairs import Repairs
from ooxml_numbering.edit.version import EditableDocument
from ooxml_numbering.editor.addresses import Address, Addresses
from ooxml_numbering.editor.arrangement import Level, Node, arrange
from ooxml_numbering.editor.levels import Counting, Levels
from ooxml_numbering.editor.new_text import NewText
from ooxml_numbering.editor.rewording import rewordings
from ooxml_numbering.editor.saving import Edit, edited_copy
from ooxml_numbering.errors import EditError, OoxmlNumberingError
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.model.findings import excerpt
from ooxml_numbering.read.load import WORD_SUFFIXES, Source, path_of
from ooxml_numbering.read.word.definitions import Definitions
from ooxml_numbering.read.word.reader import WordReader
from ooxml_numbering.settings import Settings, or_default
from ooxml_numbering.view.clauses import Clause
from ooxml_numbering.write.changes import Imported, ImportedParagraphs, Unsafe
from ooxml_numbering.write.comments import DEFAULT_AUTHOR
from ooxml_numbering.write.draft import Draft
from ooxml_numbering.write.output import Destination, write_output
from ooxml_numbering.write.saving import check_destination

_SCHEDULES = "A schedule or a part goes only before or after another. A clause goes under one."


class Text(str):
    """Words that are never taken for the name of a file."""


class Editor:
    """Insert, delete, move and reword clauses. Numbers and references follow.

    A clause is a citation, a heading, a ``Clause`` or what ``insert`` returned. Citations, also those in new text,
    always mean the document as it was opened. A step that cannot be done raises ``EditError`` and changes nothing.
    """

    def __init__(self, source: Source, *, settings: Settings | None = None, author: str = DEFAULT_AUTHOR) -> None:
        self._sources, self._settings = [source], or_default(settings).for_path(path_of(source))
        self._editable = EditableDocument(Draft(source), self._settings, author=author)
        self._analysis = analysis = self._editable.opened.analysis
        body, nodes = arrange(analysis)
        self._edit = Edit(body, Counting(nodes))
        reader = WordReader(self._editable.draft.package)
        self._levels = Levels(analysis.tree, nodes, Definitions(reader.whole("numbering"), reader.styles("accepted")))
        self._addresses = Addresses(analysis, body, nodes, self._levels, self._edit.notes)
        self._identities, self._steps = count(-1, -1), 0
        self._new_text = NewText(analysis, nodes, self._levels, self._identities)

    def insert(
        self,
        content: str | Source,
        *,
        before: Address | None = None,
        after: Address | None = None,
        under: Address | None = None,
        heading: str | None = None,
    ) -> Node:
        """Add a clause, given as text with Markdown for sub-clauses and emphasis, or as a Word file."""
        with self._step("insert") as step:
            place = self._addresses.position(before, after, under)
            is_path = type(content) is str and "\n" not in content and content.lower().endswith(WORD_SUFFIXES)
            if isinstance(content, str) and not is_path:
                node = self._new_text.clause(content, heading, place.level)
            elif heading:
                node = self._new_text.clause("", heading, place.level)
                node.add(self._imported(content, self._levels.below(node.like), node))
            else:
                node = self._imported(content, place.level, place.series)
            place.take(node, step)
            return node

    def delete(self, clause: Address, *, keep_number: bool = False) -> None:
        """Remove a clause with all that it holds. ``keep_number`` leaves "[Not used]" in its place."""
        with self._step("delete", clause) as step:
            node = self._addresses.whole(clause)
            if placed := next((each.placed_by for each in node.walk() if each.placed_by and each is not node), None):
                raise Unsafe(f"{placed} has put a clause in it.")
            if keep_number:
                place = self._addresses.position(node, None, None)
                place.take(self._new_text.clause(reserved_text(self._analysis), None, place.level), step)
            node.deleted_by = step

    def move(
        self,
        clause: Address,
        *,
        before: Address | None = None,
        after: Address | None = None,
        under: Address | None = None,
    ) -> None:
        """Move a clause with all that it holds. It takes the level of its new place."""
        with self._step("move", clause) as step:
            node, place = self._addresses.whole(clause), self._addresses.position(before, after, under)
            if node is place.neighbour and under is not None and place.holder is not node:
                return  # it is the last one there already
            if node in place.neighbour.lineage():
                raise Unsafe("A clause cannot be put beside itself, or in itself.")
            if not node.is_opened:
                raise Unsafe("It is new, so insert it where it belongs.")
            if _is_schedule(node.like) != _is_schedule(place.level):
                raise Unsafe(_SCHEDULES)
            self._levels.assign(node, place.level)
            place.take(node, step)

    def replace(self, clause: Address, old: str, new: str) -> None:
        """Replace words that occur once in a clause, its sub-clauses and prose included."""
        with self._step("replace in", clause) as step:
            node = self._addresses.kept(clause, may_be_item=True)
            if not node.is_opened or node.clause is None:
                raise Unsafe("It is new, so insert it with the right words.")
            indices = {node.clause.paragraph.index}
            if old.startswith(label := f"{node.clause.label} ") and new.startswith(label):  # only its heading is meant
                old, new = old.removeprefix(label), new.removeprefix(label)
            else:
                indices.update(index for each in node.walk() for index in each.content if isinstance(index, int))
            changes = rewordings(self._analysis, sorted(indices), old, new)
            for one, other in product(changes, self._edit.rewordings):
                if one.index == other.index and one.span[0] <= other.span[1] and other.span[0] <= one.span[1]:
                    raise Unsafe(f"{self._edit.rewordings[other]} has changed those words.")
            self._edit.rewordings |= dict.fromkeys(changes, step)

    def save(self, destination: Destination | None, *, track_changes: bool = True, overwrite: bool = False) -> Repairs:
        """Write a copy with all the steps done, or with none if one fails. With no destination, only say the result."""
        self._editable.restart(tracked=track_changes)
        if destination is not None:
            check_destination(self._editable.draft, self._sources[0], destination)
        result, data = edited_copy(self._editable.opened, self._edit)
        if destination is not None:
            write_output(data, destination, inputs=self._sources, overwrite=overwrite)
        return replace(result, path=path_of(self._sources[0]))

    @contextmanager
    def _step(self, verb: str, clause: Address | None = None) -> Iterator[str]:
        """Gives the step's name, as in "Step 4 (delete 4.9)", and puts it before the reason for a failure."""
        name = clause.full_citation if isinstance(clause, Clause) else clause if isinstance(clause, str) else ""
        step = f"Step {self._steps + 1} ({f'{verb} {excerpt(name)}'.strip()})"
        try:
            yield step
        except (Unsafe, OoxmlNumberingError) as reason:
            raise EditError(f"{step}: {reason}") from None
        self._steps += 1

    def _imported(self, source: Source, level: Level, series: object) -> Node:
        """The clauses of a file, to be brought in with their own styles, notes and pictures."""
        opened = EditableDocument(draft := Draft(source), self._settings).opened
        alone = opened.analysis
        group, nodes = arrange(alone)
        if alone.document.has_tracked_changes:
            raise Unsafe("That file has tracked changes. Accept or reject them first.")
        if any(_is_schedule(each.like) != _is_schedule(level) for each in group.children):
            raise Unsafe(_SCHEDULES)
        if not nodes:
            raise Unsafe("That file has no numbered clause. Give its words as text.")
        identities = {each.index: next(self._identities) for each in alone.document.main.paragraphs}
        for node in (group, *nodes.values()):
            node.content = [each for each in node.content if isinstance(each, Node)]
            node.paragraph = None if node.paragraph is None else identities[node.paragraph]

        def bring(host: Draft) -> Imported:
            try:
                inserted = insert_source(host, draft.data, None, self._settings)
            except OoxmlNumberingError as error:
                raise Unsafe(str(error)) from None
            name = os.path.basename(path_of(source) or "the inserted file")
            self._edit.notes |= dict.fromkeys(f"In {name}, {remark}" for remark in inserted.remarks)
            elements = inserted.origin.elements
            return inserted.blocks, {new: elements[MAIN_PART, old] for old, new in identities.items()}

        for node in group.children:
            node.series = series
            self._levels.assign(node, level)
        group.content.insert(0, ImportedParagraphs(bring))
        self._edit.files |= dict.fromkeys(identities.values(), alone)
        self._editable.imported |= {new: alone.tree.clauses_in(old) for old, new in identities.items()}
        for each in references_in(opened):
            if each.field and each.paragraph.part == MAIN_PART:
                known_as = replace(each.paragraph, index=identities[each.paragraph.index])
                self._edit.fields.append(replace(each, paragraph=known_as))
        self._sources.append(source)
        return group


def _is_schedule(level: Level) -> bool:
    return level.like.role == "heading" and not level.deeper
