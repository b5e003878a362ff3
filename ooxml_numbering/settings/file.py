"""Read settings from ``ooxml-numbering.toml``, or from ``[tool.ooxml-numbering]`` in ``pyproject.toml``."""

from __future__ import annotations

import json
import os
import re
from dataclasses import fields
from pathlib import Path
from typing import Any

from ooxml_numbering.errors import SettingsError
from ooxml_numbering.settings.choices import PathSettings, Settings, unknown_name

TOOL = "ooxml-numbering"
_TABLE = re.compile(TOOL.encode() + rb"""["']?\s*(?:[].]|=\s*\{)""")  # not a dependency or a script of that name
OWN_FILE = f"{TOOL}.toml"
PROJECT_FILE = "pyproject.toml"


def find_settings_file(folder: str | os.PathLike[str] = os.curdir) -> Path | None:
    """The settings file in this folder, or in the nearest folder above it that has one."""
    start = Path(os.path.abspath(folder))
    files = (place / name for place in (start, *start.parents) for name in (OWN_FILE, PROJECT_FILE))
    return next((file for file in files if os.path.isfile(file) and (file.name == OWN_FILE or _is_ours(file))), None)


def load_settings(path: str | os.PathLike[str] | None = None) -> Settings:
    """The settings in a TOML file; without a path, in the one nearest to the current folder, if there is any.

    Raises ``SettingsError`` for a file that cannot be read, an unknown key or a wrong value.
    """
    file = find_settings_file() if path is None else Path(path)
    if file is None:
        return Settings()
    try:
        table, section = _parse(file)
        if section is None and file.name == PROJECT_FILE:
            raise SettingsError(f"It has no [tool.{TOOL}] table.")
        root = os.path.abspath(file.parent)
        arguments = _arguments(table if section is None else section, Settings, root)
        if not isinstance(entries := arguments.pop("per_path", []), list):
            raise SettingsError("Write each entry of per-path under its own [[per-path]] heading.")
        tables = (_arguments(entry, PathSettings, root) for entry in entries)
        per_path = [PathSettings(paths=entry.pop("paths", ()), **entry) for entry in tables]
        return Settings(**arguments, per_path=per_path, root=root)
    except SettingsError as error:
        raise SettingsError(f"{file}: {error}") from None


def _is_ours(file: Path) -> bool:
    """Another project's file is not parsed, so that a fault in it cannot stop a check. Loading ours reports one."""
    try:
        return _TABLE.search(file.read_bytes()) is not None and _parse(file)[1] is not None
    except (OSError, SettingsError) as error:
        return isinstance(error, SettingsError)


def _parse(file: Path) -> tuple[dict[str, Any], object]:
    """The whole file, and its table for this tool."""
    import tomllib

    try:
        table = tomllib.loads((data := file.read_bytes()).decode(json.detect_encoding(data)))
    except OSError as error:
        raise SettingsError(f"The settings cannot be read ({error.strerror}).") from None
    except UnicodeDecodeError:
        raise SettingsError("The settings are not in UTF-8. Save the file as UTF-8.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise SettingsError(f"This is not valid TOML: {error}. Look for curly quotes or a \\ in a path.") from None
    return table, tools.get(TOOL) if isinstance(tools := table.get("tool"), dict) else None


def _arguments(table: object, kind: type[Settings | PathSettings], root: str) -> dict[str, Any]:
    """A table's values under the names of the fields, which have underscores where the keys have hyphens."""
    if not isinstance(table, dict):
        raise SettingsError(f"{'The settings' if kind is Settings else 'per-path'} must be a table, not {table!r}.")
    names = {field.name.replace("_", "-"): field.name for field in fields(kind) if field.name != "root"}
    for key in table:
        if key not in names:
            raise unknown_name("key" if kind is Settings else "per-path key", key, names)
    for key in ("config-dir", "config_dir") if isinstance(toc := table.get("toc"), dict) else ():
        if toc and isinstance(toc.get(key), str):
            toc[key] = os.path.join(root, toc[key])
    return {names[key]: value for key, value in table.items()}
