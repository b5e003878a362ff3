"""Printed markers, and the numbers that they can stand for."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple


class Number(NamedTuple):
    """One reading of a marker. An inserted number is a fraction: 5A lies between 5 and 6."""

    family: str
    """Word's name for the format of the last component: ``decimal``, ``lowerLetter``, ``upperRoman``."""
    ordinal: float
    prefix: tuple[float, ...] = ()
    """The components before the last: ``(3, 2)`` for 3.2.1."""

    @property
    def components(self) -> tuple[float, ...]:
        """All of them: ``(3, 2, 1)`` for 3.2.1."""
        return (*self.prefix, self.ordinal)


@dataclass(slots=True, eq=False)
class Marker:
    """A label as printed, taken apart."""

    text: str
    kind: Literal["number", "bullet", "task"]
    word: str = ""
    """The word or sign that belongs to the label, in lower case: ``article``, ``§``."""
    core: str = ""
    """The number alone: ``4.01``, ``a``, ``IV``."""
    brackets: str = ""
    """``()``, ``)``, ``[]`` or a spaced ``-``; ``.`` for a closing period or its like, ``.1`` for a leading one."""
    readings: tuple[Number, ...] = ()
    """More than one where the marker is ambiguous, as ``(i)`` is."""
    digits: str = ""
    """The zero of its digits, if they are not the Western ones. Two kinds of digit make two levels."""
    languages: tuple[str, ...] = ()
    """Those in which it was read, and in which its neighbours are spelled."""
