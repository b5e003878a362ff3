"""The visible text of an entry, in pieces that each know which direction wrappers they lie in."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple
from unicodedata import normalize

from ooxml_numbering.numbers.numerals import hebrew
from ooxml_numbering.read.latex.tokens import Tokens, tokens_of

TextDirection = Literal["", "ltr", "rtl"]
Dialect = Mapping[str, Any]
"""``toc_patterns.json``, which names commands without their backslash."""

MASK = "\ufffc"
"""Stands for each character that a view of the text leaves out."""

_LIGATURES = {"``": "“", "''": "”", "---": "—", "--": "–"}
_LIGATURE = re.compile("|".join(_LIGATURES))
_MATH_ENDS = {"$": "$", "\\(": "\\)"}
_TURNS: dict[str, TextDirection] = {"beginL": "ltr", "beginR": "rtl", "textdirTLT": "ltr", "textdirTRT": "rtl"}
_MOST_ARGUMENTS = 9
_LONGEST_TYPED_NUMBER = 12  # pieces


class TexStyle(NamedTuple):
    direction: TextDirection = ""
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


class EntryText:
    """An argument of an entry, taken apart."""

    def __init__(self, tokens: Tokens, dialect: Dialect, *, finds_number: bool = False) -> None:
        self.title, self.number = TexText(), TexText()
        self.starred = False
        """Whether it says that it has no number, as ``\\nonumberline`` and an empty number do."""
        self.indented = False
        """Whether it starts with manual space."""
        self._dialect, self._finds_number = dialect, finds_number
        self._stretches, self._accent = 0, ""
        self._read(tokens, TexStyle())

    def _read(self, tokens: Tokens, style: TexStyle) -> None:
        outer, switches = style, self._dialect["language_switches"]
        while tokens:
            if isinstance(token := tokens.popleft(), Tokens):
                self._read(token, style)
            elif token in _MATH_ENDS:
                self._math(token, tokens.until(_MATH_ENDS[token]), style)
            elif token == "~":
                self._space(style, ends_number=False)
            elif token[0] != "\\":
                self._add(token if style.code else _LIGATURE.sub(lambda typed: _LIGATURES[typed[0]], token), style)
            elif (name := token[1:]) in ("endL", "endR"):
                style = outer
            elif name in _TURNS or name in switches:  # these hold for the rest of the group
                direction = _TURNS.get(name) or language_direction(tokens, self._dialect, switches[name])
                style = self._turned(outer, direction, name)
            else:
                self._command(name, tokens, style)

    def _command(self, name: str, tokens: Tokens, style: TexStyle) -> None:
        dialect = self._dialect
        if name in dialect["number_commands"]:
            self._number(tokens.groups(dialect["number_commands"][name]), style)
        elif name in dialect["no_number_commands"]:
            self.starred, self._finds_number = True, False
        elif name in dialect["space_commands"]:
            tokens.groups(name == "hspace", after_options=name == "hspace")
            self._space(style, ends_number=True)
        elif (wrapped := self._wrapped(name, tokens, style)) and (groups := tokens.groups(1, after_options=True)):
            if groups[0]:
                self._read(groups[0], wrapped)
            else:  # \L{} is a Polish letter
                self._add(dialect["symbols"].get(name, ""), style)
        elif name in dialect["accents"]:
            self._accent = dialect["accents"][name]
        elif name in dialect["symbols"]:
            self._add(dialect["symbols"][name], style)
        elif (unseen := dialect["formatting_commands"].get(name)) is not None:
            tokens.groups(unseen, after_options=unseen > 0)
        elif name in dialect["hebrew_numeral_commands"] and (groups := tokens.groups(1)):
            digits = str(groups[0]).strip()
            self._add(hebrew.to_numeral(int(digits)) if digits.isdecimal() and len(digits) < 4 else digits, style)
        elif name == "ensuremath" and (groups := tokens.groups(1)):
            self._math(name, groups[0], style)
        else:
            self._add("\\" + name, style := style._replace(opaque=True))
            for group in filter(None, tokens.groups(_MOST_ARGUMENTS)):
                self._read(Tokens(["{", group, "}"]), style)

    def _wrapped(self, name: str, tokens: Tokens, style: TexStyle) -> TexStyle | None:
        """The style of a command's argument, if it sets a direction or code."""
        if name in self._dialect["language_wrappers"]:
            return self._turned(style, language_direction(tokens, self._dialect) or "ltr", name)
        for direction in "rtl", "ltr":
            if name in self._dialect[f"{direction}_wrappers"]:
                return self._turned(style, direction, name)
        return style._replace(code=True) if name in self._dialect["code_commands"] else None

    def _turned(self, style: TexStyle, direction: TextDirection, *names: str) -> TexStyle:
        self._stretches += 1
        stretch = (style.stretch or self._stretches) if direction == "ltr" else 0
        return style._replace(direction=direction, stretch=stretch, wrappers=style.wrappers.union(names))

    def _number(self, arguments: list[Tokens], style: TexStyle) -> None:
        title, self.title, self._finds_number = self.title, TexText(), False
        self._read(Tokens(arguments[-1:]), style)
        self.title, self.number = title, self.title if self.title.plain else self.number
        self.starred |= not self.number

    def _space(self, style: TexStyle, *, ends_number: bool) -> None:
        if self._finds_number and len(self.title) <= _LONGEST_TYPED_NUMBER:
            self.indented |= not self.title.plain
            if ends_number and re.fullmatch(self._dialect["expressions"]["typed_number"], self.title.plain):
                self.number, self.title, self._finds_number = self.title, TexText(), False
        self._add(" ", style)

    def _math(self, opener: str, inside: Tokens | None, style: TexStyle) -> None:
        text, style = (opener, style) if inside is None else (f"${inside}$", self._turned(style, "ltr"))
        self._add(text, style._replace(opaque=True))

    def _add(self, text: str, style: TexStyle) -> None:
        if text and self._accent:
            text, self._accent = normalize("NFC", text[0].replace("ı", "i") + self._accent) + text[1:], ""
        if text:
            self.title.append(TexPiece(text, style))


def read_argument(source: str, dialect: Dialect) -> TexText | None:
    """The text of the braced argument with which some TeX opens."""
    try:
        groups = tokens_of(source).groups(1, after_options=True)
    except RecursionError:
        return None
    return EntryText(groups[0], dialect).title if groups else None


def language_direction(tokens: Tokens, dialect: Dialect, argument: int = 1) -> TextDirection:
    """That of the language which a command names in this argument, counted from 1."""
    arguments = tokens.groups(argument, after_options=True)
    if not 0 < argument == len(arguments):
        return ""
    return "rtl" if str(arguments[-1]).strip().lower() in dialect["rtl_languages"] else "ltr"
