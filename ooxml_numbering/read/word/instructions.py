"""The grammar of field instructions (ECMA-376 Part 1, 17.16.1)."""

from __future__ import annotations

import re
from typing import NamedTuple

_TOKEN = re.compile(r'\\(.)|["“”]([^"“”]*)["“”]?|([^\s"“”\\]+)', re.DOTALL)
_GENERAL = "*#@"
_TAKES_ARGUMENT = {
    "REF": "d",
    "SEQ": "rs",
    "LISTNUM": "ls",
    "AUTONUM": "s",
    "AUTONUMLGL": "s",
    "HYPERLINK": "lot",
    "TOC": "abcdflnopst",
    "TC": "fl",
}


class Instruction(NamedTuple):
    kind: str
    """In capitals."""
    arguments: list[str]
    switches: dict[str, str]
    """By lower-case letter, each with its argument or an empty string."""
    formats: list[str]
    """The arguments of every ``\\*`` switch, as written: ``MERGEFORMAT``, ``roman``."""


def parse_instruction(text: str) -> Instruction:
    """Split an instruction such as ``REF _Ref1 \\r \\h``."""
    words: list[str] = []
    switches: dict[str, str] = {}
    formats: list[str] = []
    awaiting = ""
    for switch, quoted, bare in _TOKEN.findall(text):
        if switch:
            letter = switch.lower()
            switches.setdefault(letter, "")
            takes = _GENERAL + _TAKES_ARGUMENT.get(words[0].upper() if words else "", "")
            awaiting = letter if letter in takes else ""
        elif awaiting:
            switches[awaiting] = quoted or bare
            if awaiting == "*":
                formats.append(quoted or bare)
            awaiting = ""
        else:
            words.append(quoted or bare)
    return Instruction(words[0].upper() if words else "", words[1:], switches, formats)
