"""Read settings from ``ooxml-numbering.toml``, or from ``[tool.ooxml-numbering]`` in ``pyproject.toml``."""

from __future__ import annotations

import os
from dataclasses import fields
from pathlib import Path
from typing import Any

from ooxml_numbering.errors import SettingsError
from ooxml_numbering.settings.choices import PathSettings, Settings, unknown_name

TOOL = "ooxml-numbering"
OWN_FILE = f"{TOOL}.toml"
PROJECT_FILE = "pyproject.toml"


def find_settings_file(folder: str | os.PathLike[str] = os.curdir) -> Path | None:
    """The settings file in this folder, or in the nearest folder above it that has one."""
    start = Path(os.path.abspath(folder))
    for candidate in (start, *start.parents):
        if os.path.isfile(candidate / OWN_FILE):
            return candidate / OWN_FILE
        if _has_section(candidate / PROJECT_FILE):
            return candidate / PROJECT_FILE
    return None


def load_settings(path: str | os.PathLike[str] | None = None) -> Settings:
    """The settings in a TOML file; without a path, in the one nearest to the current folder, if there is any.

    Raises ``SettingsError`` for a file that cannot be read, an unknown key or a wrong value.
    """
    file = find_settings_file() if path is None else Path(path)
    if file is None:
        return Settings()
    try:
        table = _parse(file)
        section = _section(table)
        if section is None and file.name == PROJECT_FILE:
            raise SettingsError(f"It has no [tool.{TOOL}] table.")
        return _settings(table if section is None else section, os.path.abspath(file.parent))
    except SettingsError as error:
        raise SettingsError(f"{file}: {error}") from None


def _has_section(file: Path) -> bool:
    try:
        # Another project's file is not parsed, so that a fault in it cannot stop a check.
        if not os.path.isfile(file) or TOOL.encode() not in file.read_bytes():
            return False
        return _section(_parse(file)) is not None
    except OSError:
        return False
    except SettingsError:
        return True  # loading it reports the fault


def _section(table: dict[str, Any]) -> object:
    tools = table.get("tool")
    return tools.get(TOOL) if isinstance(tools, dict) else None


def _parse(file: Path) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise SettingsError(f"The settings cannot be read ({error.strerror}).") from None
    except UnicodeDecodeError:
        raise SettingsError("The settings are not in UTF-8. Save the file as UTF-8.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise SettingsError(f"This is not valid TOML: {error}.") from None


def _settings(table: object, root: str) -> Settings:
    arguments = _arguments(table, Settings, "The settings", root)
    entries = arguments.pop("per_path", [])
    if not isinstance(entries, list):
        raise SettingsError("Write each entry of per-path under its own [[per-path]] heading.")
    tables = [_arguments(entry, PathSettings, "per-path", root) for entry in entries]
    per_path = [PathSettings(paths=entry.pop("paths", ()), **entry) for entry in tables]
    return Settings(**arguments, per_path=per_path, root=root)


def _arguments(table: object, kind: type[Settings | PathSettings], name: str, root: str) -> dict[str, Any]:
    """A table's values under the names of the fields, which have underscores where the keys have hyphens."""
    if not isinstance(table, dict):
        raise SettingsError(f"{name} must be a table, not {table!r}.")
    names = {field.name.replace("_", "-"): field.name for field in fields(kind) if field.name != "root"}
    for key in table:
        if key not in names:
            raise unknown_name("key" if kind is Settings else "per-path key", key, names)
    arguments = {names[key]: value for key, value in table.items()}
    if isinstance(toc := arguments.get("toc"), dict):
        for key in ("config-dir", "config_dir"):
            if isinstance(toc.get(key), str):
                toc[key] = os.path.join(root, toc[key])
    return arguments
