"""Rewrite a private copy of a fragment in the master's terms, and give the master all that it then needs."""

from __future__ import annotations

from copy import deepcopy
from itertools import chain
from typing import Literal, NamedTuple

from ooxml_numbering.compose import fields, marks, sources
from ooxml_numbering.compose.adoption import Adoption
from ooxml_numbering.compose.catalog import Catalog
from ooxml_numbering.compose.ids import SHAPE_TYPE, rename_clashes
from ooxml_numbering.compose.lists import ListTransfer
from ooxml_numbering.compose.markup import NOTE_KINDS, REFERENCES, VALUE, R, W, declare_namespaces, remove, within
from ooxml_numbering.compose.master import Master
from ooxml_numbering.compose.matching import FragmentLists, ListMatcher
from ooxml_numbering.compose.media import MediaTransfer, require_links
from ooxml_numbering.compose.notes import NoteTransfer, order_notes
from ooxml_numbering.compose.origins import open_alone
from ooxml_numbering.compose.parts import DocumentParts
from ooxml_numbering.compose.scheme import ClauseScheme, main_clauses
from ooxml_numbering.compose.sections import Sections, has_even_pages
from ooxml_numbering.compose.styles import StyleTransfer
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.model.findings import excerpt
from ooxml_numbering.read.load import Source
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.settings import Settings
from ooxml_numbering.write.elements import discard, make, name_of, parent_of

_NEEDED_KINDS = ("styles", "numbering", *NOTE_KINDS)
_PRIVATE = {"comments": [W + "comment"], "tracked changes": [W + "ins", W + "del", W + "moveFrom"]}

Numbering = Literal["continue", "restart", "adopt"]


class FragmentOptions(NamedTuple):
    """How one fragment is to be added."""

    name: str
    numbering: Numbering | None
    """With ``None``, its lists stay apart from all of the master's."""
    update_references: bool = True
    keep_section: bool = False
    preserve_styles: bool = False
    remove_property_fields: bool = True


