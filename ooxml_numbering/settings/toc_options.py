"""What a caller can tell the contents rules about a document."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Final

from ooxml_numbering.errors import SettingsError

ENGINES: Final = ("xetex", "luabidi", "lua-babel", "pdftex")
DIRECTIONS: Final = ("rtl", "ltr")
MOST_CHAPTERS: Final = 10_000


@dataclass(frozen=True, slots=True)
class TocOptions:
    """Raises ``SettingsError`` for a value that is not valid."""

    expected_chapters: int | None = None
    engine: str | None = None
    direction: str | None = None
    strict: bool = False
    config_dir: str | os.PathLike[str] | None = None

    def __post_init__(self) -> None:
        count = self.expected_chapters
        if count is not None and (type(count) is not int or not 0 <= count <= MOST_CHAPTERS):
            raise SettingsError(f"expected_chapters must be a whole number from 0 to {MOST_CHAPTERS:,}, not {count!r}.")
        for name, value, choices in (("engine", self.engine, ENGINES), ("direction", self.direction, DIRECTIONS)):
            if value is not None and value not in choices:
                raise SettingsError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
        if not isinstance(self.strict, bool):
            raise SettingsError(f"strict must be true or false, not {self.strict!r}.")
        if not isinstance(self.config_dir, str | os.PathLike | None):
            raise SettingsError(f"config_dir must be the path of a folder, not {self.config_dir!r}.")

    @classmethod
    def from_mapping(cls, values: Mapping[str, Any]) -> TocOptions:
        known = [field.name for field in fields(cls)]
        if unknown := [name for name in values if name not in known]:
            raise SettingsError(f'Unknown contents option "{unknown[0]}". The choices are: {", ".join(known)}.')
        return cls(**values)
