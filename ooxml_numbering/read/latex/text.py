"""The visible text of an entry, in pieces that each know which direction wrappers they lie in."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from ooxml_numbering.numbers.numerals import hebrew
from ooxml_numbering.read.latex.tokens import DEEPEST_NESTING, Cursor, Tokens

Direction = Literal["", "ltr", "rtl"]
Dialect = Mapping[str, Any]
"""``toc_patterns.json``, which names commands without their backslash."""

MASK = "\ufffc"
"""Stands for each character that a view of the text leaves out."""

_UNIT = r"[-+]?[\d.,]{0,12} ?(?:em|ex|pt|bp|cm|mm|in|pc|sp|mu|fil{1,3})"
_DIMENSION = re.compile(rf"{_UNIT}(?: ?plus ?{_UNIT})?(?: ?minus ?{_UNIT})? ?|[-+]?[\d.]*$")
_LIGATURES = (("``", "“"), ("''", "”"), ("---", "—"), ("--", "–"))
_MATH_ENDS = {"$": "$", "\\(": "\\)"}
_TURNS: dict[str, Direction] = {"beginL": "ltr", "beginR": "rtl", "TLT": "ltr", "TRT": "rtl"}
_MOST_ARGUMENTS = 9
_LONGEST_TYPED_NUMBER = 12  # pieces


class TexStyle(NamedTuple):
    direction: Direction = ""
    """That of the innermost wrapper."""
    stretch: int = 0
    """Shared by all that one left-to-right wrapper holds together; 0 outside any."""
    wrappers: frozenset[str] = frozenset()
    code: bool = False
    opaque: bool = False
    """Math or an unknown command: how it prints is not known."""

    @property
    def bare(self) -> bool:
        return self.direction != "ltr" and not self.opaque


class TexPiece(NamedTuple):
    text: str
    style: TexStyle


class TexText(list[TexPiece]):
    @property
    def raw(self) -> str:
        return "".join([piece.text for piece in self])

    @property
    def plain(self) -> str:
        return " ".join(self.raw.split())

    @property
    def bare(self) -> str:
        """``raw`` with all but the bare text masked."""
        return self.masked(lambda style: style.bare)

    @property
    def wrapped(self) -> bool:
        """Whether a left-to-right wrapper command holds any of it."""
        return any(piece.style.direction == "ltr" and piece.style.wrappers for piece in self)

    def masked(self, keep: Callable[[TexStyle], bool]) -> str:
        return "".join([text if keep(style) else MASK * len(text) for text, style in self])


@dataclass(slots=True)
class EntryText:
    """The text argument of an entry, taken apart."""

    title: TexText = field(default_factory=TexText)
    number: TexText = field(default_factory=TexText)
    starred: bool = False
    """Whether it says that it has no number, as ``\\nonumberline`` and an empty number do."""
    indented: bool = False
    """Whether it starts with manual space."""


def read_heading(cursor: Cursor, dialect: Dialect) -> EntryText:
    reader = _Reader(dialect, finds_number=True)
    reader.read(cursor, TexStyle())
    reader.heading.title = reader.text
    return reader.heading


def read_text(cursor: Cursor, dialect: Dialect) -> TexText:
    reader = _Reader(dialect, finds_number=False)
    reader.read(cursor, TexStyle())
    return reader.text


def read_argument(source: str, dialect: Dialect) -> TexText | None:
    """The text of the braced argument with which some TeX opens."""
    cursor = Cursor(Tokens(source))
    cursor.skip_options()
    group = cursor.group()
    return read_text(group, dialect) if group and cursor.tokens.depth <= DEEPEST_NESTING else None


def direction_of(dialect: Dialect, language: str) -> Direction:
    return "rtl" if language.strip().lower() in dialect["rtl_languages"] else "ltr"


def switched_direction(dialect: Dialect, cursor: Cursor, argument: int) -> Direction:
    """That of the language which a command names in this argument, counted from 1."""
    cursor.skip_options()
    arguments = cursor.groups(argument)
    return direction_of(dialect, arguments[-1].source) if len(arguments) == argument > 0 else ""


class _Reader:
    """Recurses once per brace group, so the caller bounds the nesting."""

    def __init__(self, dialect: Dialect, *, finds_number: bool) -> None:
        self.dialect = dialect
        self.heading = EntryText()
        self.text = TexText()
        self.finds_number = finds_number
        self.stretches = 0
        self.accent = ""
        self.awaits_dimension = False
        self.unclosed_math: set[str] = set()

    def read(self, cursor: Cursor, style: TexStyle) -> None:
        outer = style
        while not cursor.finished:
            token = cursor.peek()
            if token == "{" and (group := cursor.group()):
                self.read(group, style)
                continue
            cursor.take()
            if token in _MATH_ENDS:
                self._math(token, cursor, style)
            elif token == "~":
                self._space(style, ends_number=False)
            elif token[0] != "\\":
                self._characters(token, style)
            elif token in ("\\endL", "\\endR"):
                style = outer
            elif direction := self._declared_direction(token[1:], cursor):
                style = self._turned(outer, direction, token[1:])
            else:
                self._command(token[1:], cursor, style)

    def _command(self, name: str, cursor: Cursor, style: TexStyle) -> None:
        dialect = self.dialect
        if self.awaits_dimension:  # a length held in a register, as in \hskip \parindent
            self.awaits_dimension = False
        elif name in dialect["number_commands"]:
            self._number(cursor.groups(dialect["number_commands"][name]), style)
        elif name in dialect["no_number_commands"]:
            self.heading.starred, self.finds_number = True, False
        elif name in dialect["space_commands"]:
            if name == "hspace":
                cursor.skip_options()
                cursor.group()
            self._space(style, ends_number=True)
            self.awaits_dimension = name in ("hskip", "kern")
        elif any(name in dialect[kind] for kind in ("ltr_wrappers", "rtl_wrappers", "language_wrappers")):
            self._wrapper(name, cursor, style)
        elif name in dialect["code_commands"]:
            if group := cursor.group():
                self.read(group, style._replace(code=True))
        elif name in dialect["accents"]:
            self.accent = dialect["accents"][name]
        elif name in dialect["symbols"]:
            self._add(dialect["symbols"][name], style)
        elif name in dialect["formatting_commands"]:
            if dialect["formatting_commands"][name]:
                cursor.skip_options()
                cursor.groups(dialect["formatting_commands"][name])
        elif name in dialect["hebrew_numeral_commands"] and (group := cursor.group()):
            digits = group.source.strip()
            self._add(hebrew.to_numeral(int(digits)) if digits.isdecimal() and len(digits) < 4 else digits, style)
        elif name == "ensuremath" and (group := cursor.group()):
            self._add(f"${group.source}$", self._turned(style, "ltr")._replace(opaque=True))
        else:
            self._unknown(name, cursor, style._replace(opaque=True))

    def _declared_direction(self, name: str, cursor: Cursor) -> Direction:
        """The direction that a declaration sets for the rest of its group."""
        if name == "textdir":
            turn = cursor.peek()[:3]
            if turn in _TURNS:
                cursor.tokens.items[cursor.position] = cursor.peek()[3:].lstrip() or "\\relax"
            return _TURNS.get(turn, "")
        if name in self.dialect["language_switches"]:
            return switched_direction(self.dialect, cursor, self.dialect["language_switches"][name])
        return _TURNS.get(name, "")

    def _wrapper(self, name: str, cursor: Cursor, style: TexStyle) -> None:
        cursor.skip_options()
        direction: Direction = "rtl" if name in self.dialect["rtl_wrappers"] else "ltr"
        if name in self.dialect["language_wrappers"]:
            language = cursor.group()
            direction = direction_of(self.dialect, language.source if language else "")
        group = cursor.group()
        if group and not group.finished:
            self.read(group, self._turned(style, direction, name))
        elif name in self.dialect["symbols"]:  # \L alone is a Polish letter
            self._add(self.dialect["symbols"][name], style)
        elif group is None:
            self._add("\\" + name, style._replace(opaque=True))

    def _turned(self, style: TexStyle, direction: Direction, *names: str) -> TexStyle:
        self.stretches += 1
        stretch = (style.stretch or self.stretches) if direction == "ltr" else 0
        return style._replace(direction=direction, stretch=stretch, wrappers=style.wrappers.union(names))

    def _number(self, arguments: list[Cursor], style: TexStyle) -> None:
        self.finds_number = False
        title, self.text = self.text, TexText()
        if arguments:
            self.read(arguments[-1], style)
        number, self.text = self.text, title
        if number.plain:
            self.heading.number = number
        elif not self.heading.number:
            self.heading.starred = True

    def _space(self, style: TexStyle, *, ends_number: bool) -> None:
        if self.finds_number and len(self.text) <= _LONGEST_TYPED_NUMBER:
            so_far = self.text.plain
            self.heading.indented |= not so_far
            if ends_number and re.fullmatch(self.dialect["expressions"]["typed_number"], so_far):
                self.heading.number, self.text, self.finds_number = self.text, TexText(), False
        self._add(" ", style)

    def _math(self, opener: str, cursor: Cursor, style: TexStyle) -> None:
        inside = None if opener in self.unclosed_math else cursor.until(_MATH_ENDS[opener])
        if inside is None:
            self.unclosed_math.add(opener)  # searching again for each opener would take quadratic time
            self._add(opener, style._replace(opaque=True))
        else:
            self._add(f"${inside.source}$", self._turned(style, "ltr")._replace(opaque=True))

    def _unknown(self, name: str, cursor: Cursor, style: TexStyle) -> None:
        self._add("\\" + name, style)
        for _ in range(_MOST_ARGUMENTS):
            if cursor.peek() != "{" or (group := cursor.group()) is None:
                break
            if not group.finished:
                self._add("{", style)
                self.read(group, style)
                self._add("}", style)

    def _characters(self, text: str, style: TexStyle) -> None:
        if self.awaits_dimension:
            dimension = _DIMENSION.match(text)
            text = text[dimension.end() :] if dimension else text
            self.awaits_dimension = dimension is not None and not text and not dimension[0].strip()[-1:].isalpha()
        if not style.code:
            for typed, drawn in _LIGATURES:
                text = text.replace(typed, drawn)
        self._add(text, style)

    def _add(self, text: str, style: TexStyle) -> None:
        if text and self.accent:
            letter = "i" if text[0] == "ı" else text[0]
            text, self.accent = unicodedata.normalize("NFC", letter + self.accent) + text[1:], ""
        if text:
            self.text.append(TexPiece(text, style))
