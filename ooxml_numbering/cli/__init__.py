"""The ``ooxml-numbering`` command. Each subcommand is the ``command`` of the module with its name."""

from __future__ import annotations

import io
import os
import signal
import sys
from importlib import import_module
from typing import Any

import click

from ooxml_numbering import __version__
from ooxml_numbering.cli.console import EXIT_INTERRUPTED, EXIT_NO_READER, Failure, note, on_interrupt
from ooxml_numbering.errors import SHORT_OF_MEMORY, OoxmlNumberingError

COMMANDS = "check annotate fix edit compare convert compose serve mcp labels outline toc rules".split()
_WITHOUT_EFFECT = {
    "fix": ("signing", "terms"),
    "edit": ("encoding",),
    "convert": ("signing", "terms", "select", "extend_select", "ignore"),
}
"""Shared options that change nothing in a command's copies. It accepts them, and its help does not offer them."""


class _Commands(click.Group):
    """Imports a subcommand only when it is called, and turns the library's errors into exit status 2."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        command.name = cmd_name
        for option in command.params:
            if isinstance(option, click.Option) and option.name in _WITHOUT_EFFECT.get(cmd_name, ()):
                option.hidden = True
        return command

    def main(self, *args: Any, **kwargs: Any) -> Any:
        for name in ("stdout", "stderr"):
            if (stream := getattr(sys, name)) is None:  # the caller has closed it
                setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
            elif isinstance(stream, io.TextIOWrapper):  # the same bytes whatever the locale or the system
                stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
        # On Windows click would expand every argument as a pattern, "Lease [1].docx" and those of --exclude too.
        kwargs["windows_expand_args"] = False
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            try:
                with on_interrupt(signal.default_int_handler):
                    return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except OoxmlNumberingError as error:
            raise Failure(str(error)) from error
        except MemoryError:
            raise Failure(SHORT_OF_MEMORY) from None
        except OSError as error:
            for stream in (sys.stdout, sys.stderr):
                try:
                    stream.flush()
                except OSError:  # Python would try once more as it exits, complain, and change the exit status
                    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
            if isinstance(error, BrokenPipeError):  # click would exit with 1, which here means a finding
                ctx.exit(EXIT_NO_READER)
            raise Failure(": ".join(map(str, filter(None, (error.filename, error.strerror or error))))) from error
        except KeyboardInterrupt:
            note("Stopped.")
            ctx.exit(EXIT_INTERRUPTED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, "--version", prog_name="ooxml-numbering", message="%(prog)s %(version)s")
def main() -> None:
    """Compute the clause numbers that Word shows, find the broken ones, and annotate or repair a copy.

    Start with: ooxml-numbering check contract.docx
    """
