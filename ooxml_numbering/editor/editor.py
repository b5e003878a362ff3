"""``Editor``: take the steps of an edit, and carry them out together."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from itertools import count

from ooxml_numbering.compose.insertion import insert_source
from ooxml_numbering.drafts.references import quoted
from ooxml_numbering.drafts.signs import has_title
from ooxml_numbering.edit.following import references_in
from ooxml_numbering.edit.plans.reserved import reserved_text
from ooxml_numbering.edit.repairs import Repairs
from ooxml_numbering.edit.version import EditableDocument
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
from ooxml_numbering.view.clauses import Clause, ClauseView
from ooxml_numbering.write.changes import Imported, ImportedParagraphs, Unsafe
from ooxml_numbering.write.comments import DEFAULT_AUTHOR
from ooxml_numbering.write.draft import Draft
from ooxml_numbering.write.output import Destination, write_output
from ooxml_numbering.write.saving import check_destination

Address = str | Clause | Node
_NEAREST = 4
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
        self._view = analysis.derived(ClauseView)
        self._repeated = {each.full_citation for each in self._view.shown.values() if "#" in each.full_citation}
        body, self._nodes = arrange(analysis)
        self._edit = Edit(body, Counting(self._nodes))
        reader = WordReader(self._editable.draft.package)
        self._levels = Levels(
            analysis.tree, self._nodes, Definitions(reader.whole("numbering"), reader.styles("accepted"))
        )
        self._identities, self._steps = count(-1, -1), 0
        self._new_text = NewText(analysis, self._nodes, self._levels, self._identities)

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
            place = self._place(before, after, under)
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
            node = self._whole(clause)
            if placed := next((each.placed_by for each in node.walk() if each.placed_by and each is not node), None):
                raise Unsafe(f"{placed} has put a clause in it.")
            if keep_number:
                place = self._place(node, None, None)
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
            node, place = self._whole(clause), self._place(before, after, under)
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
            node, main, tree = (
                self._node(clause, is_kept=True, is_searched=True),
                self._analysis.document.main,
                self._analysis.tree,
            )
            if not node.is_opened or node.clause is None:
                raise Unsafe("It is new, so insert it with the right words.")
            own = {index for each in node.walk() for index in each.content if isinstance(index, int)}
            paragraphs = list(filter(None, map(main.paragraph, sorted({*own, node.clause.paragraph.index}))))
            if old.startswith(label := f"{node.clause.label} ") and new.startswith(label):
                paragraphs, old, new = [node.clause.paragraph], old[len(label) :], new[len(label) :]
            labels = ((each, tree.clause_at(each.index)) for each in paragraphs)
            changes = rewordings(
                [(each, label.end if label else 0, len(each.text)) for each, label in labels], old, new
            )
            for one, other in ((one, other) for one in changes for other in self._edit.rewordings):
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
        name = clause.full_citation if isinstance(clause, Clause) else clause if isinstance(clause, str) else ""
        step = f"Step {self._steps + 1} ({f'{verb} {excerpt(name)}'.strip()})"
        try:
            yield step
        except (Unsafe, OoxmlNumberingError) as reason:
            raise EditError(f"{step}: {reason}") from None
        self._steps += 1

    def _node(self, address: Address, *, is_kept: bool = False, is_searched: bool = False) -> Node:
        if isinstance(address, Node):
            node = address
        elif not isinstance(address, str | Clause):
            raise TypeError(f"A clause is a citation such as '4.1(a)', not {type(address).__name__}.")
        elif (found := self._view.node(name := address if isinstance(address, str) else address.full_citation)) is None:
            raise Unsafe(not_found(name, list(self._view.shown.values())))
        elif isinstance(address, Clause) and address.paragraph_index != found.paragraph.index:
            raise Unsafe(f"The clause {name} is another document's.")
        else:
            node, cited = self._nodes[found], self._analysis.typed_references.read_alone(name)
            if cited and cited.target is found and name.strip() != found.citation:
                if cited.inline and not is_searched:
                    raise Unsafe(f"That is an item within the words of {found.citation}. Change it with replace.")
                if cited.phrase.mentions[1:] or (cited.mention.title and not has_title(self._analysis, cited, found)):
                    raise Unsafe(f"Name one clause, by its number or its heading. {found.citation} is {quoted(found)}.")
            second = f"{self._view.shown[found].full_citation} #2"
            if isinstance(address, str) and second in self._repeated and (other := self._view.node(second)):
                self._edit.notes[f"“{name}” was taken for {quoted(found)}. “{second}” is {quoted(other)}."] = None
        *_, outermost = node, *node.lineage()
        if outermost.holder is None or (outermost.holder.holder or outermost.holder) is not self._edit.body:
            raise Unsafe("That clause was inserted by another editor.")
        if is_kept and (step := next((each.deleted_by for each in (node, *node.lineage()) if each.deleted_by), "")):
            raise Unsafe(f"{step} has deleted that clause.")
        return node

    def _whole(self, address: Address) -> Node:
        """A clause that can be taken out without another."""
        node = self._node(address, is_kept=True)
        if node.is_opened and (own := node.clause):
            self._require_own_paragraph(node)
            others = (each.clause for each in node.walk() if each.clause and each.is_opened and not each.placed_by)
            if own.role == "clause" and not any(each.placed_by for each in node.walk()):
                for other in (each for each in others if own not in each.lineage()):
                    raise Unsafe(f"{other.citation} stands within it, and is not under it. Make this change in Word.")
        return node

    def _require_own_paragraph(self, node: Node, *, to_follow: bool = False) -> None:
        """``to_follow`` asks only that the clause's last paragraph is its own."""
        if (own := node.clause) is None or not node.is_opened:
            return
        for other in self._analysis.tree.clauses_in(own.paragraph.index):
            is_apart = own not in other.lineage()
            if (is_apart and other.start > own.start) if to_follow else (is_apart or own.inside):
                raise Unsafe(f"It shares its paragraph with other words, as at {other.citation}. Use replace.")

    def _place(self, before: Address | None, after: Address | None, under: Address | None) -> _Place:
        given = [each for each in (before, after, under) if each is not None]
        if len(given) != 1:
            raise Unsafe("Give exactly one of before, after and under.")
        neighbour = self._node(given[0], is_kept=under is not None)
        own = [neighbour] if neighbour.paragraph is not None else neighbour.children
        if under is not None and neighbour.paragraph is None:
            raise Unsafe("An inserted file may hold several clauses, so nothing can be put under it.")
        if under is not None and not neighbour.children:
            return _Place(neighbour, neighbour, self._levels.below(neighbour.like), neighbour, None)
        if under is not None:
            neighbour = next(each for each in reversed(neighbour.content) if isinstance(each, Node))
            own = [neighbour] if neighbour.paragraph is not None else neighbour.children
        holder, level = neighbour.holder, own[0].like
        assert holder is not None
        self._node(holder, is_kept=True) if holder.paragraph is not None else None
        self._require_own_paragraph(neighbour, to_follow=before is None)
        if self._analysis.tree.clause_at(level.like.paragraph.index) is not level.like:  # it is run in
            level = self._levels.below(holder.like)
        return _Place(holder, neighbour, level, own[0].series, before is None)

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


