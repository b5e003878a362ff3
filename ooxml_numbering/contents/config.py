"""The rule data: three packaged JSON files, which files in a folder can override key by key."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from ooxml_numbering.errors import SettingsError
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.settings.toc_options import ENGINES

DATA_FOLDER = Path(__file__).parent.parent / "data" / "toc"
RULES_FILE, PATTERNS_FILE, FIXES_FILE = "toc_rules_config.json", "toc_patterns.json", "toc_fixer_mapping.json"
SEVERITIES = ("CRITICAL", "WARNING", "INFO")
FORMATS = ("latex", "word")
SCHEMA_VERSION = 1

_TITLE_LISTS = {
    "BIBLIOGRAPHY": "bibliography_title",
    "APPENDIX": "appendix_title",
    "FRONT_MATTER": "front_matter_title",
}
_OPTIONAL_RULE_KEYS: dict[str, Any] = {"word_info": [], "on_request": []}
_CHOICES = {"severity": SEVERITIES, "formats": FORMATS, "on_request": FORMATS, "engines": ENGINES}


@dataclass(frozen=True)
class TocConfig:
    """Treat the mappings as read-only: the packaged ones are shared."""

    rules: Mapping[str, Mapping[str, Any]]
    patterns: Mapping[str, Any]
    fixes: Mapping[str, Mapping[str, Any]]

    def expression(self, name: str) -> re.Pattern[str]:
        return re.compile(self.patterns["expressions"][name])

    def in_words_of(self, vocabulary: Vocabulary) -> TocConfig:
        """With the vocabulary's words for each kind of unnumbered title that the rule data has none for."""
        listed = self.patterns["expected_titles"]
        titles = listed | {kind: listed[kind] or vocabulary[name] for kind, name in _TITLE_LISTS.items()}
        return replace(self, patterns={**self.patterns, "expected_titles": titles})

    @cached_property
    def expected_titles(self) -> dict[str, tuple[str, ...]]:
        """By kind, the words that mark a title as needing no number."""
        return {kind: tuple(map(str.casefold, words)) for kind, words in self.patterns["expected_titles"].items()}

    def kind_of_title(self, title: str) -> str | None:
        folded = title.casefold()
        for kind, words in self.expected_titles.items():
            for word in words:
                if word in folded:
                    return kind
        return None


def load_config(folder: str | os.PathLike[str] | None = None) -> TocConfig:
    """The packaged data under the overrides in a folder. Raises ``SettingsError`` if those are not valid."""
    packaged = _packaged()
    if folder is None:
        return packaged
    files = [Path(folder, name) for name in (RULES_FILE, PATTERNS_FILE, FIXES_FILE)]
    if not any(file.is_file() for file in files):
        raise SettingsError(f"{os.fspath(folder)} is not a folder with {RULES_FILE}, {PATTERNS_FILE} or {FIXES_FILE}.")
    rules = {name: {**_OPTIONAL_RULE_KEYS, **rule} for name, rule in packaged.rules.items()}
    return TocConfig(
        _overridden(rules, files[0], "rule id"),
        _overridden(packaged.patterns, files[1], "key"),
        _overridden(packaged.fixes, files[2], "rule id"),
    )


@cache
def _packaged() -> TocConfig:
    return TocConfig(*(_read(DATA_FOLDER / name) for name in (RULES_FILE, PATTERNS_FILE, FIXES_FILE)))


def _read(file: Path) -> dict[str, Any]:
    try:
        data = json.loads(file.read_bytes())
    except (OSError, ValueError, RecursionError) as error:
        raise SettingsError(f"{file} cannot be read as JSON ({error}).") from None
    if not isinstance(data, dict):
        raise SettingsError(f"{file} must hold a JSON object.")
    if (version := data.pop("schema_version", SCHEMA_VERSION)) != SCHEMA_VERSION:
        raise SettingsError(f"{file} has schema_version {version!r}, but this release reads only {SCHEMA_VERSION}.")
    return data


def _overridden(packaged: Mapping[str, Any], file: Path, noun: str) -> dict[str, Any]:
    merged = dict(packaged)
    for name, value in (_read(file) if file.is_file() else {}).items():
        if name not in packaged:
            raise SettingsError(f'{file}: unknown {noun} "{name}".')
        old = packaged[name]
        if not isinstance(old, dict):
            _check(file, name, value, old)
            merged[name] = value
            continue
        if not isinstance(value, dict):
            raise SettingsError(f"{file}: {name} must be an object.")
        for key, item in value.items():
            if key not in old and (noun == "rule id" or name == "expressions"):
                raise SettingsError(f'{file}: {name} has no key "{key}". It has: {", ".join(old)}.')
            _check(file, f"{name}.{key}", item, old[key] if key in old else next(iter(old.values())))
        merged[name] = {**old, **value}
    return merged


def _check(file: Path, name: str, value: Any, old: Any) -> None:
    """A value has to be of the same kind as the packaged one."""
    owner, _, key = name.partition(".")
    if key == "fixer":
        old = None if value is None else ""
    elif key == "engines":
        old = []
        if isinstance(value, dict) and all(isinstance(engines, list) for engines in value.values()):
            value = [engine for engines in value.values() for engine in engines]
    elif isinstance(old, float) and type(value) is int:
        old = 0
    if type(value) is not type(old) or (isinstance(value, list) and not all(isinstance(item, str) for item in value)):
        kinds = {list: "a list of texts", str: "a text", bool: "true or false", int: "a whole number"}
        raise SettingsError(f"{file}: {name} must be {kinds.get(type(old), 'a number')}, not {value!r}.")
    if key in _CHOICES and not set(value if isinstance(value, list) else [value]) <= set(_CHOICES[key]):
        raise SettingsError(f"{file}: {name} cannot be {value!r}. The choices are: {', '.join(_CHOICES[key])}.")
    if owner == "expressions":
        try:
            re.compile(value)
        except re.error as error:
            raise SettingsError(f"{file}: {name} is not a regular expression ({error}).") from None
