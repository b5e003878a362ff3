"""The weight and size of a paragraph's type. Runs are many, so they are read only for the paragraphs asked about."""

from __future__ import annotations

import re
import zlib
from bisect import bisect_right
from collections.abc import Iterator

from lxml import etree

from ooxml_numbering.model.document import Look
from ooxml_numbering.read.word import condense, limits, xml
from ooxml_numbering.read.word.parts import Parts
from ooxml_numbering.read.word.properties import Properties
from ooxml_numbering.read.word.styles import Styles

_HALF_POINTS = 20  # the size of text for which nothing sets one
_RUNS = 12  # a paragraph that is bold for so long is taken to be bold throughout
_LARGEST_KEPT = 32 * limits.MEGABYTE  # a larger part is kept packed
_LONGEST_PARSED = 8000
_PARAGRAPH = re.compile(rb"<w:p(?=[\s>/])")
_DECLARED = b'<w:p xmlns:w="%s"' % xml.TRANSITIONAL.strip("{}").encode()
_CLOSING_PARSER = etree.XMLParser(recover=True, **xml.PARSER_OPTIONS)  # it closes what is left open


class Looks:
    """The looks of one part's paragraphs."""

    def __init__(self, parts: Parts, file: str, styles: Styles) -> None:
        self._package, self._file, self._styles = parts.package, file, styles
        self._elements = _paragraphs(parts.trees[file]) if file in parts.trees else None  # before any edit moves them
        self._unseen = condense.blocks(parts.package.chunks(file))
        self._blocks: list[bytes] = []
        self._firsts = [0]  # the index of each block's first paragraph, and of the one after them all
        self._is_large = parts.package.size(file) > _LARGEST_KEPT
        self._open: tuple[int, list[bytes]] = -1, []

    def at(self, index: int) -> Look:
        if self._elements is None and (written := self._written(index)) is not None:
            inside = written[:_LONGEST_PARSED].partition(b"</w:p>")[0]
            return look_of(etree.fromstring(_DECLARED + inside + b"</w:p>", _CLOSING_PARSER), self._styles)
        self._elements = self._elements or _paragraphs(self._package.parse(self._file))
        return look_of(self._elements[index], self._styles)

    def _written(self, index: int) -> bytes | None:
        """The XML from after a paragraph's name to the next paragraph, if it can be found without parsing."""
        while index >= self._firsts[-1]:
            block, is_plain = next(self._unseen, (b"", False))
            if not is_plain:
                return None
            self._blocks.append(zlib.compress(block, 1) if self._is_large else block)
            self._firsts.append(self._firsts[-1] + len(_PARAGRAPH.findall(block)))
        position = bisect_right(self._firsts, index) - 1
        if self._open[0] != position:
            block = self._blocks[position]
            self._open = position, _PARAGRAPH.split(zlib.decompress(block) if self._is_large else block)
        return self._open[1][1 + index - self._firsts[position]]


def _paragraphs(root: xml.Element) -> list[xml.Element]:
    return list(root.iter(xml.namespace_of(root) + "p"))


def look_of(paragraph: xml.Element, styles: Styles) -> Look:
    named = paragraph[0][0] if len(paragraph) and len(paragraph[0]) else None
    style_id = next(iter(named.values()), None) if named is not None and str(named.tag).endswith("}pStyle") else None
    inherited = styles.paragraph_style(style_id).properties
    looks = _looks_of_runs(paragraph, inherited, styles)
    opens_bold, size = next(looks, None) or (inherited.get("bold", False), inherited.get("size", _HALF_POINTS))
    bold = opens_bold and all(bold for _, (bold, _) in zip(range(_RUNS), looks, strict=False))
    return Look(bold, opens_bold, size / 2)


def _looks_of_runs(paragraph: xml.Element, inherited: Properties, styles: Styles) -> Iterator[tuple[bool, int]]:
    """Whether each run with a letter or a digit is bold, and its size in half points."""
    namespace = xml.namespace_of(paragraph)
    value, cut = namespace + "val", len(namespace)
    for text in paragraph.iter(namespace + "t"):
        if not any(map(str.isalnum, text.text or "")) or (run := text.getparent()) is None:
            continue
        own = {str(child.tag)[cut:]: child.get(value) for child in run[0]}
        bold, size = inherited.get("bold", False), inherited.get("size", _HALF_POINTS)
        if "rStyle" in own:
            of_style = styles.character_style(own["rStyle"] or "")
            bold, size = bold != of_style.get("bold", False), of_style.get("size", size)  # a toggle (17.7.3)
        script = "Cs" if "rtl" in own or "cs" in own else ""
        if "b" + script in own:
            bold = xml.is_on(own["b" + script])
        yield bold, xml.integer(own.get("sz" + script)) or size
