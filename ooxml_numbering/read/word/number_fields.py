"""LISTNUM and the AUTONUM family, which store no result: Word computes them as it draws."""

from __future__ import annotations

from functools import lru_cache

from ooxml_numbering.model.labels import LEVELS, Label, ListLevel
from ooxml_numbering.numbers.counters import Counters
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.formats import Formats, Resolved
from ooxml_numbering.read.word.instructions import Instruction, parse_instruction
from ooxml_numbering.read.word.switches import formatted, number_format

NUMBER_FIELDS = frozenset({"LISTNUM", "AUTONUM", "AUTONUMLGL", "AUTONUMOUT"})

_SAMPLES = {
    "numberdefault": "1) a) i) (1) (a) (i) 1. a. i.",
    "outlinedefault": "I. A. 1. a) (1) (a) (i) (a) (i)",
}
_SAMPLE_FORMATS = {"1": "decimal", "a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_BUILT_IN = (*_SAMPLES, "legaldefault")
_LISTNUM, _AUTONUM = "LISTNUM", "AUTONUM"
_BODY_TEXT = LEVELS - 1


class NumberFields:
    """Counts the number fields of one story."""

    def __init__(self, formats: Formats, counters: Counters) -> None:
        self._formats = formats
        self._counters = counters
        self._built_in = "numberdefault"
        self._heading_depth = 0

    def advance(self, text: str, paragraph: Resolved, own: Label | None, outline_level: int | None) -> Label | None:
        """The label of a field in a paragraph whose own label, if any, is ``own``."""
        instruction = parse_instruction(text)
        if instruction.kind == _LISTNUM:
            definition, disputed = self._list_level(instruction, own)
        else:
            definition, disputed = self._automatic_level(instruction, outline_level), False
        if definition is None:
            return None
        writer = self._formats.writer(definition, paragraph.caps, paragraph.language, disputed)
        previous = self._counters.last
        start = xml.integer(instruction.switches.get("s")) if instruction.kind == _LISTNUM else None
        label = self._counters.advance(writer, set_to=start)
        if definition.list_id == _AUTONUM:
            self._counters.last = previous
            cased = formatted(label.text, instruction.formats)  # the number has its format, so only its case changes
            label.uncertain |= cased is None
            if cased and cased != label.text:
                label.text, label.display = cased, cased.upper() if paragraph.caps else cased
            if outline_level is None:  # body text is no child of headings that have not occurred, so uses none up
                self._counters.unset(_AUTONUM, range(self._heading_depth, _BODY_TEXT))
        return label

    def _list_level(self, instruction: Instruction, own: Label | None) -> tuple[ListLevel | None, bool]:
        name = instruction.arguments[0].lower() if instruction.arguments else ""
        asked = xml.integer(instruction.switches.get("l"))
        last = own.definition if own else self._counters.last
        if asked is not None:
            level = asked - 1
        elif own:
            level = own.definition.level + 1
        else:
            level = last.level if last and not name else 0
        level = max(0, min(level, LEVELS - 1))
        level_disputed = asked is None and own is not None
        if name in _BUILT_IN:
            self._built_in = name
            return _built_in_level(name, level, _LISTNUM), level_disputed
        definitions = self._formats.definitions
        num_id = definitions.named.get(name)
        if num_id is not None:
            if last and last.list_id == definitions.list_id(num_id):
                num_id = last.num_id
            return definitions.level(num_id, level), level_disputed
        # Without a name, the field joins the list before it.
        if last and last.list_id != _LISTNUM:
            return definitions.level(last.num_id, level), True
        return _built_in_level(self._built_in, level, _LISTNUM), True

    def _automatic_level(self, instruction: Instruction, outline_level: int | None) -> ListLevel:
        """Headings count at their own level, and body text apart from them, below the last heading."""
        if outline_level is not None:
            self._heading_depth = outline_level + 1
        level = _BODY_TEXT if outline_level is None else outline_level
        depth = min(self._heading_depth, _BODY_TEXT) if outline_level is None else level
        own = f"%{level + 1}"
        asked = next(filter(None, map(number_format, instruction.formats)), None)
        name = asked or "decimal"
        if instruction.kind == "AUTONUMOUT":
            sample = _built_in_level("outlinedefault", depth, _AUTONUM)
            return _level(_AUTONUM, level, sample.pattern.replace(f"%{depth + 1}", own), asked or sample.formats[-1])
        separator = (instruction.switches.get("s") or ".")[0]
        if instruction.kind == "AUTONUMLGL":
            pattern = separator.join([*(f"%{outer + 1}" for outer in range(depth)), own])
            return _level(_AUTONUM, level, pattern + ("" if "e" in instruction.switches else separator), name)
        return _level(_AUTONUM, level, own + separator, name)


def _built_in_level(name: str, level: int, list_id: str) -> ListLevel:
    if name not in _SAMPLES:
        return _level(list_id, level, "".join(f"%{outer + 1}." for outer in range(level + 1)), "decimal")
    sample = _SAMPLES[name].split()[level]
    sign = sample.strip("().")
    return _level(list_id, level, sample.replace(sign, f"%{level + 1}"), _SAMPLE_FORMATS[sign])


@lru_cache(maxsize=256)
def _level(list_id: str, level: int, pattern: str, format_name: str) -> ListLevel:
    formats, deeper = ("decimal",) * level + (format_name,), tuple(range(level + 1, LEVELS))
    return ListLevel(0, list_id, level, pattern, formats, (1,) * (level + 1), resets=deeper, suffix="nothing")