class Transfer:
    """The adding of one fragment. Making it reads that and finds any damage; only ``run`` touches the master."""

    def __init__(self, master: Master, source: Source, options: FragmentOptions, settings: Settings) -> None:
        fragment = sources.open_fragment(source, settings.encoding)
        self._master, self._fragment, self._options = master, fragment, options
        self.traced, self.origin = open_alone(fragment, source, settings, updates=options.update_references)
        self.origin.carries_on = options.numbering == "continue"
        self._catalog = Catalog(fragment.root("numbering"), fragment.root("styles"))
        self._media = MediaTransfer(master.parts)
        self.scheme: ClauseScheme | None = None
        """Where its clauses were adopted, the list that they ended in."""
        self.blocks: list[Element] = []
        """The new children of the master's body."""
        self.names: dict[Element, str] = {}
        """For each of its paragraphs, the fragment's name, or that of one which it was itself composed of."""
        self.remarks = self.origin.remarks + [
            f"the {kind} part is missing." for kind in fragment.lost if kind in _NEEDED_KINDS
        ]
        """What was decided or changed, each a clause that can follow "In the fragment, "."""
        for part in fragment.main, *fragment.related(*NOTE_KINDS, "comments", "numbering"):
            require_links(part, fragment.tree(part), options.name, margins=options.keep_section)

    def run(self, following: Element | None, sections: Sections, scheme: ClauseScheme | None) -> None:
        """Put the fragment ahead of one of the body's children, or at its end."""
        master, fragment, options = self._master, self._fragment, self._options
        stored = marks.take_names(fragment.body, self.traced)
        self.names = dict.fromkeys(fragment.body.iter(W + "p"), options.name) | stored
        fields.clear_file_names(self.traced)
        fields.dissolve_own_values(fragment, self.traced, properties=options.remove_property_fields)
        adoption = self._adopt(scheme) if scheme else None
        margins = self._margins(sections, following)
        notes = NoteTransfer(master, fragment, self._media)
        content = notes.content + margins
        self._note_private(content)
        self._carry_lists_and_styles(content, adoption)
        self.remarks += [
            f"the bookmark {old} was already in use, and is now {new}."
            for old, new in rename_clashes(content, master.ids.bookmarks).items()
            if not old.startswith("_")  # Word's own are hidden, and nobody relies on their names
        ]
        master.data_stores.carry(fragment, content, self._media)
        notes.carry(master.ids.separate(content))
        master.list_use.note(content[1:])
        self._media.relink(fragment.main, master.parts.main, fragment.body)
        declare_namespaces(master.parts.tree(master.parts.main), fragment.tree(fragment.main))
        following = sections.join(master.parts, following, fragment.body, keep=options.keep_section)
        self.blocks = _move_blocks(fragment.body, master.parts.body, following)
        master.list_use.move_to(following)
        self.traced.document.origin = None  # which holds the fragment's whole package

    def _note_private(self, content: list[Element]) -> None:
        """Say what comes along that a reader of the fragment's text might not expect."""
        if found := [words for words, tags in _PRIVATE.items() if next(within(content, *tags), None) is not None]:
            self.remarks.append(f"there are {' and '.join(found)}, which come along. Review them before sending.")

    def _adopt(self, scheme: ClauseScheme) -> Adoption:
        adoption = Adoption(self._master, scheme, self.traced, self._catalog)
        adoption.strip()
        for index, title in adoption.titles.items():
            self.origin.elements[MAIN_PART, index] = self.traced.paragraphs[index] = title
        if adoption.left:
            opening = excerpt(f"{adoption.left[0].label} {adoption.left[0].text}")
            self.remarks.append(
                f'{len(adoption.left)} clause(s) keep their own numbers, from "{opening}" on: the master\'s list has '
                "no such level, or a number in the text could not be taken off."
            )
        return adoption

    def _margins(self, sections: Sections, following: Element | None) -> list[Element]:
        """The roots of the headers and footers that come along."""
        fragment = self._fragment
        references = list(fragment.body.iter(*REFERENCES))
        if self._options.keep_section:
            if references and has_even_pages(fragment) != has_even_pages(self._master.parts):
                self.remarks.append("the master decides whether even pages have a header of their own, and it differs.")
            parts = (fragment.main.rels[reference.get(R + "id", "")].target_part for reference in references)
            return [fragment.tree(part) for part in dict.fromkeys(parts)]
        if lost := sections.losses(self._master.parts, following, fragment):
            self.remarks.append(
                f"the master's page setup is used in place of the fragment's own ({', '.join(lost)}). "
                "To keep that, add it with keep_section=True (--keep-section)."
            )
        for reference in references:
            remove(reference)
        for section in fragment.body.iterchildren(W + "sectPr"):
            discard(section, "printerSettings")
        return []

    def _carry_lists_and_styles(self, content: list[Element], adoption: Adoption | None) -> None:
        master, adopted = self._master, adoption.places if adoption else {}
        styles = StyleTransfer(master.styles, self._catalog, content, preserve=self._options.preserve_styles)
        usage = FragmentLists(self._catalog, self.traced, adopted)
        matcher = ListMatcher(master, usage, styles.shared, adoption.scheme.abstract if adoption and adopted else None)
        lists = ListTransfer(master, usage, matcher, restart=self._options.numbering == "restart")
        lists.renumber(content, styles.needed.values(), adopted, joins=self._options.numbering is not None)
        styles.carry(fields.styles_found_by_name(self.traced))
        lists.link_styles(styles.added)
        lists.settle(has_clauses=bool(adopted or not self._options.numbering or main_clauses(self.origin.alone.tree)))
        if adoption:
            adoption.finish()
            self.scheme = adoption.scheme
        fields.follow_lists(master, self.traced, self._catalog, lists.targets)
        if lists.imported and (source := self._fragment.root("numbering")) is not None:
            declare_namespaces(master.numbering.root, source)
            self._carry_picture_bullets(lists.imported, source)
        self.remarks += lists.notes if adopted or self._options.numbering is None else lists.separate + lists.notes

    def _carry_picture_bullets(self, imported: list[Element], source: Element) -> None:
        bullets = {bullet.get(W + "numPicBulletId"): bullet for bullet in source.iterchildren(W + "numPicBullet")}
        new_ids: dict[str | None, str] = {}
        for use in list(within(imported, W + "lvlPicBulletId")):
            if (key := use.get(VALUE)) in bullets and key not in new_ids:
                copy = self._master.numbering.add_picture_bullet(deepcopy(bullets[key]))
                parts = (document.related("numbering")[0] for document in (self._fragment, self._master.parts))
                self._media.relink(next(parts), next(parts), copy)
                new_ids[key] = copy.get(W + "numPicBulletId", "")
            if key in new_ids:
                use.set(VALUE, new_ids[key])
            else:
                remove(use)


def tidy(document: DocumentParts) -> None:
    """Once fragments have been added, put the notes in order, and define each type of VML shape only once."""
    order_notes(document)
    seen = set()
    for shape_type in list(document.body.iter(SHAPE_TYPE)):
        if (key := shape_type.get("id")) in seen:
            remove(shape_type)
        seen.add(key)


def _move_blocks(source: Element, body: Element, following: Element | None) -> list[Element]:
    """lxml takes quadratic time to move a table away from its namespaces' declarations, so the root goes first."""
    body.append(root := parent_of(source))
    blocks = list(source)
    for block in blocks:
        (root if following is None else following).addprevious(block)
    body.remove(root)
    for block in blocks[:1]:
        _keep_tables_apart(block)
    if following is not None:
        _keep_tables_apart(following)
    return blocks


def _keep_tables_apart(block: Element) -> None:
    """Word shows two tables with no paragraph between them as one."""
    before = (each for other in block.itersiblings(preceding=True) for each in _outermost(other)[::-1])
    after = (each for other in chain([block], block.itersiblings()) for each in _outermost(other))
    if name_of(next(before, None)) == name_of(next(after, None)) == "tbl":
        block.addprevious(make(block, "p"))


def _outermost(block: Element) -> list[Element]:
    """The block if it is a paragraph or a table, or else those that it wraps, as a content control does."""
    return [block] if name_of(block) in ("p", "tbl") else [each for inner in block for each in _outermost(inner)]
