"""Cut from a part's bytes what the walk would pass over. Building and freeing a node costs far more than skipping it.

Each pattern takes only the plain form that Word writes, and what it does not match is left for the walk. So the result
is the same with or without this step. A ``<`` cannot occur in text or in an attribute, which makes matching tags safe
once comments are gone, and where there is no CDATA section.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, islice

from ooxml_numbering.read.word import xml

BAR = "\x7f"
"""Stands on both sides of the key of a paragraph's lifted properties. Text that has this sign is left in its runs."""
SMALLEST = 12_000
"""A smaller part is as quick to parse as it stands."""

_BAR = BAR.encode()
_BAR_BY_NUMBER = re.compile(rb"&#(?:0*+127|x0*+7[fF]);")
_MOST_LIFTED = 20_000
_LONGEST_HELD = 2**20
_ROOT = re.compile(
    rb"""(?:\xef\xbb\xbf)?(?:<\?xml version=.1\.0.(?: encoding=.(?i:utf-8).)?(?: standalone=.\w+.)? ?\?>)?"""
    rb"(?:\s|<\?mso-[^<>]*>)*+"
    rb"(<(w:\w+)\s[^>]*+>)"
)
_COMMENT = re.compile(rb"<!--(?:[^-]++|-(?!-))*+-->")
_ATTRIBUTES = rb"(?: w[^>]*+(?<!/))?+>"  # "all but one byte" is passed over several times faster than any other set
_GAP = rb"[^<]*+"  # the indentation, in an element that holds no text
_REST = rb"[^>]*+(?<=/)>" + _GAP  # of an empty element
_CELL = re.compile(rb"<w:tcPr>%s(?:<w:(?!vMerge|cell)%s|</?w:tc[BM]\w++>%s)*+</w:tcPr>" % (_GAP, _REST, _GAP))
_ROW = re.compile(rb"<w:tr%s%s(?:<w:trPr>%s(?:<w:(?!ins|del)%s)*+</w:trPr>)?+" % (_ATTRIBUTES, _GAP, _GAP, _REST))


class _Keys(dict[bytes, bytes]):
    """For each distinct ``w:pPr``, the key that stands for it."""

    def __missing__(self, properties: bytes) -> bytes:
        key = self[properties] = b"%s%d%s" % (_BAR, len(self), _BAR)
        return key


