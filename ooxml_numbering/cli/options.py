"""Options that several commands share."""

from __future__ import annotations

import functools
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, Literal

import click
from click.core import ParameterSource

from ooxml_numbering.batch.scanning import require_known_types
from ooxml_numbering.cli.console import note
from ooxml_numbering.errors import SettingsError
from ooxml_numbering.model.findings import SEVERITIES, Severity, at_least
from ooxml_numbering.settings import Settings
from ooxml_numbering.settings.file import find_settings_file, load_settings

Callback = Callable[..., Any]
_SETTINGS_FILE = "ooxml_numbering.settings_file"  # a key of the context's meta


def _failing(
    context: click.Context, parameter: click.Parameter, least: Severity | Literal["never"]
) -> tuple[Severity, ...]:
    return () if least == "never" else at_least(least)


fail_on_option = click.option(
    "--fail-on",
    "failing",
    type=click.Choice([*SEVERITIES, "never"], case_sensitive=False),
    default="error",
    callback=_failing,
    help="Exit with 1 if a finding is at least this grave. By default error, and with --signing warning.",
)
"""Passes the severities that fail the command as ``failing``."""
force_option = click.option(
    "--force", "overwrite", is_flag=True, help="Replace a file even if it is not an untouched copy from an earlier run."
)
"""Passes ``overwrite``."""
report_option = click.option(
    "--output",
    "-o",
    metavar="FILE",
    callback=lambda context, parameter, value: None if value == "-" else value,
    help="Write to this file, not to standard output.",
)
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
    click.option("--signing", is_flag=True, help="Check the terms, and look for blanks, changes and comments left."),
)
_FILE_OPTIONS = (
    click.option("--language", metavar="CODE", help="The language, as in de or de,en. By default it is detected."),
    click.option("--encoding", metavar="NAME", help="The encoding of text files that are not Unicode, as in cp1255."),
    click.option("--config", metavar="FILE", help="The TOML settings. By default the nearest to the current folder."),
    click.option("--no-config", is_flag=True, help="Read no settings file."),
)


def format_option(*formats: str) -> Callable[[Callback], Callback]:
    """``--format``, passed as ``output_format``. The first format is the default."""
    return click.option(
        "--format",
        "output_format",
        type=click.Choice(formats, case_sensitive=False),
        default=formats[0],
        show_default=True,
        help="The form of the output.",
    )


def settings_options(callback: Callback) -> Callback:
    """Add the options that choose rules and a settings file, and pass their outcome as ``settings``."""
    return _with_settings(callback, (*_SELECTION_OPTIONS, *_FILE_OPTIONS))


def reading_options(callback: Callback) -> Callback:
    """As ``settings_options``, for a command that runs no rules."""
    return _with_settings(callback, _FILE_OPTIONS)


def _with_settings(callback: Callback, options: Sequence[Callable[[Callback], Callback]]) -> Callback:
    @functools.wraps(callback)
    def with_settings(*arguments: Any, config: str | None, no_config: bool, **values: Any) -> Any:
        if config is not None and no_config:
            raise click.UsageError("Give --config or --no-config, not both.")
        types = {name: _split(values.pop(name, ())) for name in ("select", "extend_select", "ignore")}
        plain = {name: values.pop(name) for name in ("encoding", "language")}
        if "signing" in values:  # a command that runs no rules may have a --terms of its own
            plain |= {name: values.pop(name) for name in ("signing", "terms")}
        given = Settings(**types, **plain)  # type: ignore[arg-type]
        require_known_types(given)
        stored = Settings() if no_config else _stored_settings(config)
        if given.select:  # the command line has the last word, for every path
            per_path = [replace(entry, select=(), extend_select=()) for entry in stored.per_path]
            stored = replace(stored, per_path=per_path)
        settings = stored.updated(given)
        if settings.signing and click.get_current_context().get_parameter_source("failing") is ParameterSource.DEFAULT:
            values["failing"] = ("error", "warning")
        if values.get("output"):
            from ooxml_numbering.write.output import refuse_inputs

            refuse_inputs(values["output"], other_inputs())
        return callback(*arguments, settings=settings, **values)

    decorated: Callback = with_settings
    for option in reversed(options):
        decorated = option(decorated)
    return decorated


def other_inputs() -> list[str]:
    """The files that the running command reads beside its documents. None of them may be its output."""
    context = click.get_current_context()
    named = (context.meta.get(_SETTINGS_FILE), context.params.get("baseline"), context.params.get("against"))
    return [os.fspath(path) for path in named if path]


def _split(values: Iterable[str]) -> list[str]:
    return [name for value in values for name in value.replace(",", " ").split()]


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
