"""Options that several commands share."""

from __future__ import annotations

import functools
import os
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import click
from click.core import ParameterSource

from ooxml_numbering.batch.scanning import require_known_types
from ooxml_numbering.cli.console import note
from ooxml_numbering.errors import SettingsError
from ooxml_numbering.model.findings import SEVERITIES, at_least
from ooxml_numbering.settings import Settings
from ooxml_numbering.settings.file import find_settings_file, load_settings
from ooxml_numbering.write.output import refuse_inputs

Callback = Callable[..., Any]
_SETTINGS_FILE = "ooxml_numbering.settings_file"  # a key of the context's meta


def joined(*options: Callable[[Callback], Callback]) -> Callable[[Callback], Callback]:
    """Several options as one decorator."""
    return lambda callback: functools.reduce(lambda inner, option: option(inner), reversed(options), callback)


fail_on_option = click.option(
    "--fail-on",
    "failing",
    type=click.Choice([*SEVERITIES, "never"], case_sensitive=False),
    default="error",
    callback=lambda context, parameter, least: () if least == "never" else at_least(least),
    help="Exit with 1 if a finding is at least this grave. By default error.",
)
"""Passes the severities that fail the command as ``failing``."""
force_option = click.option(
    "--force", "overwrite", is_flag=True, help="Replace a file even if it is not an untouched copy from an earlier run."
)
together_option = click.option("--together", is_flag=True, help="Take the files as one contract, with its schedules.")
exclude_option = click.option(
    "--exclude", multiple=True, metavar="PATTERN", help="Leave out the files and folders that match. Can be repeated."
)
via_libreoffice_option = click.option(
    "--via-libreoffice", is_flag=True, help="Convert .doc, .rtf and .odt files with an installed LibreOffice first."
)
_SELECTION_OPTIONS = (
    click.option(
        "--select", multiple=True, metavar="TYPE", help="Look only for these types, as in skip,reset or 'toc-*'."
    ),
    click.option("--extend-select", multiple=True, metavar="TYPE", help="Look for these types as well."),
    click.option("--ignore", multiple=True, metavar="TYPE", help="Do not look for these types."),
    click.option("--terms", is_flag=True, help="Check the defined terms as well."),
    click.option("--signing", is_flag=True, help="Also find blanks, changes and comments; fail on warnings."),
)
_FILE_OPTIONS = (
    click.option("--language", metavar="CODE", help="The language, as in de or de,en. By default it is detected."),
    click.option("--encoding", metavar="NAME", help="The encoding of text files that are not Unicode, as in cp1255."),
    click.option("--config", metavar="FILE", help="The TOML settings. By default the nearest to the current folder."),
    click.option("--no-config", is_flag=True, help="Read no settings file."),
)


def format_option(*formats: str, by_suffix: bool = False) -> Callable[[Callback], Callback]:
    """``--format``, passed as ``output_format``. The default is the first or, ``by_suffix``, ``None``."""
    usual = "what the suffix of --output says" if by_suffix else formats[0]
    kind, default = click.Choice(formats, case_sensitive=False), None if by_suffix else usual
    return click.option("--format", "output_format", type=kind, default=default, help=f"By default {usual}.")


def report_options(*formats: str) -> Callable[[Callback], Callback]:
    """Passes ``output_format``, ``output``, which is ``None`` for standard output, and ``overwrite``."""
    output = click.option(
        "--output",
        "-o",
        metavar="FILE",
        callback=lambda context, parameter, value: None if value == "-" else value,
        help="Write to this file, not to standard output.",
    )
    return joined(format_option(*formats, by_suffix=True), output, force_option)


def _with_settings(callback: Callback) -> Callback:
    @functools.wraps(callback)
    def with_settings(*arguments: Any, config: str | None, no_config: bool, **values: Any) -> Any:
        if config is not None and no_config:
            raise click.UsageError("Give --config or --no-config, not both.")
        given = {name: values.pop(name) for name in ("encoding", "language")}
        if "signing" in values:  # a command that runs no rules may have a --terms of its own
            given |= {name: values.pop(name) for name in ("signing", "terms")}
            for name in ("select", "extend_select", "ignore"):
                given[name] = " ".join(values.pop(name)).replace(",", " ").split()
        settings = Settings() if no_config else _stored_settings(config)
        if given.get("select"):  # the command line has the last word, for every path
            per_path = [replace(entry, select=(), extend_select=()) for entry in settings.per_path]
            settings = replace(settings, per_path=per_path)
        require_known_types(settings := settings.updated(Settings(**given)))
        if settings.signing and click.get_current_context().get_parameter_source("failing") is ParameterSource.DEFAULT:
            values["failing"] = ("error", "warning")
        refuse_inputs(values.get("output") or "", other_inputs())
        return callback(*arguments, settings=settings, **values)

    return with_settings


settings_options = joined(*_SELECTION_OPTIONS, *_FILE_OPTIONS, _with_settings)
"""The options that choose rules and a settings file. Their outcome is passed as ``settings``."""
reading_options = joined(*_FILE_OPTIONS, _with_settings)
"""The same, for a command that runs no rules."""


def other_inputs() -> list[str]:
    """The files that the running command reads beside its documents. None of them may be its output."""
    context = click.get_current_context()
    named = (context.meta.get(_SETTINGS_FILE), context.params.get("baseline"), context.params.get("against"))
    return [os.fspath(path) for path in named if path]


def _stored_settings(config: str | None) -> Settings:
    """Those of a folder that was received must not silence its check, so the search starts at the current folder."""
    file = config if config is not None else find_settings_file()
    if file is None:
        return Settings()
    if config is None:
        note(f"Settings from {file}.")
    click.get_current_context().meta[_SETTINGS_FILE] = file
    settings = load_settings(file)
    try:
        require_known_types(settings)
    except SettingsError as error:
        raise SettingsError(f"{file}: {error}") from None
    return settings
