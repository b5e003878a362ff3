"""Mark runs, paragraphs and rows as tracked changes (ECMA-376 Part 1, 17.13.5)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import NamedTuple

from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write import runs
from ooxml_numbering.write.changes import Unsafe
from ooxml_numbering.write.elements import (
    attribute,
    child,
    descendants,
    ensure,
    insert,
    make,
    name_of,
    xml_safe,
)
from ooxml_numbering.write.fields import make_complex
from ooxml_numbering.write.guards import is_inserted, obstacle

_NOT_IN_OLD_PROPERTIES = ("rPr", "sectPr", "pPrChange")
_WHEN_DELETED = {"t": "delText", "instrText": "delInstrText"}


class Signature(NamedTuple):
    """Whose changes they are."""

    author: str
    date: str
    tracked: bool

    def is_on(self, revision: Element) -> bool:
        """Whether this very run made the revision."""
        return attribute(revision, "date") == self.date and attribute(revision, "author") == xml_safe(self.author)


class Tracker:
    def __init__(self, signature: Signature, root: Element, ids: Iterator[int]) -> None:
        self.signature, self.ids, self._root = signature, ids, root

    def revision(self, name: str, /, *content: Element, **attributes: object) -> Element:
        author, date, _ = self.signature
        return make(self._root, name, *content, id=next(self.ids), author=author, date=date, **attributes)

    def replace(self, elements: Sequence[Element], text: str) -> None:
        """Put text in place of these children of runs."""
        if not elements or not runs.is_plain_text(elements):
            raise Unsafe("It is not plain text: a field computes it.")
        require_open(*elements)
        if self._is_outright(elements):
            runs.overwrite(elements, text)
        else:
            old = runs.isolate(elements, self.ids)
            self.replace_runs(old, [runs.run_like(old[0], *runs.text_elements(old[0], text))] if text else [])

    def replace_runs(self, old: Sequence[Element], new: Sequence[Element]) -> None:
        is_outright = self._is_outright(old)
        self.insert_after(old[-1], new)
        for run in old:
            if is_outright or self._is_ours(run.getparent(), "ins") or runs.is_empty(run):
                runs.remove(run)
            else:
                self._wrap(run, "del")

    def insert_after(self, earlier: Element, new: Sequence[Element]) -> None:
        is_outright = self._is_outright([earlier])
        while new and name_of(earlier.getparent()) in ("ins", "moveTo"):  # insertions do not nest
            earlier = runs.split_after(earlier, self.ids)
        for each in reversed(new) if is_outright or not new else [self.revision("ins", *new)]:
            earlier.addnext(each)

    def mark_block(self, block: Element, kind: str) -> None:
        """Mark all of a paragraph, a row or a table as ``ins``, ``del``, ``moveFrom`` or ``moveTo``."""
        for field in descendants(block, "fldSimple"):  # the element itself cannot be tracked
            make_complex(field)
        for run in [*descendants(block, "r"), *block.iter("{*}oMath")]:
            if name_of(run.getparent()) not in ("del", "moveFrom", "rt", "rubyBase"):
                self._wrap(run, kind)
        for paragraph in descendants(block, "p"):
            self.mark_paragraph(paragraph, kind)
        for row in descendants(block, "tr"):
            insert(ensure(row, "trPr"), self.revision("ins" if kind in ("ins", "moveTo") else "del"))

    def mark_paragraph(self, paragraph: Element, kind: str) -> None:
        """Only its mark."""
        properties = ensure(ensure(paragraph, "pPr"), "rPr")
        if child(properties, kind) is None:
            insert(properties, self.revision(kind))

    def keep_format(self, paragraph: Element, old: Element | None = None) -> None:
        """Call before changing a paragraph's properties. ``old`` is another paragraph whose properties to record."""
        properties = ensure(paragraph, "pPr")
        earlier = child(properties, "pPrChange")
        if self.signature.tracked and earlier is None:
            kept = properties if old is None else ensure(old, "pPr")
            copies = [deepcopy(item) for item in kept if name_of(item) not in _NOT_IN_OLD_PROPERTIES]
            properties.append(self.revision("pPrChange", make(paragraph, "pPr", *copies)))
        elif self.signature.tracked and not self._is_ours(earlier, "pPrChange"):
            raise Unsafe(
                "A paragraph that has to change already holds a tracked change of format, and Word keeps only one. "
                "Accept or reject that change first."
            )

    def _wrap(self, run: Element, kind: str) -> None:
        for item in run if kind == "del" else ():
            if name_of(item) in _WHEN_DELETED and name_of(run) == "r":
                item.tag = xml.namespace_of(item) + _WHEN_DELETED[name_of(item)]
        wrapper = run.getprevious()
        if wrapper is None or not self._is_ours(wrapper, kind):
            run.addprevious(wrapper := self.revision(kind))
        wrapper.append(run)

    def _is_outright(self, elements: Sequence[Element]) -> bool:
        """Inside somebody else's insertion, an untracked change would pass for theirs."""
        return not self.signature.tracked and not any(map(is_inserted, elements))

    def _is_ours(self, element: Element | None, name: str) -> bool:
        return element is not None and name_of(element) == name and self.signature.is_on(element)


def require_open(*elements: Element) -> None:
    if reason := next(filter(None, map(obstacle, elements)), ""):
        raise Unsafe(reason)