class Condenser:
    """Drops the formatting of runs and cells, joins runs, and lifts out paragraph properties, which mostly repeat.

    A plain run leaves only its ``w:t``. A paragraph's key and its first such words become the text of the ``w:p``
    itself, and a paragraph that has no more than that shares the ``w:p`` of the next.
    ``kept`` names further run properties that the walk needs.
    """

    def __init__(self, kept: tuple[str, ...] = ()) -> None:
        self._paragraph, self._run, self._plain_run = _patterns(kept)
        self._root: re.Match[bytes] | None = None
        self._keys = _Keys()
        self._given = 0

    def whole(self, data: bytes) -> bytes:
        plain = without_comments(data)
        self._root = plain_root(plain or b"")
        return self._condensed(plain) if plain and self._root else data

    def chunks(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        for block, is_plain in blocks(chunks):
            self._root = self._root or plain_root(block)
            yield self._condensed(block) if is_plain and len(self._keys) <= _MOST_LIFTED else block

    def newly_lifted(self, name: str) -> xml.Element | None:
        """A tree with a paragraph for each of the properties lifted since the last call."""
        new = [b"<w:p>" + key + properties for properties, key in islice(self._keys.items(), self._given, None)]
        if not new or self._root is None:
            return None
        self._given += len(new)
        return xml.parse(b"%s%s</w:p></%s>" % (self._root[1], b"</w:p>".join(new), self._root[2]), name)

    def _condensed(self, data: bytes) -> bytes:
        data = b"".join(self._plain_run.split(data))
        # Text must not join a note's own mark, or the line feeds that lay out the XML.
        if data.find(b"\n", data.find(b"<w:t>")) < 0 and b"customMarkFollows" not in data:
            data = data.replace(b"</w:t><w:t>", b"")
        if _BAR not in data and not (b"#" in data and _BAR_BY_NUMBER.search(data)):
            pieces = self._paragraph.split(data)
            pieces[:-1:3] = [b"" if before == b"</w:p>" else before + b"<w:p>" for before in pieces[:-1:3]]
            pieces[1::3] = map(self._keys.__getitem__, pieces[1::3])
            data = b"".join(filter(None, pieces))
        data = self._run.sub(b"<w:r>", data)
        return _ROW.sub(b"<w:tr>", _CELL.sub(b"", data)) if b"<w:tc>" in data else data


def blocks(chunks: Iterable[bytes]) -> Iterator[tuple[bytes, bool]]:
    """The same XML cut after paragraphs, with whether each block, and all before it, can be searched for tags."""
    chunks, held, is_first = iter(chunks), b"", True
    for chunk in chunks:
        held += chunk
        finished, end, rest = held.rpartition(b"</w:p>")
        if end:
            plain = without_comments(finished + end)
            if plain is None or (is_first and not plain_root(plain)):
                break
            yield plain, True
            held, is_first = rest, False
        elif len(held) > _LONGEST_HELD:
            break
    else:  # empty paragraphs may follow the last that has an end tag
        yield held, not is_first and b"<!" not in held
        return
    yield from ((rest, False) for rest in chain([held], chunks))


def without_comments(data: bytes) -> bytes | None:
    """``None`` if something else remains in which a ``<`` opens no tag."""
    if b"!" not in data or b"<!" not in data:
        return data
    data = _COMMENT.sub(b"", data)
    return None if b"<!" in data else data


def plain_root(data: bytes) -> re.Match[bytes] | None:
    """The root's start tag and its name, if the part is in UTF-8 and uses the usual prefix."""
    return _ROOT.match(data)


def styles(data: bytes) -> bytes:
    """A styles part without its latent styles and, unless one is numbered, its table styles. They are most of it."""
    if len(data) < SMALLEST or not plain_root(data) or without_comments(data) is not data:
        return data
    start = data.find(b"<w:latentStyles")
    if 0 <= start < (end := data.find(b"</w:latentStyles>", start)):
        data = data[:start] + data[end + len(b"</w:latentStyles>") :]
    first, *tables = data.split(b'<w:style w:type="table"')
    cuts = [table.partition(b"</w:style>") for table in tables]
    if any(not end or b"numPr" in style or b"<w:style " in style for style, end, _ in cuts):
        return data
    return b"".join([first, *[after for _, _, after in cuts]])


@cache
def _patterns(kept: tuple[str, ...]) -> tuple[re.Pattern[bytes], re.Pattern[bytes], re.Pattern[bytes]]:
    """For a paragraph with its first words, the opening of a run, and a run that has nothing but words."""
    in_place = b"ins|del|move|sectPr|[pr]PrChange" + (b"|lang" if "lang" in kept else b"")
    # The bound keeps the search linear where properties are never closed.
    properties = rb"<w:pPr>%s(?:<w:(?!%s)[^<]*+|</w:(?:rPr|numPr|tabs|pBdr)>%s){0,99}+</w:pPr>" % (_GAP, in_place, _GAP)
    needed = "|".join(["vanish", 'rtl(?! w:val="0")', *kept]).encode()  # Google Docs says so of every run
    formatting = rb"<w:rPr>%s(?:<w(?::(?!%s)|14:)%s)*+</w:rPr>|<w:rPr/>" % (_GAP, needed, _REST)
    run = rb"<w:r%s%s(?:%s|)%s" % (_ATTRIBUTES, _GAP, formatting, _GAP)
    plain_run = rb"%s(<w:t)(?: [^>]*+(?<!/))?+(>[^<]*+</w:t>)%s</w:r>(?:<w:proofErr [^>]*+(?<=/)>)*+" % (run, _GAP)
    paragraph = rb"<w:p%s%s(%s|)%s(?:<w:t>([^<]++)</w:t>%s)?(?=<)" % (_ATTRIBUTES, _GAP, properties, _GAP, _GAP)
    return re.compile(paragraph), re.compile(run), re.compile(plain_run)
