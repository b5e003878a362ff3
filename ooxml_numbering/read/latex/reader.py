"""Read the lines of a .toc or .cot file into entries and layout lines."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.read.latex.text import (
    Dialect,
    EntryText,
    TexPiece,
    TexStyle,
    TextDirection,
    TexText,
    language_direction,
)
from ooxml_numbering.read.latex.tokens import DEEPEST_NESTING, Tokens, tokens_of
from ooxml_numbering.read.plain import split_lines

_ENTRY = "\\contentsline"
_OPENERS = frozenset({"{", "\\bgroup", "\\begingroup", "\\begin"})
_CLOSERS = frozenset({"}", "\\egroup", "\\endgroup", "\\end"})
_LINE_TURNS = dict.fromkeys(("LTR", "setLTR", "setLR", "pardirTLT"), "ltr")
_LINE_TURNS |= dict.fromkeys(("RTL", "setRTL", "setRL", "pardirTRT"), "rtl")
_CUT_SHORT = "the file ends in the middle of an entry"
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

    language: TextDirection = ""
    """The direction of the language in force; empty before any switch."""
    turned_by: LayoutLine | None = None
    """The ``\\setLTR``, or its like, that is in force."""


@dataclass(slots=True, eq=False)
class ContentsLine:
    entry_type: str
    heading: EntryText
    page: TexText
    anchor: str
    line: int
    state: GroupState
    after_gap: bool
    """Whether vertical space was added since the entry before."""
    damage_before: int
    """How many earlier entries could not be read."""


class ContentsFile:
    """The entries of a file, and its other lines."""

    def __init__(self, source: str, dialect: Dialect) -> None:
        self.entries: list[ContentsLine] = []
        self.layout: list[LayoutLine] = []
        self.problems: list[tuple[int, str]] = []
        """The line of each entry that could not be read, and why."""
        self._lines, self._dialect = [line.strip() for line in split_lines(source.rstrip())], dialect
        self._commands = (_ENTRY, *("\\" + name for name in dialect["beamer_entries"]))
        self._states, self._after_gap = [GroupState()], False
        for number, line in enumerate(self._lines, 1):
            try:
                tokens = self._tokens_at(number)
            except RecursionError:
                raise UnreadableDocument(
                    f"Line {number} has braces nested more than {DEEPEST_NESTING} deep, which no real entry has. "
                    "Delete the file and compile the document again."
                ) from None
            if tokens and not self._read_line(tokens, LayoutLine(number, line)):
                self.layout.append(LayoutLine(number, line))
        if (last := self._lines[-1]) and last != _ENTRY and _ENTRY.startswith(last):
            self.problems.append((len(self._lines), _CUT_SHORT))

    def _tokens_at(self, number: int) -> Tokens:
        """The tokens of a line. If the next lines complete an entry that it leaves open, they are moved into it."""
        tokens = tokens_of(source := self._lines[number - 1])
        if "{" in tokens and source.startswith(self._commands):
            for count, line in enumerate(self._lines[number : number + _LONGEST_ENTRY], 1):
                if any(command in line for command in self._commands):
                    break
                if "{" not in (joined := tokens_of(source := f"{source.removesuffix('%')} {line}")):
                    self._lines[number : number + count] = [""] * count
                    return joined
        return tokens

    def _read_line(self, tokens: Tokens, line: LayoutLine) -> bool:
        """Whether the line holds an entry, sound or not."""
        holds_entry = False
        while tokens:
            if isinstance(token := tokens.popleft(), Tokens):
                tokens.extendleft(["}", *reversed(token), "{"])
            elif token in self._commands and (
                line.source.startswith(token) or isinstance(tokens.following, Tokens) or tokens.following == "{"
            ):
                holds_entry = True
                self._entry(token[1:], tokens, line)
            elif token in _CLOSERS and len(self._states) > 1:
                self._states.pop()
            else:
                self._states += self._states[-1:] if token in _OPENERS else []
                self._states[-1] = self._state_after(token, tokens, line)
                self._after_gap |= token[0] == "\\" and token[1:] in self._dialect["gap_commands"]
        return holds_entry

    def _state_after(self, token: str, tokens: Tokens, line: LayoutLine) -> GroupState:
        state, dialect, name = self._states[-1], self._dialect, token[1:] if token[0] == "\\" else ""
        if name == "begin":
            name = "".join(map(str, tokens.groups(1))).strip()
            for direction in "rtl", "ltr":
                if name.lower() in dialect[f"{direction}_languages"]:
                    return state._replace(language=direction)
        if name in _LINE_TURNS:
            return state._replace(turned_by=line if _LINE_TURNS[name] == "ltr" else None)
        argument = 1 if name.rstrip("*") == "otherlanguage" else dialect["language_switches"].get(name)
        return state._replace(language=(argument and language_direction(tokens, dialect, argument)) or state.language)

    def _entry(self, command: str, tokens: Tokens, line: LayoutLine) -> None:
        beamer_type = self._dialect["beamer_entries"].get(command)
        leading = _BEAMER_NUMBERS.get(beamer_type, 1)
        arguments = tokens.groups(leading + (4 if beamer_type else 3))
        if len(arguments) < leading + 2 or tokens.following == "{":
            self.problems.append((line.number, self._diagnose(tokens, line)))
            tokens.clear()
            return
        names = [str(argument).strip() for argument in arguments]
        heading = EntryText(arguments[leading], self._dialect, finds_number=True)
        if beamer_type:  # the theme decides how the number prints
            heading.number = TexText([TexPiece(".".join(names[:leading]), TexStyle(opaque=True))])
        entry_type, anchor = (beamer_type, "") if beamer_type else (names[0], "".join(names[3:]))
        page, state = EntryText(arguments[leading + 1], self._dialect).title, self._states[-1]
        entry = ContentsLine(entry_type, heading, page, anchor, line.number, state, self._after_gap, len(self.problems))
        self.entries.append(entry)
        self._after_gap = False

    def _diagnose(self, rest: Tokens, line: LayoutLine) -> str:
        if line.number == len(self._lines) and not line.source.endswith("%") and rest.following != "}":
            return _CUT_SHORT
        if "{" in rest or "}" in rest:
            return f"the entry has unbalanced braces: {'a { is never closed' if '{' in rest else 'a } closes nothing'}"
        return "the entry lacks its text or its page"


def read_contents(source: str, dialect: Dialect) -> ContentsFile:
    """Raises ``UnreadableDocument`` only for a line whose braces are nested absurdly deep."""
    return ContentsFile(source, dialect)
