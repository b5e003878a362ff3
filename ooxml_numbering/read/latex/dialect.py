"""What the reader knows about commands, built from ``toc_patterns.json``."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, Literal

Direction = Literal["", "ltr", "rtl"]


class Dialect:
    """Commands are named without their backslash."""

    def __init__(self, patterns: Mapping[str, Any]) -> None:
        self.beamer_entries: Mapping[str, str] = patterns["beamer_entries"]
        self.number_commands: Mapping[str, int] = patterns["number_commands"]
        self.no_number_commands = frozenset(patterns["no_number_commands"])
        self.typed_number = re.compile(patterns["expressions"]["typed_number"])
        self.wrappers: dict[str, Direction] = dict.fromkeys(patterns["ltr_wrappers"], "ltr")
        self.wrappers.update(dict.fromkeys(patterns["rtl_wrappers"], "rtl"))
        self.language_wrappers = frozenset(patterns["language_wrappers"])
        self.language_switches: Mapping[str, int] = patterns["language_switches"]
        self.rtl_languages = frozenset(patterns["rtl_languages"])
        self.languages = self.rtl_languages.union(patterns["ltr_languages"])
        self.spaces = frozenset(patterns["space_commands"])
        self.gaps = frozenset(patterns["gap_commands"])
        self.code_commands = frozenset(patterns["code_commands"])
        self.formatting: Mapping[str, int] = patterns["formatting_commands"]
        self.hebrew_numerals = frozenset(patterns["hebrew_numeral_commands"])
        self.accents: Mapping[str, str] = patterns["accents"]
        self.symbols: Mapping[str, str] = patterns["symbols"]

    def direction_of(self, language: str) -> Direction:
        return "rtl" if language.strip().lower() in self.rtl_languages else "ltr"
