"""Split TeX source into tokens, and take a command's arguments from them."""

from __future__ import annotations

import re
from collections import deque
from itertools import islice

DEEPEST_NESTING = 64

_UNIT = r"[-+]?[\d.,]{0,12} ?(?:em|ex|pt|bp|cm|mm|in|pc|sp|mu|fil{1,3})"
_LENGTH = rf"{_UNIT}(?: ?plus ?{_UNIT})?(?: ?minus ?{_UNIT})? ?|[-+]?[\d.]{{0,12}}\\[A-Za-z@]+\s*"
_COMMAND = r"\\(?:text|par)dir ?T[LR]T|\\[A-Za-z@]+"
_TOKEN = re.compile(rf"(\\hskip|\\kern) ?(?:{_LENGTH})|({_COMMAND})\s*|(\\.?|[{{}}$~%\[\]*]|[^\\{{}}$~%\[\]*]+)")
_LOOK_AHEAD = 200  # tokens; with no bound, openers that are never closed would take quadratic time


class Tokens(deque["str | Tokens"]):
    """Commands, stretches of text and braced groups, taken from the left. A brace that has no partner is text."""

    def __str__(self) -> str:
        items = [f"{{{item}}}" if isinstance(item, Tokens) else item for item in self]
        return "".join(
            item + " " if item[0] == "\\" and item[-1].isalpha() and following[:1].isalpha() else item
            for item, following in zip(items, [*items[1:], ""], strict=False)
        )

    @property
    def following(self) -> str | Tokens:
        """What comes next, past any space."""
        return next((item for item in self if isinstance(item, Tokens) or item.strip()), "")

    def groups(self, most: int, *, after_options: bool = False) -> list[Tokens]:
        """Take the braced arguments that come next. Options are a star and an argument in square brackets."""
        for opener, closer in (("*", "*"), ("[", "]")) if after_options else ():
            if self.following == opener:
                self.until(closer)
        found: list[Tokens] = []
        while len(found) < most and isinstance(group := self.following, Tokens):
            self.until(group)
            found.append(group)
        return found

    def until(self, closer: str | Tokens) -> Tokens | None:
        """Take all up to and including the next ``closer``, if one is near."""
        return Tokens(iter(self.popleft, closer)) if closer in islice(self, _LOOK_AHEAD) else None


def tokens_of(line: str) -> Tokens:
    """The spaces after a command are dropped, as is the length of a skip. Raises ``RecursionError`` if too deep."""
    opened = [Tokens()]
    for skip, command, other in _TOKEN.findall(line.rstrip()):
        if other == "%" and len(opened) == 1:  # inside braces TeX writes a bare % only as part of a URL
            break
        if len(opened) > DEEPEST_NESTING + 1:
            raise RecursionError
        if other == "{":
            opened.append(Tokens())
        elif other == "}" and len(opened) > 1:
            opened[-2].append(opened.pop())
        else:
            opened[-1].append(skip or command.replace(" ", "") or other)
    return Tokens([token for group in opened for token in ("{", *group)][1:])