def not_found(name: str, clauses: Sequence[Clause]) -> str:
    """Say that no clause has this citation or heading, and which come nearest."""
    keys = {key: each for each in clauses for key in (each.full_citation, each.heading) if key}
    headed = [each for each in clauses if name.casefold() in each.heading.casefold()]
    near = headed or [keys[each] for each in get_close_matches(name, keys, _NEAREST, cutoff=0.3)] or clauses
    listed = "; ".join(f"{each.full_citation} {each.heading}".strip() for each in near[:_NEAREST])
    return f"No one clause is cited or headed “{name}”. " + (f"The nearest: {listed}." if listed else "It has none.")


class _Place:
    """Before or after a neighbour or, with ``follows`` of ``None``, at the end of its holder."""

    def __init__(self, holder: Node, neighbour: Node, level: Level, series: object, follows: bool | None) -> None:
        self.holder, self.neighbour, self.level, self.series, self._follows = holder, neighbour, level, series, follows

    def take(self, node: Node, step: str) -> None:
        content = self.holder.content
        self.holder.add(node)
        if self._follows is not None:
            content.insert(content.index(self.neighbour) + self._follows, content.pop())
        node.series, node.beside, node.placed_by = self.series, self.neighbour.beside, step
        for each in node.walk():
            each.beside = each.beside if each.is_opened else node.beside
