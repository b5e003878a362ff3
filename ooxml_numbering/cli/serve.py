"""``serve``: a page in the user's own browser."""

from __future__ import annotations

import sys
import webbrowser
from contextlib import suppress

import click

from ooxml_numbering.cli.console import Failure, echo, note
from ooxml_numbering.cli.options import settings_options, via_libreoffice_option
from ooxml_numbering.settings import Settings


@click.command(short_help="Open a page in your browser for checking and repairing.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="By default, any that is free.")
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, 86400, min_open=True),
    default=300,
    metavar="SECONDS",
    help="The time allowed for one file. By default 300.",
)
@via_libreoffice_option
@settings_options
def command(port: int, no_browser: bool, timeout: float, via_libreoffice: bool, settings: Settings) -> None:
    """Open a page on which to check, repair, compare and convert contracts. Stop it with Ctrl-C.

    Only this computer can reach the page, and no document is stored or sent elsewhere.
    """
    try:
        from ooxml_numbering.web.server import listening
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in ("flask", "waitress", "werkzeug"):
            raise
        raise Failure("The page needs Flask and waitress. In the project's folder, run: pip install '.[web]'") from None

    with (
        suppress(KeyboardInterrupt),
        listening(port, settings, timeout, via_libreoffice=via_libreoffice) as (address, run),
    ):
        echo(f"The page is at {address}")
        note("Leave this window open while you use it. Press Ctrl-C to stop.")
        sys.stdout.flush()
        if not no_browser:
            webbrowser.open(address)
        run()
