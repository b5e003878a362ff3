"""Split TeX source into tokens, and take a command's arguments from them."""

from __future__ import annotations

import re

DEEPEST_NESTING = 64

_TOKEN = re.compile(r"(\\[A-Za-z@]+)\s*|(\\.?|[{}$~%\[\]*]|[^\\{}$~%\[\]*]+)", re.DOTALL)
_LONGEST_OPTION = 60  # tokens


class Tokens:
    """Commands, braces and stretches of text. The spaces after a command's name are dropped, as TeX drops them."""

    def __init__(self, source: str = "") -> None:
        self.items: list[str] = []
        self.closers: dict[int, int] = {}
        """The position of the ``}`` that matches each ``{``."""
        self.depth = 0
        """The deepest nesting of braces."""
        self._open: list[int] = []
        self.extend(source)

    @property
    def has_open_group(self) -> bool:
        return bool(self._open)

    def extend(self, line: str) -> None:
        items, opened = self.items, self._open
        for command, other in _TOKEN.findall(line.rstrip()):
            if other == "{":
                opened.append(len(items))
                self.depth = max(self.depth, len(opened))
            elif other == "}" and opened:
                self.closers[opened.pop()] = len(items)
            elif other == "%" and not opened:  # inside braces TeX writes a bare % only as part of a URL
                return
            items.append(command or other)
        if items and items[-1] == "%":
            items.pop()


class Cursor:
    """A stretch of tokens, read from the left."""

    __slots__ = ("end", "position", "tokens")

    def __init__(self, tokens: Tokens, start: int = 0, end: int | None = None) -> None:
        self.tokens = tokens
        self.position = start
        self.end = len(tokens.items) if end is None else end

    @property
    def finished(self) -> bool:
        return self.position >= self.end

    @property
    def source(self) -> str:
        """What is left, as TeX."""
        items = self.tokens.items[self.position : self.end]
        return "".join(
            item + " " if item[0] == "\\" and item[-1].isalpha() and following[:1].isalpha() else item
            for item, following in zip(items, [*items[1:], ""], strict=False)
        )

    def peek(self) -> str:
        return self.tokens.items[self.position] if self.position < self.end else ""

    def take(self) -> str:
        token = self.peek()
        self.position += 1
        return token

    def group(self) -> Cursor | None:
        """Take the braced argument that comes next, if a whole one does."""
        start = self._past_spaces()
        closer = self.tokens.closers.get(start)
        if closer is None or closer >= self.end:
            return None
        self.position = closer + 1
        return Cursor(self.tokens, start + 1, closer)

    def groups(self, most: int) -> list[Cursor]:
        found: list[Cursor] = []
        while len(found) < most and (group := self.group()):
            found.append(group)
        return found

    def until(self, closer: str) -> Cursor | None:
        """Take all up to and including the next ``closer`` outside braces, if there is one."""
        items, closers = self.tokens.items, self.tokens.closers
        position = self.position
        while position < self.end and items[position] != closer:
            position = closers.get(position, position) + 1
        if position >= self.end:
            return None
        inside = Cursor(self.tokens, self.position, position)
        self.position = position + 1
        return inside

    def skip_options(self) -> None:
        """Pass over a star and an argument in square brackets."""
        if self.peek() == "*":
            self.position += 1
        start = self._past_spaces()
        option = Cursor(self.tokens, start, min(self.end, start + _LONGEST_OPTION))
        if option.take() == "[" and option.until("]"):
            self.position = option.position

    def _past_spaces(self) -> int:
        position = self.position
        while position < self.end and self.tokens.items[position].isspace():
            position += 1
        return position
