"""Read the lines of a .toc or .cot file into entries and layout lines."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.read.latex import text
from ooxml_numbering.read.latex.tokens import DEEPEST_NESTING, Cursor, Tokens

ENTRY_COMMAND = "\\contentsline"

_LINE_END = re.compile(r"\r\n|\r|\n")
_OPENERS = frozenset({"{", "\\bgroup", "\\begingroup", "\\begin"})
_CLOSERS = frozenset({"}", "\\egroup", "\\endgroup", "\\end"})
_BEAMER_NUMBERS = {"section": 1, "subsection": 2, "subsubsection": 3}
_LONGEST_ENTRY = 20  # lines; TeX writes one, but a file may have been wrapped in an editor


class LayoutLine(NamedTuple):
    number: int
    """From 1."""
    source: str
    file: str | None = None
    """``None`` for the contents file itself."""


class GroupState(NamedTuple):
    """What a group's end restores."""

    language: text.Direction = ""
    """The direction of the language in force; empty before any switch."""
    turned_by: LayoutLine | None = None
    """The ``\\setLTR``, or its like, that is in force."""


@dataclass(slots=True, eq=False)
class ContentsLine:
    entry_type: str
    heading: text.EntryText
    page: text.TexText
    anchor: str
    line: int
    state: GroupState
    after_gap: bool
    """Whether vertical space was added since the entry before."""
    damage_before: int
    """How many earlier entries could not be read."""


@dataclass(slots=True)
class ContentsFile:
    entries: list[ContentsLine] = field(default_factory=list)
    layout: list[LayoutLine] = field(default_factory=list)
    problems: list[tuple[int, str]] = field(default_factory=list)
    """The line of each entry that could not be read, and why."""


def split_lines(source: str) -> list[str]:
    return _LINE_END.split(source.removeprefix("\ufeff"))


def read_contents(source: str, dialect: text.Dialect) -> ContentsFile:
    """Raises ``UnreadableDocument`` only for an entry whose braces are nested absurdly deep."""
    return _FileReader(split_lines(source.rstrip()), dialect).read()


class _FileReader:
    def __init__(self, lines: list[str], dialect: text.Dialect) -> None:
        self.lines = lines
        self.dialect = dialect
        self.entry_commands = (ENTRY_COMMAND, *("\\" + name for name in dialect["beamer_entries"]))
        self.file = ContentsFile()
        self.state = GroupState()
        self.outer: list[GroupState] = []
        self.after_gap = False

    def read(self) -> ContentsFile:
        position = 0
        while position < len(self.lines):
            line = LayoutLine(position + 1, self.lines[position].strip())
            tokens, position = self._tokens_from(position)
            if not self._read_line(Cursor(tokens), line) and tokens.items:
                self.file.layout.append(line)
        last = self.lines[-1].strip()
        if last and last != ENTRY_COMMAND and ENTRY_COMMAND.startswith(last):
            self.file.problems.append((len(self.lines), "the file ends in the middle of an entry"))
        return self.file

    def _tokens_from(self, position: int) -> tuple[Tokens, int]:
        """The tokens of a line, with those of the next lines if they complete an entry, and where to go on."""
        first = self.lines[position].lstrip()
        tokens = Tokens(first)
        if not tokens.has_open_group or not first.startswith(self.entry_commands):
            return tokens, position + 1
        for following in range(position + 1, min(position + _LONGEST_ENTRY, len(self.lines))):
            if any(command in self.lines[following] for command in self.entry_commands):
                break
            tokens.extend(" " + self.lines[following].lstrip())
            if not tokens.has_open_group:
                return tokens, following + 1
        return Tokens(first), position + 1

    def _read_line(self, cursor: Cursor, line: LayoutLine) -> bool:
        """Whether the line holds an entry, sound or not."""
        holds_entry = False
        while not cursor.finished:
            token = cursor.take()
            if token in self.entry_commands and (cursor.position == 1 or cursor.peek() == "{"):
                holds_entry = True
                if not self._entry(token[1:], cursor, line):
                    break
            elif token in _OPENERS:
                self.outer.append(self.state)
                if token == "\\begin":
                    self._environment(cursor, line)
            elif token in _CLOSERS:
                self.state = self.outer.pop() if self.outer else self.state
            elif token[0] == "\\":
                self._layout_command(token[1:], cursor, line)
        return holds_entry

    def _environment(self, cursor: Cursor, line: LayoutLine) -> None:
        group = cursor.group()
        name = group.source.strip() if group else ""
        if name.rstrip("*") == "otherlanguage":
            self._switch_language(cursor, 1)
        elif name in ("LTR", "RTL"):
            self.state = self.state._replace(turned_by=line if name == "LTR" else None)
        elif name.lower() in self.dialect["rtl_languages"] + self.dialect["ltr_languages"]:
            self.state = self.state._replace(language=text.direction_of(self.dialect, name))

    def _layout_command(self, name: str, cursor: Cursor, line: LayoutLine) -> None:
        if name == "pardir":
            name += cursor.peek()[:3]
        if name in self.dialect["language_switches"]:
            self._switch_language(cursor, self.dialect["language_switches"][name])
        elif name in ("setLTR", "setLR", "pardirTLT"):
            self.state = self.state._replace(turned_by=line)
        elif name in ("setRTL", "setRL", "pardirTRT"):
            self.state = self.state._replace(turned_by=None)
        elif name in self.dialect["gap_commands"]:
            self.after_gap = True

    def _switch_language(self, cursor: Cursor, argument: int) -> None:
        if direction := text.switched_direction(self.dialect, cursor, argument):
            self.state = self.state._replace(language=direction)

    def _entry(self, command: str, cursor: Cursor, line: LayoutLine) -> bool:
        if cursor.tokens.depth > DEEPEST_NESTING:
            raise UnreadableDocument(
                f"Line {line.number} has braces nested more than {DEEPEST_NESTING} deep, which no real entry has. "
                "Delete the file and compile the document again."
            )
        entry_type = self.dialect["beamer_entries"].get(command)
        leading = _BEAMER_NUMBERS.get(entry_type, 1) if entry_type else 1
        arguments = cursor.groups(leading + (4 if entry_type else 3))
        if len(arguments) < leading + 2 or (cursor.peek() == "{" and cursor.position not in cursor.tokens.closers):
            self.file.problems.append((line.number, self._diagnose(cursor, line)))
            return False
        heading = text.read_heading(arguments[leading], self.dialect)
        anchor = ""
        if entry_type:
            number = ".".join(argument.source.strip() for argument in arguments[:leading])
            heading.number = text.TexText(
                [text.TexPiece(number, text.TexStyle(opaque=True))]
            )  # the theme decides how it prints
        else:
            entry_type = arguments[0].source.strip()
            anchor = arguments[3].source.strip() if len(arguments) > 3 else ""
        page = text.read_text(arguments[leading + 1], self.dialect)
        damage = len(self.file.problems)
        self.file.entries.append(
            ContentsLine(entry_type, heading, page, anchor, line.number, self.state, self.after_gap, damage)
        )
        self.after_gap = False
        return True

    def _diagnose(self, cursor: Cursor, line: LayoutLine) -> str:
        if line.number == len(self.lines) and not line.source.endswith("%") and cursor.peek() != "}":
            return "the file ends in the middle of an entry"
        if cursor.tokens.has_open_group:
            return "the entry has unbalanced braces: a { is never closed"
        if cursor.tokens.items.count("}") > len(cursor.tokens.closers):
            return "the entry has unbalanced braces: a } closes nothing"
        return "the entry lacks its text or its page"
