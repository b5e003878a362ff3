"""The grammar of field instructions (ECMA-376 Part 1, 17.16.1)."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from ooxml_numbering.model.document import Field

_TOKEN = re.compile(r'\\(.)|["“”]([^"“”]*)["“”]?|([^\s"“”\\]+)', re.DOTALL)
_USUAL = re.compile(r"(?:PAGE|NOTE)?REF +(\w+)(?= |$)")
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
    "INDEX": "bcdefghklpsz",
    "TOA": "bcdegls",
    "XE": "frty",
    "TA": "clrs",
}
NUMBER_SWITCHES = frozenset("nrsw")
"""Those by which a REF or STYLEREF field shows a paragraph's number, and not its text."""
_NAMES_FIRST = frozenset({"REF", "PAGEREF", "NOTEREF", "FTNREF", "GOTOBUTTON", "SET", "ASK"})
_NAMES_IN_SWITCH = {"HYPERLINK": "l", "TOC": "b", "INDEX": "b", "TOA": "b", "XE": "r", "TA": "r"}
_KEYWORDS = _NAMES_FIRST.union(
    _TAKES_ARGUMENT,
    """ADDIN ADDRESSBLOCK ADVANCE AUTHOR AUTONUMOUT AUTOTEXT AUTOTEXTLIST BARCODE BIBLIOGRAPHY BIDIOUTLINE CITATION
    COMMENTS COMPARE CONTROL CREATEDATE DATA DATABASE DATE DDE DDEAUTO DISPLAYBARCODE DOCPROPERTY DOCVARIABLE EDITTIME
    EMBED EQ FILENAME FILESIZE FILLIN FORMCHECKBOX FORMDROPDOWN FORMTEXT GLOSSARY GREETINGLINE HTMLCONTROL IF IMPORT
    INCLUDE INCLUDEPICTURE INCLUDETEXT INFO KEYWORDS LASTSAVEDBY LINK MACROBUTTON MERGEBARCODE MERGEFIELD MERGEREC
    MERGESEQ NEXT NEXTIF NUMCHARS NUMPAGES NUMWORDS PAGE PRINT PRINTDATE PRIVATE QUOTE RD REVNUM SAVEDATE SECTION
    SECTIONPAGES SHAPE SKIPIF STYLEREF SUBJECT SYMBOL TEMPLATE TIME TITLE USERADDRESS USERINITIALS USERNAME""".split(),
)


class Instruction(NamedTuple):
    kind: str
    """In capitals."""
    arguments: list[str]
    switches: dict[str, str]
    """By lower-case letter, each with its argument or an empty string."""
    formats: list[str]
    """The arguments of every ``\\*`` switch, as written: ``MERGEFORMAT``, ``roman``."""

    @property
    def bookmark(self) -> str:
        """The bookmark of this document that it names, or an empty string."""
        if self.kind in _NAMES_FIRST or self.kind == "SEQ":
            position = int(self.kind == "SEQ")
            return "".join(self.arguments[position : position + 1])
        leaves_file = self.kind == "HYPERLINK" and any(self.arguments)
        return "" if leaves_file else self.switches.get(_NAMES_IN_SWITCH.get(self.kind, ""), "")


def parse_instruction(text: str) -> Instruction:
    """Split an instruction such as ``REF _Ref1 \\r \\h``. A bookmark's name alone stands for REF (17.16.5.50)."""
    words: list[str] = []
    switches: dict[str, str] = {}
    formats: list[str] = []
    awaiting = ""
    for switch, quoted, bare in _TOKEN.findall(text):
        if switch:
            letter, first = switch.lower(), words[0].upper() if words else ""
            switches.setdefault(letter, "")
            takes = _GENERAL + _TAKES_ARGUMENT.get(first if first in _KEYWORDS else "REF", "")
            awaiting = letter if letter in takes else ""
        elif awaiting:
            switches[awaiting] = quoted or bare
            if awaiting == "*":
                formats.append(quoted or bare)
            awaiting = ""
        else:
            words.append(quoted or bare)
    if len(words) == 1 and words[0].isidentifier() and words[0].upper() not in _KEYWORDS:
        words.insert(0, "REF")
    return Instruction(words[0].upper() if words else "", words[1:], switches, formats)


def kind_of(text: str) -> str:
    """The kind of an instruction that has no space around it, without parsing the usual ones."""
    first = text.partition(" ")[0]
    return first if first in _KEYWORDS else _unusual_kind(text)


@lru_cache(maxsize=256)
def _unusual_kind(text: str) -> str:
    kind = parse_instruction(text).kind
    return kind if kind[:1].isalpha() else ""


def bookmark_of(field: Field) -> str:
    """The bookmark that a field or a link names, or an empty string."""
    if field.kind == "LINK":  # Word's own LINK field, which embeds another file, has the same kind
        return "" if field.instruction[:5].upper() == "LINK " else field.instruction
    usual = _USUAL.match(field.instruction)
    return usual[1] if usual else parse_instruction(field.instruction).bookmark
