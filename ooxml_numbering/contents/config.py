"""The rule data: three packaged JSON files, which files in a folder can override key by key."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ooxml_numbering.errors import SettingsError
from ooxml_numbering.model.findings import Severity
from ooxml_numbering.settings.toc_options import ENGINES

SEVERITIES: dict[str, Severity] = {"CRITICAL": "error", "WARNING": "warning", "INFO": "info"}

_FOLDER = Path(__file__).parent.parent / "data" / "toc"
_FILES = ("toc_rules_config.json", "toc_patterns.json", "toc_fixer_mapping.json")
_SCHEMA_VERSION = 1
_FORMATS = ["latex", "word"]
_CHOICES = {"severity": [*SEVERITIES], "formats": _FORMATS, "on_request": _FORMATS, "engines": [*ENGINES]}
_KINDS = {dict: "an object", list: "a list of texts", str: "a text", bool: "true or false", int: "a whole number"}


class TocConfig(NamedTuple):
    """Treat the mappings as read-only: the packaged ones are shared."""

    rules: Mapping[str, Mapping[str, Any]]
    patterns: Mapping[str, Any]
    fixes: Mapping[str, Mapping[str, Any]]

    def expression(self, name: str) -> re.Pattern[str]:
        return re.compile(self.patterns["expressions"][name])


def load_config(folder: str | os.PathLike[str] | None = None) -> TocConfig:
    """The packaged data under the overrides in a folder. Raises ``SettingsError`` if those are not valid."""
    if folder is None:
        return _packaged()
    files = {Path(folder, name): old for name, old in zip(_FILES, _packaged(), strict=True)}
    if not any(map(Path.is_file, files)):
        raise SettingsError(f"{os.fspath(folder)} is not a folder with any of {', '.join(_FILES)}.")
    return TocConfig(*(_merged(old, _read(file), file) if file.is_file() else old for file, old in files.items()))


@cache
def _packaged() -> TocConfig:
    rules, patterns, fixes = (_read(_FOLDER / name) for name in _FILES)
    return TocConfig({name: {"word_info": [], "on_request": [], **rules[name]} for name in rules}, patterns, fixes)


def _read(file: Path) -> Any:
    try:
        data = json.loads(file.read_bytes())
    except (OSError, ValueError, RecursionError) as error:
        raise SettingsError(f"{file} cannot be read as JSON ({error}).") from None
    if isinstance(data, dict) and (version := data.pop("schema_version", _SCHEMA_VERSION)) != _SCHEMA_VERSION:
        raise SettingsError(f"{file} has schema_version {version!r}, but this release reads only {_SCHEMA_VERSION}.")
    return data


def _merged(old: Any, new: Any, file: Path, name: str = "") -> Any:
    """``new`` over ``old``. A value has to be of the same kind as the packaged one."""
    (owner, _, key), place = name.partition("."), f"{file}: {name or 'the rule data'}"
    if key == "engines" and isinstance(new, dict):  # a list for each trigger
        return {trigger: _merged([], engines, file, name) for trigger, engines in new.items()}
    if isinstance(old, dict) and isinstance(new, dict):
        is_closed = owner in ("", "expressions") or owner.startswith("toc-")
        if is_closed and (unknown := new.keys() - old.keys()):
            choices = f" It has: {', '.join(old)}." if name else ""
            raise SettingsError(f'{place} has no key "{min(unknown)}".{choices}')
        model = next(iter(old.values()))
        return old | {
            each: _merged(old.get(each, model), new[each], file, f"{name}.{each}".lstrip(".")) for each in new
        }
    special: dict[str, list[type]] = {"engines": [list], "fixer": [str, type(None)], "ratio": [float, int]}
    kinds = special.get(key, [type(old)])
    items = new if isinstance(new, list) else [new]
    if type(new) not in kinds or (items is new and not all(isinstance(item, str) for item in items)):
        raise SettingsError(f"{place} must be {_KINDS.get(kinds[0], 'a number')}, not {new!r}.")
    if key in _CHOICES and not set(items) <= set(_CHOICES[key]):
        raise SettingsError(f"{place} cannot be {new!r}. The choices are: {', '.join(_CHOICES[key])}.")
    try:
        re.compile(new if owner == "expressions" else "")
    except re.error as error:
        raise SettingsError(f"{place} is not a regular expression ({error}).") from None
    return new
